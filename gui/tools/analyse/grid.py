"""The grid of cells, with a spreadsheet's keys."""

import csv
import io
import re

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QTableView, QWidget

from engine.errors import InputError
from engine.tables.sheets import count_names
from gui.tools.analyse.cells import TICKS, CellsModel
from gui.widgets.basics import guarded, letters

Keys = QKeySequence.StandardKey
MEASURED_ROWS = 30
WIDTHS = 6, 17  # the least and the most for a column, in letters


class Grid(QTableView):
    filled = Signal(int, int, object)  # the top row and left column, and rows of text
    fitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells = CellsModel(self)
        self.setModel(self.cells)
        self.setAccessibleName("The table's cells")
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)  # it still moves on from a cell that is being typed in
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.cells.typed.connect(lambda row, at, text: self.filled.emit(row, at, [[text]]))

    def fit_columns(self) -> None:
        metrics, cells = self.fontMetrics(), self.cells
        least, most = (letters(self, count) for count in WIDTHS)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        self.setColumnWidth(TICKS, letters(self, 4))
        for column in range(TICKS + 1, min(cells.columnCount(), 200)):
            shown = (cells.shown_at(row, column) for row in range(MEASURED_ROWS))
            widest = max(
                map(metrics.horizontalAdvance, [*cells.heading(column).split("\n"), *shown])
            )
            self.setColumnWidth(column, min(max(widest + 10, least), most))
        if not cells.sheet.body:
            self.setColumnWidth(TICKS + 1, 2 * least)
        self.fitted.emit()

    def full_width(self) -> int:
        """With room for the rows' numbers and a scroll bar."""
        return self.horizontalHeader().length() + letters(self, 8)

    def selected(self) -> tuple[range, range]:
        """The rows and the columns."""
        if (selection := self.selectionModel().selection()).isEmpty():
            return range(0), range(0)
        block = selection.at(0)  # a contiguous selection has one
        bottom = min(block.bottom() + 1, len(self.cells.sheet.body))
        return range(block.top(), bottom), range(max(block.left(), TICKS + 1), block.right() + 1)

    def go_to(self, row: int, column: int = TICKS + 1) -> None:
        self.setCurrentIndex(self.cells.index(row, column))
        self.setFocus()

    def finish_typing(self) -> None:
        if field := self.indexWidget(self.currentIndex()):
            self.commitData(field)

    def event(self, event: QEvent) -> bool:
        """Here Ctrl+V fills cells. Elsewhere the menu takes it to mean a whole new table."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.matches(Keys.Paste) and not self._is_a_table_to_paste())
            if event.isAccepted():
                return True
        return super().event(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter goes down
            here = self.currentIndex()
            self.go_to(min(here.row() + 1, self.cells.rowCount() - 1), here.column())

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows, columns = self.selected()
        if event.matches(Keys.Paste):
            self._paste()
        elif event.matches(Keys.Copy):
            self._copy(rows, columns)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if rows and columns:
                self.filled.emit(rows[0], columns[0], [[""] * len(columns)] * len(rows))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if (
                self.state() != QTableView.State.EditingState
                and self.currentIndex().column() > TICKS
            ):
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _is_a_table_to_paste(self) -> bool:
        """Cells that begin with a header, as opposed to more rows for this table."""
        lines = QApplication.clipboard().text()[:10_000].splitlines()
        return len(lines) > 1 and count_names(re.split(r"[\t,;]", lines[0])) >= 2

    def _paste(self) -> None:
        here, text = self.currentIndex(), QApplication.clipboard().text()
        try:
            lines = csv.reader(io.StringIO(text, newline=None), delimiter="\t")
            block = [[cell.strip() for cell in line] for line in lines if line]
        except csv.Error as error:
            raise InputError("The pasted text has a cell that is too long.") from error
        if block and here.isValid():
            self.filled.emit(here.row(), max(here.column(), TICKS + 1), block)

    def _copy(self, rows: range, columns: range) -> None:
        text = io.StringIO()
        lines = ([self.cells.text_at(row, column) for column in columns] for row in rows)
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(lines)
        QApplication.clipboard().setText(text.getvalue())
