"""What every method is given: literatures of one length, with a memory for shared work."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.literature.heterogeneity import random_effects_mean
from engine.literature.pooled import Z_CRITICAL

T = TypeVar("T")

_LARGEST_SIZE = 1e30  # fourth powers must not overflow
_LARGEST_SPAN = 1e12  # beyond this, rounding an estimate costs a visible part of an SE
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True, eq=False)
class Literatures:
    """A literature in each row, all with the same numbers of estimates and of studies."""

    estimate: Floats
    se: Floats
    direction: Ints  # the sign that journals favour, for each literature
    guessed: bool  # the data decided the direction, so it is not certain
    sizes: Floats | None  # how many people each estimate rests on
    clusters: Ints | None  # numbered from 0 in each literature; None if no two rows share one
    extreme: Bools  # beyond floating point, so harmless numbers stand in for these literatures
    _results: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls,
        estimate: Floats,
        se: Floats,
        direction: Ints | int | None = None,
        sizes: Floats | None = None,
        clusters: Ints | None = None,
    ) -> "Literatures":
        """Flat arrays are one literature. Without a direction, the data decide it."""
        estimate, se = np.atleast_2d(estimate, se)
        least, most = se.min(axis=1), np.maximum(np.abs(estimate), se).max(axis=1)
        floor = most / _LARGEST_SPAN
        extreme = ~((least > 1 / _LARGEST_SIZE) & (most < _LARGEST_SIZE))
        if (least < floor).any():
            # An SE that is as good as zero beside the others stays so when raised to the floor.
            extreme |= (least < floor) & (floor > _NEGLIGIBLE * np.median(se, axis=1))
            se = np.maximum(se, floor[:, None])
        estimate = np.where(extreme[:, None], 0.0, estimate)
        se = np.where(extreme[:, None], 1.0, se)
        guessed = direction is None
        if direction is None:
            direction = _favoured_direction(estimate, se)
        return cls(
            estimate,
            se,
            np.broadcast_to(direction, len(se)),
            guessed,
            None if sizes is None else np.atleast_2d(sizes),
            None if clusters is None else _renumbered(np.atleast_2d(clusters)),
            extreme,
        )

    def __len__(self) -> int:
        return len(self.estimate)

    @property
    def k(self) -> int:
        return int(self.estimate.shape[1])

    @cached_property
    def studies(self) -> int:
        """How many independent studies each literature has: its clusters, or else its rows."""
        return self.k if self.clusters is None else int(self.clusters.max()) + 1

    @property
    def z(self) -> Floats:
        """Positive in the favoured direction."""
        return self.direction[:, None] * self.estimate / self.se

    def shared(self, compute: Callable[["Literatures"], T]) -> T:
        """`compute(self)`, worked out once however many methods ask for it."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: T = self._results[compute]
        return result


def _favoured_direction(estimate: Floats, se: Floats) -> Ints:
    """The sign of most significant results; in a draw, that of the random-effects mean."""
    lead = np.vecdot(np.sign(estimate), np.abs(estimate) >= Z_CRITICAL * se)
    drawn = lead == 0
    if drawn.any():
        lead[drawn] = random_effects_mean(estimate[drawn], se[drawn] ** 2)[0]
    return np.where(lead < 0, -1, 1)


def _renumbered(clusters: Ints) -> Ints | None:
    numbers = np.array([np.unique(row, return_inverse=True)[1] for row in clusters])
    if np.ptp(numbers.max(axis=1)):
        raise ValueError("The literatures of a batch must have the same number of clusters.")
    return None if numbers.max() == numbers.shape[1] - 1 else numbers
