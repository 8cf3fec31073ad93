"""The decline effect's four panels."""

import numpy as np

from engine.arrays import Floats
from engine.tools.decline.run import Snapshot
from engine.tools.decline.settings import Decline
from engine.world.sample import stride
from gui.presentation.axes import ceiling, covering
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
    points,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import TRUTH
from gui.presentation.theme import BLUE, RED

WINDOW = 16  # periods in a moving average
SIGNIFICANT, OTHERS = Key("Significant", RED, "dot"), Key("Not significant", "muted", "dot")
MOVING = Key("Moving average", BLUE)
THEORY = Key("In theory", "ink", dash=Dash.DOTTED)
GATE = Key("The gate lifts", "muted", dash=Dash.LONG)


def chart(frame: Frame[Decline, Snapshot]) -> Chart:
    world, now = frame.settings, frame.now
    over_time = _Timeline(world, now)
    return Chart.of(_slopes(frame), over_time.estimates(), over_time.share(), _replications(frame))


def _slopes(frame: Frame[Decline, Snapshot]) -> Panel:
    world, now, summary = frame.settings, frame.now, frame.summary
    edges, (everyone, significant) = now.slope_edges, now.tally.slopes[:, 1:-1]
    x = np.linspace(edges[0], edges[-1], 120)
    per_study = now.theory.density(x) * (edges[1] - edges[0])
    marks: list[Mark] = [
        bars(edges, significant, RED, 0.6),
        bars(edges, everyone - significant, "muted", 0.35, significant),
        Line(x, now.done * per_study, "ink", Dash.DOTTED, 0.8, "In theory"),
        Rule(summary["mean_all"], True, "muted", Dash.SOLID, 1.1),
        Rule(summary["mean_significant"], True, RED, Dash.SOLID, 1.1),
        Rule(world.beta, True),
    ]
    horizon = min(now.total, max(10 * now.done, 50)) if frame.close_up else now.total
    y = Axis("Studies", 0, ceiling(everyone, 1.1 * horizon * per_study, least=3), style="count")
    keys = [
        SIGNIFICANT,
        OTHERS,
        TRUTH,
        THEORY,
        Key("Mean of significant", RED),
        Key("Mean of all", "muted"),
    ]
    return Panel(
        "slopes", "All slopes, and the significant ones", Axis("Slope", x[0], x[-1]), y, marks, keys
    )


class _Timeline:
    def __init__(self, world: Decline, now: Snapshot) -> None:
        self.world, self.now = world, now
        edges = now.time_edges
        self.x = Axis("Studies run", 0, 1.01 * now.total, style="count")
        reached = np.searchsorted(edges, now.done)
        self.so_far = np.minimum(edges[1:], now.done)[:reached]
        self.seen = _moving(now.tally.periods)[:, :reached]
        middles = edges[:-1] + np.diff(edges) * np.linspace(0, 1, 10)[1:-1, None]
        expected = now.theory.published(np.ceil(middles).ravel()).reshape(3, *middles.shape)
        self.expected = _moving(expected.mean(axis=1) * np.diff(edges))

    def _average(self, row: int) -> list[Mark]:
        """Of the published studies, over the same window in the run as in theory."""
        world, edges = self.world, self.now.time_edges
        seen, expected = (
            sums[row] / np.where(sums[0] > 1e-9, sums[0], np.nan)
            for sums in (self.seen, self.expected)
        )

        def lift_at(number: float) -> dict[str, int]:
            return {"fade_from": int(float(f"{min(max(number, 0), world.studies):.3g}"))}

        return [
            Rule(world.last_biased, True, "muted", Dash.LONG, drag=lift_at),
            Line(self.so_far, seen, BLUE, width=1.2, name="Moving average"),
            Line(edges[1:], expected, "ink", Dash.DOTTED, 0.9, "In theory"),
        ]

    def estimates(self) -> Panel:
        number, slope, significant, published, _ = self.now.sample
        marks: list[Mark] = [
            Points(number[shown], slope[shown], key.colour, 0.55, opacity=0.45)
            for key, which in ((OTHERS, 0), (SIGNIFICANT, 1))
            if (shown := (published > 0) & (significant == which)).any()
        ]
        marks += [Rule(self.world.beta), *self._average(2), *_sample_note(self.now)]
        y = Axis("Published slope", *covering(self.now.slope_edges[[3, -4]], slope))
        keys = [SIGNIFICANT, OTHERS, TRUTH, THEORY, MOVING, GATE]
        return Panel("time", "Published estimates over time", self.x, y, marks, keys)

    def share(self) -> Panel:
        y = Axis("Share significant", 0, 1.06, style="share")
        title = "Significant among the published"
        return Panel("share", title, self.x, y, self._average(1), [THEORY, MOVING, GATE])


def _moving(sums: Floats) -> Floats:
    return np.array([np.convolve(row, np.ones(WINDOW))[: len(row)] for row in sums])


def _replications(frame: Frame[Decline, Snapshot]) -> Panel:
    world, now, summary = frame.settings, frame.now, frame.summary
    _, slope, _, _, replication = now.sample[:, now.sample[2] > 0]
    reach = now.slope_edges[[3, -4]]
    least = world.gate.sign * 0.8 * world.gate.critical[0] * world.unit
    across = covering(slope, np.clip(least, *reach), reach[(world.gate.sign + 1) // 2])
    ends = np.array(across)
    marks: list[Mark] = [
        Points(slope, replication, RED, 0.55, opacity=0.45),
        Line(ends, ends, "muted", Dash.DASH_DOT, 0.7),
        Rule(world.beta),
        points(
            summary["mean_significant"],
            summary["mean_replication"],
            BLUE,
            size=1.7,
            names=["Both means"],
        ),
        *_sample_note(now),
    ]
    axes = (
        Axis("Significant original", *across),
        Axis("Its replication", *covering(reach, replication)),
    )
    keys = [
        SIGNIFICANT,
        TRUTH,
        Key("Both means", BLUE, "dot"),
        Key("No decline", "muted", dash=Dash.DASH_DOT),
    ]
    return Panel("replications", "Regression to the mean", *axes, marks, keys)


def _sample_note(now: Snapshot) -> list[Mark]:
    step = stride(now.done)
    return [Label(0.01, 0.05, f"Dots show 1 study in {step:,}", align="left")] * (step > 1)
