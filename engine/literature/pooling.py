"""The two means that take the published studies at face value."""

import numpy as np
from scipy.special import chdtrc

from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.heterogeneity import Anchored, weighted_mean
from engine.literature.method import Method, Stance, at_least
from engine.literature.pooled import Z_CRITICAL, Pooled, t_critical, with_interval
from engine.literature.random_effects import study_means
from engine.literature.robust import cluster_sums, robust_mean

CLUSTER_SOURCES = (
    Citation(
        "Konstantopoulos",
        2011,
        "Konstantopoulos, S. (2011). Fixed effects and variance components estimation in"
        " three-level meta-analysis. Research Synthesis Methods, 2, 61–76.",
    ),
    Citation(
        "Tipton",
        2015,
        "Tipton, E. (2015). Small sample adjustments for robust variance estimation with"
        " meta-regression. Psychological Methods, 20, 375–393.",
    ),
)
"""For the three-level model and the robust errors, which clusters bring in."""


def _fixed_effect(literatures: Literatures) -> Pooled:
    estimate, weight = literatures.estimate, literatures.se**-2
    mean, se = weighted_mean(estimate, literatures.se**2)
    if literatures.clusters is None:
        return with_interval(mean, se, {})
    if literatures.studies == 1:  # nothing shows how alike its estimates are, so assume the worst
        return with_interval(mean, np.vecdot(weight, literatures.se) * se**2, {})
    sums = cluster_sums(np.array([weight, weight * estimate]), literatures.clusters)
    _, robust, degrees = robust_mean(*sums)
    reach = np.maximum(t_critical(degrees) * robust, Z_CRITICAL * se)
    return with_interval(mean, np.maximum(robust, se), {}, reach)


def _random_effects(literatures: Literatures) -> Pooled:
    """The REML mean with Cochran's Q, I² in per cent, and a 95% range for a new study's effect."""
    means, variance = literatures.shared(study_means), literatures.se**2
    (mean, se), tau2 = means.pooled, means.between + means.within
    rows = Anchored.of(literatures.estimate, variance)
    z = (rows.offset - weighted_mean(rows.offset, variance)[0][:, None]) / literatures.se
    q, reach = np.vecdot(z, z), means.reach()
    new_study = np.hypot(t_critical(literatures.studies - 1) * np.sqrt(tau2), reach)
    details = {
        "tau2": tau2,
        "tau2_within": means.within,
        "i2": 100 * tau2 / (tau2 + rows.typical_variance()),
        "q": q,
        "q_p": chdtrc(literatures.k - 1, q),
        "prediction_low": mean - new_study,
        "prediction_high": mean + new_study,
    }
    return with_interval(mean, se, details, reach)


FIXED = Method(
    key="fixed",
    title="Fixed effect",
    meaning="The average of the studies, weighted by precision, as if all measured one effect.",
    sources=(
        Citation(
            "Cochran",
            1954,
            "Cochran, W. G. (1954). The combination of estimates from different experiments."
            " Biometrics, 10, 101–129.",
        ),
    ),
    stance=Stance.FACE_VALUE,
    fit=_fixed_effect,
)
RANDOM = Method(
    key="random",
    title="Random effects",
    meaning="The average of the studies, allowing that their true effects differ.",
    sources=(
        Citation(
            "Viechtbauer",
            2005,
            "Viechtbauer, W. (2005). Bias and efficiency of meta-analytic variance estimators in"
            " the random-effects model. Journal of Educational and Behavioral Statistics, 30,"
            " 261–293.",
        ),
        Citation(
            "Hartung & Knapp",
            2001,
            "Hartung, J., & Knapp, G. (2001). On tests of the overall treatment effect in"
            " meta-analysis with normally distributed responses. Statistics in Medicine, 20,"
            " 1771–1782.",
        ),
    ),
    stance=Stance.FACE_VALUE,
    fit=_random_effects,
    needs=(at_least(2, "One study cannot show how much effects differ between studies."),),
    details={
        "tau2": "Variance of the true effects, τ²",
        "tau2_within": "The part of τ² that lies within studies",
        "i2": "Share of the variation that is not chance, I² (%)",
        "q": "Cochran's Q",
        "q_p": "p-value of Q",
        "prediction_low": "Low end of the 95% range for a new study's effect",
        "prediction_high": "High end of the 95% range for a new study's effect",
    },
)
