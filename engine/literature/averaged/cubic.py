"""Smooth interpolation as a matrix, so that it costs one product."""

import numpy as np

from engine.arrays import Floats


def cubic(count: int, at: Floats) -> Floats:
    """Takes values at 0, 1… count − 1 to those `at`, by the cubic through the nearest four."""
    first = np.clip(np.floor(at).astype(int) - 1, 0, count - 4)
    weights = np.vander(at - first, 4) @ np.linalg.inv(np.vander(np.arange(4)))
    matrix = np.zeros((len(at), count))
    np.put_along_axis(matrix, first[:, None] + np.arange(4), weights, axis=1)
    return matrix
