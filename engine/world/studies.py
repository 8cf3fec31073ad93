"""Drawing a field's studies.

Everything here is in units of σ and measured from the truth, so no sum loses digits to the units.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.world.field import Field
from engine.world.population import population_of
from engine.world.publication import Risk
from engine.world.randomness import Variable, stream_of

# Studies at a time. Fewer would show Python's cost. With more, OpenBLAS shares each sum between
# cores, and moving the data costs more than that saves.
BLOCK = 10_000
VALUES_AT_ONCE = 262_144


@dataclass(frozen=True)
class Block:
    """Consecutive studies. `group` is a plain 0 when all have the same size."""

    group: Ints | int
    error: Floats  # the mean, less the truth
    variance: Floats  # s²
    precision: Floats  # 1/se²
    t: Floats
    insignificant: Bools
    risk: Risk
    luck: Floats

    def __len__(self) -> int:
        return len(self.t)


def survives(luck: Floats, risk: Risk, rho: Floats) -> Bools:
    """Whether each study is published, with a leading axis for the bias levels."""
    levels = rho.reshape(-1, *[1] * luck.ndim)
    if risk.dtype == np.bool_:  # the same answer, three times as fast
        return np.logical_or(luck >= levels, np.logical_not(risk))
    return luck >= levels * risk


class Source:
    """A field's endless supply of studies. Each `part` is an independent supply."""

    def __init__(self, field: Field, part: int = 0) -> None:
        self.field, self.design, self.sizes = field, field.plan, field.sample_sizes
        self._random = {name: stream_of(field.seed, name, part) for name in Variable}
        self.population = population_of(field.population, field.seed) if field.population else None
        # Two groups each draw from their own copy of the population, so its offset cancels.
        offset = self.population.offset if self.population and field.plan.arms == 1 else 0
        self.truth = field.mu + field.sigma * offset
        self.distance = (self.truth - field.mu0) / field.sigma
        # Members come from one stream in batches, so there the batch size is part of the result.
        self.block = max(1, VALUES_AT_ONCE // int(self.sizes.max())) if field.population else BLOCK

    def draw(self, count: int) -> Block:
        random, gate = self._random, self.field.gate
        group: Ints | int = 0
        if len(self.sizes) > 1:
            group = (random[Variable.GROUP].random(count) * len(self.sizes)).astype(np.int64)
        error, variance = self._summaries(count, group)
        if self.field.tau:
            error += random[Variable.EFFECT].normal(0, self.field.tau / self.field.sigma, count)
        precision = self.design.precision[group] / variance
        effect = error + self.distance
        t = np.sqrt(precision)
        t *= effect
        insignificant = gate.insignificant(t, group)
        risk = gate.risk(effect, t, group, insignificant)
        luck = random[Variable.LUCK].random(count)
        return Block(group, error, variance, precision, t, insignificant, risk, luck)

    def _summaries(self, count: int, group: Ints | int) -> tuple[Floats, Floats]:
        if self.population is None:
            # A normal sample's mean and variance are independent, so the sample is not needed.
            error = self._random[Variable.ERROR].standard_normal(count)
            error *= self.design.se[group]
            shape = (self.design.df / 2)[group]
            variance = self._random[Variable.VARIANCE].standard_gamma(shape, count)
            variance *= 1 / shape
            return error, variance
        error, variance = np.empty(count), np.empty(count)
        for index, n in enumerate(self.sizes.tolist()):
            rows = np.flatnonzero(np.broadcast_to(group, count) == index)
            for first in range(0, len(rows), self.block):
                some = rows[first : first + self.block]
                random = self._random[Variable.MEMBERS]
                means, variances = np.stack(
                    [
                        self.population.sample(len(some), n, self.field.replace, random)
                        for _ in range(self.design.arms)
                    ],
                    axis=1,
                )
                error[some], variance[some] = np.subtract.reduce(means), variances.mean(axis=0)
        return error, variance

    def estimates(self, error: Floats) -> Floats:
        """Back in the user's units."""
        return self.truth + self.field.sigma * error
