"""A study's raw values, and the t-test of them, for one study or for thousands at once.

Arrays of values have the members on the first axis and the groups on the second: the treated
group, and then the control group if there is one. Any further axes are tested side by side.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from engine.arrays import Bools, Floats, Ints

OUTLIER_SDS = 2.0
EVERYONE, ODD, EVEN = slice(None), slice(0, None, 2), slice(1, None, 2)


@dataclass(frozen=True)
class TTest:
    """A mean, or the difference of two with its pooled standard error."""

    estimate: Floats
    se: Floats
    df: Ints

    @property
    def p(self) -> Floats:
        return np.asarray(2 * stdtr(self.df, -np.abs(self.estimate / self.se)))


class Observations:
    """The sample that is being tested."""

    def __init__(self, values: Floats) -> None:
        self._n = len(values)
        self._mean = values.sum(axis=0) / self._n
        self._deviations = values - self._mean
        self._squares = np.square(self._deviations)
        self._sum_of_squares = self._squares.sum(axis=0)

    def outliers(self) -> Bools:
        """The values far from their own group's mean, found in one pass."""
        farthest = OUTLIER_SDS**2 / (self._n - 1) * self._sum_of_squares
        return np.asarray(self._squares > farthest)

    def test(self, drop_outliers: bool = False) -> TTest:
        n = np.full(self._mean.shape, self._n)
        mean, sum_of_squares = self._mean, self._sum_of_squares
        if drop_outliers:
            outliers = self.outliers()
            dropped = self._deviations * outliers
            n -= outliers.sum(axis=0, dtype=np.int32)
            shift = -dropped.sum(axis=0) / n
            mean = mean + shift
            lost = np.square(dropped, out=dropped).sum(axis=0)
            sum_of_squares = sum_of_squares - lost - n * shift**2
        df = (n - 1).sum(axis=0)
        se = np.sqrt(sum_of_squares.sum(axis=0) / df * (1 / n).sum(axis=0))
        return TTest(mean[0] - mean[1] if len(mean) == 2 else mean[0], se, df)


def correlate(outcomes: Floats, correlation: float) -> None:
    """Give independent standard normal outcomes, on the first axis, one correlation, in place.

    Each is regressed on those before it, so measuring one more never changes the others.
    """
    earlier = outcomes[0].copy()
    for count, outcome in enumerate(outcomes[1:], start=1):
        slope = correlation / (1 + (count - 1) * correlation)
        outcome *= math.sqrt(max(0.0, 1 - count * correlation * slope))
        outcome += slope * earlier
        earlier += outcome
