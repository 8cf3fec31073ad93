"""Giving each literature to every method, and to the aware learner."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats
from engine.learners.running_sums import aware_beliefs
from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.tools.worlds.literatures import Batch, drawing
from engine.tools.worlds.settings import Worlds


def fitting(settings: Worlds) -> Iterator[Floats | None]:
    """Each batch's answers in units of σ, from the truth, and None where the work can be left.

    Axes: estimate, low or high; world; bias level; method.
    """
    for batch in drawing(settings):
        if batch is None:
            yield None
            continue
        answers = []
        for level in range(len(settings.rho)):
            for answer in _answers(batch, level):
                answers.append(answer)
                yield None
        yield np.reshape(answers, (len(settings.rho), -1, *answers[0].shape)).transpose(2, 3, 0, 1)


def _answers(batch: Batch, level: int) -> Iterator[Floats]:
    source, error, group = batch.source, batch.error[level], batch.group[level]
    sizes = source.design.observations[group].astype(np.float64)
    literatures = Literatures.of(
        error + source.distance, batch.se[level], source.field.expected_sign, sizes
    )
    for method in METHODS.values():
        fit = method.answer(literatures)
        yield np.array([fit.estimate, fit.low, fit.high]) - source.distance
    aware = aware_beliefs(source, group, batch.disfavoured[level], error, batch.variance[level])
    yield np.array([aware.mean, *aware.interval(0.95)])
