"""The table beside the plots: its cells, what each column holds, and any open question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from engine.errors import InputError
from engine.parameters.settings import blaming
from engine.tables import Candidate, Role
from engine.tables.document import Document
from engine.tables.reading import USUAL_LEVEL
from engine.tables.roles import ESTIMATES, LIMITS
from engine.tools.analyse.settings import Analysis
from engine.tools.bias.settings import CONFIDENCE
from gui.tabs.document_tab import Work
from gui.tools.analyse.cells import TICKS, Remarks
from gui.tools.analyse.choosers import menu_text
from gui.tools.analyse.grid import Grid
from gui.widgets.basics import STRETCH, button, column, holding, label, restyle, row
from gui.widgets.forms.editors import DropDown

HINT = "Type in a cell to change it. Untick a row to leave it out."
Action = Callable[[], object]


class Editor(QWidget):
    edited = Signal(object)  # the `Values` of one step

    def __init__(self, done: Action, undo: Action, redo: Action, save: Action) -> None:
        super().__init__()
        self._work: Work[Analysis] | None = None
        self._candidates: Sequence[Candidate] = ()
        self._was_settled = False
        self.title, self.status, self.grid = label(bold=True), label(HINT, muted=True), Grid()
        self.title.setMinimumWidth(1)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.done = button("Done", done, "Back to the settings (F4)")
        self.undo, self.redo = button("Undo", undo, "Ctrl+Z"), button("Redo", redo, "Ctrl+Shift+Z")
        self.sheets, self.answers = DropDown("Sheet"), DropDown("How to read the table")
        self.answers.setPlaceholderText("Choose how to read it…")
        self.add_row = button("Add a row", self._go_to_new_row)
        self.remove_rows = button("Remove rows", self._remove_rows, "Those that are selected")
        self.save = button("Save table…", save, "As a new CSV file")
        heading = row(self.title, self.undo, self.redo, self.done)
        heading.setStretch(0, 1)
        buttons = holding(row(self.add_row, self.remove_rows, STRETCH, self.save))
        layout = column(heading, self.sheets, self.answers, self.grid, self.status, buttons)
        layout.setStretchFactor(self.grid, 1)
        self.setLayout(layout)
        self.answers.hide()
        self._connect()

    @property
    def settings(self) -> Analysis:
        assert self._work is not None
        return self._work.settings

    def show_work(self, work: Work[Analysis]) -> None:
        table = work.settings.table
        afresh = work is not self._work or table.settled != self._was_settled
        self._work, self._was_settled = work, table.settled
        self.title.setText(table.title)
        self.undo.setEnabled(bool(work.past))
        self.redo.setEnabled(bool(work.future))
        if self.grid.cells.show_table(work.settings, afresh):
            self.grid.fit_columns()

    def show_remarks(self, remarks: Remarks, candidates: Sequence[Candidate] = ()) -> None:
        self.grid.cells.show_remarks(remarks)
        self._candidates = candidates
        self.answers.clear()
        self.answers.addItems([candidate.title for candidate in candidates])
        self.answers.setCurrentIndex(-1)
        self.answers.setVisible(bool(candidates))
        restyle(self.answers, "fault")
        self._tell()

    def column_menu(self, at: int) -> QMenu:
        menu, table = QMenu(self), self.settings.table
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if at != TICKS:
            header = self.grid.cells.header_at(at)
            held, raw = self.grid.cells.roles.get(header), QMenu("Counts and means", menu)
            for role in (None, *Role):
                place = raw if role and role.value[-1].isdigit() else menu
                action = place.addAction(menu_text(role.label if role else "Not used"))
                action.setCheckable(True)
                action.setChecked(role is held)
                action.triggered.connect(partial(self._set_role, header, role))
            menu.addMenu(raw)
            menu.addSeparator()
        if any(role in table.wishes.column for role in LIMITS):
            menu.addAction("Level of the intervals…", self._ask_for_level)
        menu.addAction("Add a column…", self._ask_for_column)
        return menu

    def _connect(self) -> None:
        grid, header = self.grid, self.grid.horizontalHeader()
        grid.filled.connect(self._fill)
        grid.cells.ticked.connect(self._tick)
        grid.selectionModel().currentRowChanged.connect(self._tell)
        header.sectionClicked.connect(self._open_menu)
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)  # for the Menu key too
        grid.customContextMenuRequested.connect(
            lambda: self._open_menu(max(grid.currentIndex().column(), TICKS))
        )
        self.answers.activated.connect(
            lambda at: self.edited.emit(
                self.settings.granting(self._candidates[at].wishes).values()
            )
        )

    def _tell(self) -> None:
        """About the current row, or else the first that needs a look."""
        cells = self.grid.cells
        here = cells.number_at(self.grid.currentIndex().row()) or 0
        rows = here, *cells.remarks.suspect[:1], next(iter(cells.remarks.skipped), 0)
        self.status.setText(next(filter(None, map(cells.remarks.about, rows)), HINT)[:300])

    def _open_menu(self, at: int) -> None:
        header = self.grid.horizontalHeader()
        corner = QPoint(header.sectionViewportPosition(at), header.height())
        self.column_menu(at).popup(header.mapToGlobal(corner))

    def _use(self, table: Document, **changes: Any) -> None:
        """Ticks are kept by row from here on, since a label may be about to change."""
        without = sorted(self.grid.cells.ticked_out.intersection(table.sheet.rows))
        self.edited.emit({"table": table, "without": without, **changes})

    def _fill(self, top: int, left: int, block: Sequence[Sequence[str]]) -> None:
        self._use(self.settings.table.with_cells(top, self.grid.cells.order[left - 1 :], block))

    def _tick(self, at: int, in_use: bool) -> None:
        """All the selected rows follow the one that was clicked."""
        cells, (selected, _) = self.grid.cells, self.grid.selected()
        rows = {cells.sheet.rows[each] for each in (selected if at in selected else [at])}
        out = cells.ticked_out - rows if in_use else cells.ticked_out | rows
        self.edited.emit({"without": tuple(sorted(out)) or None})

    def _go_to_new_row(self) -> None:
        self.grid.go_to(self.grid.cells.rowCount() - 1)
        self.grid.edit(self.grid.currentIndex())

    def _remove_rows(self) -> None:
        rows, _ = self.grid.selected()
        if not rows:
            raise InputError("Select a cell in each row to remove, first.")
        self._use(self.settings.table.without_rows({self.grid.cells.sheet.rows[at] for at in rows}))

    def _set_role(self, header: str, role: Role | None) -> None:
        table = self.settings.table.with_role(header, role)
        self._use(table, measure=None if role in ESTIMATES else self.settings.measure)
        self.grid.fit_columns()

    def _ask_for_level(self) -> None:
        def use(text: str) -> None:
            with blaming("The level"):
                level, table = CONFIDENCE.parse(text), self.settings.table
            self._use(table.wishing(replace(table.wishes, level=level)))

        level = self.settings.table.wishes.level or USUAL_LEVEL
        self._ask("The level of the table's intervals", f"{level:g}", use)

    def _ask_for_column(self) -> None:
        def use(name: str) -> None:
            self._use(self.settings.table.with_column(name))
            self.grid.go_to(0, self.grid.cells.columnCount() - 1)

        self._ask("The new column's name", "", use)

    def _ask(self, what: str, text: str, use: Callable[[str], None]) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("File Drawer")
        dialog.setLabelText(what)
        dialog.setTextValue(text)
        dialog.textValueSelected.connect(use)
        dialog.open()
