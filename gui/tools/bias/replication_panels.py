"""Pictures of a replication: what it may find, and how its chance grows with its size."""

import math

import numpy as np

from engine.effects.reported import Scale
from engine.one_result.belief import MixtureBelief
from engine.tools.bias.replication import FEWEST, belief_about, people, success
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import REPLICATION_SIZE, Calculator
from gui.presentation.axes import covering
from gui.presentation.chart import (
    Axis,
    Changes,
    Colour,
    Dash,
    Key,
    Line,
    Mark,
    Panel,
    Rule,
    area,
    points,
    segments,
)
from gui.presentation.numbers import percent
from gui.tools.bias.bias_panels import effect_name

TITLES = {
    "forecast": "What a replication is likely to find",
    "plan": "How large a replication needs to be",
}
USUAL_SIZES, WIDEST_SIZES = (0.25, 25.0), (0.01, 200.0)


def forecast(report: Calculator, verdict: Verdict) -> Panel:
    ahead, size, unit = verdict.forecast, report.replication_size, verdict.sign * verdict.se
    noise = verdict.se / math.sqrt(size)
    gate = float(report.replication_gate(size)) * noise
    spare = (ahead.high - ahead.low) / 2
    low, high = covering(ahead.low - spare, ahead.high + spare, verdict.estimate, 0)
    near_zero = noise * np.linspace(-4, 4, 41)  # where effects that are not there make a spike
    x = np.unique(np.concatenate([np.linspace(low, high, 140), near_zero, [-gate, gate]]))
    y = belief_about(report).density(x / unit, size)
    y = y / y.max()
    succeeds, fails = verdict.sign * x >= gate, verdict.sign * x <= gate
    marks: list[Mark] = [
        area(x[fails], y[fails], "muted", 0.2),
        area(x[succeeds], y[succeeds], "corrected", 0.45),
        Line(x, y, "muted", width=0.8),
        Rule(verdict.estimate, True, "published", Dash.SOLID, 0.9, label="Published"),
        segments((ahead.low, ahead.high), (-0.09, -0.09), "corrected", 1.3),
        points(ahead.estimate, -0.09, "corrected", size=1.4, shape="diamond", names=["Forecast"]),
    ]
    keys = [
        Key(f"Succeeds: {percent(min(ahead.replicates, 0.9999))}", "corrected", "area"),
        Key("Forecast, with 80% interval", "corrected", "diamond"),
    ]
    axes = Axis(effect_name(report), low, high, report.scale), Axis("", -0.2, 1.1, style="bare")
    about = (
        "The higher the curve, the likelier that estimate. A replication succeeds if it is"
        " significant in the original's direction."
    )
    return Panel("forecast", TITLES["forecast"], *axes, marks, keys, about)


def plan(report: Calculator, verdict: Verdict) -> Panel:
    """Positions are logs of N, or of the multiple where N is not known."""
    needs, chosen, original = verdict.plan, report.replication_size, report.n or 1
    marked = np.array([needs.size_80, needs.size_published, needs.size_plausible])
    reach = np.clip(np.outer(marked[np.isfinite(marked)], [0.7, 1.5]), *WIDEST_SIZES)
    least, most = (ends((*USUAL_SIZES, chosen, *reach.ravel())) for ends in (min, max))
    if report.n:
        least = min(max(least, FEWEST / report.n), chosen)
    sizes = np.geomspace(least / 1.1, most * 1.1, 70)
    x = np.log(original * sizes)

    def resize(position: float) -> Changes:
        within = np.clip(position, x[0], x[-1]) - math.log(original)
        size = min(max(math.exp(within), REPLICATION_SIZE.least), REPLICATION_SIZE.most)
        return {"replication_size": float(f"{size:.2g}")}

    def usual(effect: float, colour: Colour, dash: Dash, name: str) -> Line:
        power = success(MixtureBelief.certain(effect / verdict.se), report, sizes)
        return Line(x, power, colour, dash, 0.8, name, name, label_at_end=True)

    n, here = people(report, chosen), math.log(original * chosen)
    chances = success(belief_about(report), report, sizes)
    marks: list[Mark] = [
        Rule(0.8, colour="muted", dash=Dash.DOTTED, span=(x[0], x[-1])),
        usual(verdict.estimate, "published", Dash.SHORT, "If as published"),
        Line(
            x, chances, "corrected", width=1.3, name="Forecast", label="Forecast", label_at_end=True
        ),
        Rule(here, True, "muted", drag=resize, label=f"N = {n:,}" if n else f"{chosen:g} ×"),
        points(here, verdict.forecast.replicates, "corrected", size=1.4, names=["Yours"]),
    ]
    if report.plausible is not None:
        plausible = float(report.scale.analysed(report.plausible))
        marks.insert(2, usual(plausible, "ink", Dash.DASHED, "If plausible"))
    label = "Replication's N" if report.n else "Replication's size (times the original)"
    axes = (
        Axis(label, x[0], x[-1], Scale.RATIO).with_room(0.4),
        Axis("Chance of success", 0, 1.1, style="share"),
    )
    about = (
        "The usual power analysis trusts one effect. The forecast allows that it may be smaller,"
        " or absent. Drag the upright line to try a size."
    )
    return Panel("plan", TITLES["plan"], *axes, marks, about=about)
