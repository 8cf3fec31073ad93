"""A table's cells as a Qt model. It changes nothing itself: it asks for each edit."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from engine.arrays import Bools
from engine.errors import InputError
from engine.tables import Role, Sheet, Studies, cell_text, plain_text
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.widgets.basics import theme_of, tooltip
from gui.widgets.table import ROOT, Index

Asked = Qt.ItemDataRole
TICKS = 0  # the first column, before the sheet's own
_MANY_DIGITS = re.compile(r"-?\d{1,4}\.\d{6,}")


@dataclass(frozen=True)
class Remarks:
    """What the latest run said about rows, by their numbers."""

    skipped: Mapping[int, str] = field(default_factory=dict)
    decisive: frozenset[int] = frozenset()
    outlier: int | None = None

    @classmethod
    def on(cls, studies: Studies, now: Snapshot) -> Self:
        remarks, influence = cls(dict(studies.skipped)), now.influence
        if not influence or now.done < now.total:
            return remarks
        order = now.literature.order
        if influence.outlier is not None:
            remarks = replace(remarks, outlier=int(studies.rows[order[influence.outlier]]))
        if influence.decisive is not None:
            study = studies.clusters[order[influence.rows[influence.decisive]]]
            rows = studies.rows[studies.clusters == study]
            remarks = replace(remarks, decisive=frozenset(rows.tolist()))
        return remarks

    @cached_property
    def suspect(self) -> list[int]:
        return [*([self.outlier] if self.outlier else []), *sorted(self.decisive)]

    def about(self, row: int) -> str:
        if row in self.skipped:
            return f"Row {row} is skipped: {self.skipped[row].rstrip('.')}."
        if row == self.outlier:
            return f"Row {row} lies far beyond the other studies. Check it against its source."
        if row in self.decisive:
            return f"The study in row {row} alone changes the conclusion."
        return ""


class CellsModel(QAbstractTableModel):
    """The columns in use come first. A blank row at the end takes a new study."""

    typed = Signal(int, int, str)  # the row and column here, and the text
    ticked = Signal(int, bool)

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view, self.sheet, self.remarks = view, Sheet.of("", ()), Remarks()
        self.order: list[int] = []  # the sheet's column at each place after the ticks
        self.roles: dict[str, Role] = {}
        self.ticked_out = frozenset[int]()
        self._matching: Bools | None = None

    def show_table(self, settings: Analysis, afresh: bool) -> bool:
        """Whether the columns were laid out anew."""
        sheet, self._matching, self.ticked_out = settings.table.sheet, None, frozenset()
        columns = settings.table.wishes.column.items()  # cells such as 12/100 show their first role
        self.roles = {header: role for role, header in reversed(list(columns))}
        with suppress(InputError):  # the run will tell of it
            self.ticked_out = settings.ticked_out
            self._matching = settings.matching
        afresh = afresh or sheet.headers != self.sheet.headers
        if afresh:
            self.beginResetModel()
            self.sheet, self.remarks = sheet, Remarks()
            self.order = sorted(range(len(sheet.headers)), key=self._precedence)
            self.endResetModel()
        else:
            self._resize_for(sheet)
            self._repaint()
        return afresh

    def show_remarks(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self._repaint()

    def header_at(self, column: int) -> str:
        return self.sheet.headers[self.order[column - 1]]

    def number_at(self, row: int) -> int | None:
        return self.sheet.rows[row] if 0 <= row < len(self.sheet.rows) else None

    def text_at(self, row: int, column: int) -> str:
        if column == TICKS or row >= len(self.sheet.body):
            return ""
        return cell_text(self.sheet.body[row][self.order[column - 1]])

    def shown_at(self, row: int, column: int) -> str:
        text = plain_text(self.text_at(row, column)[:200])
        return f"{float(text):.4g}" if _MANY_DIGITS.fullmatch(text) else text

    def heading(self, column: int) -> str:
        if column == TICKS:
            return "\nUse"
        role = self.roles.get(header := self.header_at(column))
        return f"{header[:40]}\n{role.label if role else 'not used'} ▾"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.body) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = (
            Qt.ItemFlag.ItemIsUserCheckable
            if index.column() == TICKS
            else Qt.ItemFlag.ItemIsEditable
        )
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | own

    def data(self, index: Index, role: int = Asked.DisplayRole) -> Any:
        answer = self._ANSWERS.get(role)
        return answer(self, index.row(), index.column()) if answer else None

    def setData(self, index: Index, value: Any, role: int = Asked.EditRole) -> bool:
        row, column = index.row(), index.column()
        if role == Asked.CheckStateRole:
            self.ticked.emit(row, Qt.CheckState(value) is Qt.CheckState.Checked)
        elif value.strip() != self.text_at(row, column):
            self.typed.emit(row, column, value.strip())
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Asked.DisplayRole
    ) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if role == Asked.DisplayRole:
            return self.heading(section) if across else str(self.number_at(section) or "new")
        if role == Asked.ToolTipRole and across and section != TICKS:
            return tooltip(self.header_at(section), "Click to say what this column holds.")
        return None

    def _precedence(self, column: int) -> int:
        role = self.roles.get(self.sheet.headers[column])
        return 0 if role is Role.LABEL else 1 if role else 2

    def _resize_for(self, sheet: Sheet) -> None:
        """Not a reset, which would lose the user's place."""
        before, after = len(self.sheet.body), len(sheet.body)
        if after > before:
            self.beginInsertRows(ROOT, before + 1, after)
        elif after < before:
            self.beginRemoveRows(ROOT, after + 1, before)
        self.sheet = sheet
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()

    def _repaint(self) -> None:
        # Not dataChanged, which would wipe what is being typed in a cell when a run ends.
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.order))
        self._view.viewport().update()
        self._view.verticalHeader().viewport().update()

    def _tick(self, row: int, column: int) -> Qt.CheckState | None:
        if column != TICKS or (number := self.number_at(row)) is None:
            return None
        return Qt.CheckState.Unchecked if number in self.ticked_out else Qt.CheckState.Checked

    def _ink(self, row: int, column: int) -> QColor | None:
        if (number := self.number_at(row)) is None or column == TICKS:
            return None
        filtered = self._matching is not None and not self._matching[row]
        if filtered or number in self.ticked_out or self.header_at(column) not in self.roles:
            return QColor(theme_of(self._view).muted)
        return QColor(theme_of(self._view).wrong) if number in self.remarks.skipped else None

    def _wash(self, row: int, _column: int) -> QColor | None:
        if self.number_at(row) not in self.remarks.suspect:
            return None
        colour = QColor(theme_of(self._view).wrong)
        colour.setAlphaF(0.18)
        return colour

    def _tip(self, row: int, column: int) -> str:
        return tooltip(
            self.text_at(row, column)[:500], self.remarks.about(self.number_at(row) or 0)
        )

    _ANSWERS: ClassVar[Mapping[int, Callable[["CellsModel", int, int], Any]]] = {
        Asked.DisplayRole: shown_at,
        Asked.EditRole: text_at,
        Asked.CheckStateRole: _tick,
        Asked.ForegroundRole: _ink,
        Asked.BackgroundRole: _wash,
        Asked.ToolTipRole: _tip,
    }
