"""Drawing regressions. Given the spread of x, the slope and its error need no y at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.tools.decline.settings import Decline
from engine.world.randomness import Variable, stream_of
from engine.world.studies import BLOCK, VALUES_AT_ONCE, survives

_DRAWN = Variable.ERROR, Variable.VARIANCE, Variable.LUCK


@dataclass(frozen=True)
class Regressions:
    """Consecutive studies, each with a replication on the same x and new noise."""

    number: Ints
    slope: Floats
    se: Floats
    significant: Bools
    published: Bools
    replication: Floats
    replicated: Bools  # significant, with the original's sign


def regressions(world: Decline) -> Iterator[Regressions]:
    random = {name: stream_of(world.seed, name) for name in _DRAWN}
    count, start = min(max(1, VALUES_AT_ONCE // world.n), BLOCK), 0
    gate, shape = world.gate, (world.n - 2) / 2
    while True:
        number = np.arange(start + 1, (start := start + count) + 1)
        sd = world.noise / np.sqrt(_spread_of_x(world.seed, world.n, start - count, count))
        # The first row is the original, and the second its replication.
        slope = world.beta + sd * random[Variable.ERROR].standard_normal((count, 2)).T
        se = sd * np.sqrt(random[Variable.VARIANCE].standard_gamma(shape, (count, 2)).T / shape)
        t = slope / se
        null = gate.insignificant(t, 0)
        risk = gate.risk(slope[0] / world.unit, t[0], 0, null[0]) * gate.fading(number)
        (published,) = survives(random[Variable.LUCK].random(count), risk, np.array([world.rho]))
        replicated = ~null[1] & (t[0] * t[1] > 0)
        yield Regressions(number, slope[0], se[0], ~null[0], published, slope[1], replicated)


@lru_cache(maxsize=128)
def _spread_of_x(seed: int, n: int, skipped: int, count: int) -> Floats:
    """Σ(x − x̄)² for each study. This is most of a run's work, and most sliders leave it alone."""
    random = stream_of(seed, Variable.MEMBERS)
    cast(np.random.PCG64, random.bit_generator).advance(skipped * n)  # one step for each value
    total, squares = np.zeros((2, count))
    for first in range(0, n, VALUES_AT_ONCE):
        x = random.random((count, min(n - first, VALUES_AT_ONCE)))
        total += x @ np.ones(x.shape[1])
        squares += np.vecdot(x, x)
    return np.asarray(squares - total**2 / n)
