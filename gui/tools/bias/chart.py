"""The calculator's pictures of one result."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.literature.p_curve import PCurve
from engine.numerics.tails import critical
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from gui.presentation.axes import ceiling, covering
from gui.presentation.chart import (
    Axis,
    Chart,
    Colour,
    Dash,
    Label,
    Mark,
    Panel,
    Rule,
    Shape,
    Spare,
    bars,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.tools.bias import bias_panels, replication_panels
from gui.tools.bias.replication_text import SOURCES

FARTHEST = 12  # SEs: just past the gate, the median-unbiased estimate runs off towards infinity
VIEWS = {
    "replication": ("opinions", "sampling", "forecast", "plan"),
    "bias": ("curve", "sampling", "z", "opinions"),
}
WITH_P_CURVE = "opinions", "p_curve", "forecast", "plan"
TITLES = {
    "opinions": "How large is it really?",
    "p_curve": "The text's significant p-values together",
    **bias_panels.TITLES,
    **replication_panels.TITLES,
}


def chart(frame: Frame[Calculator, Verdict]) -> Chart:
    builders = {
        "opinions": _opinions,
        "curve": bias_panels.curve,
        "sampling": bias_panels.sampling,
        "z": bias_panels.by_z,
        "forecast": replication_panels.forecast,
        "plan": replication_panels.plan,
    }
    panels: dict[str, Callable[[], Panel]] = {
        name: partial(build, frame.settings, frame.now) for name, build in builders.items()
    }
    shown, tests = VIEWS[frame.settings.view], frame.now.together
    if tests and tests.p_curve:
        panels["p_curve"] = partial(_p_curve, tests.p_curve)
        if frame.settings.view == "replication":
            shown = WITH_P_CURVE
    spares = tuple(Spare(name, TITLES[name], panels[name]) for name in panels if name not in shown)
    credit = SOURCES[frame.settings.field] if "forecast" in shown else ""
    return Chart.of(*(panels[name]() for name in shown), spares=spares, credit=credit)


def _p_curve(curve: PCurve) -> Panel:
    flat = 1 / len(curve.shares)
    marks: list[Mark] = [
        bars(curve.edges, curve.shares, "published", 0.5),
        Rule(flat, label="If there is no effect"),
    ]
    y = Axis("Share of results", 0, min(ceiling(curve.shares, 2 * flat), 1.05), style="share")
    about = "Real effects heap p-values on the left. A heap just under 0.05 suggests p-hacking."
    return Panel("p_curve", TITLES["p_curve"], Axis("p-value", 0, 0.052), y, marks, about=about)


class _Row(NamedTuple):
    colour: Colour
    middle: float
    low: float = np.nan
    high: float = np.nan
    shape: Shape = "dot"


def _opinions(report: Calculator, v: Verdict) -> Panel:
    estimate, se, ahead = v.estimate, v.se, v.forecast
    arm = critical(0.025, report.df_of_z) * se
    rows = {
        "As published (95%)": _Row("published", estimate, estimate - arm, estimate + arm),
        "Less its bias": _Row("corrected", v.adjusted),
        "Median-unbiased (95%)": _Row(
            "corrected", v.median_unbiased, v.median_unbiased_low, v.median_unbiased_high
        ),
        "A replication (80%)": _Row("corrected", ahead.estimate, ahead.low, ahead.high, "diamond"),
    }
    if not np.isnan(v.true_error):
        rows["Known truth"] = _Row("ink", estimate - v.true_error)
    values = np.array([(row.middle, row.low, row.high) for row in rows.values()])
    low, high = covering(np.clip(values, estimate - FARTHEST * se, estimate + FARTHEST * se), 0)
    marks: list[Mark] = [Rule(0, True, "muted", Dash.SOLID, 0.4)]
    for place, (name, row) in enumerate(rows.items()):
        ends = np.clip((row.low, row.high), 2 * low - high, 2 * high - low)
        marks.append(segments((ends[0], ends[1]), (place, place), row.colour))
        marks.append(points(row.middle, place, row.colour, size=1.4, names=[name], shape=row.shape))
        height = 1 - (place + 0.25) / len(rows)
        if np.isnan(row.middle):
            marks.append(Label(0.5, height - 0.25 / len(rows), "only for a significant result"))
        elif not low <= row.middle <= high:
            marks.append(Label(0.5, height, "its estimate is off the scale"))
    x = Axis(bias_panels.effect_name(report), low, high, report.scale)
    y = Axis("", len(rows) - 0.5, -0.5, names=tuple(rows))
    about = "Each dot is one opinion of the effect, and its line is the interval named beside it."
    return Panel("opinions", TITLES["opinions"], x, y, marks, about=about)
