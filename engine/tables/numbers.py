"""A column of cells as numbers, without ever guessing whether 1,234 is above a thousand."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from engine.arrays import Floats
from engine.errors import quote
from engine.tables.cells import Cell, tidy

_PLAIN = re.compile(r"[-+.eE0-9]*")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?")
_ACCOUNTING = re.compile(r"\([\d.,]+\)|[\d.,]+-")


def decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The marks that some cell uses as nothing but a decimal mark, as 0,435 does."""
    marks: set[str] = set()
    for cell in cells:
        if isinstance(cell, str) and len(marks) < 2:
            for mark in ".,":
                if mark not in marks and mark in cell and not _EITHER_WAY.fullmatch(tidy(cell)):
                    grouped = _GROUPED.fullmatch(tidy(cell))
                    if mark in (grouped[2] or "") if grouped else _DECIMAL.fullmatch(tidy(cell)):
                        marks.add(mark)
    return marks


def read_numbers(
    cells: Sequence[Cell], table_marks: set[str], counts: bool
) -> tuple[Floats, dict[int, str]]:
    """The numbers (NaN where there is none), and what is unclear about any ambiguous cell.

    A column that `counts` people is expected to group its thousands.
    """
    if counts and any(not isinstance(cell, str) or cell.isdigit() for cell in cells):
        table_marks = set()  # beside 306, 2.498 is a whole number too
    if "." in table_marks:
        with suppress(TypeError, ValueError):  # the usual column, many times faster
            if set(map(type, cells)) == {float} or _PLAIN.fullmatch("".join(cells)):  # type: ignore[arg-type]
                return np.array([float(cell) if cell != "" else np.nan for cell in cells]), {}
    marks = decimal_marks(cells) or table_marks
    numbers = np.full(len(cells), np.nan)
    unclear = {}
    for index, cell in enumerate(cells):
        if not isinstance(cell, str):
            numbers[index] = cell
            continue
        text = cell if _DECIMAL.fullmatch(cell) else tidy(cell)
        if text.isdecimal():
            numbers[index] = float(text)
            continue
        either_way = _EITHER_WAY.fullmatch(text)
        if _DECIMAL.fullmatch(text) and (not either_way or either_way[1] in marks):
            numbers[index] = float(text.replace(",", "."))
        elif grouped := _GROUPED.fullmatch(text):
            whole = text.replace(grouped[1], "")
            # 1.234.567 is also what a spreadsheet with decimal commas makes of 1.234567.
            if counts or grouped[2] or grouped[1] in "' ":
                numbers[index] = float(whole.replace(",", "."))
            else:
                unclear[index] = (
                    f"{quote(cell)} could be a decimal or {whole}. Write it without a thousands"
                    " mark, or with one more decimal"
                )
        elif _ACCOUNTING.fullmatch(text):  # skipping these would drop just the negative effects
            unclear[index] = f"{quote(cell)} may be negative. If so, write a minus sign in front"
    return numbers, unclear
