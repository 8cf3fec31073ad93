"""Four views of a real literature."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.effects.reported import Scale
from engine.literature.methods import TITLES
from engine.literature.pooled import Z_CRITICAL
from engine.one_result.bias import cutoff
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from engine.tools.simulate.run import checkpoints
from gui.presentation.axes import ceiling, covering, threshold_bins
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
    Points,
    Rule,
    bars,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.presentation.theme import BLUE, RED

EFFECT = {Scale.PLAIN: "Estimate", Scale.RATIO: "Ratio", Scale.CORRELATION: "Correlation"}
ERROR = {
    Scale.PLAIN: "Standard error",
    Scale.RATIO: "SE of the log",
    Scale.CORRELATION: "SE of Fisher's z",
}
CONTOURS = (0.1, 0.05, 0.01)
GRID = 250  # cells each way, in which one dot stands for any others
NO_EFFECT = Key("No effect", "ink", dash=Dash.DASHED)
WIDEST_Z = 10.0


def chart(frame: Frame[Analysis, Snapshot]) -> Chart:
    panels = _funnel, _path, _z_values, _methods
    return Chart.of(*(panel(frame.settings, frame.now) for panel in panels))


def _funnel(settings: Analysis, now: Snapshot) -> Panel:
    studies, table = now.literature, settings.table
    x = Axis(EFFECT[table.scale], *covering(studies.estimate, now.filled[0], 0), table.scale)
    deepest = ceiling(studies.se)
    y = Axis(ERROR[table.scale], deepest, -deepest / 30)
    marks: list[Mark] = []
    for alpha in CONTOURS:
        across = cutoff(alpha, 2) * deepest * np.array([-1.0, 0, 1])
        depth = deepest * np.array([1.0, 0, 1])
        marks.append(Band(across, depth, np.full(3, deepest), "muted", 0.11))
    estimate, se = studies.estimate[: now.done], studies.se[: now.done]
    shown, filled = _visible(estimate, se, x, y), _visible(*now.filled, x, y)
    size = 1.0 if now.total < 300 else 0.55
    names = [table.labels[index] for index in studies.order[shown]]
    marks += [
        Rule(0, True),
        Points(now.filled[0][filled], now.filled[1][filled], RED, size, hollow=True),
        Points(estimate[shown], se[shown], BLUE, size, opacity=0.75, names=names),
    ]
    keys = [Key("Study", BLUE, "dot"), Key("Filled in", RED, "ring"), NO_EFFECT]
    keys.append(Key("p above 0.01, 0.05, 0.1", "muted", "area"))
    return Panel("funnel", "Funnel plot", x, y, marks, keys)


def _visible(x: Floats, y: Floats, across: Axis, up: Axis) -> Ints:
    """Every study of a small literature. Of a large one, a study from each occupied cell."""
    if len(x) < 2000:
        return np.arange(len(x))
    column, row = (
        np.floor(GRID * (values - axis.low) / (axis.high - axis.low))
        for values, axis in ((x, across), (y, up))
    )
    return np.unique(column * GRID + row, return_index=True)[1]


def _path(settings: Analysis, now: Snapshot) -> Panel:
    table, path = settings.table, now.literature.path
    index = checkpoints(now.total)[1:] - 1
    low, high = path.interval(0.95)
    settled = index[index >= now.total // 8]
    y = Axis(
        EFFECT[table.scale],
        *covering(path.mean[index], low[settled], high[settled], 0),
        table.scale,
    )
    index = np.append(index[index < now.done - 1], now.done - 1)[: now.done]
    x, mean = (index + 1).astype(float), path.mean[index]
    names = [f"After {table.labels[each]}" for each in now.literature.order[index]]
    marks: list[Mark] = [
        Band(x, low[index], high[index], BLUE),
        Rule(0),
        Line(x, mean, BLUE, name="Belief"),
        Points(x, mean, BLUE, 0.7 if now.total < 100 else 0.2, names=names),
    ]
    order = "by year" if np.isfinite(table.years).any() else "in the table's order"
    across = Axis(f"Studies, {order}", 0.5 - now.total / 100, now.total * 1.01 + 0.5, style="count")
    keys = [Key("Naive belief, with 95% interval", BLUE), NO_EFFECT]
    return Panel("path", "The naive learner, study by study", across, y, marks, keys)


def _z_values(settings: Analysis, now: Snapshot) -> Panel:
    raw = now.literature.estimate / now.literature.se
    z = np.clip(raw, -WIDEST_Z, WIDEST_Z)
    low, high = min(z.min(), -3), max(z.max(), 3)
    edges = threshold_bins(low - 0.1, high + 0.1, Z_CRITICAL, 20 if now.total < 200 else 44)
    z, everyone = z[: now.done], np.histogram(z, edges)[0]
    passed = np.histogram(z[np.abs(z) >= Z_CRITICAL], edges)[0]
    marks: list[Mark] = [
        bars(edges, np.histogram(z, edges)[0], BLUE, 0.35),
        bars(edges, passed, BLUE, 0.7),
        *(Rule(side * Z_CRITICAL, True, dash=Dash.DOTTED, width=0.8) for side in (-1, 1)),
    ]
    beyond = f" (an end bar holds all beyond {WIDEST_Z:g})" * bool(np.abs(raw).max() > WIDEST_Z)
    axes = (
        Axis(f"z{beyond}", edges[0], edges[-1]),
        Axis("Studies", 0, ceiling(everyone), style="count"),
    )
    return Panel("z", "Test statistics", *axes, marks, [Key("p = 0.05", "ink", dash=Dash.DOTTED)])


def _methods(settings: Analysis, now: Snapshot) -> Panel:
    scale, marks = settings.table.scale, list[Mark]([Rule(0, True)])
    for place, (name, fit) in enumerate(now.fits.items()):
        colour = BLUE if name in ("fixed", "random") else RED
        marks.append(segments((fit.low, fit.high), (place, place), colour))
        marks.append(points(fit.estimate, place, colour, size=1.2, names=[TITLES[name]]))
        if fit.reason(0):
            marks.append(Label(0.5, 1 - (place + 0.5) / len(TITLES), "cannot be trusted here"))
    ends = [end for fit in now.fits.values() for end in (fit.low, fit.high)]
    x = Axis(f"{EFFECT[scale]}, with 95% interval", *covering(0, *ends), scale)
    y = Axis("", len(TITLES) - 0.5, -0.5, names=tuple(TITLES.values()))
    keys = [Key("Corrected for selection", RED, "dot"), NO_EFFECT]
    return Panel("methods", "What each method concludes", x, y, marks, keys)
