"""What each row is: a labelled study, or a total, a repeated header or a broken line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.errors import InputError, quote
from engine.tables.cells import cell_text, count_numbers, is_numeric
from engine.tables.extracting.routes_to_se import Route
from engine.tables.extracting.totals import YEAR, may_name_total, names_total, summary_kind
from engine.tables.headers.meanings import letters
from engine.tables.roles import Role
from engine.tables.sheets import Sheet, count_names

_MISALIGNED = (
    "its cells do not line up with the header. Put quotation marks around any cell that holds the"
    " separator, such as a number with a decimal comma"
)
_WAS_TOTAL = (
    "it summed up the rows above before they were edited. If it is a study, give it a label"
)
_LIKE_A_TOTAL = (
    "it alone has no label, and is more precise than any row above, as a pooled result is. If it is"
    " a study, give it a label"
)
_OF_A_POOL = re.compile("q|pq|i[2²]q?|tau[2²]|effectmeasure|analysismodel|statisticalmethod")


class Rows(NamedTuple):
    labels: list[str]
    years: Floats
    not_studies: Mapping[int, str]  # by index: what each is instead


def identify_rows(sheet: Sheet, columns: Mapping[Role, str]) -> Rows:
    def identify() -> Rows:
        labels, years = _labels_and_years(sheet, columns)
        return Rows(labels, years, _not_studies(sheet, labels, years))

    return sheet.remembered((Rows, columns.get(Role.LABEL), columns.get(Role.YEAR)), identify)


def _labels_and_years(sheet: Sheet, columns: Mapping[Role, str]) -> tuple[list[str], Floats]:
    """Without a column of years, a label such as "Smith 2004" gives one."""
    labels = sheet.texts(columns[Role.LABEL]) if Role.LABEL in columns else [""] * len(sheet.body)
    if Role.YEAR in columns:
        dates = sheet.texts(columns[Role.YEAR])
    else:
        dates = ["" if label.isdigit() else label for label in labels]
    years = {text: float(year[0]) if (year := YEAR.search(text)) else np.nan for text in set(dates)}
    return labels, np.array([years[text] for text in dates])


def _not_studies(sheet: Sheet, labels: list[str], years: Floats) -> dict[int, str]:
    """The index of each row that is something else on its face, and what it is."""
    reasons = dict.fromkeys(
        _summary_rows(sheet), "it sums up an outcome or a subgroup, and is no study"
    )
    reasons |= dict.fromkeys(_repeated_headers(sheet), "it repeats the header")
    labelled, dated = any(labels), (years > 0).tolist()
    for index, label in enumerate(labels):
        # "Total" may stand in any column. But without labels, "Combined" far above the foot of
        # the table is likelier a moderator's value.
        if (not label or label.isdigit()) and (labelled or index >= len(labels) - 5):
            label = next((cell_text(cell) for cell in sheet.body[index] if cell != ""), "")
        if label and names_total(label, dated[index]):
            reasons[index] = f"{quote(label)} is a total or pooled row, not a study"
    if sheet.totals:
        reasons |= {at: _WAS_TOTAL for at, row in enumerate(sheet.rows) if row in sheet.totals}
    if sheet.misaligned:
        broken = (at for at, number in enumerate(sheet.rows) if number in sheet.misaligned)
        reasons |= dict.fromkeys(broken, _MISALIGNED)
    return reasons


def _summary_rows(sheet: Sheet) -> list[int]:
    """RevMan heads each outcome with its pooled result, in columns that the studies leave empty."""
    found: set[int] = set()
    for header in sheet.headers:
        if _OF_A_POOL.fullmatch(letters(header)):
            filled = [at for at, text in enumerate(sheet.texts(header)) if text]
            others = [
                row for row, text in zip(sheet.body, sheet.texts(header), strict=True) if not text
            ]
            if others and len(filled) <= len(others):
                always = [
                    at for at in range(len(sheet.headers)) if all(row[at] != "" for row in others)
                ]
                by_hand = not re.search("q|tau|i[2²]", letters(header))  # perhaps typed just once
                found.update(
                    index
                    for index in filled
                    if not by_hand or any(sheet.body[index][at] == "" for at in always)
                )
    return sorted(found)


def unlabelled_total(
    sheet: Sheet, upto: Ints, labels: list[str], route: Route, estimate: Floats, se: Floats
) -> str | None:
    """Why the last of the rows `upto` is no study, if it lacks a name and sums up the others."""
    last = upto[-1]
    if labels[last] and not (may_name_total(labels[last]) or _is_filled(sheet, labels, last)):
        return None
    stands_out = all(labels[index] for index in upto[:-1]) and not _is_filled(sheet, labels, last)
    if reason := sums_up(upto, route, estimate, se, stands_out):
        return reason
    is_surest = len(upto) > 3 and se[last] < np.nanmin(se[upto[:-1]], initial=np.inf)
    alone = stands_out and not labels[last] and all(labels[last + 1 :])
    return _LIKE_A_TOTAL if alone and is_surest else None


def sums_up(rows: Ints, route: Route, estimate: Floats, se: Floats, stands_out: bool) -> str | None:
    """Why the last of the `rows` is no study, if its numbers sum up the others."""
    printed = [column.values[rows] for column in route.needed]
    if kind := summary_kind(printed, estimate[rows], se[rows], stands_out):
        return f"it equals the {kind} of the rows above. If it is a study, give it a label"
    return None


def sections_ended_namelessly(sheet: Sheet, labels: list[str], has_data: Bools) -> Iterator[Ints]:
    """Each run of named studies, with the nameless row that ends it and may be its subtotal."""
    if not any(labels) or (all(labels) and not sheet.filled_down):
        return
    start = 0
    for index, label in enumerate(labels):
        if not has_data[index] or not label or _is_filled(sheet, labels, index):
            if has_data[index] and index > start:
                yield np.arange(start, index + 1)
            start = index + 1


def _is_filled(sheet: Sheet, labels: list[str], index: int) -> bool:
    """Whether the row's label is only a copy of the one above."""
    return sheet.rows[index] in sheet.filled_down and labels[index] == labels[index - 1]


def _repeated_headers(sheet: Sheet) -> Iterator[int]:
    numeric = max(sheet.headers, key=lambda header: _numbers_on_top(sheet, header), default=None)
    wordy = np.flatnonzero(np.isnan(sheet.numbers(numeric)[0])).tolist() if numeric else []
    for index in wordy:
        row = sheet.body[index]
        # Not the first row, where "(d)" and "(SE)" are units.
        if index > 0 and not any(map(is_numeric, row)) and count_names(row) >= 2:
            if not _is_same_header(sheet.headers, list(map(cell_text, row))):
                raise InputError(
                    f"Row {sheet.rows[index]} starts a second table, with other headers. Keep one"
                    " table in the sheet."
                )
            yield index


def _numbers_on_top(sheet: Sheet, header: str) -> int:
    at = sheet.headers.index(header)
    return count_numbers(row[at] for row in sheet.body[:5])


def _is_same_header(headers: Sequence[str], texts: Sequence[str]) -> bool:
    return all(header.startswith(text) for header, text in zip(headers, texts, strict=True))
