"""A field of research: the truth, the studies of it, and how biased its journals are."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.errors import InputError
from engine.parameters import Choice, Number, Numbers, Section, Switch, declare
from engine.world.design import ARMS, DESIGNS, Design
from engine.world.hacking import HACKING_LEVELS, Hacking
from engine.world.power import LARGEST_N, sample_size
from engine.world.publication import SHARE, Publication, PublicationRule

MOST_SIZES = 16
MOST_VALUES = 2_000_000_000  # drawn one by one in a run
FARTHEST = 1e9  # standard deviations: past this, a study's error is lost in rounding
SPREAD = Number(above=0, least=1e-50)
POWER = Number(above=0, below=1, least=0, most=0.999999)
SAMPLE_SIZE = Number(least=2, most=LARGEST_N, whole=True)


@dataclass(frozen=True, kw_only=True)
class Field(Hacking, Publication):
    mu: float = declare(
        0.5, "True effect μ", Number(), "The truth that every study tries to find.", slider=(0, 1)
    )
    power: float | None = declare(
        0.8, "Power", POWER,
        "Each study is just large enough to have this chance of a significant result.",
        one_of="size", example=0.8, slider=(0.1, 0.99),
    )  # fmt: skip
    n: int | None = declare(
        None, "Sample size n", SAMPLE_SIZE,
        "The number of observations in every study, or in each of its two groups.",
        one_of="size", example=30, slider=(4, 400),
    )  # fmt: skip
    power_range: tuple[float, float] | None = declare(
        None, "Power range", Numbers(POWER, 2, 2, rising=True),
        f"Each study's power is one of {MOST_SIZES} evenly spaced values from the first number"
        " to the second.",
        one_of="size", example=(0.2, 0.9),
    )  # fmt: skip
    sizes: tuple[int, ...] | None = declare(
        None, "Sample sizes", Numbers(SAMPLE_SIZE, 1, MOST_SIZES),
        "Each study has one of these sample sizes, all equally likely.",
        one_of="size", example=(10, 20, 40, 80),
    )  # fmt: skip
    rho: tuple[float, ...] = declare(
        (0.0, 0.2, 0.5), "Nulls hidden ρ", Numbers(SHARE, distinct=True),
        "The chance that an insignificant study stays in the file drawer. Up to 8 bias levels, all"
        " applied to the same studies.",
        slider=(0, 1),
    )  # fmt: skip
    design: str = declare(
        "one-sample", "Design", Choice(DESIGNS),
        "one-sample: each study tests the mean of n values. two-groups: each study compares two"
        " groups of n, and μ is the difference of their means.",
        section=Section.WORLD,
    )  # fmt: skip
    sigma: float = declare(
        1.0, "Spread σ", SPREAD, "The standard deviation of one observation.", section=Section.WORLD
    )
    mu0: float = declare(
        0.0, "Null value μ₀", Number(), "The value that each study's two-sided t-test is against.",
        section=Section.WORLD,
    )  # fmt: skip
    planned_effect: float | None = declare(
        None, "Planned effect", Number(),
        "The difference from μ₀ that researchers expect. It sets their sample size and the"
        " expected sign.",
        section=Section.WORLD, blank="the true one",
    )  # fmt: skip
    tau: float = declare(
        0.0, "Effects vary by τ", Number(least=0),
        "The standard deviation of the true effect from study to study.", section=Section.WORLD,
    )  # fmt: skip
    population: int | None = declare(
        None, "Population size", Number(least=10, most=10_000_000, whole=True),
        "Draw each study's observations from this many fixed values, not from the exact normal.",
        section=Section.WORLD, blank="endless",
    )  # fmt: skip
    replace: bool = declare(
        True, "Sample with replacement", Switch(),
        "Whether a study may draw the same member of the population twice.",
        section=Section.WORLD, needs=("population", ...),
    )  # fmt: skip
    registered: float = declare(
        0.0, "Share registered", SHARE,
        "The share of studies that are registered reports: accepted before the result is known, and"
        " so never hacked and always published.",
        section=Section.HACKING, slider=(0, 1),
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        for name, distance in (("mu", self.mu - self.mu0), ("mu0", self.mu0), ("tau", self.tau)):
            if abs(distance) > FARTHEST * self.sigma:
                raise InputError("is past the limit of a billion times `sigma`", name)
        smallest, largest = self.sample_sizes.min(), self.sample_sizes.max()
        if self.population and self.hacks:
            raise InputError("cannot be hacked. Leave it out, or set `hackers` to 0", "population")
        self.check_hacked_sizes(smallest, largest, self.plan.arms)
        if self.population and not self.replace and largest > self.population:
            raise InputError(
                f"is too small to give {largest:,} observations without replacement", "population"
            )

    def check_draws(self, studies: float, field: str) -> None:
        if studies * self.values_a_study <= MOST_VALUES:
            return
        if self.population:
            raise InputError(
                "would draw more than the limit of 2 billion values from the population. Lower it,"
                " or leave `population` out",
                field,
            )
        raise InputError(
            "would draw more than the limit of 2 billion values for the hacked studies. Lower it,"
            " or `n`, `outcomes`, `peeks` or `hackers`",
            field,
        )

    def captioned(self) -> dict[str, Any]:
        """Without the practices that nobody uses."""
        idle = {name for name in HACKING_LEVELS["none"] if self._is_default(name)}
        if "outcomes" in idle:
            idle.add("outcome_correlation")
        if "peeks" in idle:
            idle.add("peek_size")
        if not self.hacks:
            idle = {each.name for each in fields(Hacking)}
        if not self.registered:
            idle.add("registered")
        return {name: value for name, value in super().captioned().items() if name not in idle}

    def _is_default(self, name: str) -> bool:
        return bool(getattr(self, name) == self.parameters()[name].default)

    @property
    def share_hacking(self) -> float:
        """The share of all studies that are in a hacker's hands."""
        return self.hackers * (1 - self.registered) if self.hacks else 0.0

    @property
    def is_textbook(self) -> bool:
        """Whether every study is an honest test of normal values, so that theory is exact."""
        return not (self.population or self.share_hacking)

    @property
    def overall_rho(self) -> Floats:
        """Each bias level over all studies, of which the registered ones face none."""
        return np.multiply(self.rho, 1 - self.registered, dtype=np.float64)

    @cached_property
    def values_a_study(self) -> float:
        """How many are drawn one by one, on average."""
        if self.population:
            return float(self.plan.observations.mean())
        return self.share_hacking * self.hacked_values(self.sample_sizes.mean(), self.plan.arms)

    def seconds_to_draw(self, studies: float) -> float:
        a_value = 3e-8 if self.population else 3e-8 * (2 + self.peeks / 4)
        return studies * (1e-7 + a_value * self.values_a_study)

    @cached_property
    def plan(self) -> Design:
        """A group of studies for each planned size, all equally likely."""
        return Design(self.sample_sizes, ARMS[self.design])

    @cached_property
    def typical(self) -> Design:
        """The study that a field is said to run: that of its median size."""
        return Design.of_size(int(np.median(self.sample_sizes)), self.plan.arms)

    @property
    def typical_se(self) -> float:
        """In the user's units."""
        return self.sigma * float(self.typical.se[0])

    @cached_property
    def sample_sizes(self) -> Ints:
        if self.n is not None:
            return np.array([self.n])
        if self.sizes is not None:
            return np.array(self.sizes)
        name = "power" if self.power else "power_range"
        powers = np.linspace(*self.power_range, MOST_SIZES) if self.power_range else [self.power]
        planned = self.mu - self.mu0 if self.planned_effect is None else self.planned_effect
        if powers[0] is None or powers[0] <= self.alpha:
            raise InputError(f"must be above `alpha`, which is {self.alpha:g}", name)
        if planned / self.sigma == 0:
            raise InputError(
                "has no effect to aim at, since `mu` equals `mu0`. Give `planned_effect` or `n`"
                if self.planned_effect is None
                else "has no effect to aim at, since the plan is for 0. Give `planned_effect` or"
                " `n`",
                name,
            )
        arms = ARMS[self.design]
        sizes = [sample_size(planned / self.sigma, power, self.alpha, arms) for power in powers]
        if None in sizes:
            raise InputError(
                "needs more than the limit of 1 billion observations a study. Lower it, or give"
                " `n` or a larger `planned_effect`",
                name,
            )
        return np.array(sizes)

    @property
    def expected_sign(self) -> int:
        return -1 if (self.planned_effect or self.mu - self.mu0) < 0 else 1

    @property
    def wanted_sign(self) -> int:
        """That which journals ask for, or 0 if either will do."""
        return self.expected_sign if self.expected_sign_only else 0

    @cached_property
    def gate(self) -> PublicationRule:
        return PublicationRule(self, self.plan.df, self.expected_sign, self.sigma)
