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

WINDOW = 16  # periods in a moving average
SIGNIFICANT = Key("Significant", "published", "dot")
OTHERS = Key("Not significant", "muted", "ring")
RECENT = "Recent average"
THEORY = Key("In theory", "ink", dash=Dash.DOTTED)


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
        bars(edges, significant, "published", 0.55),
        bars(edges, everyone - significant, "muted", 0.35, significant),
        Line(x, now.done * per_study, "ink", Dash.DOTTED, 0.8, "In theory"),
        Rule(summary["mean_all"], True, "muted", Dash.SOLID, 1.1),
        Rule(world.beta, True, label="Truth"),
        Rule(
            summary["mean_significant"],
            True,
            "published",
            Dash.SOLID,
            1.1,
            label="Average significant",
        ),
    ]
    horizon = min(now.total, max(10 * now.done, 50)) if frame.close_up else now.total
    y = Axis("Studies", 0, ceiling(everyone, 1.1 * horizon * per_study, least=3), style="count")
    keys = [
        Key("Significant", "published", "area"),
        Key("Not significant", "muted", "area"),
        Key("Average of all", "muted"),
    ]
    about = "All studies scatter evenly around the truth. The significant ones are the far tail."
    title = "What every study found"
    return Panel("slopes", title, Axis("Slope", x[0], x[-1]), y, marks, keys, about)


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
            Rule(world.last_biased, True, "muted", Dash.LONG, drag=lift_at, label="The gate lifts"),
            Line(self.so_far, seen, "published", width=1.3, name=RECENT, label=RECENT),
            Line(edges[1:], expected, "ink", Dash.DOTTED, 0.9, "In theory"),
        ]

    def estimates(self) -> Panel:
        number, slope, significant, published, _ = self.now.sample
        marks: list[Mark] = [
            Points(number[shown], slope[shown], key.colour, 0.5, key is OTHERS, 0.4)
            for key, which in ((OTHERS, 0), (SIGNIFICANT, 1))
            if (shown := (published > 0) & (significant == which)).any()
        ]
        marks += [Rule(self.world.beta, label="Truth"), *self._average(2), *_sample_note(self.now)]
        y = Axis("Published slope", *covering(self.now.slope_edges[[3, -4]], slope))
        about = "Each dot is a published study. Drag the upright line to lift the gate sooner."
        return Panel(
            "time",
            "Published slopes over time",
            self.x,
            y,
            marks,
            [SIGNIFICANT, OTHERS, THEORY],
            about,
        )

    def share(self) -> Panel:
        y = Axis("Share significant", 0, 1.06, style="share")
        title = "How many published studies are significant"
        about = "Once every study is published, this share is the studies' power."
        return Panel("share", title, self.x, y, self._average(1), [THEORY], about)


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
        Points(slope, replication, "corrected", 0.5, opacity=0.3),
        Line(ends, ends, "muted", Dash.DASH_DOT, 0.7, label="No decline"),
        Rule(world.beta, label="Truth"),
        points(
            summary["mean_significant"],
            summary["mean_replication"],
            "ink",
            size=1.7,
            names=["Their average"],
            shape="diamond",
        ),
        *_sample_note(now),
    ]
    axes = (
        Axis("Slope in a significant study", *across),
        Axis("In its replication", *covering(reach, replication)),
    )
    keys = [
        Key("A study and its replication", "corrected", "dot"),
        Key("Their average", "ink", "diamond"),
    ]
    about = "Regression to the mean: the luck that made a study significant does not come again."
    return Panel("replications", "Replications land around the truth", *axes, marks, keys, about)


def _sample_note(now: Snapshot) -> list[Mark]:
    if (step := stride(now.done)) == 1:
        return []
    return [Label(0.01, 0.05, f"Dots show 1 study in {step:,}", align="left")]
