"""A world of noisy regressions, whose journals one day stop asking for significance."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.errors import InputError
from engine.parameters import Choice, Number, Section, declare
from engine.world.field import FARTHEST, MOST_VALUES, SPREAD
from engine.world.power import LARGEST_N
from engine.world.publication import (
    SHARE,
    STUDIES,
    STUDY_COUNT,
    Publication,
    PublicationRule,
    check_one_tail,
)


@dataclass(frozen=True, kw_only=True)
class Decline(Publication):
    beta: float = declare(
        0.5, "True slope", Number(),
        "The true effect β: how much y rises as x goes from 0 to 1.", slider=(0, 2),
    )  # fmt: skip
    noise: float = declare(
        4.0, "Noise", SPREAD, "The standard deviation of y at a given x.", slider=(0.5, 10)
    )
    n: int = declare(
        1000, "Sample size", Number(least=5, most=LARGEST_N, whole=True),
        "The number of observations, n, in every study.", slider=(20, 3000),
    )  # fmt: skip
    rho: float = declare(
        1.0, "Share of nulls hidden", SHARE,
        "The chance, ρ, that an insignificant study is never published, until the gate lifts.",
        slider=(0, 1),
    )  # fmt: skip
    fade_from: int | None = declare(
        None, "Gate lifts after study", STUDY_COUNT,
        "After this study, journals stop caring what a study found.",
        blank="halfway", slider=(0, 5000),
    )  # fmt: skip
    fade_over: int = declare(
        0, "Lifts over (studies)", STUDY_COUNT,
        "How many studies the gate takes to lift. 0 is at once.", slider=(0, 5000),
    )  # fmt: skip
    studies: int = declare(
        5000, "Studies", STUDIES, "How many studies are run.", section=Section.WORLD
    )
    tails: int = declare(
        1, "Test", Choice({1: "One-tailed", 2: "Two-tailed"}),
        "1 tests in the direction of the true slope, and 2 in both.", section=Section.PUBLICATION,
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        check_one_tail(self.alpha, self.tails)
        if self.n * self.studies > MOST_VALUES:
            raise InputError("times `n` is past the limit of 2 billion values drawn", "studies")
        if abs(self.beta) > FARTHEST * self.unit:
            raise InputError("is past the limit of a billion standard errors", "beta")

    def captioned(self) -> dict[str, Any]:
        return self.changed(fade_from=self.last_biased).in_force()

    @property
    def last_biased(self) -> int:
        return self.studies // 2 if self.fade_from is None else self.fade_from

    @property
    def unit(self) -> float:
        """The slope's standard error in a study whose x has the average spread."""
        return self.noise / math.sqrt((self.n - 1) / 12)

    @cached_property
    def gate(self) -> PublicationRule:
        return PublicationRule(self, self.n - 2, -1 if self.beta < 0 else 1, self.unit, self.tails)

    @property
    def seconds(self) -> float:
        return self.studies * (2e-7 + 6e-9 * self.n)
