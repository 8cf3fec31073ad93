"""How far to discount one result."""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from engine.effects.reported import Scale
from engine.tools.bias.run import Verdict, bias_given
from engine.tools.bias.settings import Calculator
from gui.presentation.commentary import Column, Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import (
    MISSING,
    effect,
    exact,
    exact_percent,
    interval,
    number,
    p_value,
    percent,
)
from gui.tools.bias import pasted_text
from gui.tools.bias.bias_panels import supposed_truth
from gui.tools.bias.chart import FARTHEST
from gui.tools.bias.replication_text import SOURCES, ReplicationWords, chance

_SE_NAMES = {Scale.PLAIN: "SE", Scale.RATIO: "SE of the log", Scale.CORRELATION: "SE of Fisher's z"}
_BIAS = {
    Scale.PLAIN: "{bias} ({share} of the estimate)",
    Scale.RATIO: "{bias} ({share} of the log ratio)",
    Scale.CORRELATION: "{bias} ({share} of the correlation)",
}
_REPORTED = {
    "own": "The reported estimate is {estimate} ({details}).",
    "d": "The reported effect is d = {estimate} ({details}).",
    "r": "The reported effect is r = {estimate} ({details}).",
    "se": "The reported effect is {estimate} standard errors ({details}).",
}


class Standing(Enum):
    INSIGNIFICANT = auto()
    ONE_TAILED_ONLY = auto()
    SIGNIFICANT = auto()


def standing(report: Calculator, verdict: Verdict) -> Standing:
    if not verdict.significant:
        return Standing.INSIGNIFICANT
    return Standing.ONE_TAILED_ONLY if verdict.p >= report.alpha else Standing.SIGNIFICANT


def commentary(frame: Frame[Calculator, Verdict]) -> Commentary:
    words, passage = _Words(frame.settings, frame.now), frame.now.passage
    tables = {
        "Replication": _table("A replication", words.replication.rows()),
        "Second opinions": _table("Second opinion", words.opinions()),
    }
    if passage and len(passage.results) + len(passage.unread) > 1:
        tables[pasted_text.PASTED] = pasted_text.listing(passage)
    paragraphs = [each for each in words.paragraphs() if each]
    return Commentary(paragraphs, tables, words.headline(), " ".join(words.for_a_referee()))


def _table(title: str, rows: Iterable[tuple[str, str, str]]) -> Table:
    names, values, tips = zip(*rows, strict=True)
    return Table([Column(title, names, prose=True, tips=tips), Column("Value", values, tips=tips)])


def implied(report: Calculator) -> str:
    """What the input amounts to, so that a slip is seen."""
    estimate, se = report.analysed
    name = f"t({report.df_of_z:g})" if report.df_of_z else "z"
    size, p = number(estimate / se, 0.1), p_value(report.implied_p)
    return f"{_SE_NAMES[report.scale]} = {number(se, se / 10)}, {name} = {size}, two-sided {p}"


class _Words:
    def __init__(self, report: Calculator, verdict: Verdict) -> None:
        self.report, self.v = report, verdict
        self.standing = standing(report, verdict)
        self.replication = ReplicationWords(report, verdict)
        tails = {1: "one-tailed", 2: "two-tailed"}[report.tails]
        self.gate = f"{tails} test at α = {report.alpha:g}"

    def effect(self, value: float) -> str:
        return effect(value, self.report.scale, self.v.se / 10)

    def amount(self, bias: float) -> str:
        """What taking this much off the estimate does to it, as it is printed."""
        if self.report.ratio:
            return f"a factor of {self.effect(bias)}"
        return number(self._drop(bias), self.v.se / 10)

    def _drop(self, bias: float) -> float:
        if self.report.scale is not Scale.CORRELATION:
            return bias
        return self.report.estimate - math.tanh(self.v.estimate - bias)

    def bias(self) -> str:
        bias = self.amount(self.v.expected_bias)
        if self.standing is Standing.INSIGNIFICANT:
            return bias
        whole = self.v.estimate if self.report.ratio else self.report.estimate
        share = percent(self._drop(self.v.expected_bias) / whole)
        return _BIAS[self.report.scale].format(bias=bias, share=share)

    def headline(self) -> str:
        if self.standing is Standing.INSIGNIFICANT:
            return f"Not significant. Expected bias in significant studies: {self.bias()}."
        return (
            f"Expected bias: {self.bias()}, which leaves {self.effect(self.v.adjusted)}."
            f" A replication should find about {self.replication.estimate}."
        )

    def doubts(self) -> Iterator[str]:
        """What a reader must know before trusting the headline."""
        if self.report.may_be_ratio:
            yield (
                "This is worked as a difference from 0. If it is an odds, risk or hazard ratio,"
                " whose null value is 1, these figures are wrong until it is marked as one."
            )
        if self.standing is Standing.INSIGNIFICANT:
            yield (
                f"This result does not pass a {self.gate}, so it has no bias to take off. The"
                " figure is the bias to expect in published studies of the same effect."
            )
        elif self.standing is Standing.ONE_TAILED_ONLY:
            yield "This result passes only because the gate is one-tailed."

    def together(self) -> Iterator[str]:
        passage, tests = self.v.passage, self.v.together
        if passage and (tests or passage.unread):
            yield pasted_text.found(passage)
        if tests:
            yield from pasted_text.tested_together(tests)

    def paragraphs(self) -> Iterator[str]:
        report, v, replication = self.report, self.v, self.replication
        yield from self.doubts()
        yield " ".join(self.together())
        if v.passage:
            yield " ".join(pasted_text.reasons(v.passage))
        if not math.isnan(v.true_error):
            yield (
                f"The truth is known to be {self.effect(v.estimate - v.true_error)}: this result is"
                f" really off by {self.amount(v.true_error)}, where {self.amount(v.expected_bias)}"
                " was predicted."
            )
        yield " ".join([replication.forecast(), *replication.limits()])
        yield " ".join(replication.plan())
        yield replication.disagreement()
        truth = supposed_truth(report, v)
        yield (
            f"If the truth were {self.effect(truth)}, the results that pass a {self.gate} would"
            f" average {self.effect(truth + float(bias_given(truth, report, v)))}."
        )
        if report.reading:  # the command line has no form to say it in
            yield pasted_text.understood(report.reading)

    def median_unbiased(self) -> str:
        v = self.v
        if self.standing is Standing.INSIGNIFICANT:
            return MISSING
        if abs(v.median_unbiased - v.estimate) > FARTHEST * v.se:
            return "too near the gate to tell"
        ends = interval(v.median_unbiased_low, v.median_unbiased_high, self.report.scale, v.se)
        return f"{effect(v.median_unbiased, self.report.scale, v.se)} ({ends})"

    def opinions(self) -> Iterator[tuple[str, str, str]]:
        """A name, a value and what it means."""
        v = self.v
        yield (
            "Median-unbiased",
            self.median_unbiased(),
            "As often too high as too low, if only significant results are printed. It exists"
            " only for a result that passed the gate.",
        )
        yield (
            "Shrunk, if a clinical trial",
            self.effect(v.shrunk),
            "The best guess, if effects here are like those in Cochrane's trials.",
        )
        yield (
            "Right sign, if a clinical trial",
            chance(v.right_sign),
            "The chance that the true effect points this way, if effects here are like those in"
            " Cochrane's trials.",
        )
        if self.report.plausible is None:
            yield (
                "Power, type S, type M",
                "need a plausible effect",
                "Under More, give a plausible effect from outside this study.",
            )
            return
        truth = exact(self.report.plausible)
        yield (
            "Power",
            chance(v.power),
            f"The chance that such a study is significant, if the truth is {truth}.",
        )
        yield (
            "Wrong sign (type S)",
            percent(v.type_s, 1),
            f"The share of significant results with the wrong sign, if the truth is {truth}."
            if self.report.tails == 2
            else "A one-tailed gate admits only one sign. Try a two-tailed one.",
        )
        yield (
            "Exaggeration (type M)",
            MISSING if math.isinf(v.type_m) else f"{number(v.type_m, 1)} ×",
            f"How many times too large significant results are, if the truth is {truth}.",
        )

    def for_a_referee(self) -> Iterator[str]:
        report, v, replication = self.report, self.v, self.replication
        details = implied(report)
        if report.ci:
            low, high = map(exact, report.ci)
            details = f"{exact_percent(report.level)} interval {low} to {high}; {details}"
        ratio = "The reported ratio is {estimate} ({details})."
        reported = ratio if report.ratio else _REPORTED[report.units]
        yield reported.format(estimate=exact(report.estimate), details=details)
        yield from pasted_text.assumptions(report.reading) if report.reading else ()
        yield from self.doubts()
        if self.standing is Standing.INSIGNIFICANT:
            yield f"That expected bias is {self.bias()} (Esarey 2013)."
        else:
            yield (
                f"If publication depends on a {self.gate}, its expected bias is {self.bias()},"
                f" which leaves {self.effect(v.adjusted)} (Esarey 2013). The median-unbiased"
                f" estimate, with its 95% interval, is {self.median_unbiased()} (Andrews & Kasy"
                " 2019)."
            )
        yield from (replication.forecast(), *replication.limits(), *replication.plan())
        yield from (SOURCES[report.field], replication.disagreement())
        yield (
            "If effects here resemble those in Cochrane's trials (van Zwet, Schwab & Senn 2021),"
            f" the shrunk estimate is {self.effect(v.shrunk)}, and the chance that the sign is"
            f" right is {chance(v.right_sign)}."
        )
        if report.plausible is not None and math.isfinite(v.type_m):
            yield (
                f"If the true effect is {exact(report.plausible)}, the design has"
                f" {chance(v.power)} power, significant results exaggerate its size"
                f" {number(v.type_m, 1)} times, and {percent(v.type_s, 1)} of them have the wrong"
                " sign (Gelman & Carlin 2014)."
            )
        yield from self.together()
