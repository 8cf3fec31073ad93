"""Finding the table in a grid of cells: its header, its body and what stands above it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice, zip_longest

from engine.errors import InputError
from engine.tables.cells import Cell, Checkpoint, cell_text, count_numbers, paced
from engine.tables.headers.meanings import meaning_of
from engine.tables.loading.filling_down import with_names_filled_down
from engine.tables.sheets import MAX_ROWS, Sheet, count_names, distinct_headers

HEAD_ROWS = 100  # how far down the header may be
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000

Row = tuple[Cell, ...]
Line = tuple[int, Row]  # with its number in the file


def make_sheet(
    name: str,
    grid: Iterable[Line],
    checkpoint: Checkpoint | None,
    separator: str = "",
    places: Sequence[int] = (),
) -> Sheet:
    """`separator` is what split the cells, if they came from text. `places` gives each column's
    index in the file, if the grid leaves empty columns out."""
    filled = (line for line in paced(grid, checkpoint) if line[1].count("") < len(line[1]))
    lines = list(islice(filled, MAX_ROWS + HEAD_ROWS + 1))
    top, start, header = _find_header([row[:MAX_COLUMNS] for _, row in lines[:HEAD_ROWS]])
    titles, lines = lines[:top], lines[start:]
    if len(lines) > MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    lengths = Counter(len(row) for _, row in lines)
    usual = max(lengths, key=lengths.__getitem__, default=0)
    width = len(header) or usual
    if separator in ("", "\t"):  # a tab is never a slip of the pen, so extra cells are columns
        width = max([width, *lengths])
    misaligned = {number for number, row in lines if _misaligned(row, width, usual, separator)}
    kept = _columns_in_use(header, [row for _, row in lines], width)
    check_size(name, len(kept), len(lines))
    if set(lengths) != {len(kept)} or len(kept) < width:
        lines = [(number, _picked(row, kept)) for number, row in paced(lines, checkpoint)]
        lines = [line for line in lines if line[1].count("") < len(kept)]
    sheet = Sheet(
        name,
        distinct_headers(
            [header[at] if at < len(header) else "" for at in kept],
            [places[at] for at in kept] if places else kept,
        ),
        tuple(row for _, row in lines),
        tuple(number for number, _ in lines),
        tuple(number for number, _ in titles),
        frozenset(misaligned),
        decimal_comma=separator == ";",
    )
    return with_names_filled_down(sheet)


def check_size(name: str, columns: int, rows: int) -> None:
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise InputError(
            f"{name} has more than the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells."
        )


def _columns_in_use(header: Sequence[str], rows: Sequence[Row], width: int) -> list[int]:
    """A column with no header and just one cell is a stray remark, unless the table is tiny."""
    if len(header) == width and all(header):
        return list(range(width))
    filled = Counter(at for row in rows for at, cell in enumerate(row[:width]) if cell != "")
    least = 2 if len(rows) > 2 else 1
    named = (at for at, text in enumerate(header) if text)
    return sorted({*named, *(at for at, count in filled.items() if count >= least)})


def _picked(row: Row, kept: Sequence[int]) -> Row:
    return tuple([row[at] if at < len(row) else "" for at in kept])


def _find_header(head: Sequence[Row]) -> tuple[int, int, list[str]]:
    """Where the header starts and ends, and its texts: none if the data start at once."""
    data = list(islice((at for at, row in enumerate(head) if _is_data(row)), 3))
    # A title may hold numbers too, so a header with known names is looked for a little further.
    names = [
        count_names(row) if at not in data or count_numbers(row) < len(row) / 3 else 0
        for at, row in enumerate(head[: data[2] if len(data) > 2 else None])
    ]
    if max(names, default=0) >= 2:
        top = names.index(max(names))
    else:
        above = head[: data[0] if data else 1]
        sizes = [(len(row) - row.count(""), index) for index, row in enumerate(above)]
        size, top = max(sizes, default=(0, 0))
        if size < 2:
            return len(above), len(above), []
    for first in (top, top - 1):
        pair = head[max(first, 0) : first + 2]
        if len(pair) == 2 and not any(map(count_numbers, pair)):
            merged = _merged(*pair)
            if count_names(merged) > count_names(head[top]):
                return first, first + 2, merged
    return top, top + 1, [cell_text(cell) for cell in head[top]]


def _is_data(row: Row) -> bool:
    """Whether it has two numbers, other than headers such as "2.5%" and "97.5%"."""
    return (
        count_numbers(c for c in row if not (str(c).endswith("%") and meaning_of(str(c)).role)) > 1
    )


def _merged(upper: Row, lower: Row) -> list[str]:
    """A header on two rows: "95% CI" over "Lower", "Upper", or "Control" over "Mean", "SD"."""
    pairs = [(cell_text(a), cell_text(b)) for a, b in zip_longest(upper, lower, fillvalue="")]
    uses = Counter(low for _, low in pairs)
    repeats = any(low and count > 1 for low, count in uses.items())
    if len(upper) - upper.count("") < 2 or not (repeats or uses[""]):
        return []
    spans: Iterable[str] = accumulate([high for high, _ in pairs], lambda left, own: own or left)
    return [
        f"{span} {low}" if low and uses[low] > 1 else low or high
        for span, (high, low) in zip(spans, pairs, strict=True)
    ]


def _misaligned(row: Row, width: int, usual: int, separator: str) -> bool:
    if separator == " ":  # a missing value leaves no trace
        return len(row) != width
    return len(row) > width and (any(row[width:]) or len(row) > usual)
