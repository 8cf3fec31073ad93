"""From a sheet and its reading to studies, with an account of every row."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.effects.reported import Scale
from engine.errors import InputError, quote
from engine.tables.cells import Checkpoint, paced
from engine.tables.extracting import notes
from engine.tables.extracting.routes_to_se import (
    Numbers,
    Route,
    group_sizes,
    read_numbers_of,
    routes_of,
)
from engine.tables.extracting.row_kinds import (
    identify_rows,
    sections_ended_namelessly,
    sums_up,
    unlabelled_total,
)
from engine.tables.extracting.study_ids import cluster_codes
from engine.tables.reading import Reading
from engine.tables.roles import ESTIMATES, EVENTS, TESTS, Role
from engine.tables.sheets import Sheet
from engine.tables.studies import Sizes, Skipped, Studies


@np.errstate(all="ignore")  # missing and impossible values travel as NaN until they get a reason
def read_studies(
    sheet: Sheet, reading: Reading, use: Bools | None = None, checkpoint: Checkpoint | None = None
) -> Studies:
    """Each row to `use` becomes a study, or is skipped with a reason unless it is blank."""
    numbers = read_numbers_of(sheet, reading, checkpoint)
    routes = routes_of(reading, numbers)
    if not routes:
        raise InputError(
            "The columns chosen do not make a study. It needs an estimate and its uncertainty, or"
            " the counts or means of two groups."
        )
    labels, years, not_studies = identify_rows(sheet, reading.columns)
    counted = sheet.all_but(not_studies)
    taken, estimate, se = _take(routes, counted)
    reasons = dict(not_studies) | _totals(sheet, labels, routes, counted, (taken, estimate, se))
    counted = sheet.all_but(reasons)

    use = np.ones_like(counted) if use is None else use
    _check_numbers(sheet, routes, counted & use)
    for index in paced(np.flatnonzero(counted & use & (taken < 0)).tolist(), checkpoint):
        if any(cell != "" for cell in sheet.body[index]):
            reasons[index] = _why_skipped(routes, index)
    skipped = tuple(Skipped(sheet.rows[at], reasons[at]) for at in sorted(reasons) if use[at])
    kept = counted & use & (taken >= 0)
    if not kept.any():
        told = (f"Row {row}: {reason}." for row, reason in skipped[:3])
        raise InputError(" ".join(["No row can be read as a study.", *told]))

    measure = reading.measure or next(iter(reading.measures), None)
    role = reading.estimate_role
    degrees = numbers[Role.DF].values if Role.DF in numbers else np.full(len(labels), np.nan)
    studies = Studies(
        tuple(label or f"Row {row}" for label, row in zip(labels, sheet.rows, strict=True)),
        years,
        estimate,
        se,
        ESTIMATES[role] if role else Scale.RATIO if measure and measure.is_ratio else Scale.PLAIN,
        np.array(sheet.rows, dtype=np.int64),
        skipped,
        (),
        sheet.name,
        cluster_codes(sheet, reading.cluster),
        *_sizes_and_events(numbers, len(labels)),
        np.where(degrees > 0, degrees, np.nan),
        measure,
        notes.comparison(reading, measure),
    ).take(kept)
    used = {routes[at]: int(count) for at, count in enumerate(np.bincount(taken[kept])) if count}
    said = (
        *notes.on_columns(reading, used, measure),
        studies.comparison,
        *notes.on_rows(sheet, reading, studies),
    )
    return replace(studies, notes=tuple(filter(None, said)))


@np.errstate(all="ignore")
def unlabelled_totals(sheet: Sheet, reading: Reading) -> frozenset[int]:
    """The numbers of the rows that only their values show to be totals."""
    if not (routes := routes_of(reading, read_numbers_of(sheet, reading))):
        return frozenset()
    labels, _, not_studies = identify_rows(sheet, reading.columns)
    counted = sheet.all_but(not_studies)
    totals = _totals(sheet, labels, routes, counted, _take(routes, counted))
    return frozenset(sheet.rows[index] for index in totals)


def _totals(
    sheet: Sheet,
    labels: list[str],
    routes: Sequence[Route],
    counted: Bools,
    results: tuple[Ints, Floats, Floats],
) -> dict[int, str]:
    """By index, with the reason. A fixed and a random-effects result may both be there."""
    taken, estimate, se = results
    found = _subtotals(sheet, labels, routes, counted, results)
    for index in np.flatnonzero((taken >= 0) & sheet.all_but(found))[-3:].tolist():
        upto = np.flatnonzero((counted & sheet.all_but(found))[: index + 1])
        if reason := unlabelled_total(sheet, upto, labels, routes[taken[index]], estimate, se):
            found[index] = reason
    return found


def _subtotals(
    sheet: Sheet,
    labels: list[str],
    routes: Sequence[Route],
    counted: Bools,
    results: tuple[Ints, Floats, Floats],
) -> dict[int, str]:
    taken, estimate, se = results
    found: dict[int, str] = {}
    begun = np.any([np.isfinite(column.values) for column in routes[0].needed], axis=0)
    has_data = (taken >= 0) | (counted & begun)
    for rows in sections_ended_namelessly(sheet, labels, has_data):
        above, last = int(rows[0]) - 1, int(rows[-1])
        # A subgroup starts at the top, or below a gap, a title or another subtotal.
        if taken[last] < 0 or (above >= 0 and has_data[above] and above not in found):
            continue
        if reason := sums_up(rows, routes[taken[last]], estimate, se, stands_out=False):
            found[last] = reason
    return found


def _take(routes: Sequence[Route], counted: Bools) -> tuple[Ints, Floats, Floats]:
    """For each row the first route that works (or -1), and the estimate and SE that it gives."""
    works = np.array([route.works for route in routes])
    works &= counted & ~np.any([route.impossible for route in routes], axis=0)
    first, usable = works.argmax(axis=0), works.any(axis=0)
    se = np.choose(first, [route.se for route in routes])
    estimate = routes[0].estimate
    return (
        np.where(usable, first, -1),
        np.where(usable, estimate, np.nan),
        np.where(usable, se, np.nan),
    )


def _check_numbers(sheet: Sheet, routes: Sequence[Route], rows: Bools) -> None:
    """To skip just the ambiguous numbers, which may be all the negative ones, would be a bias."""
    needed = [route for route in routes if route.role not in TESTS] or routes
    for column in (column for route in needed for column in route.needed):
        for index, why in column.unclear.items():
            if rows[index]:
                raise InputError(f"Row {sheet.rows[index]}, column {quote(column.header)}: {why}.")


def _why_skipped(routes: Sequence[Route], index: int) -> str:
    """An impossible value if there is one, or else what each route lacks."""
    telling = [route for route in routes if route.impossible[index]][:1] or routes
    return "; ".join(dict.fromkeys(route.why_not(index) for route in telling))


def _sizes_and_events(numbers: Numbers, count: int) -> tuple[Sizes, Floats]:
    unknown = np.full((2, count), np.nan)
    groups = group_sizes(numbers)
    groups = unknown if groups is None else np.where(groups >= 1, groups, np.nan)
    total = groups.sum(axis=0)
    if Role.N in numbers:
        stated = numbers[Role.N].values
        total = np.where(np.isnan(total) & (stated >= 1), stated, total)
    has_events = all(role in numbers for role in EVENTS)
    events = np.array([numbers[role].values for role in EVENTS]) if has_events else unknown
    return Sizes(total, *groups), np.where((events >= 0) & (events <= groups), events, np.nan)
