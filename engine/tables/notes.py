"""Saying how a table was read, so that a wrong guess is seen."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints
from engine.effects.reported import Scale, Uncertainty
from engine.tables.cells import quoted
from engine.tables.fields import CellColumn
from engine.tables.roles import Role
from engine.tables.routes import Route
from engine.tables.sheets import Sheet

_MEANINGS = {
    Role.ESTIMATE: "the estimates",
    Role.RATIO: "ratios, which are analysed as logs",
    Role.LOG_RATIO: "logs of ratios",
    Role.CORRELATION: "correlations, which are analysed as Fisher's z",
    Role.FISHER_Z: "correlations as Fisher's z",
}


def describe(
    sheet: Sheet, fields: list[CellColumn], routes: list[Route], taken: Ints, scale: Scale
) -> Iterator[str]:
    """`taken` gives each study's route, as an index into `routes`."""
    used = {routes[number]: count for number, count in enumerate(np.bincount(taken)) if count}
    for field in dict.fromkeys(route.estimate for route in used):
        yield f"Read {quoted(field.header)} as {_MEANINGS[field.role]}."
    for route, count in used.items():
        where = f", in {count:,} of the {len(taken):,} studies" if len(used) > 1 else ""
        yield f"Read {route.name} as {route.meaning}{where}."
        if route.of_ratio:
            yield f"The other columns show that {route.name} describes the ratio, not its log."
        elif scale is Scale.RATIO and route.form in (Uncertainty.SE, Uncertainty.VARIANCE):
            yield f"Took {route.name} to describe the log of the ratio, not the ratio itself."
    read = {field.header for route in used for field in (route.estimate, *route.fields)}
    if any(route.form in (Uncertainty.INTERVAL, Uncertainty.P) for route in used):
        for field in [field for field in fields if field.role is Role.DF][:1]:
            read.add(field.header)
            yield f"Used the t distribution, with degrees of freedom from {quoted(field.header)}."
    routed = {field for route in routes for field in route.fields}
    spare = {field.header: field for field in fields if field.header not in read}
    strays = [h for h, f in spare.items() if f.role in (Role.T, Role.P) and f not in routed]
    if unneeded := [header for header in spare if header not in strays]:
        yield f"Did not need {', '.join(map(quoted, unneeded))}."
    for header in strays:
        yield f"Ignored {quoted(header)}, which two other columns contradict."
    if sheet.titles:
        yield f"Passed over the title, which ends at row {sheet.titles[-1]}."


def repeats(rows: Ints, labels: list[str], estimate: Floats, se: Floats) -> Iterator[str]:
    """Two experiments of one paper can have the same numbers, so neither is dropped."""
    first: dict[tuple[str, float, float], int] = {}
    studies = zip(labels, estimate.tolist(), se.tolist(), strict=True)
    pairs = [
        (row, earlier)
        for row, study in zip(rows.tolist(), studies, strict=True)
        if study[0] and (earlier := first.setdefault(study, row)) != row
    ]
    if pairs:
        more = f", and {len(pairs) - 1:,} more rows repeat others" * (len(pairs) > 1)
        yield f"Row {pairs[0][0]} repeats row {pairs[0][1]}{more}. Each counts as a study."
