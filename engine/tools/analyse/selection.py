"""Which of a table's rows are analysed, and in which groups."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Bools, Ints
from engine.errors import InputError, quote
from engine.tables import Role, Sheet, plain_text

MOST_GROUPS = 2000
BLANK = "(blank)"


class Group(NamedTuple):
    name: str
    members: Ints  # places in the studies in use


class LeftOut(NamedTuple):
    """The rows that the user chose not to use."""

    ticked_out: tuple[str, ...] = ()  # their labels
    filtered: int = 0  # how many do not match `only`
    hidden: int = 0  # how many were hidden in the workbook

    @classmethod
    def of(
        cls, sheet: Sheet, label: str | None, matching: Bools, ticked_out: Collection[int]
    ) -> Self:
        """`label` is the header over the studies' names."""
        uses = Counter(labels := _texts(sheet, label))
        rows = compress(zip(sheet.rows, labels, strict=True), matching)
        out = {row: _naming(row, name, uses[name]) for row, name in rows if row in ticked_out}
        shown = tuple(name for row, name in out.items() if row not in sheet.hidden)
        return cls(shown, int(np.count_nonzero(~matching)), hidden=len(out) - len(shown))


def _naming(row: int, label: str, uses: int) -> str:
    if not label:
        return f"Row {row}"
    return label if uses == 1 else f"{label}, row {row}"


def _texts(sheet: Sheet, header: str | None) -> list[str]:
    """A column's cells, or blanks if there is no such column."""
    return sheet.texts(header) if header else [""] * len(sheet.body)


def rows_named(
    sheet: Sheet, columns: Mapping[Role, str], names: Collection[str | int]
) -> frozenset[int]:
    """A number is a row's own. A label, with or without its year, names each row that has it."""
    rows = {name for name in names if isinstance(name, int)}
    if unknown := rows.difference(sheet.rows):
        raise InputError(f"names row {min(unknown)}, which the table does not have", "without")
    if not (wanted := [name for name in names if isinstance(name, str)]):
        return frozenset(rows)
    labels, years = (_texts(sheet, columns.get(role)) for role in (Role.LABEL, Role.YEAR))
    known: dict[str, list[int]] = {}
    for row, label, year in zip(sheet.rows, labels, years, strict=True):
        for spelling in {label, f"{label} {year}", f"{label} ({year})", f"{label}, {year}"}:
            known.setdefault(spelling.casefold(), []).append(row)
    for row in sheet.rows:
        known.setdefault(f"row {row}", [row])
    for name in wanted:
        if not name.strip() or (key := plain_text(name).casefold()) not in known:
            raise InputError(_no_such_study(name, labels), "without")
        rows.update(known[key])
    return frozenset(rows)


def _no_such_study(name: str, labels: Sequence[str]) -> str:
    if near := get_close_matches(name, labels[:2000], n=1):
        return f"names no study in {quote(name)}. Did you mean {quote(near[0])}?"
    return f"names no study in {quote(name)}. Give a study's label, or a row, such as “Row 7”"


def grouped(values: Sequence[str]) -> tuple[Group, ...]:
    """In order of first appearance. Capitals make no difference, as in a filter."""
    members: dict[str, list[int]] = {}
    for place, value in enumerate(values):
        members.setdefault(value.casefold(), []).append(place)
    if len(members) > MOST_GROUPS:
        raise InputError(
            f"would make {len(members):,} groups, which is past the limit of {MOST_GROUPS:,}", "by"
        )
    return tuple(Group(values[at[0]] or BLANK, np.array(at)) for at in members.values())
