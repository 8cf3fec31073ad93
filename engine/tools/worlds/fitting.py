"""Giving each literature to every method, and to the aware learner."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats
from engine.learners.running_sums import aware_beliefs
from engine.literature.batch import Literatures
from engine.literature.method import Method
from engine.literature.methods import METHODS
from engine.tools.worlds.literatures import STUDIES_AT_ONCE, Batch, drawing
from engine.tools.worlds.settings import CONTESTANTS, Worlds

AT_ONCE, SLOW_AT_ONCE = 72, 6  # literatures. Fewer give more frames, but cost more each


def fitting(settings: Worlds) -> Iterator[Floats | None]:
    """The answers for a few more worlds, and None where the work can be left.

    They are in units of σ, from the truth. Axes: estimate, low or high; world; bias level; method.
    """
    for batch in drawing(settings):
        if batch is None:
            yield None
        else:
            yield from _Fitting(batch).steps(max(1, min(AT_ONCE, STUDIES_AT_ONCE // settings.k)))


class _Fitting:
    """A batch's literatures in one list, world by world, so that early worlds are done early."""

    def __init__(self, batch: Batch) -> None:
        self._source, self._levels = batch.source, len(batch.error)
        self._error, self._se, self._variance, self._disfavoured = (
            each.swapaxes(0, 1).reshape(-1, each.shape[-1])
            for each in (batch.error, batch.se, batch.variance, batch.disfavoured)
        )
        self._group = batch.group.swapaxes(0, 1).reshape(self._error.shape)
        self._answers = np.empty((3, len(self._error), len(CONTESTANTS)))

    def steps(self, at_once: int) -> Iterator[Floats | None]:
        by_world, given = self._answers.reshape(3, -1, self._levels, len(CONTESTANTS)), 0
        quick, slow = ([m for m in METHODS.values() if m.slow == each] for each in (False, True))
        for many in _stretches(slice(0, len(self._error)), at_once):
            yield from self._ask(quick, many)
            self._ask_aware(many)
            for few in _stretches(many, SLOW_AT_ONCE):
                yield from self._ask(slow, few)
                if (ready := few.stop // self._levels) > given:
                    yield by_world[:, given:ready]
                    given = ready

    def _ask(self, methods: list[Method], rows: slice) -> Iterator[None]:
        source = self._source
        sizes = source.design.observations[self._group[rows]].astype(np.float64)
        literatures = Literatures.of(
            self._error[rows] + source.distance, self._se[rows], source.field.expected_sign, sizes
        )
        for method in methods:
            fit, column = method.answer(literatures), list(CONTESTANTS).index(method.key)
            ends = np.array([fit.estimate, fit.low, fit.high])
            self._answers[:, rows, column] = ends - source.distance
            yield None

    def _ask_aware(self, rows: slice) -> None:
        studies = self._disfavoured[rows], self._error[rows], self._variance[rows]
        aware = aware_beliefs(self._source, self._group[rows], *studies)
        self._answers[:, rows, -1] = aware.mean, *aware.interval(0.95)


def _stretches(whole: slice, length: int) -> Iterator[slice]:
    for start in range(whole.start, whole.stop, length):
        yield slice(start, min(start + length, whole.stop))
