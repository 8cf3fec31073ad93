"""The three-parameter selection model (Iyengar & Greenhouse 1988; Vevea & Hedges 1995)."""

import numpy as np
from scipy.special import chdtrc

from engine.arrays import Floats
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.heterogeneity import fit_tau2, largest_stretch, log_likelihood, weighted_mean
from engine.literature.method import A_PATTERN, Method, Stance
from engine.literature.pooled import Z_CRITICAL, Pooled, with_interval
from engine.literature.selection_likelihood import LOG_WEIGHT_LIMIT, Likelihood, climb

_RUNGS = np.linspace(0, 1, 6)[:, None]  # evenly spaced starts along τ²'s stretch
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
    estimate, se, direction = literatures.estimate, literatures.se, literatures.direction
    count, k = estimate.shape
    effect, cutoff = direction[:, None] * estimate, Z_CRITICAL * se
    nulls = (effect < cutoff).sum(axis=1)
    identified = (nulls > 0) & (nulls < k)
    answers = np.full((8, count), np.nan)
    if identified.any():
        variance = se[identified] ** 2
        answers[:, identified] = _highest_peak(
            Likelihood(
                effect[identified],
                variance,
                cutoff[identified],
                nulls[identified].astype(np.float64),
                variance.min(axis=1),
            )
        )
    mu, mu_se, tau2, log_weight, p, height, rival, rival_height = answers
    details = {
        "tau2": tau2,
        "weight": np.exp(log_weight),
        "p": p,
        "log_likelihood": height,
        "rival": direction * rival,
        "rival_log_likelihood": rival_height,
    }
    return with_interval(direction * mu, mu_se, details).unless(
        (nulls == k, _NONE_SIGNIFICANT),
        (nulls == 0, _ALL_SIGNIFICANT),
        (np.isnan(mu_se) | (np.abs(log_weight) >= LOG_WEIGHT_LIMIT), _NO_PEAK),
        ((mu < -Z_CRITICAL * mu_se) & (nulls < _FEWEST_NULLS_TO_REVERSE), _THIN_REVERSAL),
    )


def _highest_peak(likelihood: Likelihood) -> list[Floats]:
    """Climb from the fit without selection, and from τ² = 0 up to beyond any that fit allows."""
    effect, variance, smallest = likelihood.effect, likelihood.variance, likelihood.smallest
    each = np.arange(len(effect))
    unselected_tau2 = fit_tau2(effect, variance, restricted=False)
    unselected = log_likelihood(effect, variance + unselected_tau2[:, None], restricted=False)

    far = largest_stretch(effect, variance) + 0.5
    starts = np.vstack([np.log1p(unselected_tau2 / smallest), _RUNGS * far])
    rows, stretch = np.tile(each, len(starts)), starts.ravel()
    tau2 = smallest[rows] * np.expm1(stretch)
    mu, _ = weighted_mean(effect[rows], variance[rows] + tau2[:, None])
    start = np.array([mu, np.zeros_like(mu), stretch]).T
    point, height, mu_variance = climb(likelihood, rows, start)

    mu, log_weight, stretch = point.T.reshape(3, *starts.shape)
    height, mu_se = height.reshape(starts.shape), np.sqrt(mu_variance).reshape(starts.shape)
    best = height.argmax(axis=0), each
    is_rival = (
        (np.abs(mu - mu[best]) > _DISTINCT * mu_se[best])
        & (height > height[best] - _RIVAL_DEPTH)
        & np.isfinite(mu_se)
    )
    second = np.where(is_rival, height, -np.inf).argmax(axis=0), each
    return [
        mu[best],
        mu_se[best],
        smallest * np.expm1(stretch[best]),
        log_weight[best],
        chdtrc(1, np.maximum(2 * (height[best] - unselected), 0)),
        height[best],
        np.where(is_rival[second], mu[second], np.nan),
        np.where(is_rival[second], height[second], np.nan),
    ]


SELECTION = Method(
    key="selection",
    title="Selection model",
    meaning="Works out how much less often null results are published, and allows for those that"
    " are missing.",
    sources=(
        Citation(
            "Iyengar & Greenhouse (1988)",
            "Iyengar, S., & Greenhouse, J. B. (1988). Selection models and the file drawer"
            " problem. Statistical Science, 3, 109–117.",
        ),
        Citation(
            "Vevea & Hedges (1995)",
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
