"""The learner that takes every published study at face value, from a flat prior."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import ndtri

from engine.arrays import Floats


@dataclass(frozen=True)
class Belief:
    """A normal curve, which may be wider on one side. All is NaN where there is no belief."""

    mean: Floats
    sd: Floats
    lean: Floats | float = field(default=0.0, kw_only=True)  # the sd is 1 + lean times this above

    def at(self, z: Floats | float) -> Floats:
        """The value that lies z of that side's sds from the mean."""
        return self.mean + self.sd * (z + self.lean * np.abs(z))

    def interval(self, level: float) -> tuple[Floats, Floats]:
        """The central interval. At level 0.5 its ends are the quartiles."""
        z = float(ndtri((1 + level) / 2))
        return self.at(-z), self.at(z)

    def of(self, index: Any) -> "Belief":
        lean = np.broadcast_to(self.lean, self.mean.shape)
        return Belief(self.mean[index], self.sd[index], lean=lean[index])


def pool(precision: Floats, weighted_estimate: Floats) -> Belief:
    """From the sums of 1/se² and estimate/se² over the published studies."""
    known = np.where(precision > 0, precision, np.nan)
    return Belief(weighted_estimate / known, known**-0.5)


def path(estimate: Floats, se: Floats) -> Belief:
    """The belief after each study in turn."""
    return pool(np.cumsum(se**-2), np.cumsum(estimate / se**2))
