"""The numbers in the columns that have a role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.tables.cells import (
    Cell,
    Checkpoint,
    cell_text,
    paced,
    quoted,
    split_interval,
    tidy,
)
from engine.tables.numbers import decimal_marks, read_numbers
from engine.tables.roles import ESTIMATES, UNCERTAINTIES, Role
from engine.tables.sheets import Sheet

_MISSING_CODE = re.compile(r"-?9{2,4}([.,]0*)?")
_WRAPPED = {Role.SE: re.compile(r"\((.+)\)"), Role.P: re.compile(r"[pP]? *= *(.+)")}


@dataclass(frozen=True, eq=False)
class CellColumn:
    """One number from each row. A column that holds whole intervals gives several fields."""

    header: str
    role: Role
    cells: Sequence[Cell]
    values: Floats
    doubts: dict[int, str]

    def why_missing(self, index: int) -> str:
        cell = self.cells[index]
        if cell == "":
            return f"{quoted(self.header)} is empty"
        if _MISSING_CODE.fullmatch(tidy(cell_text(cell))):
            return f"{quoted(self.header)} holds {quoted(cell)}, a code for a missing value"
        bound = any(sign in str(cell) for sign in "<>≤≥")
        kind = "a bound and not an exact value" if bound else "not a number"
        return f"{quoted(self.header)} holds {quoted(cell)}, which is {kind}"


def read_fields(
    sheet: Sheet, roles: Sequence[Role], checkpoint: Checkpoint | None
) -> list[CellColumn]:
    columns = [
        (header, *part)
        for index, (header, role) in enumerate(zip(sheet.headers, roles, strict=True))
        if role in (*ESTIMATES, *UNCERTAINTIES, Role.DF)
        for part in _parts(role, sheet.column(index), checkpoint)
    ]
    marks = decimal_marks(cell for _, _, cells in columns for cell in cells[:1000])
    fields = [
        CellColumn(
            header, role, cells, *read_numbers(cells, marks, role in (Role.N, Role.DF), checkpoint)
        )
        for header, role, cells in columns
    ]
    for field in fields:
        if field.role not in (Role.N, Role.DF):
            _blank_missing_codes(field.values)
    return fields


def _blank_missing_codes(values: Floats) -> None:
    """−99 and the like, where the column's other numbers are nowhere near them."""
    coded = np.isin(abs(values), (99, 999, 9999))
    others = abs(values[~coded & np.isfinite(values)])
    if coded.any() and others.size:
        values[coded & (abs(values) > 5 * others.max())] = np.nan


def _parts(
    role: Role, cells: list[Cell], checkpoint: Checkpoint | None
) -> Iterator[tuple[Role, list[Cell]]]:
    """Take apart what papers print in one cell."""
    if role in _WRAPPED:
        matches = (_WRAPPED[role].fullmatch(c) if isinstance(c, str) else None for c in cells)
        yield role, [match[1] if match else c for match, c in zip(matches, cells, strict=True)]
    elif role is Role.INTERVAL or (role in ESTIMATES and any(map(_has_interval, cells[:1000]))):
        parts = [split_interval(cell) or ("", cell, cell) for cell in paced(cells, checkpoint)]
        if role is not Role.INTERVAL:
            yield role, [part[0] or cell for part, cell in zip(parts, cells, strict=True)]
            parts = [part if part[0] else ("", "", "") for part in parts]
        yield Role.LOWER, [part[1] for part in parts]
        yield Role.UPPER, [part[2] for part in parts]
    else:
        yield role, cells


def _has_interval(cell: Cell) -> bool:
    parts = split_interval(cell)
    return bool(parts and parts[0])
