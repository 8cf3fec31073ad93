"""The three-parameter selection model (Iyengar & Greenhouse 1988; Vevea & Hedges 1995)."""

import numpy as np
from scipy.special import chdtrc, fdtrc

from engine.arrays import Bools, Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.heterogeneity import fit_tau2, log_likelihood
from engine.literature.method import A_PATTERN, Method, Stance
from engine.literature.pooled import Z_CRITICAL, Pooled, t_critical
from engine.literature.robust import cluster_sums
from engine.literature.selection_likelihood import LOG_WEIGHT_LIMIT, Likelihood
from engine.literature.selection_search import profile_interval, search

_RIVAL_DEPTH = 5.0  # a peak lower by more than this is 150 times less likely: no rival
_DISTINCT = 0.01  # two peaks differ in μ by at least this many standard errors
_FEWEST_NULLS_TO_REVERSE = 5

_NONE_SIGNIFICANT = (
    "No result is significant in the favoured direction, so the data cannot say how much more "
    "easily such results are published."
)
_ALL_SIGNIFICANT = (
    "Every result is significant in the favoured direction, so the data cannot say how often "
    "the others are published."
)
_THIN_REVERSAL = (
    "The model would confidently reverse the sign of the effect, but on the strength of fewer "
    f"than {_FEWEST_NULLS_TO_REVERSE} results that are not significant in the favoured direction. "
    "That is too few to trust."
)
_NO_PEAK = (
    "The significant results and the others lie too far apart for one selection model to "
    "describe both. Check for a mistyped estimate or standard error."
)


def _selection_model(literatures: Literatures) -> Pooled:
    """Maximum likelihood in μ, τ² and the relative weight of results with one-sided p > 0.025."""
    direction, se, clusters = literatures.direction, literatures.se, literatures.clusters
    effect = direction[:, None] * literatures.estimate
    nulls = (effect < Z_CRITICAL * se).sum(axis=1)
    able = (nulls > 0) & (nulls < literatures.k)
    answers = np.full((10, len(literatures)), np.nan)
    if able.any():
        likelihood = Likelihood.of(effect[able], se[able])
        # A search may stray to where the arithmetic overflows. That step is refused, or is no peak.
        with np.errstate(all="ignore"):
            answers[:, able] = _answers(likelihood, None if clusters is None else clusters[able])
    mu, mu_se, low, high, tau2, log_weight, p, height, rival, rival_height = answers
    details = {
        "tau2": tau2,
        "weight": np.exp(log_weight),
        "p": p,
        "log_likelihood": height,
        "rival": direction * rival,
        "rival_log_likelihood": rival_height,
    }
    ends = np.sort([direction * low, direction * high], axis=0)
    found = np.isfinite(answers[:8]).all(axis=0) & (np.abs(log_weight) < LOG_WEIGHT_LIMIT)
    return Pooled(direction * mu, mu_se, ends[0], ends[1], details).unless(
        (nulls == literatures.k, _NONE_SIGNIFICANT),
        (nulls == 0, _ALL_SIGNIFICANT),
        (~found, _NO_PEAK),
        ((high < 0) & (nulls < _FEWEST_NULLS_TO_REVERSE), _THIN_REVERSAL),
    )


def _answers(likelihood: Likelihood, clusters: Ints | None) -> list[Floats]:
    effect, variance = likelihood.effect, likelihood.variance
    each = np.arange(len(effect))
    unselected_tau2 = fit_tau2(effect, variance, restricted=False)
    unselected = log_likelihood(effect, variance + unselected_tau2[:, None], restricted=False)
    rungs, peaks = search(likelihood, unselected_tau2)
    best = peaks.height.argmax(axis=0)
    point, height = peaks.point[:, best, each], peaks.height[best, each]

    covariance = _covariance(likelihood.ground(each, point).information, on_edge=point[2] == 0)
    mu_se, ratio = np.sqrt(covariance[0, 0]), np.maximum(2 * (height - unselected), 0)
    critical, p = np.full(len(each), Z_CRITICAL), chdtrc(1, ratio)
    if clusters is not None:
        for_mu, for_weight = _inflation(likelihood.scores(point), covariance, clusters)
        degrees = int(clusters.max())
        mu_se, critical = mu_se * np.sqrt(for_mu), t_critical(degrees) * np.sqrt(for_mu)
        p = fdtrc(1, degrees, ratio / for_weight)

    mu = peaks.point[0]
    is_rival = (np.abs(mu - point[0]) > _DISTINCT * mu_se) & (peaks.height > height - _RIVAL_DEPTH)
    second = np.where(is_rival, peaks.height, -np.inf).argmax(axis=0), each
    return [
        point[0],
        mu_se,
        *profile_interval(likelihood, rungs, peaks, critical),
        likelihood.smallest * np.expm1(point[2]),
        point[1],
        p,
        height,
        np.where(is_rival[second], mu[second], np.nan),
        np.where(is_rival[second], peaks.height[second], np.nan),
    ]


def _covariance(information: Floats, on_edge: Bools) -> Floats:
    """The inverse, by cofactors. At τ² = 0 that counts as known, as it does in metafor."""
    of_stretch = np.array([[0, 0, 1], [0, 0, 1], [1, 1, 1]], dtype=np.bool_)[..., None]
    information = np.where(on_edge & of_stretch, np.eye(3)[..., None], information)
    cofactors = np.cross(information[[1, 2, 0]], information[[2, 0, 1]], axis=1)
    covariance: Floats = cofactors / (cofactors[0] * information[0]).sum(axis=0)
    return covariance


def _inflation(scores: Floats, covariance: Floats, clusters: Ints) -> Floats:
    """How many times the clusters raise the variances of μ and of the log weight; at least once.

    The likelihood takes the rows as independent, so its ratios are divided by these (Rotnitzky &
    Jewell 1990). Each study's pull is enlarged by its share of the rows, as in a jackknife.
    """
    pull = np.einsum("ijl,jlc->ilc", covariance[:2], cluster_sums(scores, clusters))
    share = cluster_sums(np.ones(clusters.shape), clusters) / clusters.shape[1]
    robust = ((pull / (1 - share)) ** 2).sum(axis=-1)
    inflation: Floats = np.maximum(robust / covariance[[0, 1], [0, 1]], 1)
    return inflation


SELECTION = Method(
    key="selection",
    title="Selection model",
    meaning="Works out how much less often null results are published, and allows for those that"
    " are missing.",
    sources=(
        Citation(
            "Iyengar & Greenhouse",
            1988,
            "Iyengar, S., & Greenhouse, J. B. (1988). Selection models and the file drawer"
            " problem. Statistical Science, 3, 109–117.",
        ),
        Citation(
            "Vevea & Hedges",
            1995,
            "Vevea, J. L., & Hedges, L. V. (1995). A general linear model for estimating effect"
            " size in the presence of publication bias. Psychometrika, 60, 419–435.",
        ),
    ),
    stance=Stance.CORRECTION,
    fit=_selection_model,
    needs=A_PATTERN,
    details={
        "tau2": "Variance of the true effects, τ²",
        "weight": "Chance of publishing a null result, relative to a significant one",
        "p": "p-value of the test for selection",
        "log_likelihood": "Log-likelihood",
        "rival": "Estimate at a second, lower peak",
        "rival_log_likelihood": "Log-likelihood at that peak",
    },
)
