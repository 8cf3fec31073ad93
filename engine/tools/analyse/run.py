"""A literature, replayed in order of publication."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.learners import naive
from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.literature.pooled import Pooled
from engine.literature.trim_fill import filled_studies
from engine.one_result.bias import expected_bias
from engine.one_result.opinions import shrunk
from engine.tools.analyse.settings import Analysis

ALPHA, TAILS = 0.05, 2  # the gate that each study is taken to have faced


@dataclass(frozen=True, eq=False)
class Literature:
    """The studies in order of publication. `order` finds them in the table."""

    order: Ints
    estimate: Floats
    se: Floats
    expected_bias: Floats
    shrunk: Floats
    path: naive.Belief
    direction: int


@dataclass(frozen=True)
class Snapshot:
    """The methods have seen the first `done` studies."""

    done: int
    total: int
    literature: Literature
    fits: Mapping[str, Pooled]
    filled: tuple[Floats, Floats]  # the estimates and SEs that trim and fill adds


class AnalysisRun:
    def __init__(self, settings: Analysis) -> None:
        table = settings.table
        order = np.argsort(table.years, kind="stable")[: settings.first]
        estimate, se = table.estimate[order], table.se[order]
        chosen = {"positive": 1, "negative": -1}.get(settings.direction)
        self._literature = Literature(
            order,
            estimate,
            se,
            expected_bias(estimate, se, ALPHA, TAILS),
            shrunk(estimate, se),
            naive.path(estimate, se),
            chosen or int(Literatures.of(estimate, se).direction[0]),
        )
        self.total, self.done = len(order), 0
        self._now = Snapshot(0, self.total, self._literature, {}, (np.empty(0), np.empty(0)))
        self._goal, self._steps = 0, iter(list[Snapshot | None]())

    def advance(self, target: int) -> None:
        """Take one step in the analysis of the first `target` studies, or finish an earlier one."""
        if target <= self.done:
            return
        if not self.done < self._goal <= target:
            self._goal, self._steps = target, self._analysing(target)
        if finished := next(self._steps):
            self._now, self.done = finished, finished.done

    def snapshot(self) -> Snapshot:
        return self._now

    def _analysing(self, count: int) -> Iterator[Snapshot | None]:
        """None wherever the work can be left for a moment, and then the result."""
        studies = self._literature
        seen = Literatures.of(studies.estimate[:count], studies.se[:count], studies.direction)
        fits = {}
        for key, method in METHODS.items():
            fits[key] = method.answer(seen)
            yield None
        yield Snapshot(count, self.total, studies, fits, filled_studies(seen))
