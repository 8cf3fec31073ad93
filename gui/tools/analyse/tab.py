"""The Your studies tab: tables come in here, and single studies go out to the calculator."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QApplication

from engine import tables
from engine.effects.reported import Scale
from engine.tools import bias
from engine.tools.analyse.run import ALPHA, TAILS, Snapshot
from engine.tools.analyse.settings import Analysis
from engine.tools.bias.settings import Calculator
from gui.dialogs import paths
from gui.dialogs.waiting import wait_for
from gui.presentation.numbers import counted
from gui.tabs.tab import Tab
from gui.tools.analyse import PRESENTER
from gui.tools.analyse.preview import Preview
from gui.tools.analyse.text import STUDIES
from gui.tools.bias.tab import CalculatorTab
from gui.widgets.basics import button, row
from gui.widgets.worker import Clock


class StudiesTab(Tab[Analysis, Snapshot]):
    presenter = PRESENTER
    lines = 10

    def add_own_parts(self) -> None:
        self.preview: Preview | None = None
        self._columns = button("Columns…", self._reopen, "Change the sheet, or a column's role")
        opener = button("Open…", self._ask_for_table, "A CSV, TSV, xlsx, xls or ods file")
        paste = button("Paste", self.paste, "Cells copied from a spreadsheet, with their header")
        self.above_form.addLayout(row(opener, paste, self._columns))
        self.results.commentary.row_chosen.connect(self._open_in_calculator)

    def describe(self, settings: Analysis) -> None:
        table = settings.table
        skipped = f", {counted(len(table.skipped), 'row', 'rows')} skipped" * bool(table.skipped)
        self.form.rows["table"].say(
            f"{counted(len(table.se))}{skipped}. Double-click one under {STUDIES} to open it in the"
            " calculator."
        )
        self._columns.setEnabled(
            self.preview is not None and self.preview.accepted_studies is table
        )

    def open_table(self, path: Path) -> None:
        self._read(path.name, lambda clock: tables.read_sheets(path, clock.checkpoint))

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        self._read("Pasted cells", lambda clock: [tables.paste_sheet(text, clock.checkpoint)])

    def _ask_for_table(self) -> None:
        if path := paths.to_open(self, {"Tables": tables.SUFFIXES}):
            self.open_table(path)

    def _read(self, name: str, read: Callable[[Clock], Sequence[tables.Sheet]]) -> None:
        def show(sheets: Sequence[tables.Sheet]) -> None:
            if self.preview:
                self.preview.reject()
                self.preview.deleteLater()
            self.preview = Preview(self, name, sheets)
            self.preview.accepted.connect(self._use_table)
            self._columns.setEnabled(False)
            self.preview.open()

        wait_for(self, f"Reading {name}…", read, show)

    def _reopen(self) -> None:
        if self.preview:
            self.preview.open()

    def _use_table(self) -> None:
        if self.preview:
            self.load(Analysis.of(table=self.preview.accepted_studies))

    def _open_in_calculator(self, table: str, index: int) -> None:
        if table != STUDIES or not self.frame or index >= self.frame.now.done:
            return
        studies, ratio = self.frame.now.literature, self.frame.settings.table.scale is Scale.RATIO
        estimate = Scale.RATIO.shown(studies.estimate[index]) if ratio else studies.estimate[index]
        values = {"estimate": float(f"{estimate:.6g}"), "se": float(f"{studies.se[index]:.6g}")}
        report = Calculator.of(**values, ratio=ratio, alpha=ALPHA, tails=TAILS)
        name = self.frame.settings.table.labels[studies.order[index]]
        cast(CalculatorTab, self.neighbours.bring_up(bias.TOOL)).show_study(name, report)


TAB = StudiesTab
