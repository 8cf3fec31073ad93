"""How far to discount one result."""

import math
from collections.abc import Iterator

from engine.effects.reported import Scale
from engine.tools.bias.run import Verdict, bias_given
from engine.tools.bias.settings import Calculator
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import MISSING, effect, exact, interval, number, p_value, percent
from gui.tools.bias.chart import supposed_truth

FARTHEST = 12  # SEs: just past the gate, the median-unbiased estimate runs off towards infinity
CAUTION = (
    "Real replications have tended to fall further: in 143 of them, the expected bias accounted for"
    " about a third of the decline."
)


def commentary(frame: Frame[Calculator, Verdict]) -> Commentary:
    words = _Words(frame.settings, frame.now)
    titles = "Second opinion", "Value", "What it means and assumes"
    table = Table.of_rows(titles, list(words.opinions()), prose=titles)
    return Commentary(
        list(words.paragraphs()),
        {"Second opinions": table},
        words.headline(),
        words.for_a_referee(),
    )


def implied(report: Calculator) -> str:
    """What the input amounts to, so that a slip is seen."""
    estimate, se = report.analysed
    error = "SE of the log" if report.ratio else "SE"
    z, p = number(estimate / se, 0.1), p_value(report.implied_p)
    return f"{error} = {number(se, se / 10)}, z = {z}, two-sided {p}"


def chance(value: float) -> str:
    """Nothing here is certain, however floating point rounds it."""
    return percent(min(value, 0.9999))


class _Words:
    def __init__(self, report: Calculator, verdict: Verdict) -> None:
        self.report, self.v = report, verdict
        self.gate = f"{'one' if report.tails == 1 else 'two'}-tailed test at α = {report.alpha:g}"

    def effect(self, value: float) -> str:
        return effect(value, self.report.scale, self.v.se / 10)

    def amount(self, bias: float) -> str:
        return f"a factor of {self.effect(bias)}" if self.report.ratio else self.effect(bias)

    def bias(self) -> str:
        whole = "log ratio" if self.report.ratio else "estimate"
        share = (
            ""
            if math.isnan(self.v.bias_share)
            else f" ({percent(self.v.bias_share)} of the {whole})"
        )
        return self.amount(self.v.expected_bias) + share

    def headline(self) -> str:
        if not self.v.significant:
            return f"Not significant. Expected bias in significant studies: {self.bias()}."
        left = self.effect(self.v.adjusted)
        return f"Expected bias: {self.bias()}. Less that bias, the estimate is {left}."

    def insignificant(self) -> str:
        return (
            f"This result does not pass a {self.gate}, so it has no bias to take off. The figure"
            " is the bias to expect in published studies of the same effect."
        )

    def doubts(self) -> Iterator[str]:
        """What a reader must know before trusting the headline."""
        report, v = self.report, self.v
        if report.may_be_ratio:
            yield (
                "This is worked as a difference from 0. If it is an odds, risk or hazard ratio,"
                " whose null value is 1, these figures are wrong until it is marked as one."
            )
        if not v.significant:
            yield self.insignificant()
        elif v.p >= report.alpha:
            yield "This result passes only because the gate is one-tailed."

    def paragraphs(self) -> Iterator[str]:
        report, v = self.report, self.v
        yield from self.doubts()
        if not math.isnan(v.true_error):
            yield (
                f"The truth is known to be {self.effect(v.estimate - v.true_error)}: this result is"
                f" really off by {self.amount(v.true_error)}, where {self.amount(v.expected_bias)}"
                " was predicted."
            )
        yield CAUTION
        truth = supposed_truth(report, v)
        yield (
            f"If the truth were {self.effect(truth)}, the results that pass a {self.gate} would"
            f" average {self.effect(truth + float(bias_given(truth, report, v)))}."
        )

    def median_unbiased(self) -> str:
        v = self.v
        ends = interval(v.median_unbiased_low, v.median_unbiased_high, self.report.scale, v.se)
        if abs(v.median_unbiased - v.estimate) > FARTHEST * v.se:
            return "too near the gate to tell"
        return f"{effect(v.median_unbiased, self.report.scale, v.se)} ({ends})"

    def opinions(self) -> Iterator[tuple[str, str, str]]:
        v, size = self.v, self.v.replication_size
        if v.significant:
            yield (
                "Median-unbiased",
                self.median_unbiased(),
                "As often too high as too low, if only significant results are printed.",
            )
        else:
            yield "Median-unbiased", MISSING, "It exists only for a result that passed the gate."
        yield (
            "Shrunk",
            self.effect(v.shrunk),
            "The best guess, if effects here are like those in Cochrane's trials.",
        )
        yield (
            "Right sign",
            chance(v.right_sign),
            "The chance that the true effect points this way, likewise.",
        )
        yield (
            "Replicates",
            chance(v.replicates),
            "The chance that a same-size study is significant this way, likewise.",
        )
        if math.isinf(size):
            yield (
                "Size for 80%",
                "none is enough",
                "The sign itself is under 80% certain, on the same assumption.",
            )
        else:
            yield (
                "Size for 80%",
                f"{number(size, size)} × this study",
                "The sample that gives a replication an 80% chance, likewise.",
            )
        if self.report.plausible is None:
            yield (
                "Power, type S, M",
                MISSING,
                "Give a plausible effect, from outside this study, to see these.",
            )
            return
        truth = f"if the truth is {exact(self.report.plausible)}"
        yield "Power", chance(v.power), f"The chance that such a study is significant, {truth}."
        yield (
            "Type S",
            percent(v.type_s, 1),
            f"The share of significant results with the wrong sign, {truth}."
            if self.report.tails == 2
            else "A one-tailed gate admits only one sign. Try a two-tailed one.",
        )
        if math.isinf(v.type_m):
            yield "Type M", MISSING, "An effect of nothing has no size to exaggerate."
            return
        yield (
            "Type M",
            f"{number(v.type_m, 1)} ×",
            f"How far significant results exaggerate, {truth}.",
        )

    def for_a_referee(self) -> str:
        report, v = self.report, self.v
        kind = "ratio" if report.scale is Scale.RATIO else "estimate"
        given = implied(report)
        if report.ci:
            ends = " to ".join(map(exact, report.ci))
            given = f"{100 * report.level:g}% interval {ends}; {given}"
        parts = [
            f"The reported {kind} is {exact(report.estimate)} ({given}).",
            *self.doubts(),
        ]
        if v.significant:
            parts += [
                f"If publication depends on a {self.gate}, its expected bias is {self.bias()},"
                f" which leaves {self.effect(v.adjusted)} (Esarey 2013).",
                f"The median-unbiased estimate, with its 95% interval, is {self.median_unbiased()}"
                " (Andrews & Kasy 2019).",
            ]
        else:
            parts.append(f"That expected bias is {self.bias()} (Esarey 2013).")
        parts += [
            "If effects in this field resemble those in Cochrane's trials (van Zwet, Schwab & Senn"
            f" 2021), the shrunk estimate is {self.effect(v.shrunk)}, the chance that the sign is"
            f" right is {chance(v.right_sign)}, and the chance that a replication of the same size"
            f" is significant in the same direction is {chance(v.replicates)}.",
        ]
        if report.plausible is not None and math.isfinite(v.type_m):
            wrong = f", with the wrong sign in {percent(v.type_s, 1)}" * bool(v.type_s)
            parts.append(
                f"If the true effect is {exact(report.plausible)}, the design has"
                f" {chance(v.power)} power, and significant results exaggerate its size"
                f" {number(v.type_m, 1)} times{wrong} (Gelman & Carlin 2014)."
            )
        source = "(data from the R package ReplicationSuccess, with a two-tailed gate)"
        return " ".join([*parts, f"{CAUTION.removesuffix('.')} {source}."])
