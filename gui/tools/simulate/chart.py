"""The simulation's four panels of belief."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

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
    Line,
    Mark,
    Panel,
    Rule,
    area,
    points,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import TRUTH, level_keys, series_colour
from gui.tools.simulate import drawer

DASHES = (Dash.SOLID, Dash.LONG, Dash.SHORT, Dash.DASH_DOT)
LOG_FROM = 20_000  # studies: on a linear axis, so long a run would settle within the first pixels
SETTLING = 0.03  # the share of a run whose swings may leave the panel
BELL = np.linspace(-4.5, 4.5, 91)


@dataclass(frozen=True)
class _Path:
    """One learner at one bias level."""

    name: str
    colour: int
    dash: Dash
    mean: Floats
    sd: Floats
    low: Floats
    high: Floats
    limit: float

    def line(self, x: Floats, y: Floats) -> Line:
        return Line(x, y, self.colour, self.dash, name=self.name)


def chart(frame: Frame[Simulation, Snapshot]) -> Chart:
    settings, now = frame.settings, frame.now
    if settings.view == "drawer":
        return drawer.chart(settings, now)
    horizon = now.total
    if frame.close_up:
        horizon = min(horizon, int(round_up(max(now.done + 1, 10))))
    panels = _Panels(settings, now, horizon)
    return Chart.of(panels.mean(), panels.sd(), panels.nulls(), panels.densities())


def _paths(settings: Simulation, now: Snapshot) -> Iterator[_Path]:
    for (level, rho), (style, learner) in product(
        enumerate(settings.rho), enumerate(settings.learner)
    ):
        opinion = now.opinions[learner]
        name = f"ρ = {rho:g}" + f", {learner}" * (len(settings.learner) > 1)
        columns = opinion.mean, opinion.sd, *opinion.interval(settings.level)
        mean, sd, low, high = (column[1:, level] for column in columns)
        colour = series_colour(len(settings.rho), level, style)
        dash = DASHES[style] if len(settings.rho) > 1 else Dash.SOLID
        yield _Path(name, colour, dash, mean, sd, low, high, now.limits[learner][level])


class _Panels:
    def __init__(self, settings: Simulation, now: Snapshot, horizon: int) -> None:
        self.settings, self.now, self.horizon = settings, now, horizon
        self.paths = list(_paths(settings, now))
        self.se = settings.sigma * settings.typical.se.item()
        self.linear = Axis("Studies run", 0, horizon * 1.01, style="count")
        self.axis, self.x, self.settled = (
            self.linear,
            now.numbers[1:].astype(float),
            SETTLING * horizon,
        )
        if horizon > LOG_FROM:
            self.axis = Axis("Studies run", 0, np.log(horizon) * 1.01, Scale.RATIO, "count")
            self.x, self.settled = np.log(self.x), 100
        self.keys = level_keys(settings.rho)
        self.by_learner = len(settings.rho) == 1 and len(settings.learner) > 1
        if self.by_learner:
            self.keys = [Key(LEARNERS[name], at) for at, name in enumerate(settings.learner)]
        elif settings.learner != ("naive",):
            styles = zip(settings.learner, DASHES, strict=False)
            self.keys += [Key(LEARNERS[learner], "muted", dash=dash) for learner, dash in styles]

    def mean(self) -> Panel:
        now, paths = self.now, self.paths
        marks: list[Mark] = [Band(self.x, p.low, p.high, p.colour) for p in paths]
        limited = [path for path in paths if np.isfinite(path.limit)]
        marks += [Rule(p.limit, colour=p.colour, dash=Dash.DOTTED, width=0.9) for p in limited]
        marks += [*(path.line(self.x, path.mean) for path in paths), Rule(now.truth)]
        marks += [points(self.x[-1:], path.mean[-1:], path.colour) for path in paths]
        shown = now.numbers[1:] >= min(self.settled, now.done)
        swing = self.se / np.sqrt(max(self.settled, 1))
        seen = [end[shown] for path in paths for end in (path.low, path.high)]
        limits = [path.limit for path in limited]
        y = Axis("Posterior mean", *covering(now.truth - swing, now.truth + swing, limits, *seen))
        keys = [*self.keys, TRUTH, Key(f"{self.settings.level * 100:g}% interval", "muted", "area")]
        keys += [Key("Where it ends up", "muted", dash=Dash.DOTTED)] * bool(limited)
        return Panel("mean", "What the learner believes", self.axis, y, marks, keys)

    def sd(self) -> Panel:
        marks: list[Mark] = [path.line(self.x, np.log(path.sd)) for path in self.paths]
        marks += [points(self.x[-1:], np.log(path.sd[-1:]), path.colour) for path in self.paths]
        expected = np.log(self.se * np.array([1.2, 0.85 / np.sqrt(self.horizon)]))
        low, high = covering(expected, *(np.log(path.sd) for path in self.paths), margin=0.02)
        y = Axis("Posterior sd (log scale)", low, high, Scale.RATIO)
        return Panel("sd", "How unsure it is", self.axis, y, marks, self.keys)

    def nulls(self) -> Panel:
        settings, now = self.settings, self.now
        x, counts = now.numbers.astype(float), now.published_nulls
        keys = level_keys(settings.rho)
        if self.by_learner:
            keys = [replace(keys[0], colour="muted")]
        marks: list[Mark] = []
        for key, count in zip(keys, counts.T, strict=True):
            marks += [
                Line(x, count, key.colour, name=key.label),
                points(x[-1], count[-1], key.colour),
            ]
        effect = (settings.mu - settings.mu0) / settings.sigma
        missing = 1 - power_of(
            settings.typical.n.item(), effect, settings.alpha, settings.plan.arms
        )
        top = ceiling(counts[-1], missing * (1 - min(settings.rho)) * self.horizon * 1.1, least=3)
        y = Axis("Published nulls", -top / 50, top, style="count")
        return Panel("nulls", "Null results that get published", self.linear, y, marks, keys)

    def densities(self) -> Panel:
        now, marks = self.now, list[Mark]()
        believers = [path for path in self.paths if now.done and np.isfinite(path.sd[-1])]
        curves = [
            (path, path.mean[-1] + path.sd[-1] * BELL, normal_density(BELL) / path.sd[-1])
            for path in believers
        ]
        marks += [area(x, y, path.colour, 0.14) for path, x, y in curves]
        marks += [*(path.line(x, y) for path, x, y in curves), Rule(now.truth, vertical=True)]
        if curves:
            span = extent(now.truth, *(x[[5, -6]] for _, x, _ in curves))
        else:
            span = now.truth - 3 * self.se, now.truth + 3 * self.se
            marks.append(Label(0.25, 0.5, "No belief yet"))
        top = ceiling(*(y.max() for *_, y in curves), least=0 if curves else 0.4 / self.se)
        x_axis, y_axis = Axis("Value of μ", *covering(span)), Axis("Density", 0, top)
        return Panel("density", "Its belief now", x_axis, y_axis, marks, [*self.keys, TRUTH])
