"""What the model average believes about each literature of a batch."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.priors import Priors
from engine.literature.averaged.quadrature import integrate
from engine.literature.averaged.stories import Family, stories
from engine.literature.averaged.table import Table
from engine.literature.batch import Literatures

_AT_ONCE = 4  # literatures, so that their grids stay in the cache
_PRIORS = Priors()


class FamilyWeight(NamedTuple):
    family: Family
    prior: float
    posterior: float


@dataclass(frozen=True)
class Posterior:
    """A literature in each row. Effects are on the scale of analysis, and signed as the data."""

    effect: Floats  # a rising, uneven grid
    mass: Floats  # around each of its points
    families: Floats  # the weight of each Family
    priors: Priors

    @property
    def density(self) -> Floats:
        density: Floats = self.mass / np.gradient(self.effect, axis=1)
        return density

    @property
    def mean(self) -> Floats:
        mean: Floats = np.vecdot(self.mass, self.effect)
        return mean

    @property
    def sd(self) -> Floats:
        sd: Floats = np.sqrt(np.vecdot(self.mass, (self.effect - self.mean[:, None]) ** 2))
        return sd

    def quantile(self, share: float) -> Floats:
        below = self.mass.cumsum(axis=1) - self.mass / 2
        return np.array([np.interp(share, *each) for each in zip(below, self.effect, strict=True)])

    def weights(self, index: int) -> tuple[FamilyWeight, ...]:
        """How one literature weighs the families of story."""
        return tuple(map(FamilyWeight, Family, self.priors.families, self.families[index].tolist()))


def posterior_of(literatures: Literatures, priors: Priors = _PRIORS) -> Posterior:
    evidence, table = Evidence.of(literatures), _table()
    parts = [
        integrate(evidence[start : start + _AT_ONCE], table, priors)
        for start in range(0, len(literatures), _AT_ONCE)
    ]
    mu, mass, families = map(np.concatenate, zip(*parts, strict=True))
    effect, mirrored = mu * evidence.unit[:, None], evidence.unit[:, None] < 0
    effect, mass = (np.where(mirrored, each[:, ::-1], each) for each in (effect, mass))
    return Posterior(effect, mass, families, priors)


@cache
def _table() -> Table:
    return Table.of(stories())
