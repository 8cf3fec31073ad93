"""Single cells, and the ways that people write numbers in them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

Cell = str | float
Checkpoint = Callable[[], None]
_Item = TypeVar("_Item")

_TIDY = str.maketrans("−–—‐‑－·．’\xa0\u202f\u2009", "------..'   ", "*†‡\u200b\u200e\u200f")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,' ]\d{3})*(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_PART = r"\s*([-+]?\d*[.,]?\d+)\s*"
_INTERVAL = re.compile(rf"(?:{_PART}[(\[]|[(\[])?{_PART}(?:to|[-;,]){_PART}[)\]]?")
_ERROR = re.compile(r"#(?:N/A|[A-Z][A-Z/0_]+[!?])|Err:\d+")


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def plain_text(cell: Cell) -> str:
    """On one line, with single spaces."""
    return " ".join(cell_text(cell).split())


def plain_texts(cells: Iterable[Cell]) -> list[str]:
    of_number = cache(plain_text)  # years and codes repeat
    return [" ".join(cell.split()) if isinstance(cell, str) else of_number(cell) for cell in cells]


def tidy(text: str) -> str:
    """Without typographic minus signs, odd spaces, significance stars or Excel's text mark."""
    return text.translate(_TIDY).strip(" '").replace("- ", "-")


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or _NUMBER.fullmatch(tidy(cell)) is not None


def split_interval(cell: Cell) -> tuple[str, str, str] | None:
    """The estimate (or ""), lower and upper of "0.75 (0.60 to 0.94)" or "[0.1, 0.5]"."""
    if not isinstance(cell, str) or len(cell) > 80 or _is_number(cell):
        return None
    match = _INTERVAL.fullmatch(tidy(cell))
    return (match[1] or "", match[2], match[3]) if match else None


def is_numeric(cell: Cell) -> bool:
    """Whether the cell is about numbers, be it an interval, a bound or a percentage."""
    bare = cell.removeprefix("p ").strip("()<>=≤≥% ").rstrip("-") if isinstance(cell, str) else cell
    return _is_number(bare) or split_interval(cell) is not None


def count_numbers(cells: Iterable[Cell]) -> int:
    return sum(2 if split_interval(cell) else is_numeric(cell) for cell in cells)


def is_error(cell: Cell) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as #DIV/0!."""
    return isinstance(cell, str) and _ERROR.fullmatch(cell) is not None


def paced(
    items: Iterable[_Item], checkpoint: Checkpoint | None, every: int = 4096
) -> Iterator[_Item]:
    """The items, with a chance to cancel now and then."""
    for index, item in enumerate(items):
        if checkpoint and index % every == 0:
            checkpoint()
        yield item
