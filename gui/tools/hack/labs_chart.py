"""A thousand labs: who found something, after how many tests, and what replications made of it."""

import math
from dataclasses import replace

import numpy as np

from engine.literature.p_curve import EDGES
from engine.tools.hack.labs import SHOWN, Snapshot
from engine.tools.hack.settings import Researcher
from engine.tools.hack.study import ALPHA
from gui.presentation.axes import ceiling
from gui.presentation.chart import (
    Axis,
    Chart,
    Dash,
    Key,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Words,
    area,
    bars,
    points,
    segments,
)
from gui.presentation.numbers import percent

WIDER_THAN_TALL = 2.5
PLANNED = Key("Significant as planned", "published", "square")
HACKED = Key("Hacked", "hacked", "diamond")


def chart(settings: Researcher, now: Snapshot) -> Chart:
    return Chart.of(
        _labs(settings, now), _rate(settings, now), _p_curve(settings, now), _repeats(settings, now)
    )


def _keys(settings: Researcher) -> list[Key]:
    return [PLANNED, HACKED] if settings.hacks else [PLANNED]


def _labs(settings: Researcher, now: Snapshot) -> Panel:
    labs, places = now.shown, min(now.total, SHOWN)
    columns = math.ceil(math.sqrt(WIDER_THAN_TALL * places))
    y, x = np.divmod(np.arange(len(labs), dtype=float), columns)
    planned, nothing, cell = labs.significant & ~labs.hacked, ~labs.significant, (1, 1)
    marks = [
        Points(x[nothing], y[nothing], "muted", 0.4, opacity=0.5, cell=cell),
        Points(x[planned], y[planned], "published", 0.9, shape="square", cell=cell),
        Points(x[labs.hacked], y[labs.hacked], "hacked", 0.9, shape="diamond", cell=cell),
    ]
    return Panel(
        "labs",
        "Each dot is a lab" if now.total <= SHOWN else f"The first {SHOWN:,} labs",
        Axis("", -1, columns, style="bare"),
        Axis("", math.ceil(places / columns), -1, style="bare"),
        marks,
        [*_keys(settings), Key("Found nothing", "muted", "dot")],
        about="A hacked lab reached significance only after its planned test had failed.",
    )


def _rate(settings: Researcher, now: Snapshot) -> Panel:
    shares = now.tally.by_test.cumsum() / max(now.done, 1)
    x, y = np.arange(0.5, len(shares) + 1).repeat(2)[1:-1], shares.repeat(2)
    colour = HACKED.colour if settings.hacks else PLANNED.colour
    marks: list[Mark] = [area(x, y, colour), Line(x, y, colour, width=1.3, name="Labs")]
    if not settings.mu:
        marks.append(Rule(ALPHA, label="The 5% that a test allows" if settings.hacks else ""))
    if now.done:
        words = percent(shares[-1], 1)
        marks.append(Words(x[-1], shares[-1] + 0.09, words, colour, "right", 1.4, bold=True))
    return Panel(
        "rate",
        "Labs with a significant result" if settings.mu else "False positives, test by test",
        Axis(
            "Tests tried" if settings.hacks else "Tests that they might have tried",
            x[0],
            x[-1],
            style="count",
        ),
        Axis("Share of labs", 0, 1 if shares[-1] < 0.85 else 1.18, style="share"),
        marks,
        about="The share of labs that have a significant result by their first test, their"
        " second, and so on.",
    )


def _p_curve(settings: Researcher, now: Snapshot) -> Panel:
    planned, hacked = now.tally.p_curve / max(now.tally.significant, 1)
    top = planned + hacked
    marks: list[Mark] = [
        bars(EDGES, planned, "published", 0.85),
        bars(EDGES, hacked, "hacked", 0.6, planned),
        segments((EDGES[1:-1], EDGES[1:-1]), (0, np.minimum(top[1:], top[:-1])), "muted", 0.3),
        Rule(1 / len(planned), label="No effect, no hacking"),
    ]
    return Panel(
        "p_curve",
        "The p-curve of significant results",
        Axis("p-value", 0, ALPHA),
        Axis("Share of results", 0, min(ceiling(top, least=0.45), 1), style="share"),
        marks,
        [replace(key, symbol="square") for key in _keys(settings)],
        about="A real effect piles p-values up near 0. Peeking piles them up just under 0.05.",
    )


def _repeats(settings: Researcher, now: Snapshot) -> Panel:
    labs, mu = now.shown, settings.mu
    planned = labs.significant & ~labs.hacked
    se = math.sqrt(2 / settings.n) * (1.3 if settings.subgroups else 1)
    reach = ceiling(np.abs(labs.estimate[labs.significant]), least=abs(mu) + 4 * se)
    ends = np.array([-reach, reach])
    marks: list[Mark] = [
        Line(ends, ends, "muted", Dash.DOTTED, 0.8, label="If claims held up"),
        points(labs.estimate[labs.hacked], labs.replication[labs.hacked], "hacked", size=0.7,
               opacity=0.55, shape="diamond"),
        points(labs.estimate[planned], labs.replication[planned], "published", size=0.7,
               opacity=0.7, shape="square"),
        Rule(mu, label="Truth"),
    ]  # fmt: skip
    return Panel(
        "replications",
        "Published effects against replications",
        Axis("Effect published (standard deviations)", -reach, reach),
        Axis("Replication", -reach, reach),
        marks,
        _keys(settings),
        about="Each dot is a significant result, from the first thousand labs.",
    )
