"""What stops a whole table: an ambiguous number, a wrong scale, or columns that disagree."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from engine.arrays import Bools, Floats
from engine.effects.reported import Uncertainty, rounding_error
from engine.errors import InputError
from engine.tables.cells import quoted
from engine.tables.fields import CellColumn
from engine.tables.roles import Role
from engine.tables.routes import TESTS, Route, distance, printed_scale, roughly_agree

_CHOOSE = "Correct the table, or choose one: ignore the other in the preview, or name it with `{}`."


def refuse_doubts(
    rows: Sequence[int], estimates: list[CellColumn], routes: list[Route], counted: Bools
) -> None:
    """Only the `counted` rows are looked at: a total's columns need not agree."""
    _check_numbers(rows, estimates, routes, counted)
    _check_estimates(rows, estimates, counted)
    _check_scale(rows, estimates, routes, counted)
    _check_routes(rows, routes, counted)


def _check_numbers(
    rows: Sequence[int], estimates: list[CellColumn], routes: list[Route], counted: Bools
) -> None:
    needed = [route for route in routes if route.form not in TESTS] or routes
    for field in (*estimates, *(field for route in needed for field in route.fields)):
        for index, doubt in field.doubts.items():
            if counted[index]:
                raise InputError(f"Row {rows[index]}, column {quoted(field.header)}: {doubt}.")


def _check_scale(
    rows: Sequence[int], estimates: list[CellColumn], routes: list[Route], counted: Bools
) -> None:
    """Skipping just the rows that give the scale away would leave the others misread."""
    for field in estimates:
        negative = counted & (field.values < 0)
        if field.role is Role.RATIO and negative.any():
            raise InputError(
                f"Row {rows[int(negative.argmax())]}, column {quoted(field.header)}: a ratio"
                " cannot be negative. If these are logs, head the column “log ratio” or give it"
                " that role."
            )
    for route in routes:
        if route.form is not Uncertainty.INTERVAL:
            continue
        given = counted & route.given
        faults = {index: fault for index, fault in route.result.faults.items() if given[index]}
        like_ratio = [index for index, fault in faults.items() if fault.maybe_ratio]
        outside = np.flatnonzero(counted & route.impossible).tolist()
        if like_ratio and (route.fields[0].values[given] >= 0).all():
            index, way_out = like_ratio[0], "If so, head the column “ratio” or give it that role"
        elif len(outside) > given.sum() / 2:
            index, way_out = outside[0], "So do most rows: check that these columns belong together"
        else:
            continue
        raise InputError(f"Row {rows[index]}: {route.why_not(index)}. {way_out}.")


def _check_estimates(rows: Sequence[int], estimates: list[CellColumn], counted: Bools) -> None:
    for one, other in combinations(estimates, 2):
        if (index := _first_gap(_span(one), _span(other), counted)) is not None:
            raise InputError(
                f"Row {rows[index]}: {quoted(one.header)} and {quoted(other.header)} both look like"
                f" the estimate, but hold {one.values[index]:.4g} and {other.values[index]:.4g}."
                f" {_CHOOSE.format('estimate')}"
            )


def _check_routes(rows: Sequence[int], routes: list[Route], counted: Bools) -> None:
    for one, other in combinations(routes, 2):
        if other.form in TESTS:
            if roughly_agree(one, other):
                continue
            index = int(np.nanargmax(distance(one, other)))
        elif (gap := _first_gap(_se_span(one), _se_span(other), counted)) is not None:
            index = gap
        else:
            continue
        raise InputError(
            f"Row {rows[index]}: the columns contradict each other. The SE is"
            f" {one.result.se[index]:.4g} by {one.name} ({one.meaning}) but"
            f" {other.result.se[index]:.4g} by {other.name} ({other.meaning})."
            f" {_CHOOSE.format('se')}"
        )


def _first_gap(one: Floats, other: Floats, counted: Bools) -> int | None:
    """The first row where two spans, each (least, most), do not overlap."""
    apart = counted & ((one[0] > other[1]) | (other[0] > one[1]))
    return int(apart.argmax()) if apart.any() else None


def _printed_span(field: CellColumn) -> Floats:
    """What the values may have been before rounding, or storage in single precision."""
    error = rounding_error(field.values[np.newaxis])[0] + 1e-6 * abs(field.values)
    return np.array([field.values - error, field.values + error])


def _span(field: CellColumn) -> Floats:
    return printed_scale(field).analysed(_printed_span(field))


def _se_span(route: Route) -> Floats:
    first, last = route.fields[0], route.fields[-1]
    if route.form is Uncertainty.INTERVAL:
        analysed = printed_scale(route.estimate).analysed
        widths = analysed(_printed_span(last)) - analysed(_printed_span(first))[::-1]
        factor = widths / (analysed(last.values) - analysed(first.values))
        factor[0] /= 1.3  # an interval from t with 6 degrees of freedom is that much wider
    else:
        power = {Uncertainty.SE: 1, Uncertainty.VARIANCE: 0.5, Uncertainty.N: 0}[route.form]
        factor = (_printed_span(first) / first.values) ** power
    span: Floats = route.result.se * factor * [[0.98], [1.02]]
    return span
