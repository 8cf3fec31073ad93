"""Every opinion of one result."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.effects.printed import Passage, read_passage
from engine.one_result import opinions
from engine.one_result.bias import bias_at, cutoff, expected_bias, normal_density
from engine.one_result.design_analysis import design_analysis
from engine.tools.bias.pasted import Together, together
from engine.tools.bias.replication import Forecast, Plan, forecast, plan
from engine.tools.bias.settings import Calculator


@dataclass(frozen=True)
class Verdict:
    """Effects are on the scale of analysis. A number that does not exist is NaN."""

    estimate: float
    se: float
    z: float
    p: float  # two-sided
    significant: bool
    expected_bias: float
    bias_share: float
    adjusted: float  # only if significant: otherwise the bias is that of other studies
    median_unbiased: float
    median_unbiased_low: float
    median_unbiased_high: float
    # The next four take the result for a clinical trial's, whatever the field.
    shrunk: float
    right_sign: float
    replicates: float
    replication_size: float  # for an 80% chance; infinite if none is enough
    power: float
    type_s: float
    type_m: float
    true_error: float
    forecast: Forecast
    plan: Plan
    passage: Passage | None
    together: Together | None

    @property
    def sign(self) -> int:
        return -1 if self.estimate < 0 else 1

    # A calculation is a run with no steps.
    done = total = 0


class Calculation:
    total = done = 0

    def __init__(self, settings: Calculator) -> None:
        self.settings = settings

    def advance(self, target: int) -> None:
        """There is nothing to wait for."""

    def snapshot(self) -> Verdict:
        report = self.settings
        (estimate, se), gate = report.analysed, report.gate
        plausible, truth = report.scale.analysed(np.array([report.plausible, report.truth], float))
        z, bias = estimate / se, float(expected_bias(estimate, se, *gate))
        middle, low, high = opinions.median_unbiased(estimate, se, *gate)
        design = design_analysis(plausible, se, *gate, facing_away=bool(plausible * z < 0))
        significant = abs(z) > cutoff(*gate)
        passage = None if report.result is None else read_passage(report.result)
        return Verdict(
            estimate=estimate,
            se=se,
            z=z,
            p=report.implied_p,
            significant=significant,
            expected_bias=bias,
            bias_share=bias / estimate if significant else math.nan,
            adjusted=estimate - bias if significant else math.nan,
            median_unbiased=float(middle),
            median_unbiased_low=float(low),
            median_unbiased_high=float(high),
            shrunk=float(opinions.shrunk(estimate, se)),
            right_sign=float(opinions.right_sign(z)),
            replicates=float(opinions.replicates(z, *gate)),
            replication_size=float(opinions.replication_size(z, *gate)),
            power=float(design.power),
            type_s=float(design.type_s),
            type_m=float(design.type_m),
            true_error=float(estimate - truth),
            forecast=forecast(report),
            plan=plan(report),
            passage=passage,
            together=together(passage) if passage else None,
        )


def bias_given(truth: Floats | float, report: Calculator, verdict: Verdict) -> Floats:
    """The bias at a true value, behind a gate that faces the way of this estimate."""
    return verdict.sign * bias_at(verdict.sign * truth, verdict.se, *report.gate)


def bias_curve(report: Calculator, verdict: Verdict) -> tuple[Floats, Floats, Floats]:
    """True values, the bias at each, and its posterior density under a flat prior."""
    estimate, se = verdict.estimate, verdict.se
    if report.curve:
        low, high = report.scale.analysed(report.curve)
    else:
        low, high = min(estimate - 3.5 * se, -se / 2), max(estimate + 3.5 * se, se / 2)
    near = np.linspace(-5, 5, 101) * se  # both curves turn within a few SEs, of different places
    truths = np.unique(np.concatenate([np.linspace(low, high, 101), near, estimate + near]))
    truths = truths[(low <= truths) & (truths <= high)]
    posterior = normal_density((truths - estimate) / se) / se
    return truths, bias_given(truths, report, verdict), posterior
