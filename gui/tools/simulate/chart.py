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
from gui.presentation.numbers import exact_percent
from gui.tools.simulate import drawer, scene
from gui.tools.simulate.readers import DASHES, Reader, readers

LOG_FROM = 20_000  # studies: on a linear axis, so long a run would settle within the first pixels
SETTLING = 0.03  # the share of a run whose swings may leave the panel
MOST_LABELS = 4  # with more lines, only the first reader's are labelled
LETTER = 0.024  # the room for each letter of a label, as a share of the axis
TRUTH = "The truth"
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
    return tails, replace(curve, x=curve.x[top], y=curve.y[top], label_at_end=False)


class _Panels:
    def __init__(self, settings: Simulation, now: Snapshot, horizon: int) -> None:
        self.settings, self.now, self.horizon = settings, now, horizon
        self.readers = readers(settings, now)
        self.se = settings.typical_se
        self.keys: list[Key] = []
        self.labels = {reader.name: reader.name for reader in self.readers}
        if len(self.readers) > MOST_LABELS and len(settings.learner) > 1:
            self.keys = [
                Key(LEARNERS[each], "muted", dash=DASHES[each]) for each in settings.learner
            ]
            self.labels = {each.name: each.hidden for each in self.readers[:: len(self.keys)]}
        room = 0.03 + LETTER * max(map(len, [TRUTH, *self.labels.values()]))
        self.axis = self.linear = Axis("Studies run", 0, horizon, style="count").with_room(room)
        self.x, self.settled = now.numbers[1:].astype(float), SETTLING * horizon
        self.run = 0.0, float(horizon)
        if horizon > LOG_FROM:
            self.x, self.settled, self.run = np.log(self.x), 100, (0.0, np.log(horizon))
            self.axis = Axis("Studies run", *self.run, Scale.RATIO, "count").with_room(room)

    def _line(self, reader: Reader, x: Floats, y: Floats) -> Line:
        name, label = reader.name, self.labels.get(reader.name, "")
        return Line(x, y, reader.colour, reader.dash, name=name, label=label, label_at_end=True)

    def mean(self) -> Panel:
        now, level = self.now, self.settings.level
        ribbons = [Band(self.x, *each.path.interval(level), each.colour) for each in self.readers]
        limits = [
            Rule(each.limit, colour=each.colour, dash=Dash.DOTTED, width=0.9, span=self.run)
            for each in self.readers
            if np.isfinite(each.limit)
        ]
        lines = [self._line(each, self.x, each.path.mean) for each in self.readers]
        truth = Line(
            np.array(self.run), np.full(2, now.truth), "ink", Dash.DASHED, 0.7, label=TRUTH,
            label_at_end=True,
        )  # fmt: skip
        marks: list[Mark] = [*ribbons, *limits, *lines, truth]
        marks += [points(self.x[-1:], each.path.mean[-1:], each.colour) for each in self.readers]

        shown = now.numbers[1:] >= min(self.settled, now.done)
        swing = self.se / np.sqrt(max(self.settled, 1))
        seen = [end[shown] for ribbon in ribbons for end in (ribbon.low, ribbon.high)]
        span = covering(now.truth - swing, now.truth + swing, [each.at for each in limits], *seen)
        y = Axis("Effect believed", *span)
        keys = [*self.keys, Key(f"{exact_percent(level)} interval", "muted", "area")]
        if limits:
            keys.append(Key("After endless studies", "muted", dash=Dash.DOTTED))
        return Panel(
            "mean", "What the reader believes", self.axis, y, marks, keys,
            "Each line is the best guess of a simulated reader who sees only the published"
            " studies, updated as they come in.",
        )  # fmt: skip

    def sd(self) -> Panel:
        logs = [np.log(each.path.sd) for each in self.readers]
        lines = [
            self._line(each, self.x, log) for each, log in zip(self.readers, logs, strict=True)
        ]
        marks: list[Mark] = [
            *lines,
            *(points(self.x[-1:], each.y[-1:], each.colour) for each in lines),
        ]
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
        lines = [
            Line(
                x,
                counts[:, each.level],
                Level(each.rho),
                name=each.hidden,
                label=each.hidden,
                label_at_end=True,
            )
            for each in self.readers[:: len(settings.learner)]
        ]
        marks: list[Mark] = [*lines, *(points(x[-1], each.y[-1], each.colour) for each in lines)]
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
        for curve in curves:
            marks += _labelled_at_the_top(curve)
        marks.append(Rule(truth, vertical=True, label=TRUTH))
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
