"""A mystery to solve by eye: the published studies, what a guess expects, and at last the truth."""

from collections.abc import Mapping

import numpy as np

from engine.lessons.mystery import Mystery
from engine.literature.pooled import Z_CRITICAL
from gui.presentation.axes import ceiling, covering, threshold_bins
from gui.presentation.chart import Axis, Chart, Dash, Key, Line, Mark, Panel, Points, Rule, bars

BINS = 22
PUBLISHED, DRAWER = "Published", "In the drawer"


def mystery_chart(mystery: Mystery, guess: Mapping[str, float], revealed: bool) -> Chart:
    return Chart.of(_cliff(mystery, guess, revealed), _funnel(mystery, guess, revealed))


def _cliff(mystery: Mystery, guess: Mapping[str, float], revealed: bool) -> Panel:
    studies = mystery.studies
    edges = threshold_bins(min(studies.z.min(), -3), max(studies.z.max(), 5), Z_CRITICAL, BINS)
    published, hidden = (
        np.histogram(studies.z[which], edges)[0]
        for which in (studies.published, ~studies.published & revealed)
    )
    marks: list[Mark] = [
        bars(edges, published, "published", 0.6),
        bars(edges, hidden, "muted", 0.3, published),
        Rule(Z_CRITICAL, True, dash=Dash.DOTTED, label="Significant"),
    ]
    keys = [Key(PUBLISHED, "published", "area")]
    if revealed:
        keys.append(Key(DRAWER, "muted", "area"))
    if guess:
        expected = mystery.expected_counts(edges, guess.get("mu", 0.0), guess.get("rho", 0.0))
        steps = np.repeat(edges, 2)[1:-1], np.repeat(expected, 2)
        marks.append(Line(*steps, "corrected", width=1.3, label="Your guess"))
    x = Axis("Strength of the result (z)", edges[0], edges[-1])
    y = Axis("Studies", 0, ceiling(1.2 * (published + hidden)), style="count")
    about = "The line shows the bars that your guess expects. Move it until it fits them."
    return Panel("cliff", "The cliff at significance", x, y, marks, keys, about)


def _funnel(mystery: Mystery, guess: Mapping[str, float], revealed: bool) -> Panel:
    estimate, se, out = mystery.studies.estimate, mystery.studies.se, mystery.studies.published
    deepest, marks, keys = ceiling(se[out]), list[Mark](), [Key(PUBLISHED, "published", "dot")]
    if revealed:
        marks.append(Points(estimate[~out], se[~out], "muted", 0.7, hollow=True, opacity=0.6))
        keys.append(Key(DRAWER, "muted", "ring"))
    depth = np.array([0, deepest])
    marks += [
        Points(estimate[out], se[out], "published", 0.7, opacity=0.6),
        Line(Z_CRITICAL * depth, depth, "ink", Dash.DOTTED, 0.7, label="Significant"),
    ]
    if "mu" in guess:
        marks.append(Rule(guess["mu"], True, "corrected", Dash.SOLID, 1.3, label="Your guess"))
    if revealed:
        marks.append(Rule(mystery.truth()["mu"], True, width=1.1, label="Truth"))
    x = Axis("Estimate", *covering(estimate[out], -2 * deepest))
    return Panel("funnel", "Funnel plot", x, Axis("Standard error", deepest, 0), marks, keys)
