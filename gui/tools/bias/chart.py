"""The calculator's pictures of one result."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.one_result.bias import cutoff, expected_bias, normal_density
from engine.tools.bias.run import Verdict, bias_curve, bias_given
from engine.tools.bias.settings import Calculator
from gui.presentation.axes import ceiling, covering
from gui.presentation.chart import (
    Axis,
    Band,
    Chart,
    Colour,
    Dash,
    Key,
    Label,
    Line,
    Mark,
    Panel,
    Rule,
    area,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.presentation.theme import BLUE, GREEN, PURPLE, RED

RESULT = Key("This result", BLUE, "dot")
Z_95 = cutoff(0.05, 2)


def chart(frame: Frame[Calculator, Verdict]) -> Chart:
    panels = _curve, _sampling, _by_z, _opinions
    return Chart.of(*(panel(frame.settings, frame.now) for panel in panels))


def supposed_truth(report: Calculator, verdict: Verdict) -> float:
    given = report.truth if report.suppose is None else report.suppose
    if given is not None:
        return float(report.scale.analysed(given))
    return verdict.adjusted if verdict.significant else verdict.estimate


def _setter(name: str, report: Calculator, se: float) -> Callable[[float], dict[str, Any]]:
    """Dragging gives a value with no more digits than a hand can mean."""

    def changes(position: float) -> dict[str, Any]:
        value = float(report.scale.shown(position))
        grain = se * value if report.ratio else se
        return {name: round(value, 2 - math.floor(math.log10(grain)))} if 0 < grain < 1e99 else {}

    return changes


def _curve(report: Calculator, verdict: Verdict) -> Panel:
    truths, bias, posterior = bias_curve(report, verdict)
    low, high = covering(bias, 0, verdict.expected_bias, verdict.sign * verdict.se / 4)
    height = 0.8 * (high - low) * verdict.se / normal_density(np.zeros(1))
    drag = _setter("estimate", report, verdict.se) if report.se is not None else None
    marks: list[Mark] = [
        Band(truths, np.full_like(truths, low), low + height * posterior, BLUE, 0.16),
        Rule(0, colour="muted", dash=Dash.SOLID, width=0.4),
        Rule(verdict.expected_bias, colour=RED, dash=Dash.DOTTED, width=0.9),
        Line(truths, bias, RED, name="Bias"),
        Rule(verdict.estimate, True, BLUE, Dash.SOLID, drag=drag),
    ]
    x = Axis("True ratio" if report.ratio else "True value", truths[0], truths[-1], report.scale)
    y = Axis("Bias (a factor)" if report.ratio else "Bias", low, high, report.scale)
    keys = [
        RESULT,
        Key("Posterior of the truth", BLUE, "area"),
        Key("Bias", RED),
        Key("Expected bias", RED, dash=Dash.DOTTED),
    ]
    return Panel("curve", "The bias at each true value", x, y, marks, keys)


def _sampling(report: Calculator, verdict: Verdict) -> Panel:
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
        marks.append(area(x[side * x >= gate], y[side * x >= gate], GREEN, 0.3))
    marks += [
        Line(x, y, "muted", width=0.8),
        Rule(published, True, GREEN, Dash.SOLID, 0.9),
        Rule(truth, True, drag=_setter("suppose", report, se)),
        points(verdict.estimate, 0.015, BLUE, size=1.4),
    ]
    keys = [
        Key("Supposed truth, and mean of all", "ink", dash=Dash.DASHED),
        Key("Publishable", GREEN, "area"),
        Key("Mean published", GREEN),
        RESULT,
    ]
    axes = Axis("Estimate", low, high, report.scale), Axis("", 0, 0.44, style="bare")
    return Panel("sampling", "What such studies would find", *axes, marks, keys)


def _by_z(report: Calculator, verdict: Verdict) -> Panel:
    size, gate = abs(verdict.z), cutoff(*report.gate)
    last = max(gate + 3.5, 1.1 * size)
    z = np.append(np.linspace(0, gate + 3.5, 100), np.linspace(gate + 3.5, last, 20)[1:])
    bias = expected_bias(z, 1, *report.gate)
    marks: list[Mark] = [
        Rule(gate, True, "muted", Dash.DOTTED),
        Line(z, bias, RED, name="Expected bias, in SEs"),
        points(size, abs(verdict.expected_bias) / verdict.se, BLUE, size=1.4),
    ]
    top = ceiling(bias)
    axes = Axis("|z|", 0, last), Axis("Bias, in SEs", -top / 30, top)
    keys = [RESULT, Key("Bias", RED), Key("The gate", "muted", dash=Dash.DOTTED)]
    return Panel("z", "Stronger results need less discount", *axes, marks, keys)


def _opinions(report: Calculator, verdict: Verdict) -> Panel:
    estimate, se, v = verdict.estimate, verdict.se, verdict
    rows: dict[str, tuple[Colour, float, float, float]] = {
        "As published": (BLUE, estimate, estimate - Z_95 * se, estimate + Z_95 * se),
        "Less its bias": (RED, v.adjusted, np.nan, np.nan),
        "Median-unbiased": (
            PURPLE,
            v.median_unbiased,
            v.median_unbiased_low,
            v.median_unbiased_high,
        ),
        "Shrunk": (PURPLE, v.shrunk, np.nan, np.nan),
    }
    if not np.isnan(v.true_error):
        rows["Known truth"] = "ink", estimate - v.true_error, np.nan, np.nan
    # Just past the gate, the median-unbiased interval runs off towards infinity.
    values = np.array([row[1:] for row in rows.values()])
    low, high = covering(np.clip(values, estimate - 12 * se, estimate + 12 * se), 0)
    marks: list[Mark] = [Rule(0, True, "muted", Dash.SOLID, 0.4)]
    for place, (name, (colour, middle, start, end)) in enumerate(rows.items()):
        marks.append(
            segments((max(start, 2 * low - high), min(end, 2 * high - low)), (place, place), colour)
        )
        marks.append(points(middle, place, colour, size=1.4, names=[name]))
        height = 1 - (place + 0.25) / len(rows)
        if np.isnan(middle):
            marks.append(Label(0.5, height - 0.25 / len(rows), "only for a significant result"))
        elif not low <= middle <= high:
            marks.append(Label(0.5, height, "its estimate is off the scale"))
    x = Axis("Effect, with 95% interval", low, high, report.scale)
    y = Axis("", len(rows) - 0.5, -0.5, names=tuple(rows))
    return Panel("opinions", "Second opinions", x, y, marks)
