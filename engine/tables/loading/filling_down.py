"""Names that are written once for several rows, as merged cells and ditto marks leave them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.tables.cells import Cell, cell_text, count_numbers
from engine.tables.extracting.study_ids import identifiers, label_and_year
from engine.tables.extracting.totals import may_name_total
from engine.tables.headers.meanings import meaning_of
from engine.tables.roles import Role
from engine.tables.sheets import Sheet

_DITTOS = frozenset(('"', "''", "”", "〃", "ditto", "Ditto", "ibid.", "Ibid."))
_WITHIN_A_PAPER = re.compile(r"(?:study|expt?|experiment)\.? ?\d\d?[a-z]?", re.IGNORECASE)
_SECTION = "(?:outcome|endpoint|subgroup)s?(?:name|measure|type)?"


def with_names_filled_down(sheet: Sheet) -> Sheet:
    """Each row gets the study, and the outcome or subgroup, that heads its run of rows."""
    copies = {
        header: _continuing(sheet, header)
        for header in sheet.headed(_SECTION)
        if _heads_sections(sheet.cells(header))
    } | _copies_of_studies(sheet)
    if not any(copies.values()):
        return sheet
    columns = {header: list(sheet.cells(header)) for header in sheet.headers}
    for header, rows in copies.items():
        for at, above in rows.items():
            columns[header][at] = columns[header][above]
    body = tuple(zip(*columns.values(), strict=True))
    filled = frozenset(sheet.rows[at] for rows in copies.values() for at in rows)
    return replace(sheet, body=body, filled_down=filled)


def _copies_of_studies(sheet: Sheet) -> dict[str, dict[int, int]]:
    """The rows to fill in each column that names a study, unless the blanks are only gaps."""
    names, known = label_and_year(sheet), identifiers(sheet)
    label, year = names.get(Role.LABEL), names.get(Role.YEAR)
    if not label or not (label in known or meaning_of(label).role):
        return {}
    if known and all(_WITHIN_A_PAPER.fullmatch(cell_text(c)) for c in sheet.cells(label)[:100]):
        label = known[0]
    rows = _continuing(sheet, label)
    if not rows or (year and _changes_in(sheet.cells(year), rows)):
        return {}
    blank = [
        header
        for header in filter(None, (label, year, *known))
        if all(_is_left_out(sheet.cells(header)[at]) for at in rows)
    ]
    are_few = len(rows) < len(sheet.body) / 5
    if are_few and any(_changes_in(sheet.cells(header), rows) for header in known):
        return {}
    return dict.fromkeys(blank, rows)


def _continuing(sheet: Sheet, header: str) -> dict[int, int]:
    """For each row that goes on from a named one, the index of that one."""
    cells = sheet.cells(header)
    if "" not in cells and _DITTOS.isdisjoint(cells):
        return {}
    sources: dict[int, int] = {}
    named = None
    for at, cell in enumerate(cells):
        if not _is_left_out(cell):
            if named is not None and cell == cells[named]:  # then a blank is just a blank
                return {}
            named = None if may_name_total(cell_text(cell)) else at
        elif named is not None and _holds_results(sheet.body[at]):
            sources[at] = named
    # Blanks that stand only at the foot are likelier totals, or studies not yet named.
    last = max((at for at, cell in enumerate(cells) if cell != ""), default=0)
    return sources if min(sources, default=len(cells)) <= last else {}


def _is_left_out(cell: Cell) -> bool:
    return cell == "" or cell in _DITTOS


def _holds_results(row: Sequence[Cell]) -> bool:
    first = next((cell_text(cell) for cell in row if cell != ""), "")
    return count_numbers(row) >= 2 and not may_name_total(first)


def _heads_sections(cells: Sequence[Cell]) -> bool:
    """Whether the column starts with a name and is mostly blank, unlike one with a few gaps."""
    return bool(cells) and cells[0] != "" and sum(map(_is_left_out, cells)) >= len(cells) / 2


def _changes_in(cells: Sequence[Cell], rows: dict[int, int]) -> bool:
    return any(
        not _is_left_out(cells[at]) and cells[at] != cells[above] for at, above in rows.items()
    )
