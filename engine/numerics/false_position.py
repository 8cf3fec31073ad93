"""Roots of smooth functions in a few steps, where bisection would take fifty."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats, Ints

_TOLERANCE = 1e-11
_MOST_STEPS = 60


def false_position(
    function: Callable[[Ints, Floats], Floats],
    left: tuple[Floats, Floats],
    right: tuple[Floats, Floats],
) -> Floats:
    """A root between each pair of (x, value) ends, as Anderson & Björck (1973) find it.

    `function(which, x)` gives the values of those functions at those places.
    """
    (a, at_a), (b, at_b) = left, right
    roots = np.empty(len(a))
    active = np.arange(len(a))
    for _ in range(_MOST_STEPS):
        step = at_b * (a - b) / (at_b - at_a)
        roots[active] = x = b + step
        going = np.abs(step) > _TOLERANCE
        if not going.any():
            break
        if not going.all():
            active = active[going]
            x, a, b, at_a, at_b = (values[going] for values in (x, a, b, at_a, at_b))
        at_x = function(active, x)
        shrink = 1 - at_x / at_b
        crossed = shrink > 1
        a = np.where(crossed, b, a)
        at_a = np.where(crossed, at_b, at_a * np.where(shrink > 0, shrink, 0.5))
        b, at_b = x, at_x
    return roots
