"""A look inside one level's file drawer: which studies were published, and which were not."""

import numpy as np

from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.sample import stride
from gui.presentation.axes import ceiling, covering, threshold_bins
from gui.presentation.chart import (
    Axis,
    Chart,
    Dash,
    Key,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    bars,
)
from gui.presentation.levels import TRUTH, shown_level


def chart(settings: Simulation, now: Snapshot) -> Chart:
    level = shown_level(settings.rho, settings.shown_rho)
    by_size = ", which varies with n" * bool(np.ptp(settings.gate.critical))
    keys = [
        Key(f"Published at ρ = {settings.rho[level]:g}", level, "dot"),
        Key("In the drawer", "muted", "ring"),
        Key(f"Significance boundary{by_size}", "ink", dash=Dash.DOTTED),
    ]
    notes: list[Mark] = []
    if (step := stride(now.done)) > 1:
        notes.append(Label(0.99, 0.97, f"A fair sample: 1 study in {step:,}", align="right"))
    return Chart.of(
        _funnel(settings, now, level, keys, notes), _tests(settings, now, level, keys, notes)
    )


def _funnel(
    settings: Simulation, now: Snapshot, level: int, keys: list[Key], notes: list[Mark]
) -> Panel:
    sample, out = now.sample, now.sample.published[level]
    nominal = settings.sigma * settings.plan.se
    deepest = ceiling(sample.se, 1.4 * nominal.max())
    # The critical t depends on n, and so on the SE: the boundary joins each size's own value.
    order = np.argsort(nominal)
    se = np.linspace(0, deepest, 40)
    reach = se * np.interp(se, nominal[order], settings.gate.critical[order])
    size = 0.9 if len(out) < 300 else 0.65
    marks: list[Mark] = [
        Points(sample.estimate[~out], sample.se[~out], "muted", size, hollow=True, opacity=0.8),
        Points(sample.estimate[out], sample.se[out], level, size, opacity=0.6),
        *(Line(settings.mu0 + side * reach, se, "ink", Dash.DOTTED, 0.8) for side in (-1, 1)),
        Rule(now.truth, vertical=True),
    ]
    spread = 3.3 * np.hypot(nominal.max(), settings.tau)
    x = Axis("Estimate", *covering(sample.estimate, now.truth - spread, now.truth + spread))
    keys = [*keys, TRUTH]
    return Panel(
        "funnel", "Funnel plot", x, Axis("Standard error", deepest, 0), marks + notes, keys
    )


def _tests(
    settings: Simulation, now: Snapshot, level: int, keys: list[Key], notes: list[Mark]
) -> Panel:
    t, out, critical = now.sample.t, now.sample.published[level], settings.gate.critical
    centres = (now.truth - settings.mu0) / settings.sigma / settings.plan.se
    spread = 4.2 * np.sqrt(1 + settings.plan.precision * (settings.tau / settings.sigma) ** 2)
    low, high = covering(centres - spread, centres + 1.2 * spread, margin=0)
    edges = threshold_bins(low, high, float(np.median(critical)))
    inside = np.clip(t, edges[0], edges[-1])
    published, dropped = (np.histogram(inside[which], edges)[0] for which in (out, ~out))
    marks: list[Mark] = [
        bars(edges, published, level, 0.8),
        bars(edges, dropped, "muted", 0.35, published),
    ]
    for value in {critical.min(), critical.max()}:
        marks += [Rule(side * value, True, dash=Dash.DOTTED, width=0.8) for side in (-1, 1)]
    x = Axis("t (each end bar holds all beyond it)", edges[0], edges[-1])
    y = Axis("Studies", 0, ceiling(1.08 * (published + dropped), least=4), style="count")
    return Panel("tests", "Test statistics", x, y, marks + notes, keys)
