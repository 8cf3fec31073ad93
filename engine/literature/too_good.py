"""Are independent results too good to be all that were found? Two tests of their z-values.

A z is signed, with the favoured direction positive. Both p-values are one-sided.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc, chdtr, ndtr

from engine.arrays import Floats
from engine.literature.citation import Citation
from engine.literature.pooled import Z_CRITICAL

TOO_MANY_SOURCE = Citation(
    "Ioannidis & Trikalinos",
    2007,
    "Ioannidis, J. P. A., & Trikalinos, T. A. (2007). An exploratory test for an excess of"
    " significant findings. Clinical Trials, 4, 245–253.",
)
TOO_ALIKE_SOURCE = Citation(
    "Schimmack",
    2014,
    "Schimmack, U. (2014). The test of insufficient variance (TIVA): A new tool for the detection"
    " of questionable research practices. Replicability-Index.",
)


@dataclass(frozen=True)
class TooMany:
    observed: int  # significant in the favoured direction
    expected: float
    count: int
    p: float


@dataclass(frozen=True)
class TooAlike:
    variance: float  # of the z-values. Sampling error alone makes it 1
    count: int
    p: float


def too_many(
    z: Floats, true_z: Floats | None = None, spread: Floats | float = 1.0
) -> TooMany | None:
    """Are more results significant than their power allows? It takes two to tell.

    Each z is expected around `true_z` with sd `spread`; by default, around the mean of them all.
    The binomial at the mean power errs on the side of caution.
    """
    if len(z) < 2:
        return None
    centre = z.mean() if true_z is None else true_z
    power = float(np.mean(ndtr((centre - Z_CRITICAL) / spread)))
    observed = int(np.count_nonzero(z >= Z_CRITICAL))
    return TooMany(observed, power * len(z), len(z), float(bdtrc(observed - 1, len(z), power)))


def too_alike(z: Floats) -> TooAlike | None:
    """Do the results scatter less than sampling error must make them? It takes two to tell."""
    if len(z) < 2:
        return None
    degrees, variance = len(z) - 1, float(z.var(ddof=1))
    return TooAlike(variance, len(z), float(chdtr(degrees, degrees * variance)))
