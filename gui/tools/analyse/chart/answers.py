"""Panels of pooled answers: the model average, each method, each group, and each omission."""

import numpy as np

from engine.literature.averaged import AVERAGED
from engine.literature.averaged.stories import Family
from gui.presentation.chart import (
    Axis,
    Band,
    Colour,
    Dash,
    Key,
    Label,
    Line,
    Mark,
    Panel,
    Rule,
    Words,
    area,
    points,
    segments,
)
from gui.presentation.numbers import counted, percent
from gui.tools.analyse.chart.parts import (
    FACE_VALUE,
    FACE_VALUE_KEY,
    NO_EFFECT,
    effect_axis,
    empty,
    no_effect,
    rows_axis,
    with_interval,
)
from gui.tools.analyse.review import IN_ORDER, Review
from gui.tools.analyse.verdict import Answers

STORY_COLOURS: dict[Family, Colour] = {
    Family.HONEST: "corrected",
    Family.HIDDEN: "muted",
    Family.HACKED: "hacked",
}
MOST_GROUPS, MOST_OMISSIONS = 40, 8
NO_AVERAGE = "The model average cannot be had from these studies."


def posterior(review: Review, name: str, title: str) -> Panel:
    belief, face, averaged = (
        review.now.posterior,
        review.answers.face_value,
        review.answers.averaged,
    )
    if not (belief and face and averaged):
        return empty(name, title, NO_AVERAGE)
    effect, density = belief.effect[0], belief.density[0]
    spare = averaged.width / 3
    x = effect_axis(review, averaged.low - spare, averaged.high + spare, face.low, face.high)
    within = effect[(averaged.low < effect) & (effect < averaged.high)]
    within = np.concatenate([[averaged.low], within, [averaged.high]])
    top, middle = density.max(), float(np.interp(averaged.estimate, effect, density))
    marks: list[Mark] = [
        area(within, np.interp(within, effect, density), "corrected", 0.25),
        no_effect(True, NO_EFFECT),
        Rule(face.estimate, True, "published", Dash.SOLID, label=FACE_VALUE),
        Rule(averaged.estimate, True, "corrected", Dash.DOTTED, span=(0, middle)),
        Line(effect, density, "corrected", width=1.3),
    ]
    keys = [
        Key(AVERAGED.title, "corrected", dash=Dash.DOTTED),
        Key("95% interval", "corrected", "area"),
    ]
    about = (
        "The model average's posterior: the higher the curve, the more believable that true"
        " effect is once selection is allowed for."
    )
    return Panel(name, title, x, Axis("", 0, 1.25 * top, style="bare"), marks, keys, about)


def stories(review: Review, name: str, title: str) -> Panel:
    if not (review.now.posterior and review.answers.averaged):
        return empty(name, title, NO_AVERAGE)
    weights = review.now.posterior.weights(0)
    marks: list[Mark] = []
    for row, (family, prior, weight) in enumerate(weights):
        bar = np.array([0, weight]), np.full(2, row - 0.15), np.full(2, row + 0.15)
        marks += [
            Words(0.01, row - 0.42, f"{family.value}: {percent(weight)}", align="left"),
            Band(*bar, STORY_COLOURS[family], 0.75),
            points(prior, row, "ink", size=1.2, hollow=True),
        ]
    x = Axis("Weight after seeing these studies", 0, 1, style="share")
    y = Axis("", len(weights) - 0.65, -0.7, style="bare")
    about = (
        "How well each kind of story accounts for the pattern of results. The weights say nothing"
        " about any one study or author."
    )
    return Panel(name, title, x, y, marks, [Key("Weight beforehand", "ink", "ring")], about)


def methods(review: Review, name: str, title: str) -> Panel:
    given, marks = review.answers.given, list[Mark]([no_effect(True)])
    shown = [given[method.key] for method in IN_ORDER if method.key in given]
    names = [answer.method.title for answer in shown]
    for row, answer in enumerate(shown):
        marks += with_interval(answer, row, answer.method.title)
    if withheld := len(review.now.fits) - len(shown):
        marks.append(Label(0.5, 0.6 / (len(shown) + 1.2), "cannot be trusted here"))
        names.append(
            counted(withheld, "other method", "other methods") if shown else "Every method"
        )
    y = rows_axis(names or [""])
    x = effect_axis(review, [(answer.low, answer.high) for answer in given.values()])
    keys = [FACE_VALUE_KEY, Key("Corrected", "corrected", "dot")]
    about = "Each method's estimate, with its 95% interval. The dashed line is no effect."
    return Panel(name, title, x, y, marks, keys, about)


def groups(review: Review, name: str, title: str) -> Panel:
    every = review.now.groups
    if not every:
        return empty(name, title, "Choose a column to compare groups by.")
    largest = np.argsort([-group.k for group in every], kind="stable")[:MOST_GROUPS]
    shown = [every[index] for index in np.sort(largest)]
    marks, ends = list[Mark]([no_effect(True)]), []
    for row, group in enumerate(shown):
        answers = Answers.of(group.fits)
        for shift, answer in ((-0.15, answers.face_value), (0.15, answers.averaged)):
            if answer:
                marks += with_interval(answer, row + shift, f"{group.name}: {answer.method.title}")
                ends += [answer.low, answer.high]
    if len(shown) < len(every):
        title = f"{title}: the {len(shown)} largest of {len(every):,}"
    y = rows_axis([f"{group.name} ({group.clusters:,})" for group in shown])
    keys = [FACE_VALUE_KEY, Key(AVERAGED.title, "corrected", "diamond")]
    about = (
        "Each group analysed on its own, with 95% intervals. Its studies are counted in brackets."
    )
    return Panel(name, title, effect_axis(review, ends), y, marks, keys, about)


def influence(review: Review, name: str, title: str) -> Panel:
    without, face = review.now.influence, review.answers.face_value
    if not (without and face):
        return empty(name, title, "There are too few studies to leave one out.")
    decisive = np.arange(len(without.rows)) == without.decisive
    shift = np.where(decisive, np.inf, np.abs(without.estimate - face.estimate))
    shown = np.argsort(-shift, kind="stable")[:MOST_OMISSIONS]
    names = review.labels(without.rows[shown])
    marks: list[Mark] = [no_effect(True), Rule(face.estimate, True, "published", Dash.DOTTED)]
    keys = [Key("With every study", "published", dash=Dash.DOTTED)]
    for row, index in enumerate(shown):
        colour: Colour = "wrong" if without.changes[index] else "published"
        shape = "cross" if without.changes[index] else "dot"
        marks += [
            segments((without.low[index], without.high[index]), (row, row), colour, 0.9),
            points(without.estimate[index], row, colour, size=1.2, shape=shape, names=[names[row]]),
        ]
    if decisive.any():
        keys.append(Key("Changes the conclusion", "wrong", "cross"))
    x = effect_axis(review, without.low[shown], without.high[shown], face.estimate)
    about = "The face value and its 95% interval, without each of the studies that move it most."
    return Panel(name, title, x, rows_axis(names), marks, keys, about)
