"""Second opinions on one result. Each takes the estimate's own sign as the expected one."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import erfcx, log_ndtr, ndtr, softmax

from engine.arrays import Floats
from engine.numerics.bisection import bisect
from engine.one_result.belief import MixtureBelief
from engine.one_result.bias import cutoff

# van Zwet, Schwab & Senn (2021): β/se in Cochrane trials, as a mixture of zero-mean normals.
PRIOR_WEIGHTS = np.array([0.32, 0.31, 0.30, 0.07])
PRIOR_VARIANCES = np.array([0.61, 1.42, 2.16, 5.64]) ** 2
SHRINKAGE = PRIOR_VARIANCES / (1 + PRIOR_VARIANCES)  # also each component's posterior variance


def median_unbiased(
    estimate: ArrayLike, se: ArrayLike, alpha: float, tails: int
) -> tuple[Floats, Floats, Floats]:
    """The corrected estimate and the ends of its 95% interval; NaN if not significant.

    These are the true values at which the result would be the median, and the 97.5% and 2.5%
    points, of all significant results (Andrews & Kasy 2019).
    """
    se = np.asarray(se, dtype=np.float64)
    signed_z = np.asarray(estimate, dtype=np.float64) / se
    c = cutoff(alpha, tails)
    z = np.where(np.abs(signed_z) > c, np.abs(signed_z), np.nan)[..., None]
    log_shares = np.log([0.5, 0.025, 0.975])
    if tails == 1:
        # The normal hazard at x exceeds x, which bounds the share above z by exp((z − c)(d − c)).
        lowest = c + log_shares / (z - c)
        roots = bisect(lambda d: _log_share_one_tail(d, z, c) - log_shares, lowest, z + 2)
    else:
        roots = bisect(lambda d: _log_share_two_tails(d, z, c) - log_shares, -2, z + 2)
    middle, near, far = np.copysign(se, signed_z) * np.moveaxis(roots, -1, 0)
    return middle, np.minimum(near, far), np.maximum(near, far)


def _log_share_one_tail(d: Floats, z: Floats, c: float) -> Floats:
    """The log of the share of results above c that are also above z, at true value d."""
    # Below the gate both tail areas vanish, so their Gaussian factors are cancelled by hand.
    depth = np.maximum(c - d, 0)
    scaled_tails = erfcx((depth + z - c) / np.sqrt(2)) / erfcx(depth / np.sqrt(2))
    below_gate = np.log(scaled_tails) - (z - c) * (depth + (z - c) / 2)
    return np.where(d < c, below_gate, log_ndtr(d - z) - log_ndtr(d - c))


def _log_share_two_tails(d: Floats, z: Floats, c: float) -> Floats:
    """The log of the share of results beyond ±c that are above z, at true value d."""
    return log_ndtr(d - z) - np.log(ndtr(d - c) + ndtr(-d - c))


def among_trials(z: ArrayLike) -> MixtureBelief:
    """The posterior, if the result is one of Cochrane's trials."""
    size = np.abs(np.asarray(z, dtype=np.float64))[..., None]
    spread = 1 + PRIOR_VARIANCES
    log_weights = np.log(PRIOR_WEIGHTS / np.sqrt(spread)) - size**2 / (2 * spread)
    return MixtureBelief(softmax(log_weights, axis=-1), size * SHRINKAGE, SHRINKAGE)


def shrunk(estimate: ArrayLike, se: ArrayLike) -> Floats:
    """The posterior mean of the true value."""
    estimate = np.asarray(estimate, dtype=np.float64)
    z = estimate / np.asarray(se, dtype=np.float64)
    return np.asarray(estimate * among_trials(z).average(SHRINKAGE))


def right_sign(z: ArrayLike) -> Floats:
    """The chance that the true value has the sign of the estimate."""
    belief = among_trials(z)
    return 1 - belief.average(ndtr(-belief.means / np.sqrt(SHRINKAGE)))


def replicates(z: ArrayLike, alpha: float, tails: int, size: ArrayLike = 1) -> Floats:
    """The chance that a replication `size` times as large is significant in the same direction."""
    return among_trials(z).passes(cutoff(alpha, tails), size)


def replication_size(z: ArrayLike, alpha: float, tails: int, chance: float = 0.8) -> Floats:
    """The multiple of the sample size that replicates with this chance; inf if none does."""
    c = cutoff(alpha, tails)
    return among_trials(z).size_for(chance, lambda _: c)
