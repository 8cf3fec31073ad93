"""Panels of the studies themselves."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.pooled import Z_CRITICAL
from engine.one_result.bias import cutoff
from engine.tools.simulate.run import checkpoints
from gui.presentation.axes import ceiling, threshold_bins
from gui.presentation.chart import (
    Align,
    Axis,
    Band,
    Dash,
    Key,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Words,
    bars,
)
from gui.tools.analyse.chart.parts import (
    FACE_VALUE,
    NO_EFFECT,
    effect_axis,
    no_effect,
    upright_effect_axis,
)
from gui.tools.analyse.review import ERROR, Review

CONTOURS = (0.1, 0.05, 0.01)
GRID = 250  # cells each way, in which one dot stands for any others
WIDEST_Z = 10.0


def funnel(review: Review, name: str, title: str) -> Panel:
    now, studies = review.now, review.now.literature
    deepest = ceiling(studies.se)
    bare_side = -studies.direction  # the contours are named there, and need room for it
    room = bare_side * max(deepest, 0.4 * float(np.abs(studies.estimate).max()))
    x = effect_axis(review, studies.estimate, now.filled[0], room)
    y = Axis(ERROR[review.scale], deepest, -deepest / 30)
    marks = [*_contours(x, deepest, bare_side), no_effect(True)]
    if face := review.answers.face_value:
        marks.append(Rule(face.estimate, True, "published", Dash.SOLID, label=FACE_VALUE))
    shown, filled = _visible(review.estimate, review.se, x, y), _visible(*now.filled, x, y)
    size = 1.0 if now.total < 300 else 0.55
    names = review.labels(shown)
    marks += [
        Points(now.filled[0][filled], now.filled[1][filled], "corrected", size, hollow=True),
        Points(review.estimate[shown], review.se[shown], "published", size, False, 0.75, names),
    ]
    keys = [Key("Published", "published", "dot")]
    if len(filled):
        keys.append(Key("Added by trim and fill", "corrected", "ring"))
    about = (
        "Each dot is a result, with the most precise at the top. Results between the sloping lines"
        " are not significant. A gap there, at the bottom, is what selection leaves."
    )
    return Panel(name, title, x, y, marks, keys, about)


def _contours(x: Axis, deepest: float, side: int) -> list[Mark]:
    """The bounds of significance (Peters et al. 2008), named on one side of no effect."""
    marks: list[Mark] = []
    for alpha in CONTOURS:
        across = cutoff(alpha, 2) * deepest * np.array([-1.0, 0, 1])
        marks.append(
            Band(across, deepest * np.array([1.0, 0, 1]), np.full(3, deepest), "muted", 0.09)
        )
    edge = x.high if side > 0 else x.low
    depth = np.array([0, min(deepest, abs(edge) / Z_CRITICAL)])
    outwards: Align = "right" if side > 0 else "left"
    return [
        *marks,
        Line(
            -side * Z_CRITICAL * np.array([0, deepest]), np.array([0, deepest]), "muted", width=0.5
        ),
        Line(side * Z_CRITICAL * depth, depth, "muted", width=0.5, label="p = 0.05"),
        Words(0.98 * edge, 0.04 * deepest, f"p < {min(CONTOURS):g}", "muted", outwards),
        Words(
            0.9 * side * min(abs(edge), deepest),
            0.94 * deepest,
            f"p > {max(CONTOURS):g}",
            "muted",
            outwards,
        ),
    ]


def _visible(x: Floats, y: Floats, across: Axis, up: Axis) -> Ints:
    """Every study of a small literature. Of a large one, a study from each occupied cell."""
    if len(x) < 2000:
        return np.arange(len(x))
    column, row = (
        np.floor(GRID * (values - axis.low) / (axis.high - axis.low))
        for values, axis in ((x, across), (y, up))
    )
    return np.unique(column * GRID + row, return_index=True)[1]


def path(review: Review, name: str, title: str) -> Panel:
    now, belief = review.now, review.now.literature.path
    index = checkpoints(now.total)[1:] - 1
    low, high = belief.interval(0.95)
    settled = index[index >= now.total // 8]
    y = upright_effect_axis(review, belief.mean[index], low[settled], high[settled])
    index = np.append(index[index < now.done - 1], now.done - 1)[: now.done]
    x, mean = (index + 1).astype(float), belief.mean[index]
    names = [f"After {label}" for label in review.labels(index)]
    marks: list[Mark] = [
        Band(x, low[index], high[index], "published"),
        no_effect(False, NO_EFFECT),
        Line(x, mean, "published", name="Belief", label="Fixed-effect mean so far"),
        Points(x, mean, "published", 0.7 if now.total < 100 else 0.2, names=names),
    ]
    keys = [Key("95% interval", "published", "area")]
    about = "What a reader believes who trusts every result, and takes all to measure one effect."
    return Panel(name, title, _order_axis(review), y, marks, keys, about)


def _order_axis(review: Review) -> Axis:
    """Each year is marked at its first study."""
    total, years = review.now.total, review.settings.studies.years[review.now.literature.order]
    ends = 0.5 - total / 100, total * 1.01 + 0.5
    known, firsts = np.unique(years[np.isfinite(years)], return_index=True)
    if not len(known):
        return Axis("Results, in the table's order", *ends, style="count")
    ticks = [(first + 1.0, f"{year:g}") for first, year in zip(firsts, known, strict=True)]
    if undated := np.flatnonzero(np.isnan(years))[:1].tolist():
        ticks.append((undated[0] + 1.0, "no year"))
    return Axis("Results, by year", *ends, style="count", labels_at=tuple(ticks))


def z_values(review: Review, name: str, title: str) -> Panel:
    now = review.now
    raw = now.literature.estimate / now.literature.se
    z = np.clip(raw, -WIDEST_Z, WIDEST_Z)
    low, high = min(z.min(), -3), max(z.max(), 3)
    edges = threshold_bins(low - 0.1, high + 0.1, Z_CRITICAL, 20 if now.total < 200 else 44)
    z, everyone = z[: now.done], np.histogram(z, edges)[0]
    passed = np.histogram(z[np.abs(z) >= Z_CRITICAL], edges)[0]
    favoured = now.literature.direction * Z_CRITICAL
    marks: list[Mark] = [
        bars(edges, np.histogram(z, edges)[0], "published", 0.3),
        bars(edges, passed, "published", 0.75),
        Rule(-favoured, True, dash=Dash.DOTTED, width=0.8),
        Rule(favoured, True, dash=Dash.DOTTED, width=0.8, label="p = 0.05"),
    ]
    label = "Estimate over its SE (z)"
    if np.abs(raw).max() > WIDEST_Z:
        label = f"Estimate over its SE (z); an end bar holds all beyond {WIDEST_Z:g}"
    x = Axis(label, edges[0], edges[-1])
    y = Axis("Results", 0, ceiling(1.12 * everyone), style="count")
    about = "The darker bars are significant. Selection leaves a step up at the dotted line."
    return Panel(name, title, x, y, marks, about=about)
