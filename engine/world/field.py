"""A field of research: the truth, the studies of it, and how biased its journals are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Ints
from engine.errors import InputError
from engine.parameters import Choice, Number, Numbers, Section, Switch, declare
from engine.world.design import ARMS, DESIGNS, Design
from engine.world.expectation import published_moments
from engine.world.power import LARGEST_N, sample_size
from engine.world.publication import SHARE, Publication, PublicationRule

MOST_SIZES = 16
MOST_VALUES = 2_000_000_000  # drawn one by one in a run
FARTHEST = 1e9  # standard deviations: past this, a study's error is lost in rounding
SPREAD = Number(above=0, least=1e-50)
POWER = Number(above=0, below=1, least=0, most=0.999999)
SAMPLE_SIZE = Number(least=2, most=LARGEST_N, whole=True)


@dataclass(frozen=True, kw_only=True)
class Field(Publication):
    mu: float = declare(0.5, "True mean μ", Number(), "The truth that every study tries to find.")
    sigma: float = declare(1.0, "Spread σ", SPREAD, "The standard deviation of one observation.")
    power: float | None = declare(
        0.8, "Power", POWER,
        "Each study is just large enough to have this chance of a significant result.",
        one_of="size", example=0.8,
    )  # fmt: skip
    n: int | None = declare(
        None, "Sample size n", SAMPLE_SIZE,
        "The number of observations in every study, or in each of its two groups.",
        one_of="size", example=30,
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
        (0.0, 0.2, 0.5), "Bias levels ρ", Numbers(SHARE, distinct=True),
        "The chance that an insignificant study stays in the file drawer. Up to 8 levels, all"
        " applied to the same studies.",
    )  # fmt: skip
    design: str = declare(
        "one-sample", "Design", Choice(DESIGNS),
        "one-sample: each study tests the mean of n values. two-groups: each study compares two"
        " groups of n, and μ is the difference of their means.",
        section=Section.WORLD,
    )  # fmt: skip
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

    def check(self) -> None:
        super().check()
        for name, distance in (("mu", self.mu - self.mu0), ("mu0", self.mu0), ("tau", self.tau)):
            if abs(distance) > FARTHEST * self.sigma:
                raise InputError("is past the limit of a billion times `sigma`", name)
        largest = self.sample_sizes.max()
        if self.population and not self.replace and largest > self.population:
            raise InputError(
                f"is too small to give {largest:,} observations without replacement", "population"
            )

    def check_draws(self, studies: float, field: str) -> None:
        if studies * self.values_a_study > MOST_VALUES:
            raise InputError(
                "would draw more than the limit of 2 billion values from the population. Lower it,"
                " or leave `population` out",
                field,
            )

    @property
    def values_a_study(self) -> float:
        """How many are drawn one by one, on average."""
        return float(self.plan.observations.mean()) if self.population else 0.0

    @cached_property
    def share_published(self) -> float:
        """The expected share at the strongest bias, before any fading."""
        se, rho = self.plan.se, np.array([max(self.rho)])
        distance, sd = (self.mu - self.mu0) / self.sigma, np.hypot(se, self.tau / self.sigma)
        return float(published_moments(self.gate, rho, distance, sd, se).count.mean())

    @property
    def is_textbook(self) -> bool:
        """Whether every study is an honest test of normal values, so that theory is exact."""
        return not self.population

    def seconds_to_draw(self, studies: float) -> float:
        return studies * (1e-7 + 3e-8 * self.values_a_study)

    @cached_property
    def plan(self) -> Design:
        """A group of studies for each planned size, all equally likely."""
        return Design(self.sample_sizes, ARMS[self.design])

    @cached_property
    def typical(self) -> Design:
        """The study that a field is said to run: that of its median size."""
        return Design.of_size(int(np.median(self.sample_sizes)), self.plan.arms)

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
            cause = "`mu` equals `mu0`" if self.planned_effect is None else "the plan is for 0"
            raise InputError(
                f"has no effect to aim at, since {cause}. Give `planned_effect` or `n`", name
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

    @cached_property
    def gate(self) -> PublicationRule:
        return PublicationRule(self, self.plan.df, self.expected_sign, self.sigma)
