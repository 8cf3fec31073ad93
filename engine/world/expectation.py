"""What a study contributes to the literature on average, exactly.

Given s, the risk of the file drawer is a straight line in the estimate between a few corners, so
the inner integral is a sum of normal moments. That leaves one smooth integral over log s².
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammainccinv, gammaincinv, ndtr

from engine.arrays import Floats
from engine.one_result.bias import normal_density
from engine.world.publication import PublicationRule

NODES = 400
TAIL = 1e-13
REACH = 12.0  # standard deviations


@dataclass(frozen=True)
class Moments:
    """Expectations over one study, which counts as 0 if dropped. Axes: bias level, group."""

    count: Floats
    insignificant: Floats
    disfavoured: Floats
    error: Floats
    error2: Floats
    variance: Floats  # s², whose mean before selection is 1
    precision: Floats  # 1/se²; meaningless at 2 degrees of freedom or fewer
    weighted_error: Floats


def published_moments(
    rule: PublicationRule, rho: Floats, mean: float, sd: Floats, se: Floats
) -> Moments:
    """In each group the effect is N(mean, sd²), and its standard error is se · s."""
    variance, weight = _variance_nodes(rule.df)
    se_given_s = se[:, None] * np.sqrt(variance)
    sd = sd[:, None, None]
    corners = np.clip((rule.corners(se_given_s) - mean) / sd, -REACH, REACH)
    edges = np.pad(corners, [(0, 0), (0, 0), (1, 1)], constant_values=(-REACH, REACH))
    low, width = edges[..., :-1], np.diff(edges)

    # Two points inside each piece give its line: risk = base + slope · z.
    z = np.stack([low + width / 3, low + 2 * width / 3])
    effect, group = mean + sd * z, np.arange(len(se))[:, None, None]
    t = effect / se_given_s[..., None]
    insignificant = rule.insignificant(t, group)
    first, second = rule.risk(effect, t, group, insignificant).astype(np.float64)
    slope = np.divide(3 * (second - first), width, out=np.zeros_like(width), where=width > 1e-7)
    base = first - slope * z[0]

    density = normal_density(edges)
    m0, m1 = np.diff(ndtr(edges)), -np.diff(density)
    m2, m3 = m0 - np.diff(edges * density), 2 * m1 - np.diff(edges**2 * density)

    def kept(moment: Floats, next_moment: Floats, given_s: Floats | float = 1.0) -> Floats:
        whole = np.vecdot(moment.sum(axis=-1), weight * given_s)
        lost = np.vecdot((base * moment + slope * next_moment).sum(axis=-1), weight * given_s)
        return np.asarray(whole - rho[:, None] * lost)

    null, disfavoured = insignificant[0], rule.disfavoured(t, insignificant)[0]
    return Moments(
        count=kept(m0, m1),
        insignificant=kept(m0 * null, m1 * null),
        disfavoured=kept(m0 * disfavoured, m1 * disfavoured),
        error=kept(sd * m1, sd * m2),
        error2=kept(sd**2 * m2, sd**2 * m3),
        variance=kept(m0, m1, variance),
        precision=kept(m0, m1, se_given_s**-2),
        weighted_error=kept(sd * m1, sd * m2, se_given_s**-2),
    )


def _variance_nodes(df: Floats) -> tuple[Floats, Floats]:
    """The trapezoid rule for χ²/df, wide enough to average 1/s² as well as s²."""
    shape = df / 2
    low = gammaincinv(np.where(shape > 1, shape - 1, shape), TAIL) / shape
    high = gammainccinv(shape + 1, TAIL) / shape
    log_variance = np.linspace(np.log(low), np.log(high), NODES, axis=-1)
    density = np.exp(shape[:, None] * (log_variance - np.expm1(log_variance)))
    return np.exp(log_variance), density / density.sum(axis=-1, keepdims=True)
