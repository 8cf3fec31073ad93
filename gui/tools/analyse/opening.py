"""The ways that a table comes into the window: a file, the clipboard, or nothing at all."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine import tables
from engine.errors import InputError
from engine.tables import Role, Sheet
from engine.tables.document import Document
from engine.tools.analyse.settings import Analysis
from gui.dialogs import paths, saving
from gui.dialogs.waiting import wait_for
from gui.presentation.numbers import counted
from gui.tabs.document_tab import Work
from gui.widgets.worker import Clock

_NAMING = {Role.LABEL: "study", Role.YEAR: "year"}
BLANK_TABLES: Mapping[str, Mapping[Role, str]] = {
    "Estimates and standard errors": _NAMING | {Role.ESTIMATE: "estimate", Role.SE: "se"},
    "Ratios and intervals": _NAMING
    | {Role.RATIO: "ratio", Role.LOWER: "lower", Role.UPPER: "upper"},
    "Correlations and sample sizes": _NAMING | {Role.CORRELATION: "r", Role.N: "n"},
    "Events in two groups": _NAMING
    | {
        Role.EVENTS_1: "treatment events",
        Role.N_1: "treatment total",
        Role.EVENTS_2: "control events",
        Role.N_2: "control total",
    },
    "Means of two groups": _NAMING
    | {
        Role.MEAN_1: "treatment mean",
        Role.SD_1: "treatment sd",
        Role.N_1: "treatment n",
        Role.MEAN_2: "control mean",
        Role.SD_2: "control sd",
        Role.N_2: "control n",
    },
}


class Opener(QObject):
    """A table that cannot be read at all raises an InputError, and nothing is replaced."""

    opened = Signal(object, object)  # the `Work`, and all the sheets of its file

    def __init__(self, tab: QWidget) -> None:
        super().__init__(tab)
        self._tab = tab

    def new(self, kind: str = next(iter(BLANK_TABLES))) -> None:
        self.opened.emit(Work(Analysis.of(table=Document.blank(BLANK_TABLES[kind])), None), ())

    def paste(self) -> None:
        text = QApplication.clipboard().text()

        def read(clock: Clock) -> tuple[Document, Sequence[Sheet]]:
            sheet = tables.paste_sheet(text, clock.checkpoint)
            return Document(sheet, sheet.name), ()

        self._read("the pasted cells", read)

    def ask_for_file(self) -> None:
        if path := paths.to_open(self._tab, {"Tables": tables.SUFFIXES}):
            self.open(path)

    def open(self, path: Path) -> None:
        def read(clock: Clock) -> tuple[Document, Sequence[Sheet]]:
            sheets = tables.read_sheets(path, clock.checkpoint)
            return Document.from_file(path, sheets, tables.first_usable(sheets)), sheets

        self._read(path.name, read)

    def open_sheet(self, path: Path, sheets: Sequence[Sheet], index: int) -> None:
        self._read(path.name, lambda _: (Document.from_file(path, sheets, index), sheets))

    def _read(self, name: str, read: Callable[[Clock], tuple[Document, Sequence[Sheet]]]) -> None:
        def settle(clock: Clock) -> tuple[Analysis, Sequence[Sheet]]:
            table, sheets = read(clock)
            settings = Analysis.of(table=table)
            with suppress(InputError):  # the editor is where it can be put right
                settings = settings.settled()
            return settings, sheets

        wait_for(self._tab, f"Reading {name}…", settle, lambda found: self._offer(*found))

    def _offer(self, settings: Analysis, sheets: Sequence[Sheet]) -> None:
        table = settings.table

        def use(without: Sequence[int] = ()) -> None:
            chosen = settings.changed(without=without)
            self.opened.emit(Work(chosen, saved=chosen if table.path else None), sheets)

        if not (hidden := sorted(table.sheet.hidden.intersection(table.sheet.rows))):
            use()
            return
        saving.ask(
            self._tab.window(),
            f"{table.place} hides {counted(len(hidden), 'row', 'rows')} of its"
            f" {len(table.sheet.rows):,}, as a filter does. Which rows should be analysed?",
            {
                "Only the &visible rows": (saving.Role.YesRole, lambda: use(hidden)),
                "&All the rows": (saving.Role.NoRole, use),
            },
        )
