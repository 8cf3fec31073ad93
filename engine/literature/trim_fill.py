"""Trim and fill with the L0 estimator (Duval & Tweedie 2000), on the REML fit."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.heterogeneity import random_effects_mean
from engine.literature.method import A_PATTERN, Method, Stance
from engine.literature.pooled import Pooled, with_interval
from engine.literature.random_effects import StudyMeans, study_means

_TIE = 1e-9  # of the smallest standard error: closer than this, rounding would decide a rank


def _trim_and_fill(literatures: Literatures) -> Pooled:
    """Mirror the most favourable studies about the mean of the rest, and pool them all."""
    direction, random = literatures.direction, literatures.shared(study_means)
    effect, se = literatures.shared(_in_order)
    variance = se**2
    filled, centre = _trim(effect, variance, direction * random.pooled[0])
    mean, mean_se = (values.copy() for values in random.pooled)
    reach = random.reach()
    (rows,) = np.nonzero(filled)
    if len(rows):
        most = filled.max()
        mirrored = 2 * centre[rows, None] - effect[rows, -most:]
        used = np.arange(most, 0, -1) <= filled[rows, None]
        refit = StudyMeans.of(
            np.hstack([effect[rows], mirrored]),
            np.hstack([variance[rows], np.where(used, variance[rows, -most:], np.inf)]),
            clusters=None,
        )
        mean[rows], mean_se[rows] = direction[rows] * refit.pooled[0], refit.pooled[1]
        reach[rows] = refit.reach()
    details = {"filled": filled.astype(np.float64), "centre": direction * centre}
    return with_interval(mean, mean_se, details, reach)


def filled_studies(literatures: Literatures, index: int = 0) -> tuple[Floats, Floats]:
    """The estimates and standard errors that are added to one literature of the batch."""
    fit, direction = TRIM_FILL.answer(literatures), literatures.direction[index]
    if fit.reason(index):
        return np.empty(0), np.empty(0)
    effect, se = literatures.shared(_in_order)
    trimmed = index, slice(literatures.studies - int(fit.details["filled"][index]), None)
    return 2 * fit.details["centre"][index] - direction * effect[trimmed], se[trimmed]


def _in_order(literatures: Literatures) -> tuple[Floats, Floats]:
    """The studies' means, favoured side up and sorted. Of equals the least precise goes first."""
    means = literatures.shared(study_means)
    effect, se = literatures.direction[:, None] * means.estimate, np.sqrt(means.variance)
    order = np.arange(len(effect))[:, None], np.lexsort((se, effect))
    return effect[order], se[order]


def _trim(effect: Floats, variance: Floats, centre: Floats) -> tuple[Ints, Floats]:
    """Trim and re-centre until the count repeats: at once when it settles, later in a cycle."""
    count, k = effect.shape
    tie = _TIE * np.sqrt(variance.min(axis=1, keepdims=True))
    trimmed = np.zeros(count, dtype=np.int64)
    tried = np.zeros((count, k), dtype=np.bool_)
    rows = np.arange(count)
    while True:
        tried[rows, trimmed[rows]] = True
        missing = _missing(effect[rows] - centre[rows, None], tie[rows])
        fresh = ~tried[rows, missing]
        rows, missing = rows[fresh], missing[fresh]
        if not len(rows):
            return trimmed, centre
        trimmed[rows] = missing
        width = k - missing.min()
        kept = np.where(np.arange(width) < k - missing[:, None], variance[rows, :width], np.inf)
        centre[rows] = random_effects_mean(effect[rows, :width], kept)[0]


def _missing(deviation: Floats, tie: Floats) -> Ints:
    """L0, from the ranks of the deviations above the centre. As in metafor, those win a tie."""
    count, k = deviation.shape
    above = deviation > tie
    order = np.argsort(np.abs(deviation) + tie * above, axis=1, kind="stable")
    rank_sum = above[np.arange(count)[:, None], order] @ np.arange(1, k + 1)
    l0 = np.rint((4 * rank_sum - k * (k + 1)) / (2 * k - 1))
    missing: Ints = l0.clip(0, k - 2).astype(np.int64)
    return missing


TRIM_FILL = Method(
    key="trim_fill",
    title="Trim and fill",
    meaning="Adds the studies that would make the funnel symmetric, and averages again.",
    sources=(
        Citation(
            "Duval & Tweedie",
            2000,
            "Duval, S., & Tweedie, R. (2000). Trim and fill: A simple funnel-plot-based method of"
            " testing and adjusting for publication bias in meta-analysis. Biometrics, 56,"
            " 455–463.",
        ),
    ),
    stance=Stance.CORRECTION,
    fit=_trim_and_fill,
    needs=A_PATTERN,
    details={"filled": "Studies filled in", "centre": "The centre about which they are mirrored"},
)
