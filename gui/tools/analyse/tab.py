"""The Your studies tab: tables come in here, and single studies go out to the calculator."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.files.spreadsheet import write_csv
from engine.tables import Sheet, UnclearTable
from engine.tools import bias
from engine.tools.analyse.run import ALPHA, TAILS, Snapshot
from engine.tools.analyse.settings import Analysis
from engine.tools.bias.settings import Calculator
from gui.dialogs import paths
from gui.dialogs.toast import confirm
from gui.dialogs.waiting import wait_for
from gui.presentation.frame import Frame
from gui.tabs.document_tab import DocumentTab, Values, Work
from gui.tools.analyse import PRESENTER
from gui.tools.analyse.cells import Remarks
from gui.tools.analyse.choosers import Choosers
from gui.tools.analyse.editor import Editor
from gui.tools.analyse.opening import BLANK_TABLES, Opener
from gui.tools.analyse.report import write_report
from gui.tools.analyse.set_aside import SetAside
from gui.tools.analyse.text import STUDIES
from gui.tools.bias.tab import CalculatorTab
from gui.widgets.basics import button, column, guarded, holding, letters, restyle, row
from gui.widgets.worker import Clock

EDITOR_SHARE = 0.4  # of the tab's width, at most: the plots come first
MOST_ROWS_UNDONE = 1_000_000  # over all the steps kept, which each hold a table
CHOOSE = "Choose from the list above the table."
SAY = "Click the heading of each column that is needed, and say what it holds."
REPORTS = {"Web page": "report.html", "PDF": "report.pdf"}
BY_HEADING = dict.fromkeys(("estimate", "se", "variance", "column"), "the column's heading")
NAMES = BY_HEADING | {"level": "“Level of the intervals” under a column's heading"}


class StudiesTab(DocumentTab[Analysis, Snapshot]):
    presenter = PRESENTER
    document = "table"
    lines = 11

    def add_own_parts(self) -> None:
        self._sheets: Sequence[Sheet] = ()  # of the workbook that was opened last
        self._sheets_of: Work[Analysis] | None = None
        self.opener, self.choosers = Opener(self), Choosers(self.form)
        self.editor = Editor(self.toggle_editor, self.undo, self.redo, self.save_table)
        self.notice = SetAside(self)
        self._add_buttons()
        self._form_page = self.side.takeWidget()
        self.side.setWidget(holding(column(self.notice, self._form_page, self.editor)))
        self.editor.hide()
        self._first = self.form.rows["first"].sliders["first"]
        self._first.moved.connect(self._slid)
        self.opener.opened.connect(self._open)
        self.choosers.edited.connect(self.edit)
        self.editor.edited.connect(self.edit)
        self.editor.sheets.activated.connect(self._open_sheet)
        self.editor.grid.fitted.connect(self._fit_side)
        self.work_changed.connect(self._show_work)
        self.framed.connect(self._show_remarks)
        self.results.commentary.row_chosen.connect(self._open_in_calculator)

    def has_news(self, settings: Analysis, saved: Analysis | None) -> bool:
        """Any change to the table counts. So do ticks, but on an example they are a what-if."""
        table = settings.table
        if table.example:
            return False
        if saved is None:
            return bool(table.sheet.body)
        return table is not saved.table or settings.without != saved.without

    def describe(self, settings: Analysis) -> None:
        super().describe(settings)
        self._place_slider(settings)

    def edit(self, values: Values) -> None:
        before = self.work.settings
        after = before.changed(**values)
        if after.filtered_table is not after.table:  # another kind of outcome
            after = after.changed(table=after.filtered_table, measure=None)
        with suppress(InputError):  # the run will tell of it
            after = after.settled()
        super().edit(
            {k: value for k, value in after.values().items() if value != getattr(before, k)}
        )
        past, rows = self.work.past, len(after.table.sheet.body)
        while len(past) * rows > MOST_ROWS_UNDONE:
            past.popleft()

    def finish_typing(self) -> None:
        self.editor.grid.finish_typing()

    def toggle_editor(self) -> None:
        self.show_editor(self.editor.isHidden())
        (self.edit_button if self.editor.isHidden() else self.editor.grid).setFocus()

    def show_editor(self, shown: bool) -> None:
        self._form_page.setVisible(not shown)
        self.editor.setVisible(shown)
        if shown:
            self.side.show()
        self._fit_side()

    def save_table(self) -> None:
        self.finish_typing()
        work, table = self.work, self.work.settings.table
        cells_only = work.settings.changed(without=None)  # a CSV file has no ticks

        def saved(path: Path) -> None:
            if self.has_news(work.settings, work.saved):
                self.mark_saved(work, cells_only, path)

        name = f"{table.path.stem}-edited.csv" if table.path else "studies.csv"
        self._save_as("CSV table", name, lambda path, _: table.write_csv(path), saved)

    def export_table(self, name: str | None = None) -> None:
        if frame := self.frame:
            name = name or next(iter(self.tool.exports))
            chunks = self.tool.exports[name].chunks(frame.settings, frame.now)
            self._save_as(
                "CSV table",
                f"{self.tool.name}-{name}.csv",
                lambda path, clock: write_csv(path, chunks, clock.checkpoint),
            )

    def export_report(self, kind: str) -> None:
        if frame := self.frame:
            self._save_as(kind, REPORTS[kind], lambda path, _: write_report(path, frame))

    def _save_as(
        self,
        kind: str,
        name: str,
        write: Callable[[Path, Clock], None],
        then: Callable[[Path], None] = lambda _: None,
    ) -> None:
        if not (path := paths.to_save(self, kind, name)):
            return
        self.work.settings.table.check_not_source(path)

        def written(_result: None) -> None:
            then(path)
            confirm(self, f"Saved {path.name}.")

        wait_for(self, f"Writing {path.name}…", partial(write, path), written)

    def _add_buttons(self) -> None:
        opener = button("Open…", self.opener.ask_for_file, "A CSV, TSV, xlsx, xls or ods file")
        paste = button("Paste", self.opener.paste, "Cells from a spreadsheet, with their header")
        self.new_button = _menu_button("New", BLANK_TABLES, self.opener.new)
        self.above_form.addLayout(row(opener, paste, self.new_button))
        tip = "Fix a cell, add a study, leave one out, or say what a column holds (F4)"
        self.edit_button = button("Edit the table", self.toggle_editor, tip)
        self.report = _menu_button("Report", REPORTS, self.export_report)
        self.form.add_under("table", holding(row(self.edit_button, self.report)))
        self.player.changed.connect(lambda: self.report.setEnabled(self.frame is not None))

    def _open(self, work: Work[Analysis], sheets: Sequence[Sheet]) -> None:
        def show() -> None:
            self._sheets, self._sheets_of = sheets, work
            self.editor.sheets.clear()
            self.editor.sheets.addItems([f"Sheet “{sheet.name}”" for sheet in sheets])
            self._show_work()
            self.show_editor(True)
            self.editor.grid.go_to(0)
            if path := work.settings.table.path:
                self.file_used.emit(path)

        self.open_work(work, show)

    def _open_sheet(self, index: int) -> None:
        if path := self.work.settings.table.path:
            self.opener.open_sheet(path, self._sheets, index)
        self._show_work()  # the list stays as it is until the other sheet has come

    def _show_work(self) -> None:
        settings, sheets = self.work.settings, self.editor.sheets
        self.editor.show_work(self.work)
        self.choosers.show_settings(settings, None)
        sheets.setVisible(several := self.work is self._sheets_of and len(self._sheets) > 1)
        if several:
            names = [sheet.name for sheet in self._sheets]
            sheets.setCurrentIndex(names.index(settings.table.sheet.name))

    def _show_remarks(self, frame: Frame[Analysis, Snapshot]) -> None:
        self.editor.show_remarks(Remarks.on(frame.settings.studies, frame.now))
        self.choosers.show_settings(frame.settings, frame.settings.reading)
        self._first.usual = 1, max(len(frame.settings.studies.se), 2)
        self._place_slider(frame.settings)

    def _place_slider(self, settings: Analysis) -> None:
        """Its right end stands for all the studies, however many they become."""
        self._first.show_values([settings.first or self._first.usual[1]])

    def _slid(self, _index: int, first: float) -> None:
        if first >= self._first.usual[1]:
            self.change({"first": None})

    def _refuse(self, error: InputError) -> None:
        labels = {name: f"“{each.label}”" for name, each in Analysis.parameters().items()}
        told = error.told(lambda name: (labels | NAMES).get(name, name))
        candidates = error.candidates if isinstance(error, UnclearTable) else ()
        self.editor.show_remarks(Remarks(), candidates)
        if isinstance(error, UnclearTable):
            self.show_editor(True)
            told = f"{told}\n\n{CHOOSE if candidates else SAY}"
        super()._refuse(InputError(told))
        table = self.work.settings.table
        if not (table.settled and table.sheet.body):  # what lies beneath is of another table
            self.results.cover(told, opaque=True)

    def _fit_side(self) -> None:
        width = letters(self, 36)
        if not self.editor.isHidden():
            wanted = min(self.editor.grid.full_width(), int(EDITOR_SHARE * self.width()))
            width = max(wanted, letters(self, 50))
        self.side.setFixedWidth(width)

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_side()

    def _open_in_calculator(self, table: str, index: int) -> None:
        if table != STUDIES or not self.frame or index >= self.frame.now.done:
            return
        studies, ratio = self.frame.now.literature, self.frame.settings.studies.scale is Scale.RATIO
        estimate = Scale.RATIO.shown(studies.estimate[index]) if ratio else studies.estimate[index]
        values = {"estimate": float(f"{estimate:.6g}"), "se": float(f"{studies.se[index]:.6g}")}
        report = Calculator.of(**values, ratio=ratio, alpha=ALPHA, tails=TAILS)
        name = self.frame.settings.studies.labels[studies.order[index]]
        cast(CalculatorTab, self.neighbours.bring_up(bias.TOOL)).show_study(name, report)


def _menu_button(text: str, choices: Iterable[str], act: Callable[[str], None]) -> QPushButton:
    widget = restyle(QPushButton(text), "menu")
    widget.setMenu(menu := QMenu(widget))
    for choice in choices:
        menu.addAction(choice, partial(act, choice))
    return widget


TAB = StudiesTab
