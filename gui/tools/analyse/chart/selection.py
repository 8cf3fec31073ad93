"""Panels that look for selection, or suppose it."""

import numpy as np

from gui.presentation.axes import ceiling
from gui.presentation.chart import (
    Axis,
    Band,
    Dash,
    Key,
    Level,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    points,
    segments,
)
from gui.presentation.levels import level_name
from gui.presentation.numbers import counted, percent
from gui.tools.analyse.chart.parts import (
    NO_EFFECT,
    empty,
    no_effect,
    upright_effect_axis,
)
from gui.tools.analyse.review import Review


def p_curve(review: Review, name: str, title: str) -> Panel:
    curve = review.now.p_curve
    if not curve:
        return empty(name, title, "No result is significant.")
    p, flat = curve.edges[1:], np.diff(curve.edges) / curve.edges[-1]
    marks: list[Mark] = [
        Line(p, flat, "ink", Dash.DASHED, 0.7, label="If no effect"),
        Line(p, curve.shares_at_low_power, "muted", Dash.DOTTED),
        Line(p, curve.shares, "published", width=1.2),
        Points(p, curve.shares, "published"),
    ]
    ticks = tuple((float(each), f"{each:g}") for each in p)
    x = Axis("p-value, rounded up", p[0] / 2, p[-1] + p[0] / 2, labels_at=ticks)
    top = ceiling(1.1 * curve.shares, curve.shares_at_low_power)
    y = Axis("Share", -top / 30, top, style="share")
    about = (
        "The significant results alone. A real effect piles their p-values up on the left. With"
        " none the curve is flat, and results that only just got over the line pile up"
        " on the right."
    )
    keys = [
        Key(counted(curve.count, "significant result", "significant results"), "published"),
        Key("If power were 33%", "muted", dash=Dash.DOTTED),
    ]
    return Panel(name, title, x, y, marks, keys, about)


def what_if(review: Review, name: str, title: str) -> Panel:
    curve = review.now.what_if
    if not curve:
        return empty(name, title, "This needs null results from two studies.")
    marks: list[Mark] = [
        Band(curve.rho, curve.low, curve.high, "corrected"),
        no_effect(False, NO_EFFECT),
        Line(curve.rho, curve.estimate, "corrected", width=1.2, name=review.effect_name),
    ]
    keys = [Key("95% interval", "corrected", "area")]
    if curve.vanishes_at:
        label = f"Gone at {percent(curve.vanishes_at)}"
        marks.append(Rule(curve.vanishes_at, True, dash=Dash.DOTTED, label=label))
    if review.supposed:
        (estimate, low, high), rho = review.supposed, review.settings.rho
        marks += [
            segments((rho, rho), (low, high), Level(rho), 1.4),
            points(rho, estimate, Level(rho), size=1.5),
        ]
        keys.append(Key(level_name(rho), Level(rho), "dot"))
    x = Axis("Share of null results supposed hidden", 0, 1, style="share")
    y = upright_effect_axis(review, curve.estimate, curve.low, curve.high)
    about = (
        "The pooled effect if this share of the null results had never been published, and those"
        " were like the ones that were."
    )
    return Panel(name, title, x, y, marks, keys, about)
