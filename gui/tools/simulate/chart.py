"""The simulation's views, of which the first is four panels of belief."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.effects.reported import Scale
from engine.learners.running_sums import LEARNERS
from engine.one_result.bias import normal_density
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.power import power_of
from gui.presentation.axes import ceiling, covering, extent, round_up
from gui.presentation.chart import (
    Axis,
    Band,
    Chart,
    Dash,
    Key,
    Label,
    Level,
    Line,
    Mark,
    Panel,
    Rule,
    area,
    points,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import level_name
from gui.tools.simulate import drawer, scene
from gui.tools.simulate.readers import DASHES, Reader, readers

LOG_FROM = 20_000  # studies: on a linear axis, so long a run would settle within the first pixels
SETTLING = 0.03  # the share of a run whose swings may leave the panel
MOST_LABELS = 4  # with more lines, only the first reader's are labelled
BELL = np.linspace(-4.5, 4.5, 91)


def chart(frame: Frame[Simulation, Snapshot]) -> Chart:
    settings, now = frame.settings, frame.now
    if settings.view == "drawer":
        return drawer.chart(settings, now)
    if settings.view == "scene":
        return scene.chart(frame)
    horizon = now.total
    if frame.close_up:
        horizon = min(horizon, int(round_up(max(now.done + 1, 10))))
    panels = _Panels(settings, now, horizon)
    return Chart.of(panels.mean(), panels.sd(), panels.nulls(), panels.densities())


def _labelled_at_the_top(curve: Line) -> tuple[Line, Line]:
    """Its tails and its top. Among the tails, a label could belong to any curve."""
    tails = replace(curve, y=np.where(np.abs(BELL) < 0.95, np.nan, curve.y), label="")
    top = np.abs(BELL) < 1.05
    return tails, replace(curve, x=curve.x[top], y=curve.y[top])


class _Panels:
    def __init__(self, settings: Simulation, now: Snapshot, horizon: int) -> None:
        self.settings, self.now, self.horizon = settings, now, horizon
        self.readers = readers(settings, now)
        self.se = settings.typical_se
        self.axis = self.linear = Axis("Studies run", 0, horizon * 1.01, style="count")
        self.x, self.settled = now.numbers[1:].astype(float), SETTLING * horizon
        if horizon > LOG_FROM:
            self.axis = Axis("Studies run", 0, np.log(horizon) * 1.01, Scale.RATIO, "count")
            self.x, self.settled = np.log(self.x), 100
        self.keys: list[Key] = []
        if len(self.readers) > MOST_LABELS and len(settings.learner) > 1:
            self.keys = [
                Key(LEARNERS[each], "muted", dash=DASHES[each]) for each in settings.learner
            ]

    def _line(self, reader: Reader, x: Floats, y: Floats) -> Line:
        label = reader.name
        if self.keys:
            label = reader.hidden if reader.learner == self.settings.learner[0] else ""
        return Line(x, y, reader.colour, reader.dash, name=reader.name, label=label)

    def mean(self) -> Panel:
        now, level = self.now, self.settings.level
        ribbons = [Band(self.x, *each.path.interval(level), each.colour) for each in self.readers]
        limits = [
            Rule(each.limit, colour=each.colour, dash=Dash.DOTTED, width=0.9)
            for each in self.readers
            if np.isfinite(each.limit)
        ]
        marks: list[Mark] = [*ribbons, *limits]
        marks += [self._line(each, self.x, each.path.mean) for each in self.readers]
        marks.append(Rule(now.truth, label="The truth"))
        marks += [points(self.x[-1:], each.path.mean[-1:], each.colour) for each in self.readers]

        shown = now.numbers[1:] >= min(self.settled, now.done)
        swing = self.se / np.sqrt(max(self.settled, 1))
        seen = [end[shown] for ribbon in ribbons for end in (ribbon.low, ribbon.high)]
        span = covering(now.truth - swing, now.truth + swing, [each.at for each in limits], *seen)
        keys = [*self.keys, Key(f"{level * 100:g}% interval", "muted", "area")]
        if limits:
            keys.append(Key("After endless studies", "muted", dash=Dash.DOTTED))
        return Panel(
            "mean", "What the reader believes", self.axis, Axis("Effect believed", *span), marks,
            keys,
            "Each line is the best guess of a simulated reader who sees only the published"
            " studies, updated as they come in.",
        )  # fmt: skip

    def sd(self) -> Panel:
        logs = [np.log(each.path.sd) for each in self.readers]
        marks: list[Mark] = []
        for reader, log in zip(self.readers, logs, strict=True):
            marks += [self._line(reader, self.x, log), points(self.x[-1:], log[-1:], reader.colour)]
        expected = np.log(self.se * np.array([1.2, 0.85 / np.sqrt(self.horizon)]))
        y = Axis("Give or take", *covering(expected, *logs, margin=0.02), Scale.RATIO)
        return Panel(
            "sd", "How unsure the reader is", self.axis, y, marks, self.keys,
            "The standard deviation of the reader's belief, on a log scale. It shrinks with every"
            " published study, whether or not the belief is right.",
        )  # fmt: skip

    def nulls(self) -> Panel:
        settings, now = self.settings, self.now
        x, counts = now.numbers.astype(float), now.published_nulls
        marks: list[Mark] = []
        for rho, count in zip(settings.rho, counts.T, strict=True):
            marks += [
                Line(x, count, Level(rho), name=level_name(rho), label=level_name(rho)),
                points(x[-1], count[-1], Level(rho)),
            ]
        top = ceiling(counts[-1], 1.1 * self._nulls_expected(), least=3)
        y = Axis("Published nulls", -top / 50, top, style="count")
        return Panel(
            "nulls", "Null results that get published", self.linear, y, marks,
            about="A running count of the insignificant studies that reached print.",
        )  # fmt: skip

    def _nulls_expected(self) -> float:
        """By the end of the axis, so that it can hold still. Hacked studies have no formula."""
        settings = self.settings
        effect, n = (settings.mu - settings.mu0) / settings.sigma, settings.typical.n.item()
        missing = 1 - power_of(n, effect, settings.alpha, settings.plan.arms)
        honest = self.horizon * (1 - settings.share_hacking)
        return float(honest * missing * (1 - settings.overall_rho.min()))

    def densities(self) -> Panel:
        truth = self.now.truth
        curves = [
            self._line(each, each.belief.at(BELL), normal_density(BELL) / each.belief.sd)
            for each in self.readers
            if np.isfinite(each.belief.sd)
        ]
        marks: list[Mark] = [area(curve.x, curve.y, curve.colour, 0.14) for curve in curves]
        marks += [
            *(part for curve in curves for part in _labelled_at_the_top(curve)),
            Rule(truth, vertical=True, label="The truth"),
        ]
        if curves:
            span = extent(truth, *(curve.x[[5, -6]] for curve in curves))
            top = ceiling(*(1.15 * curve.y.max() for curve in curves))
        else:
            span, top = (truth - 3 * self.se, truth + 3 * self.se), 0.4 / self.se
            marks.append(Label(0.25, 0.5, "No belief yet"))
        x, y = Axis("Effect", *covering(span)), Axis("How plausible", 0, top, style="bare")
        return Panel(
            "density", "The reader's belief now", x, y, marks, self.keys,
            "The higher the curve, the more plausible the reader finds that effect. A curve that"
            " keeps clear of the truth is a reader who is sure, and wrong.",
        )  # fmt: skip
