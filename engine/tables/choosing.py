"""Choosing how to read a sheet."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.arrays import Bools
from engine.tables import studies
from engine.tables.cells import Checkpoint, plain_text
from engine.tables.columns import choose_roles
from engine.tables.reading import USUAL_LEVEL, Reading, Wishes
from engine.tables.roles import Role
from engine.tables.sheets import Sheet


def find_reading(
    sheet: Sheet, wishes: Wishes | None = None, checkpoint: Checkpoint | None = None
) -> Reading:
    wishes = wishes or Wishes()
    roles = choose_roles(sheet, wishes.estimate, wishes.se or wishes.variance)
    columns = {r: h for r, h in zip(roles, sheet.headers, strict=True) if r is not Role.IGNORE}
    cluster = (wishes.cluster,) if wishes.cluster else ()
    return Reading(
        {**columns, **wishes.column}, wishes.measure, wishes.level or USUAL_LEVEL, cluster
    )


def read_studies(
    sheet: Sheet,
    reading: Reading | Sequence[Role],
    use: Bools | float | None = None,
    checkpoint: Checkpoint | None = None,
) -> studies.Studies:
    if not isinstance(reading, Reading):
        return studies.read_studies(
            sheet, reading, use if isinstance(use, float) else 0.95, checkpoint
        )
    held = {header: role for role, header in reading.columns.items()}
    roles = [held.get(header, Role.IGNORE) for header in sheet.headers]
    read = studies.read_studies(sheet, roles, reading.level, checkpoint)
    at = np.searchsorted(sheet.rows, read.rows)
    for name in reading.cluster:
        cells = sheet.column(sheet.find(name, "cluster"))
        read = replace(read, clusters=studies.numbered(plain_text(cells[i]) for i in at))
    return read.take(use[at]) if isinstance(use, np.ndarray) else read
