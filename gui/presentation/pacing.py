"""The pace of an animated run: slow enough at first to follow one study, and ever faster."""

import math

import numpy as np

from engine.arrays import Floats
from engine.numerics.bisection import bisect

FIRST_RATE = 0.45  # studies a second: slow enough to read about each
FOLLOWED = 2.5  # studies that keep to that rate
GROWTH = 0.5  # of the rate, with each study after those


def eased_rate(position: float) -> float:
    return FIRST_RATE + GROWTH * max(position - FOLLOWED, 0)


def phase_at(position: float, done: int) -> float:
    """How far study number `done` is through its turn."""
    return min(max(position - done + 1, 0.0), 1.0)


def eased_schedule(total: int, times: Floats) -> tuple[Floats, Floats]:
    """The position and rate at each time, with the growth that reaches `total` at the last."""
    end, first = float(times[-1]), min(2 * FIRST_RATE, total / float(times[-1]))
    most = 2 * math.log1p(total) / end + 1
    growth = float(bisect(lambda g: first * np.expm1(g * end) / g - total, 1e-9, most))
    positions = first * np.expm1(growth * times) / growth
    return np.minimum(positions, total), first + growth * positions
