"""The tests for selection, the p-curve and the what-if curve, in words."""

import math
from collections.abc import Iterator

from engine.literature.asymmetry import Doubt
from engine.literature.p_curve import Shape
from engine.literature.selection import SELECTION
from gui.presentation.commentary import Table
from gui.presentation.numbers import (
    counted,
    effect,
    exact_percent,
    interval,
    listed,
    number,
    p_digits,
    p_value,
    percent,
)
from gui.tools.analyse import verdict
from gui.tools.analyse.review import Review
from gui.tools.analyse.verdict import Check, Fragility, Symptom

SYMPTOMS = {
    Symptom.LOPSIDED_FUNNEL: "larger effects in smaller studies",
    Symptom.FEW_NULLS: "too few null results",
    Symptom.TOO_MANY: "more significant results than their power allows",
    Symptom.TOO_ALIKE: "results more alike than chance allows",
    Symptom.BUNCHED_P: "p-values bunched just under 0.05",
}
DOUBTS = {
    Doubt.FEW_STUDIES: "The funnel's symmetry is not counted, since there are too few studies to"
    " judge it.",
    Doubt.SE_FOLLOWS_EFFECT: "The funnel's symmetry is not counted, since this kind of effect tilts"
    " it by itself unless the sample sizes are known.",
}
SHAPES = {
    Shape.RIGHT_SKEWED: "The p-curve of {results} has more small p-values than selection alone"
    " would give.",
    Shape.LEFT_SKEWED: "The p-curve of {results} gives no evidence of a real effect.",
    Shape.FLAT: "The p-curve of {results} is flatter than even weak studies of a real effect would"
    " give.",
    Shape.UNCLEAR: "The p-curve of {results} is inconclusive.",
}
FRAGILITIES = {
    Fragility.UNCLEAR_ALREADY: "The what-if analysis, whose interval is more cautious, shows no"
    " clear effect in the favoured direction even with no nulls hidden.",
    Fragility.COULD_VANISH: "If {unclear} of nulls were hidden, the interval would reach no effect;"
    " if {gone} were, so would the estimate.",
    Fragility.COULD_BLUR: "If {unclear} of nulls were hidden, the interval would reach no effect,"
    " but no share would take the estimate there.",
    Fragility.SURVIVES: "No share of hidden nulls could explain the effect away, if they were like"
    " the nulls that were published.",
}


def signs(review: Review) -> Iterator[str]:
    checks = verdict.checks(review.now, review.answers)
    if found := [f"{SYMPTOMS[each.symptom]} ({p_value(each.p)})" for each in checks if each.found]:
        yield f"There are signs of selection: {listed(found)}."
        yield (
            "That is no proof, since chance and real differences between studies can look the same."
        )
    elif any(check.counts for check in checks):
        yield (
            "The tests find no clear sign of selection, but they are weak: bias may still be there."
        )
    else:
        yield "Selection cannot be tested for in these studies, so it cannot be ruled out."
    if (funnel := review.now.asymmetry) and funnel.doubt:
        yield DOUBTS[funnel.doubt]


def p_curve(review: Review) -> Iterator[str]:
    if curve := review.now.p_curve:
        results = counted(curve.count, "significant result", "significant results")
        yield SHAPES[curve.verdict].format(results=results)
        if review.clustered:
            yield "It takes only the first from each study."


def what_if(review: Review) -> Iterator[str]:
    if curve := review.now.what_if:
        unclear, gone = (percent(share or 0) for share in (curve.unclear_at, curve.vanishes_at))
        yield FRAGILITIES[verdict.fragility(curve)].format(unclear=unclear, gone=gone)


def supposed(review: Review) -> Iterator[str]:
    if review.supposed:
        estimate, low, high = review.supposed
        scale, error, share = review.scale, (high - low) / 2, exact_percent(review.settings.rho)
        yield (
            f"If {share} of nulls were hidden, the pooled effect would be"
            f" {effect(estimate, scale, error)} (95% interval {interval(low, high, scale, error)})."
        )


def tests_table(review: Review) -> Table:
    rows = [
        (*_described(review, check), p_digits(check.p), _reading(check))
        for check in verdict.checks(review.now, review.answers)
    ]
    if curve := review.now.p_curve:
        shapes = {
            "p-curve: real effect (all p)": curve.right_skew_p,
            "p-curve: real effect (p < 0.025)": curve.half_right_skew_p,
            "p-curve: power below 33%": curve.flat_p,
        }
        rows += [(name, "", p_digits(p), "") for name, p in shapes.items() if not math.isnan(p)]
    titles = "Test", "Finds", "p", "Sign of selection?"
    return Table.of_rows(titles, rows, prose=("Test", "Finds"))


def _reading(check: Check) -> str:
    if not check.counts:
        return "Not counted"
    return "Yes" if check.found else "No"


def _described(review: Review, check: Check) -> tuple[str, str]:
    """A test's name, and its statistic."""
    now = review.now
    match check.symptom:
        case Symptom.LOPSIDED_FUNNEL if funnel := now.asymmetry:
            return funnel.title, f"t({round(funnel.degrees, 1):g}) = {number(funnel.t, 0.1)}"
        case Symptom.FEW_NULLS:
            weight = review.answers.given[SELECTION.key].details["weight"]
            return "Too few nulls", f"published {number(weight, weight)} times as often"
        case Symptom.TOO_MANY if many := now.too_many:
            return "Too many significant", f"{many.observed:,}, with {many.expected:,.1f} expected"
        case Symptom.TOO_ALIKE if alike := now.too_alike:
            return "Too alike", f"variance of z = {number(alike.variance, alike.variance)}"
    return "p-curve: bunched under 0.05", ""
