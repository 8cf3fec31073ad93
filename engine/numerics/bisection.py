"""Root finding over whole arrays at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats

HALVINGS = 56  # a little past the 53 bits of a float


def bisect(rising_function: Callable[[Floats], Floats], low: ArrayLike, high: ArrayLike) -> Floats:
    """Where an increasing function crosses zero, elementwise, to 1e-16 of the bracket's width.

    A root outside its bracket gives the nearer end, and a NaN end gives NaN.
    """
    below = np.asarray(low, dtype=np.float64)
    width = np.asarray(high, dtype=np.float64) - below
    for _ in range(HALVINGS):
        width = width / 2
        middle = below + width
        below = np.where(rising_function(middle) < 0, middle, below)
    return below + width / 2
