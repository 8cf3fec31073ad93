"""The numbers in a column, and why a cell gives none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.errors import quote
from engine.tables.cells import Cell, is_error, plain_text, split_interval
from engine.tables.headers.two_in_a_cell import joined_roles, part_for
from engine.tables.numbers import decimal_marks, read_numbers
from engine.tables.roles import COUNTS, ESTIMATES, Role
from engine.tables.sheets import Sheet

_WRAPPED = {Role.SE: re.compile(r"\((.+)\)"), Role.P: re.compile(r"[pP]? *= *(.+)")}
_LOOKED_AT = 200  # rows enough to tell what kind of cells a column holds


@dataclass(frozen=True, eq=False)
class NumberColumn:
    """One number from each row, or NaN. A column that holds whole intervals gives several."""

    header: str
    role: Role
    cells: Sequence[Cell]
    values: Floats
    unclear: dict[int, str]  # cells that could be either of two numbers

    def why_missing(self, index: int) -> str:
        cell = plain_text(self.cells[index])
        if not cell:
            return f"{quote(self.header)} is empty"
        if is_error(cell):
            reason = "{column} holds the spreadsheet error {cell}"
        elif joined_roles(self.header):
            reason = "{column} holds {cell}, and not the two numbers that it names"
        elif re.fullmatch(r"[-−]?9{2,4}([.,]0*)?", cell):
            reason = "{column} holds {cell}, a code for a missing value"
        elif re.search("[<>≤≥]", cell):
            reason = "{column} holds {cell}, which is a bound and not an exact value"
        else:
            reason = "{column} holds {cell}, which is not a number"
        return reason.format(column=quote(self.header), cell=quote(cell))


def read_column(sheet: Sheet, header: str, role: Role) -> dict[Role, NumberColumn]:
    """By role, since papers print an interval, and even its estimate, in one cell."""
    return dict(sheet.remembered((header, role), lambda: _read(sheet, header, role)))


def _read(sheet: Sheet, header: str, role: Role) -> dict[Role, NumberColumn]:
    cells = sheet.cells(header)
    if halves := part_for(role, header, cells):
        marks = decimal_marks(halves) or sheet.marks
        numbers = read_numbers(halves, marks, role in COUNTS)
        return {role: NumberColumn(header, role, cells, *numbers)}
    whole = NumberColumn(header, role, cells, *sheet.numbers(header, role in COUNTS))
    apart = _taken_apart(role, cells) if np.isnan(whole.values).any() else {}
    parts = {
        part: NumberColumn(header, part, texts, *read_numbers(texts, sheet.marks, False))
        for part, texts in apart.items()
    } or {role: whole}
    if role in COUNTS:
        return parts
    return {part: _without_codes(column) for part, column in parts.items()}


def holds_intervals(sheet: Sheet, header: str) -> bool:
    """Whether the cells are like "0.1 to 0.5", with no estimate in front."""
    at = sheet.find(header, "column")
    parts = [split_interval(row[at]) for row in sheet.body[:_LOOKED_AT] if row[at] != ""]
    return sum(1 for part in parts if part and not part[0]) > len(parts) / 2


def holds_estimates_with_intervals(sheet: Sheet, header: str) -> bool:
    return Role.LOWER in read_column(sheet, header, Role.ESTIMATE)


def is_dummy(values: Floats) -> bool:
    """Whether they are only 0 and 1, as in a column "OR" that marks which rows are odds ratios."""
    return is_whole(values) and set(values[np.isfinite(values)].tolist()) == {0, 1}


def is_whole(values: Floats) -> bool:
    """Whether there are enough whole numbers, and no others, to be codes or counts."""
    known = values[np.isfinite(values)]
    return len(known) > 2 and bool((known == np.rint(known)).all())


def _without_codes(column: NumberColumn) -> NumberColumn:
    """Blank −99 and the like, where the column's other numbers are nowhere near them."""
    size = abs(column.values)
    coded = np.isin(size, (99, 999, 9999))
    others = size[~coded & np.isfinite(size)]
    if not (coded.any() and others.size):
        return column
    values = np.where(coded & (size > 5 * others.max()), np.nan, column.values)
    return NumberColumn(column.header, column.role, column.cells, values, column.unclear)


def _taken_apart(role: Role, cells: list[Cell]) -> dict[Role, list[Cell]]:
    """Nothing if the cells are plain numbers."""
    if role in _WRAPPED and any(str(cell).startswith(("(", "p", "P", "=")) for cell in cells):
        matches = (_WRAPPED[role].fullmatch(c) if isinstance(c, str) else None for c in cells)
        return {role: [match[1] if match else c for match, c in zip(matches, cells, strict=True)]}
    if role is Role.INTERVAL:
        parts = [split_interval(cell) or ("", cell, cell) for cell in cells]
        return {Role.LOWER: [part[1] for part in parts], Role.UPPER: [part[2] for part in parts]}
    if role in ESTIMATES and any(map(_with_interval, cells[:_LOOKED_AT])):
        split = [_with_interval(cell) or (cell, "", "") for cell in cells]
        roles = (role, Role.LOWER, Role.UPPER)
        return {each: [part[at] for part in split] for at, each in enumerate(roles)}
    return {}


def _with_interval(cell: Cell) -> tuple[Cell, Cell, Cell] | None:
    parts = split_interval(cell)
    return parts if parts and parts[0] else None
