"""The variance τ² between studies, at the highest peak of its likelihood (Viechtbauer 2005).

The likelihood can have several peaks, so we scan its slope over every τ² at which one can lie
and close in on each. A study with infinite variance has no weight, which is how literatures of
different lengths share a batch.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.blocks import in_blocks
from engine.numerics.false_position import false_position

# τ² is searched as its stretch, log(1 + τ²/smallest variance): free of units, 0 at τ² = 0, and
# a scale on which each study's share of the likelihood bends over a width of about 1.
_SCAN_STEP = 0.4


def weighted_mean(estimate: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """The inverse-variance mean and its standard error."""
    weight = 1 / variance
    total = weight.sum(axis=1)
    return np.vecdot(weight, estimate) / total, total**-0.5


def random_effects_mean(estimate: Floats, variance: Floats) -> tuple[Floats, Floats, Floats]:
    """The REML mean, its standard error, and τ²."""
    tau2 = fit_tau2(estimate, variance)
    return *weighted_mean(estimate, variance + tau2[:, None]), tau2


def log_likelihood(estimate: Floats, variance: Floats, *, restricted: bool) -> Floats:
    """The normal log-likelihood at the weighted mean; `variance` includes τ²."""
    mean, se = weighted_mean(estimate, variance)
    terms = np.log(2 * np.pi * variance) + (estimate - mean[:, None]) ** 2 / variance
    value: Floats = -0.5 * terms.sum(axis=1, where=np.isfinite(variance))
    return value + np.log(se) if restricted else value


def largest_stretch(estimate: Floats, variance: Floats) -> Floats:
    """A stretch beyond which the likelihood, restricted or not, only falls.

    With u = τ² + min v and S the estimates' sample variance, twice the slope is at most
    (k − 1) [S/u² − 1/(u + max v − min v)]. This is where that turns negative.
    """
    present = np.isfinite(variance)
    count = present.sum(axis=1)
    centred = (estimate - (np.vecdot(estimate, present) / count)[:, None]) * present
    spread = np.vecdot(centred, centred) / np.maximum(count - 1, 1)
    smallest, largest = variance.min(axis=1), np.where(present, variance, 0).max(axis=1)
    bound = spread / 2 + np.sqrt(spread * (spread / 4 + largest - smallest))
    stretch: Floats = np.log(np.maximum(bound / smallest, 1))
    return stretch


def fit_tau2(estimate: Floats, variance: Floats, *, restricted: bool = True) -> Floats:
    """τ² by REML, or else by plain maximum likelihood."""
    count, k = estimate.shape
    if k == 1:
        return np.zeros(count)
    studies = Anchored.of(estimate, variance)

    def slope(rows: Ints, stretch: Floats) -> Floats:
        return in_blocks(lambda at: studies.slope(rows[at], stretch[at], restricted), len(rows), k)

    points = (largest_stretch(estimate, variance) / _SCAN_STEP + 2.01).astype(np.int64)
    rows, point = np.nonzero(np.arange(points.max()) < points[:, None])
    scan = point.astype(np.float64) * _SCAN_STEP
    slopes = slope(rows, scan)
    rising = slopes > 0
    # Each literature's scan ends on a fall, so no bracket spans two of them.
    (left,) = np.nonzero(rising[:-1] & ~rising[1:])
    owners = rows[left]
    peaks = false_position(
        lambda at, stretch: slope(owners[at], stretch),
        (scan[left], slopes[left]),
        (scan[left + 1], slopes[left + 1]),
    )
    at_zero = rows[(point == 0) & ~rising]
    owners = np.concatenate([owners, at_zero])
    tau2: Floats = studies.smallest[owners] * np.expm1(np.append(peaks, np.zeros(len(at_zero))))

    heights = np.zeros(len(owners))
    if len(owners) > count:
        total = variance[owners] + tau2[:, None]
        heights = log_likelihood(estimate[owners], total, restricted=restricted)
    order = np.lexsort((-heights, owners))
    return tau2[order[np.searchsorted(owners[order], np.arange(count))]]


@dataclass(frozen=True)
class Anchored:
    """Literatures measured from their most precise study, which is held apart from the rest.

    Its weight may exceed the others' a billion times, and the usual sums would then cancel.
    """

    offset: Floats
    others: Floats  # the variances, with the anchor's made infinite
    smallest: Floats

    @classmethod
    def of(cls, estimate: Floats, variance: Floats) -> "Anchored":
        anchor = np.arange(len(variance)), variance.argmin(axis=1)
        others = variance.copy()
        others[anchor] = np.inf
        return cls(estimate - estimate[anchor][:, None], others, variance[anchor])

    def slope(self, rows: Ints, stretch: Floats, restricted: bool) -> Floats:
        """log(y′PPy / tr P): it has the sign of the likelihood's slope, and is nearly straight."""
        smallest, offset = self.smallest[rows], self.offset[rows]
        tau2 = smallest * np.expm1(stretch)
        anchor, weight = 1 / (smallest + tau2), 1 / (self.others[rows] + tau2[:, None])
        rest = weight.sum(axis=1)
        total = anchor + rest
        mean = np.vecdot(weight, offset) / total
        pull = (offset - mean[:, None]) * weight
        scatter = np.vecdot(pull, pull) + (anchor * mean) ** 2
        expected = _trace(anchor, weight, rest) if restricted else total
        slope: Floats = np.log(scatter / expected + 1e-300)  # identical estimates have no scatter
        return slope

    def typical_variance(self) -> Floats:
        """The within-study variance that I² sets τ² against (Higgins & Thompson 2002, eq. 9)."""
        weight = 1 / self.others
        degrees: int = weight.shape[1] - 1
        return degrees / _trace(1 / self.smallest, weight, weight.sum(axis=1))


def _trace(anchor: Floats, weight: Floats, rest: Floats) -> Floats:
    """tr P = Σw − Σw²/Σw, with the anchor's squared weight cancelled by hand."""
    trace: Floats = (rest * (2 * anchor + rest) - np.vecdot(weight, weight)) / (anchor + rest)
    return trace
