"""A table as the user wrote it."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from engine.arrays import Bools, Floats
from engine.errors import InputError, quote
from engine.tables.cells import Cell, plain_text, plain_texts
from engine.tables.headers.meanings import letters, meaning_of
from engine.tables.headers.two_groups import statistics_in
from engine.tables.numbers import decimal_marks, read_numbers

MAX_ROWS = 100_000
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Sheet:
    """A rectangle of cells under distinct, non-blank headers. Blank rows are left out."""

    name: str
    headers: tuple[str, ...]
    body: tuple[tuple[Cell, ...], ...]
    rows: tuple[int, ...]  # each body row's number in the file, from 1
    titles: tuple[int, ...] = ()  # the rows above the header
    misaligned: frozenset[int] = frozenset()  # rows whose cells do not line up with the header
    hidden: frozenset[int] = frozenset()  # rows that the workbook hides, as a filter does
    filled_down: frozenset[int] = frozenset()  # rows that were given a name from a row above
    totals: frozenset[int] = frozenset()  # rows that summed up the others before any was edited
    decimal_comma: bool = False  # whether 1,234 is a decimal, unless other cells show otherwise

    @classmethod
    def of(cls, name: str, headers: Sequence[str], body: Sequence[Sequence[Cell]] = ()) -> "Sheet":
        """From plain lists, as if the header were row 1. Short rows are filled with blanks."""
        width = len(headers)
        cells = tuple((*row[:width], *[""] * (width - len(row))) for row in body)
        return cls(name, distinct_headers(headers), cells, tuple(range(2, len(cells) + 2)))

    def with_only(self, chosen: Bools) -> "Sheet":
        if chosen.all():
            return self
        body, rows = compress(self.body, chosen), compress(self.rows, chosen)
        return replace(self, body=tuple(body), rows=tuple(rows))

    def cells(self, header: str) -> list[Cell]:
        at = self.find(header, "column")
        return self.remembered(("cells", at), lambda: [row[at] for row in self.body])

    def texts(self, header: str) -> list[str]:
        return self.remembered(("texts", header), lambda: plain_texts(self.cells(header)))

    def numbers(self, header: str, counts: bool = False) -> tuple[Floats, dict[int, str]]:
        """As `read_numbers` gives them."""
        key = "numbers", header, counts
        return self.remembered(key, lambda: read_numbers(self.cells(header), self.marks, counts))

    def remembered(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Worked out once for this sheet. The result is shared, and must not be changed."""
        if key not in self._memory:
            self._memory[key] = work()
        result: _Result = self._memory[key]
        return result

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks in use, for the columns that do not show their own."""
        shown = decimal_marks(cell for row in self.body[:200] for cell in row)
        return shown or ({".", ","} if self.decimal_comma else {"."})

    @cached_property
    def _memory(self) -> dict[Hashable, Any]:
        return {}

    def find(self, name: str, field: str) -> int:
        """The column that a user names, in any case. `field` is the parameter that named it."""
        for spelling in (str, str.casefold):
            headers = [spelling(header) for header in self.headers]
            if headers.count(wanted := spelling(" ".join(name.split()))) == 1:
                return headers.index(wanted)
        choices = ", ".join(map(quote, self.headers[:30]))
        raise InputError(
            f"must name one column, not {quote(name)}. The columns are {choices}", field
        )

    def header_named(self, name: str, field: str) -> str:
        """As the sheet spells it."""
        return self.headers[self.find(name, field)]

    def headed(self, pattern: str) -> list[str]:
        """The headers whose letters, in lower case and joined up, match the pattern."""
        return [header for header in self.headers if re.fullmatch(pattern, letters(header))]

    def all_but(self, indices: Iterable[int]) -> Bools:
        """Marks every row but these."""
        chosen = np.ones(len(self.body), dtype=np.bool_)
        chosen[list(indices)] = False
        return chosen

    def rows_where(self, only: Iterable[tuple[str, str]]) -> Bools:
        """The rows that have, in every column named, one of the values named for it."""
        wanted: dict[str, set[str]] = {}
        for name, value in only:
            header = self.header_named(name, "only")
            wanted.setdefault(header, set()).add(plain_text(value).casefold())
        chosen = np.ones(len(self.body), dtype=np.bool_)
        for header, values in wanted.items():
            chosen &= np.fromiter((t.casefold() in values for t in self.texts(header)), np.bool_)
        return chosen


def count_names(row: Iterable[Cell]) -> int:
    """How many kinds of column the row plainly names, were it a header."""
    kinds: set[object] = set()
    for text in (cell for cell in row if isinstance(cell, str) and 0 < len(cell) < 40):
        meaning = meaning_of(text)
        if meaning.role and (not meaning.tag or " " not in text):
            kinds.add(meaning.role)
        else:
            kinds.update(column for column in statistics_in(text) if len(column.group) < 2)
    return len(kinds)


def distinct_headers(texts: Sequence[str], places: Sequence[int] = ()) -> tuple[str, ...]:
    """`places` gives each column's index in the file, if some columns were left out."""
    names = [" ".join(text.split()) for text in texts]
    uses = Counter(names)
    return tuple(
        f"Column {at + 1}" if not name else name if uses[name] == 1 else f"{name} (column {at + 1})"
        for at, name in zip(places or range(len(names)), names, strict=True)
    )
