"""What the model average believes about each literature of a batch."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from engine.arrays import Floats
from engine.literature.averaged.band_table import BandTable
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.priors import Priors
from engine.literature.averaged.quadrature import Integral, integrate
from engine.literature.averaged.stories import Family, stories
from engine.literature.batch import Literatures

_AT_ONCE = 6  # literatures, so that their grids stay in the cache
_PRIORS = Priors()


class FamilyWeight(NamedTuple):
    family: Family
    prior: float
    posterior: float


@dataclass(frozen=True)
class Posterior:
    """A literature in each row. Effects are on the scale of analysis, and signed as the data."""

    edges: Floats  # of uneven cells, rising
    below: Floats  # the chance that the effect is below each edge
    families: Floats  # the weight of each Family
    priors: Priors

    @cached_property
    def effect(self) -> Floats:
        """The middle of each cell."""
        return (self.edges[:, 1:] + self.edges[:, :-1]) / 2

    @property
    def density(self) -> Floats:
        return np.diff(self.below) / np.diff(self.edges)

    @property
    def mean(self) -> Floats:
        mean: Floats = np.vecdot(np.diff(self.below), self.effect)
        return mean

    @property
    def sd(self) -> Floats:
        squares = (self.effect - self.mean[:, None]) ** 2
        sd: Floats = np.sqrt(np.vecdot(np.diff(self.below), squares))
        return sd

    def quantile(self, share: float) -> Floats:
        rows = zip(self.below, self.edges, strict=True)
        return np.array([np.interp(share, below, edges) for below, edges in rows])

    def weights(self, index: int) -> tuple[FamilyWeight, ...]:
        """How one literature weighs the families of story."""
        return tuple(map(FamilyWeight, Family, self.priors.families, self.families[index].tolist()))


def posterior_of(literatures: Literatures, priors: Priors = _PRIORS) -> Posterior:
    one, log_chance = _one_way(literatures, priors)
    if not literatures.guessed:
        return one
    # Taking the favoured direction from the data would use them twice, so it is averaged over.
    other, log_other = _one_way(replace(literatures, direction=-literatures.direction), priors)
    share = expit(log_chance - log_other)[:, None]
    edges = np.sort(np.hstack([one.edges, other.edges]))
    # The two grids may share edges, so neighbours are merged in pairs.
    edges = np.hstack([edges[:, :1], (edges[:, 1:-1:2] + edges[:, 2::2]) / 2, edges[:, -1:]])
    below = share * _below(one, edges) + (1 - share) * _below(other, edges)
    return Posterior(edges, below, share * one.families + (1 - share) * other.families, priors)


def _one_way(literatures: Literatures, priors: Priors) -> tuple[Posterior, Floats]:
    """Given the favoured direction; and the log chance of the data, but for a constant."""
    evidence = Evidence.of(literatures)
    parts = [
        integrate(evidence[start : start + _AT_ONCE], _table(), priors)
        for start in range(0, len(literatures), _AT_ONCE)
    ]
    whole = Integral(*map(np.concatenate, zip(*parts, strict=True)))
    total, unit = whole.mass.sum(axis=(1, 2)), evidence.unit[:, None]
    shares = whole.mass / total[:, None, None]
    below = np.pad(shares.sum(axis=2).cumsum(axis=1), ((0, 0), (1, 0)))
    edges = unit * np.where(unit > 0, whole.edges, whole.edges[:, ::-1])
    below = np.where(unit > 0, below, 1 - below[:, ::-1])
    return Posterior(edges, below, shares.sum(axis=1), priors), whole.log_scale + np.log(total)


def _below(belief: Posterior, effects: Floats) -> Floats:
    rows = zip(effects, belief.edges, belief.below, strict=True)
    return np.array([np.interp(*row) for row in rows])


@cache
def _table() -> BandTable:
    return BandTable.of(stories())
