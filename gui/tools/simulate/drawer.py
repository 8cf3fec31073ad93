"""A look inside one level's file drawer: which studies were published, and which were hacked."""

import numpy as np

from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.hacked_studies import reported_design
from engine.world.sample import stride
from gui.presentation.axes import ceiling, covering, threshold_bins
from gui.presentation.chart import (
    Axis,
    Chart,
    Dash,
    Key,
    Label,
    Level,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    bars,
)

PUBLISHED, HACKED, DRAWER = "Published", "Hacked, and published", "In the drawer"


def chart(settings: Simulation, now: Snapshot) -> Chart:
    panels = _Panels(settings, now)
    return Chart.of(panels.funnel(), panels.tests())


class _Panels:
    def __init__(self, settings: Simulation, now: Snapshot) -> None:
        self.settings, self.now, self.sample = settings, now, now.sample
        self.colour, out = Level(settings.rho[settings.shown]), now.sample.published[settings.shown]
        self.honest, self.hacked, self.hidden = (
            out & ~now.sample.hacked,
            out & now.sample.hacked,
            ~out,
        )
        self.notes: list[Mark] = []
        if (step := stride(now.done)) > 1:
            self.notes.append(
                Label(0.99, 0.97, f"A fair sample: 1 study in {step:,}", align="right")
            )

    def funnel(self) -> Panel:
        settings, sample, truth = self.settings, self.sample, self.now.truth
        design = reported_design(settings)
        nominal = settings.sigma * design.se
        deepest = ceiling(sample.se, 1.4 * nominal.max())
        # The critical t depends on n, and so on the SE: the boundary joins each size's own value.
        order, se = np.argsort(nominal), np.linspace(0, deepest, 40)
        reach = se * np.interp(se, nominal[order], settings.gate.at(design.df).critical[order])
        size = 0.9 if len(sample.se) < 300 else 0.65
        honest, hacked, hidden = (
            (sample.estimate[which], sample.se[which])
            for which in (self.honest, self.hacked, self.hidden)
        )
        marks: list[Mark] = [
            Points(*hidden, "muted", size, hollow=True, opacity=0.8),
            Points(*honest, self.colour, size, opacity=0.6),
            Points(*hacked, "hacked", 1.2 * size, opacity=0.75, shape="diamond"),
            Line(settings.mu0 - settings.expected_sign * reach, se, "ink", Dash.DOTTED, 0.8),
            Line(
                settings.mu0 + settings.expected_sign * reach, se, "ink", Dash.DOTTED, 0.8,
                label="Just significant",
            ),
            Rule(truth, vertical=True, label="The truth"),
        ]  # fmt: skip
        keys = [Key(PUBLISHED, self.colour, "dot"), Key(DRAWER, "muted", "ring")]
        if settings.share_hacking:
            keys.insert(1, Key(HACKED, "hacked", "diamond"))
        spread = 3.3 * np.hypot(nominal.max(), settings.tau)
        x = Axis("Estimate", *covering(sample.estimate, truth - spread, truth + spread))
        return Panel(
            "funnel", "Each study's result", x, Axis("Standard error", deepest, 0),
            marks + self.notes, keys,
            "A funnel plot. The most precise studies are at the top, and those between the dotted"
            " lines are not significant.",
        )  # fmt: skip

    def tests(self) -> Panel:
        """Each t is measured against its own threshold, so that all sizes share one cliff."""
        settings, plan = self.settings, self.settings.plan
        df, test = np.unique(self.sample.df, return_inverse=True)
        strength = self.sample.t / settings.gate.at(df).critical[test]
        centres = (self.now.truth - settings.mu0) / settings.sigma / plan.se
        spread = 4.2 * np.sqrt(1 + plan.precision * (settings.tau / settings.sigma) ** 2)
        ends = np.array([centres - spread, centres + 1.2 * spread]) / settings.gate.critical
        edges = threshold_bins(*covering(ends, margin=0), 1.0)
        inside = np.clip(strength, edges[0], edges[-1])
        honest, hacked, hidden = (
            np.histogram(inside[which], edges)[0]
            for which in (self.honest, self.hacked, self.hidden)
        )
        marks: list[Mark] = [
            bars(edges, honest, self.colour, 0.8),
            bars(edges, hacked, "hacked", 0.8, honest),
            bars(edges, hidden, "muted", 0.3, honest + hacked),
            Rule(-settings.expected_sign, True, dash=Dash.DOTTED, width=0.8),
            Rule(
                settings.expected_sign, True, dash=Dash.DOTTED, width=0.8, label="Just significant"
            ),
        ]
        keys = [Key(PUBLISHED, self.colour, "area"), Key(DRAWER, "muted", "area")]
        if settings.share_hacking:
            keys.insert(1, Key(HACKED, "hacked", "area"))
        x = Axis("Strength of the result (1 is just significant)", edges[0], edges[-1])
        y = Axis("Studies", 0, ceiling(1.12 * (honest + hacked + hidden), least=4), style="count")
        return Panel(
            "tests", "How strong the results are", x, y, marks + self.notes, keys,
            "Each study's t, as a multiple of what it needs to be significant. The file drawer"
            " leaves a cliff at 1, and p-hacking a bump just past it. Each end bar holds all"
            " beyond it.",
        )  # fmt: skip
