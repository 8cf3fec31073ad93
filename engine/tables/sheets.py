"""Finding the table in a grid of cells: its header, its body and what stands above it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

import numpy as np

from engine.arrays import Bools
from engine.errors import InputError, quote
from engine.tables.cells import Cell, Checkpoint, cell_text, count_numbers, paced, plain_text
from engine.tables.roles import Role, role_named

MAX_ROWS = 100_000
HEAD_ROWS = 100  # how far down the header may be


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
    decimal_comma: bool = False  # whether 1,234 is a decimal, unless other cells show otherwise

    @classmethod
    def of(cls, name: str, headers: Sequence[str], body: Sequence[Sequence[Cell]] = ()) -> "Sheet":
        """From plain lists, as if the header were row 1. Short rows are filled with blanks."""
        width = len(headers)
        cells = tuple((*row[:width], *[""] * (width - len(row))) for row in body)
        return cls(name, _distinct(list(headers)), cells, tuple(range(2, len(cells) + 2)))

    def column(self, index: int) -> list[Cell]:
        return [row[index] for row in self.body]

    def with_cell(self, index: int, column: int, cell: Cell) -> "Sheet":
        """A copy that shares every other row. `index` counts the body's rows from 0."""
        row = (*self.body[index][:column], cell, *self.body[index][column + 1 :])
        body = (*self.body[:index], row, *self.body[index + 1 :])
        return replace(self, body=body, misaligned=self.misaligned - {self.rows[index]})

    def with_row(self, cells: Sequence[Cell] = ()) -> "Sheet":
        row = (*cells, *[""] * (len(self.headers) - len(cells)))
        number = self.rows[-1] + 1 if self.rows else 2
        return replace(self, body=(*self.body, row), rows=(*self.rows, number))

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

    def rows_where(self, only: Iterable[tuple[str, str]]) -> Bools:
        """The rows that have, in every column named, one of the values named for it."""
        wanted: dict[int, set[str]] = {}
        for name, value in only:
            wanted.setdefault(self.find(name, "only"), set()).add(plain_text(value).casefold())
        chosen = np.ones(len(self.body), dtype=np.bool_)
        for index, values in wanted.items():
            texts = (plain_text(cell).casefold() for cell in self.column(index))
            chosen &= np.fromiter((text in values for text in texts), np.bool_)
        return chosen


def make_sheet(
    name: str, grid: Iterable[tuple[Cell, ...]], checkpoint: Checkpoint | None, separator: str = ""
) -> Sheet:
    """`separator` is what split the cells, if they came from text."""
    filled = (
        (number, row)
        for number, row in enumerate(paced(grid, checkpoint), 1)
        if row.count("") < len(row)
    )
    lines = list(islice(filled, MAX_ROWS + HEAD_ROWS + 1))
    top, start, header = _find_header([row for _, row in lines[:HEAD_ROWS]])
    titles, lines = lines[:top], lines[start:]
    if len(lines) > MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    usual = max(Counter(len(row) for _, row in lines).items(), key=lambda x: x[1], default=(0,))[0]
    width = len(header) or usual
    if separator in ("", "\t"):  # a tab is never a slip of the pen, so extra cells are columns
        width = max(width, max((len(row) for _, row in lines), default=0))
    misaligned = (number for number, row in lines if _misaligned(row, width, usual, separator))
    return Sheet(
        name,
        _distinct([*header, *[""] * (width - len(header))]),
        tuple(row[:width] + ("",) * (width - len(row)) for _, row in lines),
        tuple(number for number, _ in lines),
        tuple(number for number, _ in titles),
        frozenset(misaligned),
    )


def count_names(row: Iterable[Cell]) -> int:
    """How many kinds of column the row names, were it a header."""
    return len({role_named(cell) for cell in row if cell and isinstance(cell, str)} - {Role.IGNORE})


def _find_header(head: Sequence[tuple[Cell, ...]]) -> tuple[int, int, list[str]]:
    """Where the header starts and ends, and its texts: none if the data start at once."""
    data = [index for index, row in enumerate(head) if count_numbers(row) >= 2]
    # A title may hold numbers too, so a header with known names is looked for a little further.
    names = [count_names(row) for row in head[: data[2] if len(data) > 2 else None]]
    if max(names, default=0) >= 2:
        top = names.index(max(names))
    else:
        above = head[: data[0] if data else 1]
        sizes = [(len(row) - row.count(""), index) for index, row in enumerate(above)]
        size, top = max(sizes, default=(0, 0))
        if size < 2:
            return len(above), len(above), []
    for first in (top, top - 1):  # a header on two rows, such as "95% CI" over "Lower", "Upper"
        pair = head[max(first, 0) : first + 2]
        named = len(pair) == 2 and all(count_names(row) and not count_numbers(row) for row in pair)
        if named and "" in pair[1]:
            merged = [cell_text(low or high) for high, low in zip_longest(*pair, fillvalue="")]
            if count_names(merged) > count_names(head[top]):
                return first, first + 2, merged
    return top, top + 1, [cell_text(cell) for cell in head[top]]


def _misaligned(row: tuple[Cell, ...], width: int, usual: int, separator: str) -> bool:
    if separator == " ":  # a missing value leaves no trace
        return len(row) != width
    return len(row) > width and (any(row[width:]) or len(row) > usual)


def _distinct(header: list[str]) -> tuple[str, ...]:
    names = [" ".join(text.split()) for text in header]
    uses = Counter(names)
    return tuple(
        f"Column {number}" if not name else name if uses[name] == 1 else f"{name} (column {number})"
        for number, name in enumerate(names, 1)
    )
