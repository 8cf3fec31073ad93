"""The filled cells and hidden rows of an OpenDocument spreadsheet, which repeats its empty ones."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from engine.errors import InputError
from engine.tables.cells import Cell, Checkpoint, paced
from engine.tables.loading.layout import MAX_CELLS

Placed = tuple[int, int, Cell]  # the row from 1, the column from 0, and what is there

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def opendocument_tabs(
    content: IO[bytes], checkpoint: Checkpoint | None
) -> list[tuple[str, list[Placed], frozenset[int]]]:
    """Each sheet's name, cells and hidden rows. Hidden sheets come last."""
    tabs, unseen_styles = [], set[str]()
    cells: list[Placed] = []
    hidden: set[int] = set()
    number = 1
    for _, element in paced(iterparse(content), checkpoint):
        if element.tag == f"{_TABLE}table-row":
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if filled := list(_filled(element)):
                if len(cells) + repeats * sum(len(span) for span, _ in filled) > MAX_CELLS:
                    raise InputError(f"A sheet has more than the limit of {MAX_CELLS:,} cells.")
                rows = range(number, number + repeats)
                cells += [(row, at, cell) for row in rows for span, cell in filled for at in span]
                if element.get(f"{_TABLE}visibility", "visible") != "visible":
                    hidden.update(rows)
            number += repeats
            element.clear()
        elif element.tag == f"{_TABLE}table":
            unseen = element.get(f"{_TABLE}style-name", "") in unseen_styles
            tabs.append((unseen, (element.get(f"{_TABLE}name", ""), cells, frozenset(hidden))))
            cells, hidden, number = [], set(), 1
        elif element.tag.endswith("}style") and any(
            part.get(f"{_TABLE}display") == "false" for part in element
        ):
            unseen_styles.update(text for key, text in element.items() if key.endswith("}name"))
    return [tab for _, tab in sorted(tabs, key=lambda each: each[0])]


def _filled(row: Element) -> Iterator[tuple[range, Cell]]:
    column = 0
    for element in row:
        span = range(column, column + int(element.get(f"{_TABLE}number-columns-repeated", 1)))
        column = span.stop
        shown = " ".join("".join(p.itertext()) for p in element.iterfind(f"{_TEXT}p")).strip()
        value = element.get(f"{_OFFICE}value")
        if value is not None and not shown.startswith(("#", "Err:")):
            yield span, float(value)
        elif text := element.get(f"{_OFFICE}date-value") or shown:
            yield span, text
