"""A finite population, whose members are drawn one by one."""

from functools import lru_cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.world.randomness import Variable, stream_of


class Population:
    """Standard normal values. `members` are measured from their own mean, which is `offset`."""

    def __init__(self, size: int, seed: int) -> None:
        self.members = stream_of(seed, Variable.POPULATION).standard_normal(size)
        self.offset = float(self.members.mean())
        self.members -= self.offset
        self.variance = float(np.vecdot(self.members, self.members)) / size

    def sample(
        self, count: int, n: int, replace: bool, random: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """The means and variances of `count` samples of n."""
        size = len(self.members)
        if n > size:  # counting each member's turns is then the shorter way
            turns = self._turns(count, n, random)
            mean = turns @ self.members / n
            return mean, (turns @ self.members**2 - n * mean**2) / (n - 1)
        picks = self._any(count, n, random) if replace else self._distinct(count, n, random)
        values = self.members[picks]
        return values.mean(axis=1), values.var(axis=1, ddof=1)

    def _any(self, count: int, n: int, random: np.random.Generator) -> Ints:
        """One member n times over has no t-test, so such a sample is drawn again."""
        picks = random.integers(len(self.members), size=(count, n))
        while (flat := (picks == picks[:, :1]).all(axis=1)).any():
            picks[flat] = random.integers(len(self.members), size=(flat.sum(), n))
        return picks

    def _turns(self, count: int, n: int, random: np.random.Generator) -> Ints:
        """As `_any`, but how often each member is picked."""
        chances = np.full(len(self.members), 1 / len(self.members))
        # numpy changes `Generator.multinomial` between releases, and has frozen this one (NEP 19).
        frozen = np.random.RandomState(random.bit_generator)
        turns = frozen.multinomial(n, chances, count).astype(np.int64)
        while (flat := turns.max(axis=1) == n).any():
            turns[flat] = frozen.multinomial(n, chances, flat.sum())
        return turns

    def _distinct(self, count: int, n: int, random: np.random.Generator) -> Ints:
        size = len(self.members)
        if n > size // 8:
            return np.argpartition(random.random((count, size)), n - 1)[:, :n]
        # Redrawing repeats treats all members alike, so every set of n is as likely as any other.
        picks = random.integers(size, size=(count, n))
        while True:
            picks.sort()
            repeats = picks[:, 1:] == picks[:, :-1]
            if not repeats.any():
                return picks
            picks[:, 1:][repeats] = random.integers(size, size=repeats.sum())


population_of = lru_cache(maxsize=1)(Population)
