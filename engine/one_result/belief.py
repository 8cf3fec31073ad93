"""What is believed about a true effect, and so about a replication of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from engine.arrays import Floats
from engine.numerics.bisection import bisect
from engine.one_result.bias import normal_density

LOG_SIZE_RANGE = (-30.0, 50.0)  # far past any replication that could be run

Critical = Callable[[Floats], ArrayLike]  # the z that a replication of each size must pass


@dataclass(frozen=True)
class MixtureBelief:
    """A mixture of normals over the last axis, in the original's SEs, with its sign as positive.

    A replication's `size` is a multiple of the original's, so its SE is 1/√size.
    """

    weights: Floats
    means: Floats
    variances: Floats

    @classmethod
    def certain(cls, effects: ArrayLike) -> "MixtureBelief":
        means = np.abs(np.asarray(effects, dtype=np.float64))[..., None]
        return cls(np.ones(1), means, np.zeros(1))

    @property
    def mean(self) -> Floats:
        return self.average(self.means)

    def average(self, by_component: Floats) -> Floats:
        return np.asarray((self.weights * by_component).sum(axis=-1))

    def density(self, estimate: ArrayLike, size: ArrayLike) -> Floats:
        """Of a replication's estimate."""
        sd = self._sd(size)
        return self.average(
            normal_density((np.asarray(estimate)[..., None] - self.means) / sd) / sd
        )

    def below(self, estimate: ArrayLike, size: ArrayLike) -> Floats:
        return self.average(ndtr((np.asarray(estimate)[..., None] - self.means) / self._sd(size)))

    def quantile(self, share: Floats, size: ArrayLike) -> Floats:
        reach = 9 * self._sd(size)
        low, high = (self.means - reach).min(axis=-1), (self.means + reach).max(axis=-1)
        return bisect(lambda estimate: self.below(estimate, size) - share, low, high)

    def passes(self, critical: ArrayLike, size: ArrayLike) -> Floats:
        """The chance that a replication is significant in the original's direction."""
        failing = self.below(np.divide(critical, np.sqrt(size)), size)
        return np.asarray(np.clip(1 - failing, 0, 1), dtype=np.float64)

    def size_for(self, chance: ArrayLike, critical: Critical) -> Floats:
        """The size that passes with this chance; infinite if none does."""

        def excess(log_size: Floats) -> Floats:
            size = np.exp(log_size)
            return np.asarray(np.subtract(self.passes(critical(size), size), chance))

        reached = excess(np.array(LOG_SIZE_RANGE[1])) > 0
        return np.where(reached, np.exp(bisect(excess, *LOG_SIZE_RANGE)), np.inf)

    def _sd(self, size: ArrayLike) -> Floats:
        return np.asarray(np.sqrt(self.variances + 1 / np.asarray(size)[..., None]))
