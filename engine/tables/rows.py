"""What each row is: a labelled study, or a total, a repeated header or a broken line."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.errors import InputError
from engine.tables.cells import Cell, Checkpoint, cell_text, paced, quoted
from engine.tables.fields import CellColumn
from engine.tables.roles import Role
from engine.tables.routes import Route
from engine.tables.sheets import Sheet, count_names
from engine.tables.totals import YEAR, may_name_total, names_total, summary_kind

_MISALIGNED = (
    "its cells do not line up with the header. Put quotation marks around any cell that holds the"
    " separator, such as a number with a decimal comma"
)


def labels_and_years(
    sheet: Sheet, roles: Sequence[Role], checkpoint: Checkpoint | None
) -> tuple[list[str], Floats]:
    """Without a column of years, a label such as "Smith 2004" gives one."""

    def texts(role: Role) -> list[str]:
        columns = [index for index, held in enumerate(roles) if held is role]
        rows = paced(sheet.body, checkpoint)
        return [" ".join(" ".join([cell_text(row[i]) for i in columns]).split()) for row in rows]

    labels = texts(Role.LABEL)
    dates = texts(Role.YEAR) if Role.YEAR in roles else labels
    found = (None if dates is labels and text.isdigit() else YEAR.search(text) for text in dates)
    return labels, np.array([float(year[0]) if year else np.nan for year in found])


def not_studies(
    sheet: Sheet,
    labels: list[str],
    years: Floats,
    estimate: CellColumn,
    checkpoint: Checkpoint | None,
) -> Iterator[tuple[int, str]]:
    """The index of each row that is something else on its face, and what it is."""
    labelled = any(labels)
    for index, row in enumerate(paced(sheet.body, checkpoint)):
        label, number = labels[index], sheet.rows[index]
        # "Total" may stand in any column. But without labels, "Combined" far above the foot of
        # the table is likelier a moderator's value.
        if (not label or label.isdigit()) and (labelled or index >= len(labels) - 5):
            label = next((cell_text(cell) for cell in row if cell != ""), "")
        if number in sheet.misaligned:
            yield index, _MISALIGNED
        elif names_total(label, dated=years[index] > 0):
            yield index, f"{quoted(label)} is a total or pooled row, not a study"
        elif _is_header(row, estimate, index):
            pairs = zip(sheet.headers, map(cell_text, row), strict=True)
            if not all(header.startswith(text) for header, text in pairs):
                raise InputError(
                    f"Row {number} starts a second table, with other headers. Keep one table in"
                    " the sheet."
                )
            yield index, "it repeats the header"


def unlabelled_total(
    upto: Ints, labels: list[str], route: Route, estimate: Floats, se: Floats
) -> str | None:
    """Why the last of the rows `upto` is no study, if it lacks a name and sums up the others."""
    label = labels[upto[-1]]
    if label and not may_name_total(label):
        return None
    printed = [field.values[upto] for field in (route.estimate, *route.fields)]
    stands_out = all(labels[index] for index in upto[:-1])
    kind = summary_kind(printed, estimate[upto], se[upto], stands_out)
    return kind and f"it equals the {kind} of the rows above. If it is a study, give it a label"


def _is_header(row: Sequence[Cell], estimate: CellColumn, index: int) -> bool:
    # Not the first row, where "(d)" and "(SE)" are units.
    lacks_number = index > 0 and np.isnan(estimate.values[index])
    return bool(lacks_number and count_names([estimate.cells[index]]) and count_names(row) >= 2)
