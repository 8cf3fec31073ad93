"""The p-curve (Simonsohn, Nelson & Simmons 2014; Simonsohn, Simmons & Nelson 2015).

Among significant results, a real effect makes tiny p-values commoner than those near 0.05. With
no effect all are equally common, and hacking heaps them just under the line.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.special import ndtr, ndtri

from engine.arrays import Floats
from engine.literature.citation import Citation
from engine.literature.pooled import Z_CRITICAL

SOURCES = (
    Citation(
        "Simonsohn, Nelson & Simmons",
        2014,
        "Simonsohn, U., Nelson, L. D., & Simmons, J. P. (2014). P-curve: A key to the file-drawer."
        " Journal of Experimental Psychology: General, 143, 534–547.",
    ),
    Citation(
        "Simonsohn, Simmons & Nelson",
        2015,
        "Simonsohn, U., Simmons, J. P., & Nelson, L. D. (2015). Better p-curves. Journal of"
        " Experimental Psychology: General, 144, 1146–1152.",
    ),
)
EDGES = np.linspace(0, 0.05, 6)

_LOW_POWER_Z = 1.528568713  # the true z at which a two-sided test has one chance in three
_RAREST = 2.2e-16  # as in the authors' program, so that no one result can decide a test


class Shape(Enum):
    RIGHT_SKEWED = auto()  # selection alone cannot explain these results
    LEFT_SKEWED = auto()  # heaped just under 0.05
    FLAT = auto()  # flatter than even studies with one-third power would give
    UNCLEAR = auto()


@dataclass(frozen=True)
class PCurve:
    """Each test is one-sided, and combines the results by Stouffer's method."""

    count: int
    edges: Floats  # of the bins of two-sided p. With no effect, each holds an equal share
    shares: Floats
    shares_at_low_power: Floats
    right_skew_p: float
    half_right_skew_p: float  # among p < 0.025, which hacking seldom reaches; NaN if none is
    flat_p: float
    left_skew_p: float

    @property
    def verdict(self) -> Shape:
        half = self.half_right_skew_p
        if half < 0.05 or (half < 0.1 and self.right_skew_p < 0.1):
            return Shape.RIGHT_SKEWED
        if self.left_skew_p < 0.05:
            return Shape.LEFT_SKEWED
        return Shape.FLAT if self.flat_p < 0.05 else Shape.UNCLEAR


def z_of(p: Floats) -> Floats:
    """The size of z that has each two-sided p."""
    return -ndtri(p / 2)


def p_curve(z: Floats) -> PCurve | None:
    """Of those independent results that are significant, whatever their sign, if any is."""
    z = np.abs(z[np.abs(z) >= Z_CRITICAL])
    if not len(z):
        return None
    p = np.minimum(2 * ndtr(-z), EDGES[-1])
    skew = _stouffer(p / 0.05)
    return PCurve(
        count=len(z),
        edges=EDGES,
        shares=np.histogram(p, EDGES)[0] / len(z),
        shares_at_low_power=np.diff(_beyond_at_low_power(z_of(EDGES))),
        right_skew_p=float(ndtr(skew)),
        half_right_skew_p=float(ndtr(_stouffer(p[p < 0.025] / 0.025))),
        flat_p=float(ndtr(-_stouffer(_beyond_at_low_power(z)))),
        left_skew_p=float(ndtr(-skew)),
    )


def _beyond_at_low_power(z: Floats) -> Floats:
    """The share of significant results that are larger than z."""
    return 3 * (ndtr(_LOW_POWER_Z - z) + ndtr(-_LOW_POWER_Z - z))


def _stouffer(chances: Floats) -> float:
    if not len(chances):
        return np.nan
    return float(ndtri(chances.clip(_RAREST, 1 - _RAREST)).sum() / np.sqrt(len(chances)))
