"""Many labs follow one strategy, and a large preregistered study replicates each."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.literature.p_curve import EDGES
from engine.tools.hack.settings import Researcher
from engine.tools.hack.study import ALPHA, REPLICATION_SIZE
from engine.world.design import Design
from engine.world.hacking import Hackers, critical_t
from engine.world.hacking_data import TTest
from engine.world.randomness import Variable, stream_of

MOST_AT_ONCE = 10_000
VALUES_AT_ONCE = 400_000
SHOWN = 1000  # labs that are drawn one by one


@dataclass(frozen=True)
class Labs:
    """Consecutive labs, in standard deviations."""

    planned: Floats  # the estimate before any hacking
    estimate: Floats
    se: Floats
    df: Ints
    significant: Bools
    tests: Ints
    replication: Floats
    replicates: Bools  # significant, and in the direction reported

    def __len__(self) -> int:
        return len(self.estimate)

    def first(self, count: int) -> "Labs":
        return Labs(*(getattr(self, field.name)[:count] for field in fields(self)))

    def joined(self, more: "Labs") -> "Labs":
        names = [field.name for field in fields(self)]
        return Labs(*(np.append(getattr(self, name), getattr(more, name)) for name in names))

    @property
    def hacked(self) -> Bools:
        """Significant, though the planned test was not."""
        return self.significant & (self.tests > 1)

    def p(self, which: Bools | slice = slice(None)) -> Floats:
        return TTest(self.estimate[which], self.se[which], self.df[which]).p


def _honest_tests(n: int, seed: int, part: int, count: int) -> Iterator[TTest]:
    """With no effect. A normal sample's mean and variance can be drawn without the sample."""
    design = Design.of_size(n, 2)
    errors, spreads = (stream_of(seed, each, part) for each in (Variable.ERROR, Variable.VARIANCE))
    while True:
        variance = spreads.standard_gamma(design.df[0] / 2, count) / (design.df / 2)
        df = np.full(count, int(design.df[0]))
        yield TTest(design.se * errors.standard_normal(count), design.se * np.sqrt(variance), df)


def blocks(settings: Researcher) -> Iterator[Labs]:
    n, seed, mu = settings.n, settings.seed, settings.mu
    values = settings.values_drawn / settings.studies
    count = min(settings.labs, MOST_AT_ONCE, max(1, int(VALUES_AT_ONCE / max(values, 1))))
    (raw,), who = stream_of(seed, Variable.RAW).spawn(1), stream_of(seed, Variable.HACKER)
    hackers = Hackers(settings, n, 2, ALPHA, 0, raw)
    repeats = _honest_tests(REPLICATION_SIZE * n, seed, 1, count)
    for test, repeat in zip(_honest_tests(n, seed, 0, count), repeats, strict=True):
        planned, replication = mu + test.estimate, mu + repeat.estimate
        estimate, se, df, tests = planned.copy(), test.se, test.df, np.ones_like(test.df)
        if settings.hacks:
            rows = np.flatnonzero(who.random(count) < settings.hackers)
            reports = hackers.report(np.full(len(rows), mu), test.estimate[rows], se[rows])
            estimate[rows], se[rows] = mu + reports.error, reports.se
            df[rows], tests[rows] = reports.df, reports.tests
        significant = np.abs(estimate / se) > critical_t(df, ALPHA)
        replicates = np.sign(estimate) * replication / repeat.se > critical_t(repeat.df, ALPHA)
        yield Labs(planned, estimate, se, df, significant, tests, replication, replicates)


@dataclass(frozen=True)
class Tally:
    """Counts and sums over the labs with a significant result."""

    by_test: Ints  # how many got it at the first test, at the second, and so on
    p_curve: Ints  # a row for planned results and one for hacked, between EDGES
    replicated: int = 0
    estimate: float = 0.0
    replication: float = 0.0
    size: float = 0.0  # of the estimate, whatever its sign
    replication_size: float = 0.0  # measured in the direction of the estimate

    @classmethod
    def empty(cls, most_tests: int) -> "Tally":
        return cls(np.zeros(most_tests, np.int64), np.zeros((2, len(EDGES) - 1), np.int64))

    def with_labs(self, labs: Labs) -> "Tally":
        found = labs.significant
        estimate, replication = labs.estimate[found], labs.replication[found]
        cell = np.searchsorted(EDGES[1:-1], labs.p(found))
        cell += labs.hacked[found] * self.p_curve.shape[1]
        return Tally(
            self.by_test + np.bincount(labs.tests[found] - 1, minlength=len(self.by_test)),
            self.p_curve + np.bincount(cell, minlength=self.p_curve.size).reshape(2, -1),
            self.replicated + int(labs.replicates[found].sum()),
            self.estimate + float(estimate.sum()),
            self.replication + float(replication.sum()),
            self.size + float(np.abs(estimate).sum()),
            self.replication_size + float((np.sign(estimate) * replication).sum()),
        )

    @property
    def significant(self) -> int:
        return int(self.by_test.sum())


@dataclass(frozen=True)
class Snapshot:
    done: int
    total: int
    tally: Tally
    shown: Labs  # the first of them


class LabsRun:
    """Sums close only at the ends of blocks, so pace cannot move a digit."""

    def __init__(self, settings: Researcher) -> None:
        self.total, self.done = settings.labs, 0
        self._blocks, self._start = blocks(settings), 0
        self._block = next(self._blocks)
        self._closed, self._shown = Tally.empty(settings.most_tests), self._block.first(SHOWN)

    def advance(self, target: int) -> None:
        if target > self.done == self._start + len(self._block):
            self._closed, self._start = self._closed.with_labs(self._block), self.done
            self._block = next(self._blocks)
            if len(self._shown) < SHOWN:
                self._shown = self._shown.joined(self._block).first(SHOWN)
        self.done = max(self.done, min(target, self._start + len(self._block)))

    def snapshot(self) -> Snapshot:
        tally = self._closed.with_labs(self._block.first(self.done - self._start))
        return Snapshot(self.done, self.total, tally, self._shown.first(self.done))
