"""Drawing a field's studies.

Everything here is in units of σ and measured from the truth, so no sum loses digits to the units.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtr

from engine.arrays import Bools, Floats, Ints
from engine.world.expectation import published_moments
from engine.world.field import Field
from engine.world.hacked_studies import FieldHackers, reported_design
from engine.world.population import population_of
from engine.world.publication import Risk
from engine.world.randomness import Variable, stream_of

# Studies at a time. Fewer would show Python's cost. With more, OpenBLAS shares each sum between
# cores, and moving the data costs more than that saves.
BLOCK = 10_000
VALUES_AT_ONCE = 262_144
PILOT = 2**32  # the part of the supply that is used only for planning


@dataclass(frozen=True)
class Block:
    """Consecutive studies, as they are reported."""

    group: Ints | int  # its size in the source's design; a plain 0 when there is only one
    error: Floats  # the estimate, less the truth
    variance: Floats  # the s² that gives its standard error at that size
    precision: Floats  # 1/se²
    test: Ints | int  # its place among `dfs`
    dfs: Floats
    t: Floats
    insignificant: Bools
    risk: Risk
    luck: Floats
    honest_error: Floats  # that of the planned test
    hacked: Bools  # pushed over the line
    registered: Bools

    def __len__(self) -> int:
        return len(self.t)

    @cached_property
    def df(self) -> Floats:
        return self.df_of(slice(None))

    def df_of(self, studies: slice) -> Floats:
        if isinstance(self.test, int):
            return self.dfs.repeat(len(self.t[studies]))
        return self.dfs[self.test[studies]]

    def p_value(self, studies: int | slice = slice(None)) -> Floats:
        return np.asarray(2 * stdtr(self.df[studies], -np.abs(self.t[studies])))


def survives(luck: Floats, risk: Risk, rho: Floats) -> Bools:
    """Whether each study is published, with a leading axis for the bias levels."""
    levels = rho.reshape(-1, *[1] * luck.ndim)
    if risk.dtype == np.bool_:  # the same answer, three times as fast
        return np.logical_or(luck >= levels, np.logical_not(risk))
    return luck >= levels * risk


class Source:
    """A field's endless supply of studies. Each `part` is an independent supply."""

    def __init__(self, field: Field, part: int = 0) -> None:
        self.field, self.design = field, reported_design(field)
        self._random = {name: stream_of(field.seed, name, part) for name in Variable}
        self.population = population_of(field.population, field.seed) if field.population else None
        # Two groups each draw from their own copy of the population, so its offset cancels.
        offset = self.population.offset if self.population and field.plan.arms == 1 else 0
        self.truth = field.mu + field.sigma * offset
        self.distance = (self.truth - field.mu0) / field.sigma
        self._hackers = (
            FieldHackers(field, self._random[Variable.RAW]) if field.share_hacking else None
        )
        self.block = int(np.clip(VALUES_AT_ONCE // max(field.values_a_study, 1), 1, BLOCK))
        if field.population:
            # Members come from one stream in batches, so the batch size is part of the result.
            self.block = max(1, VALUES_AT_ONCE // int(field.plan.n.max()))

    def draw(self, count: int) -> Block:
        field, random, plan = self.field, self._random, self.field.plan
        group: Ints | int = 0
        if len(plan) > 1:
            group = (random[Variable.GROUP].random(count) * len(plan)).astype(np.int64)
        error, variance = self._summaries(count, group)
        deviation: Floats | float = 0.0  # of each study's true effect from the truth
        if field.tau:
            deviation = random[Variable.EFFECT].normal(0, field.tau / field.sigma, count)
            error += deviation
        precision = plan.precision[group] / variance
        registered = self._chosen(Variable.REGISTERED, field.registered, count)
        honest_error, hacked = error, np.zeros(count, dtype=np.bool_)
        gate, test = field.gate, group

        if self._hackers:
            hacking = self._chosen(Variable.HACKER, field.hackers, count) & ~registered
            group, own = np.broadcast_to(group, count), np.broadcast_to(deviation, count)
            reports = self._hackers.report(
                hacking, group, self.distance + own, error - own, precision**-0.5
            )
            changed, hacked = reports.hacked, reports.hacked & reports.significant
            error = np.where(changed, reports.error + own, error)
            precision = np.where(changed, reports.se**-2, precision)
            df, test = np.unique(reports.df, return_inverse=True)
            gate, group = gate.at(df), np.where(changed, self.design.nearest(df)[test], group)
            variance = self.design.precision[group] / precision

        effect = error + self.distance
        t = np.sqrt(precision)
        t *= effect
        insignificant = gate.insignificant(t, test)
        risk = gate.risk(effect, t, test, insignificant)
        return Block(
            group=group,
            error=error,
            variance=variance,
            precision=precision,
            test=test,
            dfs=gate.df,
            t=t,
            insignificant=insignificant,
            risk=risk * ~registered if field.registered else risk,
            luck=random[Variable.LUCK].random(count),
            honest_error=honest_error,
            hacked=hacked,
            registered=registered,
        )

    def _chosen(self, variable: Variable, share: float, count: int) -> Bools:
        if not share:
            return np.zeros(count, dtype=np.bool_)
        return self._random[variable].random(count) < share

    def _summaries(self, count: int, group: Ints | int) -> tuple[Floats, Floats]:
        if self.population is None:
            # A normal sample's mean and variance are independent, so the sample is not needed.
            error = self._random[Variable.ERROR].standard_normal(count)
            error *= self.field.plan.se[group]
            shape = self.field.plan.df / 2
            variance = self._random[Variable.VARIANCE].standard_gamma(shape[group], count)
            variance *= (1 / shape)[group]
            return error, variance
        error, variance = np.empty(count), np.empty(count)
        for index, n in enumerate(self.design.n.tolist()):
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


def share_published(field: Field) -> float:
    """The share to plan for at the strongest bias, before any fading. Exact for honest studies."""
    se, rho = field.plan.se, field.overall_rho.max(keepdims=True)
    distance, sd = (field.mu - field.mu0) / field.sigma, np.hypot(se, field.tau / field.sigma)
    honest = float(published_moments(field.gate, rho, distance, sd, se).count.mean())
    if not field.share_hacking:
        return honest
    # Hacking has no formula, so a pilot run says how much it adds. One lucky study does not count.
    source = Source(field, PILOT)
    risk = source.draw(source.block).risk
    return max(honest, (float(np.sum(1 - max(field.rho) * risk)) - 1) / len(risk))
