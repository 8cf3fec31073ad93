"""Newton's method up many two-dimensional surfaces at once, each on its own."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints

MOST_STEPS = 40
LAST_GAIN = 1e-4  # a step that promises less than this is taken without a further look
LONGEST_STEP = 1.5


@dataclass(frozen=True)
class Ground:
    """A log-likelihood around one point per surface. The last axis runs over the surfaces."""

    height: Floats
    gradient: Floats
    information: Floats  # minus the Hessian
    stride: Floats  # how far the first coordinate can move before the shape changes


def climb(survey: Callable[[Ints, Floats], Ground], start: Floats) -> tuple[Floats, Floats]:
    """The peak above each start, and its height: −inf if none was reached.

    `survey(rows, points)` describes those surfaces at those points. The second coordinate stays at
    or above zero.
    """
    point, step = start.copy(), np.zeros_like(start)
    height = np.full(start.shape[1], -np.inf)
    rows = np.arange(start.shape[1])
    for _ in range(MOST_STEPS):
        trial = point[:, rows] + step[:, rows]
        ground = survey(rows, trial)
        rose = ground.height > height[rows]
        onward, gain = _newton_step(ground, room=trial[1])
        point[:, rows[rose]], height[rows[rose]] = trial[:, rose], ground.height[rose]
        step[:, rows] = np.where(rose, onward, step[:, rows] / 3)
        rows = rows[~(rose & (gain < LAST_GAIN))]
        if rows.size == 0:
            break
    height[rows] = -np.inf
    return point + step, height


def _newton_step(ground: Ground, room: Floats) -> tuple[Floats, Floats]:
    """An uphill step that falls by at most `room` in the second coordinate, and its promise."""
    (g0, g1), ((i00, i01), (_, i11)) = ground.gradient, ground.information
    # Taking each pivot's size keeps the step uphill where the surface is not concave.
    pivot = np.abs(i00)
    second = (g1 - g0 * i01 / pivot) / np.abs(i11 - i01 * i01 / i00)
    second = np.clip(second, -np.minimum(room, LONGEST_STEP), LONGEST_STEP)
    first = (g0 - i01 * second) / pivot
    shortening = np.maximum(np.abs(first) / (LONGEST_STEP * ground.stride), 1)
    return np.array([first, second]) / shortening, g0 * first + g1 * second
