"""Newton's method up many surfaces at once, each on its own.

The first axis of a point runs over its coordinates, and the last axis of everything over surfaces.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints

MOST_STEPS = 60
LAST_GAIN = 1e-4  # a step that promises less than this is taken without a further look
LONGEST_STEP = 1.5  # strides

_FLAT = 1e-10  # less curvature than this is rounding
_ROUNDING = 1e-13  # relative, in a height


@dataclass(frozen=True)
class Ground:
    """A log-likelihood around one point per surface."""

    height: Floats
    gradient: Floats
    information: Floats  # minus the Hessian
    stride: Floats  # how far each leading coordinate moves before the shape changes; others, 1


def climb(
    survey: Callable[[Ints, Floats], Ground],
    start: Floats,
    *,
    bounded: int = 1,
    last_gain: float = LAST_GAIN,
) -> tuple[Floats, Floats]:
    """The peak above each start, and its height: −inf if none was reached.

    `survey(rows, points)` describes those surfaces at those points. The last `bounded` coordinates
    stay at or above zero.
    """
    point, step = start.copy(), np.zeros_like(start)
    height = np.full(start.shape[1], -np.inf)
    rows = np.arange(start.shape[1])
    for _ in range(MOST_STEPS):
        trial = point[:, rows] + step[:, rows]
        ground = survey(rows, trial)
        rose = ground.height > height[rows]
        room = trial.copy()
        room[: len(room) - bounded] = np.inf
        onward, gain = newton_step(ground, room)
        point[:, rows[rose]], height[rows[rose]] = trial[:, rose], ground.height[rose]
        step[:, rows] = np.where(rose, onward, step[:, rows] / 3)
        rows = rows[~(rose & (gain < last_gain + _ROUNDING * np.abs(ground.height)))]
        if rows.size == 0:
            break
    height[rows] = -np.inf
    return point + step, height


def newton_step(ground: Ground, room: Floats) -> tuple[Floats, Floats]:
    """An uphill step that falls by at most `room` in each coordinate, and its promise."""
    stride, leading = np.ones_like(room), np.atleast_2d(ground.stride)
    stride[: len(leading)] = leading
    gradient = ground.gradient * stride
    step = _best_step(gradient, ground.information * stride * stride[:, None], room / stride)
    shortening = np.maximum(np.abs(step).max(axis=0) / LONGEST_STEP, 1)
    return np.maximum(step * stride / shortening, -room), (gradient * step).sum(axis=0)


def _best_step(gradient: Floats, information: Floats, room: Floats) -> Floats:
    """The top of the quadratic within the bounds, by eliminating one coordinate at a time."""
    # Taking each pivot's size keeps the step uphill where the surface is not concave.
    pivot = np.maximum(np.abs(information[0, 0]), np.abs(gradient[0]) / LONGEST_STEP + _FLAT)
    if len(gradient) == 1:
        return np.asarray(np.maximum(gradient / pivot, -room))
    across, others = information[0, 1:], information[1:, 1:]
    lean = across / pivot
    rest = _best_step(gradient[1:] - lean * gradient[0], others - lean * across[:, None], room[1:])
    first = gradient[0] / pivot - (lean * rest).sum(axis=0)
    if (blocked := first < -room[0]).any():
        first = np.maximum(first, -room[0])
        rest = np.where(blocked, _best_step(gradient[1:] - across * first, others, room[1:]), rest)
    return np.concatenate([first[None], rest])
