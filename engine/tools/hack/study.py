"""The hands-on study: its hidden truth, its raw data, and a student's path through them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from engine.arrays import Bools, Floats
from engine.numerics.tails import critical
from engine.tools.hack.moves import ADDED, ENDINGS, MOST_ADDITIONS, PLANNED, PUBLISH, Specification
from engine.tools.hack.stories import STORIES
from engine.world.hacking_data import EVEN, EVERYONE, ODD, Observations, TTest, correlate
from engine.world.randomness import Variable, stream_of

ALPHA = 0.05
REAL_SHARE, REAL_EFFECT = 0.2, 0.4  # of the studies handed out; in standard deviations
CORRELATION = 0.5
REPLICATION_SIZE = 25  # times the planned size
_MEMBERS = EVERYONE, ODD, EVEN


@dataclass(frozen=True)
class Result:
    """One test, in standard deviations."""

    estimate: float
    low: float
    high: float
    p: float
    participants: int

    @classmethod
    def of(cls, test: TTest) -> "Result":
        estimate, reach = float(test.estimate), critical(ALPHA / 2, float(test.df)) * float(test.se)
        return cls(estimate, estimate - reach, estimate + reach, float(test.p), int(test.df) + 2)

    @property
    def significant(self) -> bool:
        return self.p < ALPHA


class Ending(StrEnum):
    FALSE_POSITIVE = auto()
    WRONG_SIGN = auto()
    TRUE_POSITIVE = auto()
    RIGHTLY_FILED = auto()
    MISSED = auto()


class Assignment:
    """All that a study's number decides. Every outcome and subgroup has the same true effect."""

    def __init__(self, number: int) -> None:
        self.story = STORIES[(number - 1) % len(STORIES)]
        real = stream_of(number, Variable.HIDDEN).random() < REAL_SHARE
        self.truth = REAL_EFFECT if real else 0.0
        random = stream_of(number, Variable.RAW)
        self.values = self._drawn(random, PLANNED + MOST_ADDITIONS * ADDED)
        self._replicated = self._drawn(random, REPLICATION_SIZE * PLANNED)
        self._results: dict[Specification, Result] = {}

    def _drawn(self, random: np.random.Generator, n: int) -> Floats:
        """Axes: outcome, member, group."""
        values = random.standard_normal((len(self.story.outcomes), n, 2))
        correlate(values, CORRELATION)
        values[..., 0] += self.truth
        return values

    def result(self, analysis: Specification) -> Result:
        if analysis not in self._results:
            test = self._sample(analysis).test(analysis.drop_outliers)
            self._results[analysis] = Result.of(test)
        return self._results[analysis]

    def replication(self, analysis: Specification) -> Result:
        """One test of the same outcome, on new participants."""
        return Result.of(Observations(self._replicated[analysis.outcome]).test())

    def members(self, analysis: Specification) -> tuple[Bools, Bools]:
        """Of those recruited, who is in the part tested, and who is an outlier there."""
        inside, outliers = np.zeros((2, analysis.n, 2), dtype=np.bool_)
        inside[_MEMBERS[analysis.part]] = True
        outliers[_MEMBERS[analysis.part]] = self._sample(analysis).outliers()
        return inside, outliers

    def _sample(self, analysis: Specification) -> Observations:
        return Observations(self.values[analysis.outcome, : analysis.n][_MEMBERS[analysis.part]])


assignment_of = lru_cache(maxsize=4)(Assignment)


@dataclass(frozen=True)
class Play:
    """A study after some moves."""

    assignment: Assignment
    moves: tuple[str, ...]

    @cached_property
    def _path(self) -> list[Specification]:
        return list(accumulate(self.moves, Specification.after, initial=Specification()))

    @cached_property
    def trail(self) -> dict[Specification, Result]:
        """Each different test, in the order first tried."""
        return {analysis: self.assignment.result(analysis) for analysis in self._path}

    @property
    def analysis(self) -> Specification:
        return self._path[-1]

    @property
    def result(self) -> Result:
        return self.trail[self.analysis]

    @property
    def revealed(self) -> bool:
        return bool(self.moves) and self.moves[-1] in ENDINGS

    @property
    def published(self) -> bool:
        """The journal turns down whatever is not significant."""
        return self.moves[-1:] == (PUBLISH,) and self.result.significant

    @cached_property
    def replication(self) -> Result:
        return self.assignment.replication(self.analysis)

    @property
    def ending(self) -> Ending:
        real = self.assignment.truth != 0
        if not self.published:
            return Ending.MISSED if real else Ending.RIGHTLY_FILED
        if not real:
            return Ending.FALSE_POSITIVE
        return Ending.TRUE_POSITIVE if self.result.estimate > 0 else Ending.WRONG_SIGN

    @property
    def strategy(self) -> dict[str, Any]:
        """These moves as hacking settings."""
        return {
            "n": PLANNED,
            "outcomes": len({analysis.outcome for analysis in self.trail}),
            "outcome_correlation": CORRELATION,
            "peeks": self.analysis.additions,
            "peek_size": ADDED,
            "drop_outliers": any(analysis.drop_outliers for analysis in self.trail),
            "subgroups": any(analysis.part for analysis in self.trail),
            "hackers": 1.0,
        }
