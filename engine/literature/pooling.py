"""The two means that take the published studies at face value."""

import numpy as np
from scipy.special import chdtrc

from engine.literature.batch import Literatures
from engine.literature.heterogeneity import Anchored, random_effects_mean, weighted_mean
from engine.literature.method import Citation, Method, Stance, at_least
from engine.literature.pooled import Z_CRITICAL, Pooled, with_interval


def _fixed_effect(literatures: Literatures) -> Pooled:
    return with_interval(*weighted_mean(literatures.estimate, literatures.se**2), {})


def _random_effects(literatures: Literatures) -> Pooled:
    """The REML mean with Cochran's Q, I² in per cent, and a 95% range for a new study's effect."""
    estimate, se, k = literatures.estimate, literatures.se, literatures.k
    variance = se**2
    mean, mean_se, tau2 = random_effects_mean(estimate, variance)
    studies = Anchored.of(estimate, variance)
    z = (studies.offset - weighted_mean(studies.offset, variance)[0][:, None]) / se
    q = np.vecdot(z, z)
    reach = Z_CRITICAL * np.sqrt(tau2 + mean_se**2)
    details = {
        "tau2": tau2,
        "i2": 100 * tau2 / (tau2 + studies.typical_variance()),
        "q": q,
        "q_p": chdtrc(k - 1, q),
        "prediction_low": mean - reach,
        "prediction_high": mean + reach,
    }
    return with_interval(mean, mean_se, details)


FIXED = Method(
    key="fixed",
    title="Fixed effect",
    meaning="The average of the studies, weighted by precision, as if all measured one effect.",
    sources=(
        Citation(
            "Cochran (1954)",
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
            "Viechtbauer (2005)",
            "Viechtbauer, W. (2005). Bias and efficiency of meta-analytic variance estimators in"
            " the random-effects model. Journal of Educational and Behavioral Statistics, 30,"
            " 261–293.",
        ),
    ),
    stance=Stance.FACE_VALUE,
    fit=_random_effects,
    needs=(at_least(2, "One study cannot show how much effects differ between studies."),),
    details={
        "tau2": "Variance of the true effects, τ²",
        "i2": "Share of the variation that is not chance, I² (%)",
        "q": "Cochran's Q",
        "q_p": "p-value of Q",
        "prediction_low": "Low end of the 95% range for a new study's effect",
        "prediction_high": "High end of the 95% range for a new study's effect",
    },
)
