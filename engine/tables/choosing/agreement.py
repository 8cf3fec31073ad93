"""Whether two routes tell the same story, allowing for how numbers are rounded in print."""

import numpy as np

from engine.arrays import Floats
from engine.effects.reported import rounding_error
from engine.tables.extracting.number_columns import NumberColumn
from engine.tables.extracting.routes_to_se import Route, printed_scale
from engine.tables.roles import LIMITS, SPREADS, Role


def is_direct(route: Route) -> bool:
    """Whether the table states the uncertainty, and does not leave it to be inferred."""
    return route.role in (*SPREADS, *LIMITS)


def overlap(one: Route, other: Route) -> int:
    return int((one.works & other.works).sum())


def typical_distance(one: Route, other: Route) -> float:
    """How far apart the two SEs of a row are, as a log."""
    return float(np.nanmedian(_distance(one, other))) if overlap(one, other) else 0.0


def roughly_agree(one: Route, other: Route) -> bool:
    return typical_distance(one, other) < 0.2


def clash(one: Route, other: Route) -> int | None:
    """A row where the SEs contradict each other. A t or p is too often rounded or capped, and
    sizes ignore too much of a design, to hold them to every row."""
    if not (is_direct(one) and is_direct(other)):
        return None if roughly_agree(one, other) else int(np.nanargmax(_distance(one, other)))
    first, second = _se_span(one), _se_span(other)
    apart = (first[0] > second[1]) | (second[0] > first[1])
    return int(apart.argmax()) if apart.any() else None


def tracks(test: Route, other: Route) -> bool:
    """Whether a column headed t or p rises and falls with estimate / SE, as a real test would."""
    both = test.works & other.works
    if both.sum() < 4:
        return True
    sizes = [np.log(abs(route.estimate / route.se))[both] for route in (test, other)]
    return bool(np.corrcoef(sizes)[0, 1] > 0.7)


def same_estimates(one: Route, other: Route) -> bool:
    """In nearly all rows: programs differ over empty cells, and a typing slip changes nothing."""
    both = one.works & other.works
    room = 0.01 * one.se + _rounding(one) + _rounding(other)
    return bool(both.any() and (abs(one.estimate - other.estimate) <= room)[both].mean() >= 0.8)


def _distance(one: Route, other: Route) -> Floats:
    return abs(np.log(one.se / other.se))


def _rounding(route: Route) -> Floats | float:
    if not route.stated:
        return 0.0
    low, high = printed_scale(route.stated.role).analysed(_printed_span(route.stated))
    half: Floats = np.nan_to_num((high - low) / 2)
    return half


def _printed_span(column: NumberColumn) -> Floats:
    """What the values may have been before rounding, or storage in single precision."""
    error = rounding_error(column.values[np.newaxis])[0] + 1e-6 * abs(column.values)
    return np.array([column.values - error, column.values + error])


def _se_span(route: Route) -> Floats:
    """The least and the most that each SE can be."""
    first, last = route.columns[0], route.columns[-1]
    if route.stated and route.role is Role.LOWER:
        analysed = printed_scale(route.stated.role).analysed
        widths = analysed(_printed_span(last)) - analysed(_printed_span(first))[::-1]
        factor = widths / (analysed(last.values) - analysed(first.values))
        factor[0] /= 1.3  # an interval from t with 6 degrees of freedom is that much wider
    else:
        factor = (_printed_span(first) / first.values) ** (
            0.5 if route.role is Role.VARIANCE else 1
        )
    span: Floats = route.se * factor * [[0.98], [1.02]]
    return span
