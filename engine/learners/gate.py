"""The chance that a study passes its t-test, with the derivatives that a fit needs.

In units of σ and measured from μ0, a mean is N(effect, variance) and passes above t·s·se. Given s
that has chance Φ(x), with x = (effect − t·s·se) / √variance, which leaves one integral over s.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.polynomial.legendre import leggauss
from scipy.special import gammainc, gammainccinv, gammaln, ndtr, stdtrit, xlogy

from engine.arrays import Floats
from engine.world.design import Design

HERMITE_NODES, HERMITE_WEIGHTS = hermegauss(11)
LEGENDRE_NODES, LEGENDRE_WEIGHTS = leggauss(48)
ROOT_TWO_PI = np.sqrt(2 * np.pi)
REACH = 9.0  # standard deviations past which a normal tail no longer counts
STEEP = 0.75  # the change in x per standard deviation of s up to which the Hermite rule is enough


@dataclass(frozen=True)
class Chance:
    """Per fit and group. Leading axes are derivatives by the effect and by the log variance."""

    value: Floats
    slope: Floats
    curvature: Floats


class Gate:
    """The two-sided t-test at each sample size. With one tail, only positive results pass."""

    def __init__(self, design: Design, alpha: float, tails: int) -> None:
        self._signs = np.array([1.0, -1.0])[:tails, None, None]
        self.one_sided = tails == 1
        self._df = design.df
        critical_t = -stdtrit(self._df, alpha / 2)
        self.threshold: Floats = critical_t * design.se  # the smallest passing mean at s = σ
        self._steep = critical_t / np.sqrt(2 * self._df) > STEEP
        # s is a smooth and almost straight function of its normal score.
        half_df = self._df / 2
        s = np.sqrt(gammainccinv(half_df, ndtr(HERMITE_NODES)[:, None]) / half_df)
        self._thresholds_at_nodes = (s * self.threshold)[:, None, None, :]

    def chance(self, effect: Floats, variance: Floats) -> Chance:
        """The chance of passing, for (fits, 1) effects and (fits, groups) variances."""
        scale = 1 / np.sqrt(variance)
        centre = self._signs * effect * scale  # (tails, fits, groups): the lower tail is a mirror
        x = centre - self._thresholds_at_nodes * scale
        moments = _moments(x, HERMITE_WEIGHTS[:, None, None, None] / ROOT_TWO_PI)
        if (steep := self._steep).any():
            drop = (self.threshold * scale)[:, steep]
            moments[..., steep] = _steep_moments(centre[..., steep], drop, self._df[steep])
        value, _, m1, _, m3 = moments.sum(axis=1)
        _, m0, _, m2, _ = (self._signs * moments).sum(axis=1)
        mixed = scale * (m2 - m0) / 2
        return Chance(
            value=np.clip(value, 1e-100, 1 - 1e-14),  # it and its complement are divided by
            slope=np.array([scale * m0, -m1 / 2]),
            curvature=np.array([[-m1 / variance, mixed], [mixed, (m1 - m3) / 4]]),
        )


def _moments(x: Floats, weights: Floats) -> Floats:
    """Φ(x), then φ(x) times 1, x, x² and x³, each summed with its weights over the first axis."""
    sums = [(weights * ndtr(x)).sum(axis=0)]
    term = np.exp(-0.5 * x * x) * (weights / ROOT_TWO_PI)
    for _ in range(4):
        sums.append(term.sum(axis=0))
        term *= x
    return np.array(sums)


def _steep_moments(centre: Floats, drop: Floats, df: Floats) -> Floats:
    """The moments of x = centre − drop·s in tiny studies, where Φ(x) is almost a step in s.

    The nodes are placed on the step itself. Every smaller s passes for certain.
    """
    largest_s = 1 + REACH / np.sqrt(2 * df)
    low = np.clip((centre - REACH) / drop, 0, largest_s)
    high = np.minimum((np.maximum(centre, 0) + REACH) / drop, largest_s)
    half_width, half_df = (high - low) / 2, df / 2
    s = low + half_width * (1 + LEGENDRE_NODES[:, None, None, None])
    log_constant = np.log(2) + half_df * np.log(half_df) - gammaln(half_df)
    density = np.exp(log_constant + xlogy(df - 1, s) - half_df * s * s)
    weights = density * half_width * LEGENDRE_WEIGHTS[:, None, None, None]
    moments = _moments(centre - drop * s, weights)
    moments[0] += gammainc(half_df, half_df * low * low)
    return moments
