"""One result as its paper prints it, and the gate that it had to pass."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, stdtrit

from engine.arrays import Floats
from engine.effects.printed import PrintedResult, Units
from engine.effects.reported import Scale, from_report, near_one
from engine.errors import InputError
from engine.numerics.tails import critical, two_sided
from engine.one_result.bias import cutoff
from engine.parameters import Choice, Number, Numbers, Section, Settings, Switch, Text, declare
from engine.parameters.settings import blaming
from engine.tools.bias.pasted import ERRORS, fields_of, picked, reported_fields, scale_of
from engine.world.publication import ALPHA, check_one_tail

CONFIDENCE = Number(above=0, below=1, least=0.01, most=0.999999)
REPLICATION_SIZE = Number(above=0, least=1e-4, most=1e6)
UNITS = Choice({"own": "Its own", "d": "Cohen's d", "r": "Correlation r", "se": "Standard errors"})
LARGEST_Z = 1e9
HIGHEST_GATE = 30.0


@dataclass(frozen=True, kw_only=True)
class Calculator(Settings):
    result: str | None = declare(
        None, "Pasted text", Text(most=100_000, lines=3),
        "A result as the paper prints it, or a whole paragraph. It fills in the other fields.",
        blank="Paste a result or a paragraph, as printed: t(38) = 2.15, p = .038", captioned=False,
    )  # fmt: skip
    pick: int = declare(
        1, "Result number", Number(least=1, most=100_000, whole=True),
        "Which of the pasted results to open.",
        needs=("result", ...), captioned=False, in_form=False,
    )  # fmt: skip
    estimate: float = declare(
        0.5, "Estimate", Number(), "The effect as the paper prints it.", slider=(0, 1.5)
    )
    se: float | None = declare(
        0.22, "Standard error", Number(above=0, least=1e-50),
        "The estimate's standard error. For a ratio, that of its natural log; for a correlation,"
        " that of its Fisher's z.",
        one_of="error", slider=(0.05, 0.5),
    )  # fmt: skip
    ci: tuple[float, float] | None = declare(
        None, "Interval", Numbers(Number(), 2, 2, rising=True),
        "The two ends of the confidence interval.", one_of="error",
    )  # fmt: skip
    p: float | None = declare(
        None, "p-value", Number(above=0, below=1),
        "The exact p-value, taken as two-sided whatever the gate.",
        one_of="error", slider=(1e-4, 0.2),
    )  # fmt: skip
    t: float | None = declare(
        None, "t or z", Number(), "The test statistic.", one_of="error", slider=(1, 6)
    )
    level: float = declare(
        0.95, "Interval level", CONFIDENCE,
        "The interval's confidence level: 0.95 for 95%.", needs=("ci", ...),
    )  # fmt: skip
    one_sided_p: bool = declare(
        False, "This p is one-sided", Switch(), "The paper reports a one-sided p-value.",
        needs=("p", ...),
    )  # fmt: skip
    ratio: bool = declare(
        False, "An odds, risk or hazard ratio", Switch(),
        "Work on the log scale, and report ratios.",
    )  # fmt: skip
    n: int | None = declare(
        None, "Its sample size N", Number(least=2, most=1e10, whole=True),
        "Everyone in the original study. It turns a replication's size into an N.",
        blank="not known",
    )  # fmt: skip
    field: str = declare(
        "social", "Field", Choice({"social": "Social science", "clinical": "Clinical trials"}),
        "Whose record to forecast from: real replications in the social and behavioural sciences,"
        " or the trials in Cochrane's reviews.",
    )  # fmt: skip
    replication_size: float = declare(
        1.0, "Replication size ×", REPLICATION_SIZE,
        "The replication's sample, as a multiple of the original's.", slider=(0.25, 25),
    )  # fmt: skip
    view: str = declare(
        "replication", "Show", Choice({"replication": "A replication", "bias": "Why it is biased"}),
        "The forecast and plan of a replication, or where the expected bias comes from.",
        display=True, captioned=False,
    )  # fmt: skip
    tails: int = declare(
        2, "Gate", Choice({1: "One-tailed", 2: "Two-tailed"}),
        "1: only significant results of this sign are published. 2: those of either sign are.",
        section=Section.PUBLICATION,
    )  # fmt: skip
    alpha: float = declare(
        0.05, "Significance α", ALPHA, "The level that a result had to pass.",
        section=Section.PUBLICATION,
    )  # fmt: skip
    df: float | None = declare(
        None, "Degrees of freedom", Number(least=1, most=1e9),
        "With these, intervals, p-values and the gate follow the t distribution.",
        section=Section.RESULT, blank="many",
    )  # fmt: skip
    units: str = declare(
        "own", "Units", UNITS,
        "What the estimate is measured in. A correlation is worked as Fisher's z.",
        section=Section.RESULT,
    )  # fmt: skip
    plausible: float | None = declare(
        None, "Plausible effect", Number(),
        "A true effect that outside evidence makes plausible, never the estimate itself. It gives"
        " power, the type S and M errors, and the usual sample size.",
        section=Section.WHAT_IF, blank="none given",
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

    @classmethod
    def _built(cls, values: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        """Text fills the fields, unless they come with it, as they do in a saved scenario."""
        wanted = {name: changes.get(name, values[name]) for name in ("result", "pick")}
        is_new = not changes.keys().isdisjoint(wanted) and "estimate" not in changes
        if is_new and wanted["result"] is not None:
            for name, value in wanted.items():
                with blaming(name):
                    wanted[name] = cls.parameters()[name].kind.accept(value)
            values = {**values, **fields_of(picked(wanted["result"], wanted["pick"]))}
        return super()._built(values, changes)

    def for_sharing(self) -> Self:
        return self.changed(result=None, pick=1)

    def captioned(self) -> dict[str, Any]:
        return {name: value for name, value in super().captioned().items() if value != Units.OWN}

    def check(self) -> None:
        check_one_tail(self.alpha, self.tails)
        if self.result is not None:
            picked(self.result, self.pick)
        if self.ratio and self.units != Units.OWN:
            raise InputError("must be the estimate's own when `ratio` is on", "units")
        estimate, se = self.analysed
        if self.ratio and se > 20:
            given = next(name for name in ERRORS if getattr(self, name) is not None)
            raise InputError("gives too large an SE for a ratio, whose SE is of its log", given)
        if self._critical > HIGHEST_GATE:
            raise InputError("is too few for so small an `alpha`", "df")
        if abs(estimate) > LARGEST_Z * se:
            raise InputError("is past the limit of a billion standard errors", "estimate")
        others = ("plausible", self.plausible), ("suppose", self.suppose), ("truth", self.truth)
        for name, value in (*others, *(("curve", end) for end in self.curve or ())):
            if value is not None and self.ratio and value <= 0:
                raise InputError(f"must be above 0 for a ratio, not {value:g}", name)
            if value is not None and self.units == Units.R and abs(value) >= 1:
                raise InputError(f"must be between −1 and 1 for a correlation, not {value:g}", name)
            if value is not None and abs(self.scale.analysed(value)) > 2 * LARGEST_Z * se:
                raise InputError("is past the limit of a billion standard errors", name)

    @property
    def scale(self) -> Scale:
        return scale_of(self.ratio, self.units)

    @cached_property
    def analysed(self) -> tuple[float, float]:
        """The estimate and its SE, as logs for a ratio and as Fisher's z for a correlation."""
        names = *ERRORS, "level", "one_sided_p", "df", "scale"
        return from_report(self.estimate, **{name: getattr(self, name) for name in names})

    @cached_property
    def reading(self) -> PrintedResult | None:
        """The pasted result, for as long as the fields still hold it."""
        if self.result is None:
            return None
        result = picked(self.result, self.pick)
        same = all(getattr(self, name) == value for name, value in reported_fields(result).items())
        return result if same else None

    @property
    def may_be_ratio(self) -> bool:
        """A narrow, symmetric interval cannot show which it is."""
        ends = None if self.ratio or self.units != Units.OWN else self.ci
        return bool(ends and near_one(np.array([[ends[0]], [self.estimate], [ends[1]]])))

    @property
    def _df_of_r(self) -> float | None:
        """Fisher's z has a known SE, so a correlation's df serve only its t test."""
        return self.df if self.units == Units.R and self.se is not None else None

    @property
    def df_of_z(self) -> float | None:
        """Those of the t distribution that the estimate over its SE follows."""
        return None if self._df_of_r else self.df

    @property
    def implied_p(self) -> float:
        """Two-sided."""
        estimate, se = self.analysed
        if df := self._df_of_r:
            return two_sided(abs(math.sinh(estimate)) * math.sqrt(df), df)
        return two_sided(abs(estimate / se), self.df)

    @property
    def _critical(self) -> float:
        t = critical(self.alpha / self.tails, self.df)
        if df := self._df_of_r:
            return math.asinh(t / math.sqrt(df)) / self.analysed[1]
        return t

    @cached_property
    def gate(self) -> tuple[float, int]:
        """The α and tails of the z-test that has this gate's critical value."""
        if self.df is None:
            return self.alpha, self.tails
        return self.tails * float(ndtr(-self._critical)), self.tails

    def replication_gate(self, size: ArrayLike) -> Floats:
        """The z that a replication must pass: the original's test, with its own sample's df."""
        if self.df_of_z is None:
            return np.asarray(cutoff(self.alpha, self.tails))
        df = np.clip(np.multiply(size, self.df_of_z + 2) - 2, 1, 1e9)
        return np.asarray(-stdtrit(df, self.alpha / self.tails))


def from_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Format 1 opened on Esarey's example, behind a one-tailed gate."""
    error = {"se": 0.439396} if values.keys().isdisjoint(ERRORS) else {}
    return {"estimate": 0.895377, **error, "tails": 1, "view": "bias"} | values
