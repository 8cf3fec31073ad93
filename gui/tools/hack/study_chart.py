"""The hands-on study: its raw data, the trail of p-values, and at the end the truth."""

import math

import numpy as np

from engine.arrays import Floats
from engine.effects.reported import Scale
from engine.tools.hack.moves import ADD, ADDED, Specification
from engine.tools.hack.study import ALPHA, Play, Result
from gui.presentation.axes import covering
from gui.presentation.chart import (
    Axis,
    Band,
    Chart,
    Colour,
    Dash,
    Key,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Words,
    points,
    segments,
)
from gui.presentation.numbers import counted, number, p_value
from gui.tools.hack.study_text import described

SMALLEST_P = 1e-4  # smaller ones rest on the floor of the plot
SWARM_ROW, SWARM_STEP = 0.22, 0.062  # a dot's room: up in standard deviations, across in groups
BAR = 0.36  # half the width of a group's mean
_TEST_COLOURS: tuple[Colour, ...] = "muted", "published", "hacked"


def chart(play: Play) -> Chart:
    if not play.revealed:
        return Chart.of(_data(play), _trail(play))
    panels = _data(play), _trail(play), _reveal(play)
    return Chart(panels, (("data", "reveal"), ("trail", "reveal")))


def _colour(analysis: Specification, result: Result) -> Colour:
    if not result.significant:
        return "muted"
    return "published" if analysis == Specification() else "hacked"


def _swarm(values: Floats) -> Floats:
    """Sideways places that keep dots apart. A newcomer never moves those already there."""
    places = np.zeros(len(values), dtype=np.int64)
    for member, value in enumerate(values):
        taken = set(places[:member][np.abs(values[:member] - value) < SWARM_ROW].tolist())
        places[member] = min(set(range(-member, member + 1)) - taken, key=abs)
    return np.asarray(places * SWARM_STEP, dtype=np.float64)


def _data(play: Play) -> Panel:
    analysis, assignment = play.analysis, play.assignment
    story, outcome = assignment.story, assignment.story.outcomes[analysis.outcome]
    scores = assignment.values[analysis.outcome, : analysis.n]
    x = np.column_stack([group + _swarm(scores[:, group]) for group in (0, 1)])
    y = outcome.mean + outcome.sd * scores
    inside, outliers = assignment.members(analysis)
    dropped = outliers & analysis.drop_outliers
    counts, size = inside & ~dropped, 0.9 if play.revealed else 1.45
    marks: list[Mark] = [
        Points(x[~inside], y[~inside], "muted", size, hollow=True, opacity=0.45),
        Points(x[counts], y[counts], "published", size, opacity=0.8),
        Points(x[dropped], y[dropped], "hacked", 1.3 * size, shape="cross"),
    ]
    keys = [Key("Counted", "published", "dot")]
    if not inside.all():
        keys.append(Key("Left out", "muted", "ring"))
    if dropped.any():
        keys.append(Key("Dropped as an outlier", "hacked", "cross"))
    elif outliers.any():
        marks.append(Points(x[outliers], y[outliers], "hacked", 1.25 * size, shape="diamond"))
        keys.append(Key("An outlier?", "hacked", "diamond"))
    if analysis.additions and play.moves[-1:] == (ADD,):
        new = inside & (np.arange(analysis.n) >= analysis.n - ADDED)[:, None]
        marks.append(Points(x[new & counts], y[new & counts], "ink", 0.5 * size))
        keys.append(Key("Just added", "ink", "dot"))

    means = (y * counts).sum(axis=0) / counts.sum(axis=0)
    groups, colour = np.arange(2.0), _colour(analysis, play.result)
    gap = number(means[0] - means[1], outcome.sd / 3, "+")
    marks += [
        segments((groups - BAR, groups + BAR), (means, means), "ink", 1.4),
        segments((np.array([BAR, 1 - BAR]), 0.5), (means, means), "muted", 0.4),
        Line(np.full(2, 0.5), means, colour, width=2.2),
        Words(0.5, means.max() + 0.3 * outcome.sd, gap, colour, size=1.2, bold=True),
    ]
    names = tuple(
        f"{name} ({count})" for name, count in zip(story.groups, counts.sum(axis=0), strict=True)
    )
    reach = max(3.3, float(np.abs(scores).max()) + 0.3) * outcome.sd
    return Panel(
        "data",
        f"Your data: {outcome.name}",
        Axis("", -0.6, 1.6, names=names),
        Axis(f"{outcome.name} ({outcome.unit})", outcome.mean - reach, outcome.mean + reach),
        marks,
        keys,
        about="Each dot is one participant, and each bar is the mean of those who count.",
    )


def _trail(play: Play) -> Panel:
    story, tried = play.assignment.story, list(play.trail)
    x = np.arange(1.0, len(tried) + 1)
    p = np.array([result.p for result in play.trail.values()])
    y, line = np.log(np.maximum(p, SMALLEST_P)), math.log(ALPHA)
    last, floor = max(8, 1.35 * len(tried)), min(math.log(0.005), y.min() - 0.8)
    across = np.array([0.3, last + 0.7])
    marks: list[Mark] = [
        Band(across, np.full(2, floor), np.full(2, line), "published", 0.1),
        Words(across.mean(), floor + 0.06 * -floor, "Publishable", "published", bold=True),
        Rule(line, label="p = 0.05"),
        Line(x, y, "muted", width=0.6),
    ]
    colours = np.array([_colour(*test) for test in play.trail.items()])
    labels = np.array([described(story, analysis) for analysis in tried])
    for colour in _TEST_COLOURS:
        some = colours == colour
        marks.append(Points(x[some], y[some], colour, 1.4, names=labels[some].tolist()))
    now, colour = tried.index(play.analysis), _colour(play.analysis, play.result)
    marks.append(points(x[now], y[now], colour, size=2.6, hollow=True))
    if not play.revealed:
        away = 0.04 * (floor if play.result.significant else -floor)  # from the threshold
        place, words = (x[now] + 0.03 * last, y[now] + away), p_value(play.result.p)
        marks.append(Words(*place, words, colour, "left", 1.2, bold=True))
    return Panel(
        "trail",
        f"Your trail of p-values: {counted(len(tried), 'test', 'tests')}",
        Axis("Tests, in the order you tried them", across[0], across[1], style="count"),
        Axis("p-value", floor, -0.08 * floor, Scale.RATIO),
        marks,
        about="Each dot is one analysis of the same study. Below the line, it is significant.",
    )


def _reveal(play: Play) -> Panel:
    story, truth, replication = play.assignment.story, play.assignment.truth, play.replication
    rows: list[tuple[str, Result, Colour]] = [
        (f"Test {place}", result, _colour(analysis, result))
        for place, (analysis, result) in enumerate(play.trail.items(), start=1)
    ]
    ours = list(play.trail).index(play.analysis)
    rows[ours] = "Your paper" if play.published else "Filed away", *rows[ours][1:]
    rows.append(("Replication", replication, "corrected"))
    names = [*(described(story, analysis) for analysis in play.trail), "The replication"]
    y, colours = np.arange(len(rows), dtype=float), np.array([row[2] for row in rows])
    estimate, low, high = np.array([(r.estimate, r.low, r.high) for _, r, _ in rows]).T
    x = Axis("Effect (standard deviations), with its 95% interval", *covering(low, high, -1, 1))
    marks: list[Mark] = [
        Band(np.array([x.low, x.high]), np.full(2, row - 0.5), np.full(2, row + 0.5), colour, 0.12)
        for row, colour in ((ours, rows[ours][2]), (len(rows) - 1, rows[-1][2]))
    ]
    for colour in (*_TEST_COLOURS, "corrected"):
        some = colours == colour
        labels = np.array(names)[some].tolist()
        marks += [
            segments((low[some], high[some]), (y[some], y[some]), colour),
            Points(estimate[some], y[some], colour, 1.3, names=labels),
        ]
    if truth:
        marks.append(Rule(0, True, "muted", Dash.DOTTED))
    label = f"Truth: {truth:g}" if truth else "Truth: no effect"
    marks.append(Rule(truth, True, width=1.1, label=label))
    return Panel(
        "reveal",
        "The truth, and every test you tried",
        x,
        Axis("", len(rows) - 0.4, -1.3, names=tuple(row[0] for row in rows)),
        marks,
        about="Readers of a paper see one of these rows, and never learn of the others.",
    )
