"""A `Table` on screen. Cells become text only when they are seen, so any length is quick."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView, QWidget

from gui.presentation.commentary import Column, Table
from gui.presentation.glossary import meanings
from gui.widgets.basics import guarded, letters, theme_of, tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
TOOLTIP, DECORATION = Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.DecorationRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MEASURED_ROWS = 30


class TableModel(QAbstractTableModel):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view, self.table = view, Table([Column("", ())])
        self.order = np.arange(0)  # the table's row at each place
        self._sorted_by = -1, Qt.SortOrder.AscendingOrder

    def show_table(self, table: Table) -> bool:
        """Whether its columns are other than before."""
        same = [c.title for c in table.columns] == [c.title for c in self.table.columns]
        if same and len(table) == len(self.table):
            self.table = table
            self.sort(*self._sorted_by)
        else:
            self.beginResetModel()
            self.table = table
            self._put_in_order()
            self.endResetModel()
        return not same

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = column, order
        self._put_in_order()
        if len(self.table):
            self.dataChanged.emit(
                self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
            )

    def _put_in_order(self) -> None:
        column, direction = self._sorted_by
        self.order = np.arange(len(self.table))
        if self.table.sortable and 0 <= column < len(self.table.columns):
            values = self.table.columns[column]
            keys = [text.casefold() for text in values.values] if values.prose else values.values
            self.order = np.argsort(
                np.array(keys, object if values.prose else float), kind="stable"
            )
            if direction == Qt.SortOrder.DescendingOrder:
                self.order = self.order[::-1]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def text(self, row: int, column: int) -> str:
        cells = self.table.columns[column]
        return cells.show(cells.values[self.order[row]])

    def gap(self, column: int) -> str:
        """A cell would otherwise run into the words on its right."""
        following = self.table.columns[column + 1 : column + 2]
        return "\xa0\xa0" if following and following[0].prose else ""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.text(index.row(), index.column()) + self.gap(index.column())
        if role == ALIGNMENT:
            return LEFT if self.table.columns[index.column()].prose else RIGHT
        if role == DECORATION and self.table.colours and index.column() == 0:
            return QColor(theme_of(self._view)[self.table.colours[index.row()]])
        if role == TOOLTIP:
            return self._tip(index.row(), index.column())
        return None

    def _tip(self, row: int, column: int) -> str | None:
        cells, text = self.table.columns[column], self.text(row, column)
        if cells.tips:
            return tooltip(cells.tips[self.order[row]])
        if not cells.prose:
            return None
        # A table that sorts holds the user's own labels, which are no terms of ours.
        return tooltip(*(() if self.table.sortable else meanings(text)) or [text])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == ALIGNMENT:
            return LEFT if column.prose else RIGHT
        if role == TOOLTIP:
            return tooltip(*([column.about] if column.about else meanings(column.title)))
        arrow = "   " if self.table.sortable else ""  # room for the mark of sorting
        return column.title + self.gap(section) + arrow if role == DISPLAY else None


class TableView(QTableView):
    refitted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.cells, self._widths = TableModel(self), list[int]()
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def show_table(self, table: Table) -> None:
        if self.cells.show_table(table):
            self._widths = []
            self.setSortingEnabled(table.sortable)
            self.setWordWrap(table.columns[-1].prose and len(table) <= MEASURED_ROWS)
        self._fit()
        self._wrap()

    @property
    def wanted_width(self) -> int:
        return sum(self._widths) + self.verticalScrollBar().sizeHint().width()

    def show_whole_rows(self, room: int) -> None:
        """A table too long for its room ends between two rows, and scrolls."""
        bar = self.horizontalScrollBar()
        height = self.horizontalHeader().sizeHint().height() + (
            bar.height() if bar.isVisible() else 0
        )
        for row in range(self.cells.rowCount()):
            if row and height + self.rowHeight(row) > room:
                self.setMaximumHeight(height)
                return
            height += self.rowHeight(row)
        self.setMaximumHeight(max(room, height))

    def _fit(self) -> None:
        """Columns only widen during a run, so that the numbers hold still."""
        table, metrics = self.cells.table, self.fontMetrics()
        rows = range(min(len(table), MEASURED_ROWS))
        widths = []
        for index, column in enumerate(table.columns):
            gap = self.cells.gap(index)
            texts = column.title, *(self.cells.text(row, index) + gap for row in rows)
            extra = (
                1.7 + column.prose + 1.8 * table.sortable + 2.2 * bool(table.colours and index == 0)
            )
            widths.append(max(map(metrics.horizontalAdvance, texts)) + letters(self, extra))
        if table.sortable:  # a user's labels can be of any length
            widths[0] = min(widths[0], letters(self, 28))
        if self._widths:
            widths = list(map(max, widths, self._widths))
        if widths != self._widths:
            self._widths = widths
            for index, width in enumerate(widths):
                self.setColumnWidth(index, width)
            self.verticalHeader().setMinimumSectionSize(metrics.height())
            self.verticalHeader().setDefaultSectionSize(metrics.height() + 4)
            self.setIconSize(metrics.size(0, "n").boundedTo(metrics.size(0, "n").transposed()))
            self.refitted.emit()

    def _wrap(self) -> None:
        """A last column of words takes the width that is left, and wraps within it."""
        if not (self._widths and self.cells.table.columns[-1].prose):
            return
        last, metrics = len(self._widths) - 1, self.fontMetrics()
        room = max(self.viewport().width() - sum(self._widths[:-1]), letters(self, 20))
        self.setColumnWidth(last, room if self.wordWrap() else max(room, self._widths[-1]))
        for row in range(self.cells.rowCount() if self.wordWrap() else 0):
            text = self.cells.data(self.cells.index(row, last))
            box = metrics.boundingRect(0, 0, room - 8, 0, Qt.TextFlag.TextWordWrap, text)
            self.setRowHeight(row, max(box.height(), metrics.height()) + 4)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._wrap()

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._widths = []
            self._fit()
            self._wrap()
