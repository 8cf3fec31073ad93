"""Pictures of where one result's bias comes from."""

import math
from collections.abc import Callable

import numpy as np

from engine.one_result.bias import cutoff, expected_bias, normal_density
from engine.tools.bias.run import Verdict, bias_curve, bias_given
from engine.tools.bias.settings import Calculator
from gui.presentation.axes import ceiling, covering
from gui.presentation.chart import (
    Axis,
    Band,
    Changes,
    Dash,
    Key,
    Line,
    Mark,
    Panel,
    Rule,
    area,
    points,
)

RESULT = Key("This result", "published", "dot")
TITLES = {
    "curve": "The bias at each true value",
    "sampling": "What such studies would find",
    "z": "Stronger results need less discount",
}
_EFFECT_NAMES = {
    "own": "Effect",
    "d": "Effect (Cohen's d)",
    "r": "Effect (correlation r)",
    "se": "Effect, in standard errors",
}


def effect_name(report: Calculator) -> str:
    return "Effect (a ratio)" if report.ratio else _EFFECT_NAMES[report.units]


def supposed_truth(report: Calculator, verdict: Verdict) -> float:
    given = report.truth if report.suppose is None else report.suppose
    if given is not None:
        return float(report.scale.analysed(given))
    return verdict.adjusted if verdict.significant else verdict.estimate


def _setter(name: str, report: Calculator, se: float) -> Callable[[float], Changes]:
    """Dragging gives a value with no more digits than a hand can mean."""

    def changes(position: float) -> Changes:
        value = float(report.scale.shown(position))
        grain = se * value if report.ratio else se
        if not 0 < grain < 1e99:
            return {}
        value = round(value, 2 - math.floor(math.log10(grain)))
        return {name: value} if np.isfinite(report.scale.analysed(value)) else {}

    return changes


def curve(report: Calculator, verdict: Verdict) -> Panel:
    truths, bias, posterior = bias_curve(report, verdict)
    low, high = covering(bias, 0, verdict.expected_bias, verdict.sign * verdict.se / 4)
    height = 0.8 * (high - low) * verdict.se / normal_density(np.zeros(1))
    drag = _setter("estimate", report, verdict.se) if report.se is not None else None
    marks: list[Mark] = [
        Band(truths, np.full_like(truths, low), low + height * posterior, "published", 0.16),
        Rule(0, colour="muted", dash=Dash.SOLID, width=0.4),
        Rule(verdict.expected_bias, colour="wrong", dash=Dash.DOTTED, label="Expected bias"),
        Line(truths, bias, "wrong", name="Bias", label="Bias"),
        Rule(verdict.estimate, True, "published", Dash.SOLID, drag=drag, label="This result"),
    ]
    x = Axis("True ratio" if report.ratio else "True value", truths[0], truths[-1], report.scale)
    y = Axis("Bias (a factor)" if report.ratio else "Bias", low, high, report.scale)
    keys = [Key("Where the truth may be", "published", "area")]
    about = "The expected bias is the red curve's average over where the truth may be."
    return Panel("curve", TITLES["curve"], x, y, marks, keys, about)


def sampling(report: Calculator, verdict: Verdict) -> Panel:
    truth, se = supposed_truth(report, verdict), verdict.se
    published = truth + float(bias_given(truth, report, verdict))
    gate = cutoff(*report.gate) * se
    low, high = covering(
        verdict.estimate + np.array([-4, 4]) * se,
        truth + np.array([-3, 3]) * se,
        published,
        margin=0,
    )
    near = truth + se * np.linspace(-5, 5, 161)
    x = np.unique(np.concatenate([near, [low, high, -gate, gate]]))
    y = normal_density((x - truth) / se)
    marks: list[Mark] = []
    for side in (-1, 1) if report.tails == 2 else (verdict.sign,):
        marks.append(area(x[side * x >= gate], y[side * x >= gate], "published", 0.3))
    marks += [
        Line(x, y, "muted", width=0.8),
        Rule(published, True, "published", Dash.SOLID, 0.9, label="Published average"),
        Rule(truth, True, drag=_setter("suppose", report, se), label="If this is the truth"),
        points(verdict.estimate, 0.015, "published", size=1.4, names=["This result"]),
    ]
    keys = [Key("Significant, so published", "published", "area"), RESULT]
    axes = Axis(effect_name(report), low, high, report.scale), Axis("", 0, 0.5, style="bare")
    about = (
        "Studies scatter around the truth, and only the shaded ones get printed. Drag the truth."
    )
    return Panel("sampling", TITLES["sampling"], *axes, marks, keys, about)


def by_z(report: Calculator, verdict: Verdict) -> Panel:
    size, gate = abs(verdict.z), cutoff(*report.gate)
    last = max(gate + 3.5, 1.1 * size)
    z = np.append(np.linspace(0, gate + 3.5, 100), np.linspace(gate + 3.5, last, 20)[1:])
    bias = expected_bias(z, 1, *report.gate)
    marks: list[Mark] = [
        Rule(gate, True, "muted", Dash.DOTTED, label="Significant from here"),
        Line(z, bias, "wrong", name="Expected bias, in SEs"),
        points(size, abs(verdict.expected_bias) / verdict.se, "published", size=1.4),
    ]
    top = ceiling(bias)
    axes = (
        Axis("Strength of the result (z)", 0, last),
        Axis("Expected bias, in SEs", -top / 30, top),
    )
    about = "A result far past the gate would have been printed even with bad luck."
    return Panel("z", TITLES["z"], *axes, marks, [RESULT], about)
