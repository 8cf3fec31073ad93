"""The likelihood of the three-parameter selection model, with its derivatives.

A point is (μ, log weight, stretch), with τ² = smallest variance · (exp(stretch) − 1).
At any one τ² the model is an exponential family in the other two, hence concave in them:
all the trouble, and every second peak, lies along τ².
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from engine.arrays import Bools, Floats, Ints
from engine.literature.blocks import in_blocks
from engine.literature.pooled import Z_CRITICAL
from engine.numerics.newton import Ground

LOG_WEIGHT_LIMIT = 40.0

_WEIGHT_STRIDE = 2.0
_SYMMETRIC = np.array([[4, 5, 6], [5, 7, 8], [6, 8, 9]])  # finds the information among the sums


@dataclass(frozen=True)
class Likelihood:
    """Of literatures whose favoured side is up."""

    effect: Floats
    variance: Floats
    cutoff: Floats  # the least significant effect
    nulls: Floats  # how many results fall short of it
    smallest: Floats  # variance
    span: Floats  # of the effects

    @classmethod
    def of(cls, effect: Floats, se: Floats) -> "Likelihood":
        cutoff = Z_CRITICAL * se
        nulls = (effect < cutoff).sum(axis=1, dtype=np.float64)
        return cls(effect, se**2, cutoff, nulls, se.min(axis=1) ** 2, np.ptp(effect, axis=1))

    def ground(self, rows: Ints, point: Floats) -> Ground:
        """Around a point for each of these literatures."""
        k = self.effect.shape[1]
        sums = in_blocks(lambda at: _Terms(self, rows[at], point[:, at]).sums(), len(rows), k).T
        # A weight that runs off is held at its limit.
        held = (np.abs(point[1]) >= LOG_WEIGHT_LIMIT) & (sums[2] * point[1] > 0)
        sums[np.ix_([2, 5, 8], held)] = 0
        widest = self.span[rows] + np.sqrt(self.smallest[rows] * np.exp(point[2]))
        stride = np.array([widest, np.full(len(rows), _WEIGHT_STRIDE), np.ones(len(rows))])
        return Ground(sums[0], sums[1:4], sums[_SYMMETRIC], stride)

    def scores(self, point: Floats) -> Floats:
        """Each estimate's share of the gradient, at a point for every literature."""
        return _Terms(self, np.arange(len(self.effect)), point).scores(self.effect < self.cutoff)


class _Terms:
    """What each estimate contributes."""

    def __init__(self, likelihood: Likelihood, rows: Ints, point: Floats) -> None:
        mu, log_weight, stretch = point[..., None]
        smallest, weight = likelihood.smallest[rows, None], np.exp(log_weight)
        tau2 = smallest * np.expm1(stretch)
        self.nulls, self.log_weight = likelihood.nulls[rows], point[1]
        self.precision = 1 / (likelihood.variance[rows] + tau2)
        self.root = np.sqrt(self.precision)
        self.z = (likelihood.effect[rows] - mu) * self.root
        # A study is significant with chance Φ(a), and is published with chance `seen`.
        self.a = a = (mu - likelihood.cutoff[rows]) * self.root
        tail = ndtr(-np.abs(a))
        up, body = a > 0, 1 - tail
        null, significant = weight * np.where(up, tail, body), np.where(up, body, tail)
        self.inverse_seen = inverse_seen = 1 / (significant + null)
        self.null, self.significant = null * inverse_seen, significant * inverse_seen
        density = np.exp(-0.5 * np.minimum(a * a, 1000)) * inverse_seen
        # In a: the slope of log(seen), and minus the slope of `null`.
        self.slope = (1 - weight) / np.sqrt(2 * np.pi) * density
        self.fall = weight / np.sqrt(2 * np.pi) * density * inverse_seen
        # Half of d log(variance) / d stretch.
        self.share = self.precision * ((smallest + tau2) / 2)

    def scores(self, is_null: Bools) -> Floats:
        by_stretch = self.share * (self.z**2 - 1 + self.slope * self.a)
        return np.array([self.root * (self.z - self.slope), is_null - self.null, by_stretch])

    def sums(self) -> Floats:
        """Per row: the value, three slopes, and the upper triangle of minus the Hessian."""
        a, z, root, slope, share = self.a, self.z, self.root, self.slope, self.share
        bend = slope * (a + slope)  # minus the curvature of log(seen)
        z2, turn = z * z, slope - bend * a
        by_stretch = np.vecdot(share, z2 - 1 + slope * a)
        value = (np.log(root * self.inverse_seen) - 0.5 * z2).sum(axis=1)
        columns = [
            value + self.nulls * self.log_weight - z.shape[1] / 2 * np.log(2 * np.pi),
            np.vecdot(root, z - slope),
            self.nulls - self.null.sum(axis=1),
            by_stretch,
            np.vecdot(self.precision, 1 - bend),
            -np.vecdot(self.fall, root),
            np.vecdot(share * root, 2 * z - turn),
            np.vecdot(self.null, self.significant),
            np.vecdot(self.fall * a, share),
            np.vecdot(share * share, 4 * z2 - 2 + a * (turn + 2 * slope)) - by_stretch,
        ]
        return np.array(columns).T
