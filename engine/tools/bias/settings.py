"""One result as its paper prints it, and the gate that it had to pass."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr, stdtr, stdtrit

from engine.effects.reported import Scale, from_report, near_one
from engine.errors import InputError
from engine.parameters import Choice, Number, Numbers, Section, Settings, Switch, declare
from engine.world.publication import ALPHA, check_one_tail

CONFIDENCE = Number(above=0, below=1, least=0.01, most=0.999999)
LARGEST_Z = 1e9
HIGHEST_GATE = 30.0


@dataclass(frozen=True, kw_only=True)
class Calculator(Settings):
    estimate: float = declare(0.895377, "Estimate", Number(), "The effect as the paper prints it.")
    se: float | None = declare(
        0.439396, "Standard error", Number(above=0, least=1e-50),
        "The estimate's standard error. For a ratio, that of its natural log.", one_of="error",
    )  # fmt: skip
    ci: tuple[float, float] | None = declare(
        None, "Interval", Numbers(Number(), 2, 2, rising=True),
        "The two ends of the confidence interval.", one_of="error",
    )  # fmt: skip
    p: float | None = declare(
        None, "p-value", Number(above=0, below=1),
        "The exact p-value, taken as two-sided whatever the gate.", one_of="error",
    )  # fmt: skip
    t: float | None = declare(None, "t or z", Number(), "The test statistic.", one_of="error")
    level: float = declare(
        0.95, "Interval level", CONFIDENCE,
        "The interval's confidence level: 0.95 for 95%.", needs=("ci", ...),
    )  # fmt: skip
    one_sided_p: bool = declare(
        False, "This p is one-sided", Switch(), "The paper reports a one-sided p-value.",
        needs=("p", ...),
    )  # fmt: skip
    df: float | None = declare(
        None, "Degrees of freedom", Number(least=1, most=1e9),
        "With these, intervals, p-values and the gate follow the t distribution.", blank="many",
    )  # fmt: skip
    ratio: bool = declare(
        False, "An odds, risk or hazard ratio", Switch(),
        "Work on the log scale, and report ratios.",
    )  # fmt: skip
    tails: int = declare(
        1, "Gate", Choice({1: "One-tailed", 2: "Two-tailed"}),
        "1: only significant results of this sign are published. 2: those of either sign are.",
    )  # fmt: skip
    alpha: float = declare(0.05, "Significance α", ALPHA, "The level that a result had to pass.")
    plausible: float | None = declare(
        None, "Plausible effect", Number(),
        "A true effect that outside evidence makes plausible, never the estimate itself. It gives"
        " power and the type S and M errors.",
        blank="none given",
    )  # fmt: skip
    suppose: float | None = declare(
        None, "Suppose the truth is", Number(),
        "The true value at which the sampling distribution is drawn. You can also drag it.",
        section=Section.WHAT_IF, blank="estimate − bias", display=True,
    )  # fmt: skip
    truth: float | None = declare(
        None, "Known truth", Number(),
        "If the truth is known, as in a simulation, the real error is shown too.",
        section=Section.WHAT_IF, blank="unknown",
    )  # fmt: skip
    curve: tuple[float, float] | None = declare(
        None, "Curve from, to", Numbers(Number(), 2, 2, rising=True),
        "The range of true values over which the bias curve is drawn.",
        section=Section.WHAT_IF, blank="automatic", display=True,
    )  # fmt: skip

    def check(self) -> None:
        check_one_tail(self.alpha, self.tails)
        estimate, se = self.analysed
        if self.ratio and se > 20:
            given = next(name for name in ("se", "ci", "p", "t") if getattr(self, name) is not None)
            raise InputError("gives too large an SE for a ratio, whose SE is of its log", given)
        if self.df and -stdtrit(self.df, self.alpha / self.tails) > HIGHEST_GATE:
            raise InputError("is too few for so small an `alpha`", "df")
        if abs(estimate) > LARGEST_Z * se:
            raise InputError("is past the limit of a billion standard errors", "estimate")
        others = ("plausible", self.plausible), ("suppose", self.suppose), ("truth", self.truth)
        for name, value in (*others, *(("curve", end) for end in self.curve or ())):
            if value is not None and self.ratio and value <= 0:
                raise InputError(f"must be above 0 for a ratio, not {value:g}", name)
            if value is not None and abs(self.scale.analysed(value)) > 2 * LARGEST_Z * se:
                raise InputError("is past the limit of a billion standard errors", name)

    @property
    def scale(self) -> Scale:
        return Scale.RATIO if self.ratio else Scale.PLAIN

    @cached_property
    def analysed(self) -> tuple[float, float]:
        """The estimate and its SE, as logs for a ratio."""
        names = "se", "ci", "level", "p", "one_sided_p", "t", "df", "ratio"
        return from_report(self.estimate, **{name: getattr(self, name) for name in names})

    @property
    def may_be_ratio(self) -> bool:
        """A narrow, symmetric interval cannot show which it is."""
        ends = None if self.ratio else self.ci
        return bool(ends and near_one(np.array([[ends[0]], [self.estimate], [ends[1]]])))

    @property
    def implied_p(self) -> float:
        """Two-sided."""
        estimate, se = self.analysed
        size = abs(estimate / se)
        return 2 * float(stdtr(self.df, -size) if self.df else ndtr(-size))

    @cached_property
    def gate(self) -> tuple[float, int]:
        """The α and tails of the z-test that has this gate's critical value."""
        if self.df is None:
            return self.alpha, self.tails
        return self.tails * float(ndtr(stdtrit(self.df, self.alpha / self.tails))), self.tails
