"""What the regression world gives on average."""

from functools import lru_cache

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import betaincinv, ndtr

from engine.arrays import Floats
from engine.one_result.bias import normal_density
from engine.tools.decline.settings import Decline
from engine.world.expectation import published_moments
from engine.world.publication import PublicationRule

DESIGNS = 16
SCORES, WEIGHTS = hermegauss(DESIGNS)  # evenly spaced quantiles would miss the bunched designs
CHANCES = WEIGHTS / WEIGHTS.sum()


class Theory:
    """Averages over the spread of x, taken as beta with its exact mean and variance."""

    def __init__(self, world: Decline) -> None:
        self._world = world
        timeless = world.changed(rho=1, fade_from=None, fade_over=0, studies=1, seed=1)
        self._sd, self._moments = _moments(timeless)
        self.power = float(np.clip(self._moments[1, 0], 0, 1))

    def density(self, slope: Floats) -> Floats:
        sd = self._world.unit * self._sd
        return np.asarray(normal_density((slope[:, None] - self._world.beta) / sd) @ (CHANCES / sd))

    def published(self, number: Floats) -> Floats:
        """For these studies: P(published), P(published and significant), E[slope; published]."""
        world, (unbiased, biased) = self._world, self._moments.T[..., None]
        rho = world.rho * world.gate.fading(number)
        count, significant, error = unbiased + rho * (biased - unbiased)
        return np.array([count, significant, world.beta * count + world.unit * error])


@lru_cache(maxsize=1)  # the sliders of the gate leave it alone
def _moments(world: Decline) -> tuple[Floats, Floats]:
    """Each design's SE in units of the usual one, and the moments with no and with full bias."""
    n = world.n
    mean = (n - 1) / (3 * n)  # of Σ(x − x̄)² as a share of its largest value, n/4
    variance = 16 * (n - 1) ** 2 / n**3 * (1 / 80 - (n - 3) / (144 * (n - 1)))
    size = mean * (1 - mean) / variance - 1
    share = betaincinv(mean * size, (1 - mean) * size, ndtr(SCORES))
    sd = np.sqrt(mean / share)
    rule = PublicationRule(world, np.full(DESIGNS, n - 2), world.gate.sign, world.unit, world.tails)
    ends = np.array([0.0, 1.0])  # each moment is a straight line in ρ
    m = published_moments(rule, ends, world.beta / world.unit, sd, sd)
    return sd, np.array([m.count, m.count - m.insignificant, m.error]) @ CHANCES
