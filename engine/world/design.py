"""A study's design, and what follows from it: its degrees of freedom and its standard error."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from engine.arrays import Floats, Ints

DESIGNS = {"one-sample": "One sample", "two-groups": "Two groups"}
ARMS = {"one-sample": 1, "two-groups": 2}


@dataclass(frozen=True, eq=False)
class Design:
    """A t-test of one mean, or of the difference of two with a pooled s, at each of some sizes."""

    n: Ints  # in each arm
    arms: int = 1

    @classmethod
    def of_size(cls, n: int, arms: int = 1) -> Self:
        return cls(np.array([n]), arms)

    def __len__(self) -> int:
        return len(self.n)

    @cached_property
    def observations(self) -> Ints:
        return self.arms * self.n

    @cached_property
    def df(self) -> Floats:
        return np.asarray(self.observations - self.arms, dtype=np.float64)

    @cached_property
    def precision(self) -> Floats:
        """1/se², in units of σ."""
        return self.n / self.arms

    @cached_property
    def se(self) -> Floats:
        """In units of σ."""
        return self.precision**-0.5

    def nearest(self, df: Ints) -> Ints:
        """Which of the sizes is most like each of these tests."""
        return np.asarray(np.abs(np.log(df)[:, None] - np.log(self.df)).argmin(axis=1))

    def size_at(self, df: Floats) -> Floats:
        """The mean size of an arm, in a test with these degrees of freedom."""
        return df / self.arms + 1
