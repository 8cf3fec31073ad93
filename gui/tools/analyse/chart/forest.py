"""The forest plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.effects.reported import Scale
from engine.literature.pooled import Z_CRITICAL
from gui.presentation.chart import Axis, Band, Colour, Dash, Mark, Panel, Points, Rule, segments
from gui.presentation.numbers import number
from gui.tools.analyse.chart.parts import colour_of, effect_axis, no_effect, rows_axis
from gui.tools.analyse.review import Review
from gui.tools.analyse.verdict import Answers, MethodAnswer

CROWDED = 40  # rows
MOST_ROWS = 500  # of a larger literature, those with most weight are drawn
MOST_GROUPS = 20
# Blanks as wide as a digit, a minus sign, and a point with a per cent sign, to line up columns.
DIGIT, MINUS, PERCENT = "\u2007", "\u2007\u2009", "\u2007\u2007"
GUTTER = 2 * DIGIT


@dataclass(frozen=True)
class ForestRow:
    """A result, if it has a weight. Otherwise a pooled answer, or with no numbers a heading."""

    name: str
    estimate: float = np.nan
    low: float = np.nan
    high: float = np.nan
    weight: float = np.nan
    colour: Colour = "published"


def forest(review: Review, name: str, title: str, part: slice = slice(None)) -> Panel:
    """A `part` of its rows has the axis of the whole, so that it can run over several pages."""
    every = rows(review)
    x, heaviest = _axis(review, every), review.now.weights.max(initial=0)
    shown = [ForestRow("Study"), *every[part]]
    estimate, low, high, weight = _numbers(shown)
    at = np.flatnonzero(np.isfinite(weight))
    inside = low[at].clip(x.low), high[at].clip(max=x.high)
    marks: list[Mark] = [
        replace(no_effect(True), dash=Dash.SOLID, span=(0.5, len(shown))),
        Rule(0.5, colour="muted", dash=Dash.SOLID, width=0.4),
        segments(inside, (at, at), "ink", 0.6),
        _arrows(at[low[at] < x.low], x.low, x.high),
        _arrows(at[high[at] > x.high], x.high, x.low),
        Points(
            estimate[at],
            at.astype(float),
            "published",
            (0.9 * np.sqrt(weight[at] / heaviest)).clip(0.25),
            names=[shown[place].name for place in at],
            shape="square",
            cell=((x.high - x.low) / 25, 1),
        ),
    ]
    if face := review.answers.face_value:
        span = 0.5, float(len(shown))
        label = "Face value" if len(shown) > CROWDED else ""  # its row's name may be thinned out
        marks.insert(0, Rule(face.estimate, True, "published", Dash.DOTTED, span=span, label=label))
    marks += [_diamond(row, place) for place, row in enumerate(shown) if _is_pooled(row)]
    if review.now.done > MOST_ROWS:
        title = f"{title}: the {MOST_ROWS} results of {review.now.done:,} with most weight"
    notes = [f"Weight {DIGIT}Estimate [95% CI]", *_notes(review, every)[part]]
    about = (
        "Each result with its 95% interval; a square's area shows its weight. A diamond spans a"
        " pooled interval. An arrow marks an interval that runs past the edge."
    )
    return Panel(name, title, x, rows_axis([row.name for row in shown], notes), marks, about=about)


def rows(review: Review) -> list[ForestRow]:
    now = review.now
    chosen = np.sort(np.argsort(-now.weights, kind="stable")[:MOST_ROWS])
    found: list[ForestRow] = []
    if 0 < len(now.groups) <= MOST_GROUPS:
        members = {group.name: group.members for group in review.settings.groups}
        for group in now.groups:
            own = np.isin(now.literature.order[chosen], members[group.name])
            found += [
                ForestRow(f"{review.settings.by} = {group.name}"),
                *_results(review, chosen[own]),
            ]
            if face := Answers.of(group.fits).face_value:
                found.append(_pooled(face, "Subtotal"))
            found.append(ForestRow(""))
            chosen = chosen[~own]
    if len(chosen):
        found += [*_results(review, chosen), ForestRow("")]
    overall = review.answers.face_value, review.answers.averaged
    return found + [_pooled(answer, answer.method.title) for answer in overall if answer]


def _results(review: Review, places: Ints) -> Iterator[ForestRow]:
    for place, name in zip(places, review.labels(places), strict=True):
        estimate, reach = review.estimate[place], Z_CRITICAL * review.se[place]
        yield ForestRow(
            name, estimate, estimate - reach, estimate + reach, review.now.weights[place]
        )


def _pooled(answer: MethodAnswer, name: str) -> ForestRow:
    if (i2 := answer.detail("i2")) is not None:
        name = f"{name} (I² = {i2:.0f}%)"
    return ForestRow(
        name, answer.estimate, answer.low, answer.high, colour=colour_of(answer.method)
    )


def _is_pooled(row: ForestRow) -> bool:
    return bool(np.isnan(row.weight) and np.isfinite(row.estimate))


def _numbers(some: Sequence[ForestRow]) -> Floats:
    return (
        np.array([(row.estimate, row.low, row.high, row.weight) for row in some]).reshape(-1, 4).T
    )


def _axis(review: Review, every: Sequence[ForestRow]) -> Axis:
    """Every estimate is in view, but one vague study cannot squeeze the rest together."""
    studies = review.now.literature
    reach = Z_CRITICAL * np.minimum(studies.se, 2 * np.median(studies.se))
    pooled = [(row.low, row.high) for row in every if _is_pooled(row)]
    return effect_axis(review, studies.estimate - reach, studies.estimate + reach, pooled)


def _arrows(places: Ints, edge: float, other_edge: float) -> Band:
    x = np.tile([edge, edge + (other_edge - edge) / 45, np.nan], len(places))
    y, half = places.repeat(3), np.tile([0, 0.17, np.nan], len(places))
    return Band(x, y - half, y + half, "ink", 1.0)


def _diamond(row: ForestRow, place: int) -> Band:
    half = np.array([0, 0.33, 0])
    return Band(
        np.array([row.low, row.estimate, row.high]), place - half, place + half, row.colour, 1
    )


def _notes(review: Review, every: Sequence[ForestRow]) -> list[str]:
    error = float(np.median(review.now.literature.se))
    if review.scale is not Scale.PLAIN:
        error = 0.1 if error > 0.02 else 0.01  # two decimals, unless the studies are huge
    signed = any(review.scale.shown(row.low) < 0 for row in every)

    def cell(value: float) -> str:
        shown = float(review.scale.shown(value))
        rounds_to_nothing = review.scale is Scale.RATIO and shown < 0.01
        text = number(shown, 10 * shown if rounds_to_nothing else error)
        return text if not signed or text.startswith("−") else MINUS + text

    def note(row: ForestRow) -> str:
        if np.isnan(row.estimate):
            return ""
        weight = 3 * DIGIT + PERCENT
        if np.isfinite(row.weight):
            weight = f"{row.weight:.1%}".rjust(5, DIGIT)
        return f"{weight}{GUTTER}{cell(row.estimate)} [{cell(row.low)}, {cell(row.high)}]"

    return [note(row) for row in every]
