"""The model average against slow, direct workings of the model in docs/averaged.md."""

import numpy as np
import pytest
from scipy import interpolate, stats

from engine.literature.averaged.posterior import posterior_of
from engine.literature.averaged.stories import EDGES, stories
from engine.literature.batch import Literatures

STORIES = stories()
SHARES = 0.025, 0.5, 0.975


def cells(edges):
    """The normal's mass between edges, from whichever tail keeps its digits."""
    return np.where(
        edges[..., 1:] < 0, np.diff(stats.norm.cdf(edges)), -np.diff(stats.norm.sf(edges))
    )


def brute_force(y, se, mu, tau):
    """Each study at its own SE, on a plain even grid, in double precision and with no table."""
    log = np.zeros((len(mu), len(tau), len(STORIES.family)))
    for s in np.unique(se):
        sd, own = np.hypot(s, tau), y[se == s]
        log += stats.norm.logpdf(own, mu[:, None, None], sd[:, None]).sum(axis=2)[..., None]
        strength = np.linspace(-12, 14, 209)
        borders = np.r_[-np.inf, (strength[1:] + strength[:-1]) / 2, np.inf]
        spread = np.maximum(tau / s, 0.07)[:, None]
        mass = cells((borders - mu[:, None, None] / s) / spread).reshape(-1, 209)
        outcomes = STORIES.outcomes(strength)
        honest = mass @ cells(np.r_[-np.inf, EDGES, np.inf] - strength[:, None])
        honest = np.maximum(honest, 1e-300)
        chances = np.tensordot(mass, outcomes, 1)
        chances *= (1 - STORIES.repeated) / chances.sum(axis=1, keepdims=True)
        wins = honest[:, -3:, None]
        chances[:, -3:] += STORIES.repeated * wins / wins.sum(axis=1, keepdims=True)
        chances *= 1 - STORIES.stopped
        chances[:, -3:] += STORIES.stopped * STORIES.landing
        chances[:, -3:] *= np.clip(s / np.median(se), 0.5**0.5, 2**0.5) ** STORIES.lean
        chances /= chances.sum(axis=1, keepdims=True)
        for band, count in zip(
            *np.unique(np.digitize(own / s, EDGES), return_counts=True), strict=True
        ):
            ratio = chances[:, band] / honest[:, band, None]
            log += count * np.log(np.maximum(ratio, 1e-300)).reshape(log.shape)
    unit, beyond = max(y.std(), np.median(se)), np.hypot(1, tau / np.median(se) / 3)
    log *= (1 - 1 / len(y)) / (1 + len(y) / 250)
    log += np.log(beyond**-3 + 0.1 / beyond)[:, None]
    story_prior = (np.array([0.2, 0.4, 0.4]) / np.bincount(STORIES.family))[STORIES.family]
    likelihood = np.exp(log - log.max()).sum(axis=1) * story_prior
    # The prior of μ has a narrow peak, which takes a finer grid than the likelihood does.
    coarse, mu, typical = mu, np.linspace(mu[0], mu[-1], 3000), np.hypot(y.mean(), unit)
    likelihood = interpolate.make_interp_spline(coarse, likelihood, k=1)(mu)
    prior = 0.08 * stats.t.pdf(mu, 3, scale=0.04 * typical)
    prior += 2 * np.where(mu < 0, 0.025, 0.895) * stats.t.pdf(mu, 3, scale=typical)
    mass = likelihood * prior[:, None]
    mass /= mass.sum()
    by_mu = mass.sum(axis=1)
    quantiles = np.interp(SHARES, by_mu.cumsum() - by_mu / 2, mu)
    return quantiles, np.bincount(STORIES.family, mass.sum(axis=0))


def published(k, mu, tau, shown, seed, ses=(0.08, 0.13, 0.2, 0.33)):
    rng = np.random.default_rng(seed)
    se = rng.choice(ses, 100 * k)
    y = rng.normal(mu, np.hypot(se, tau))
    kept = (y > 1.96 * se) | (rng.random(len(y)) < shown)
    return y[kept][:k], se[kept][:k]


def disagreement(y, se, mus=120, taus=20):
    """The largest gap in a quantile, as a share of the interval's width, and in a weight."""
    ours = posterior_of(Literatures.of(y, se, 1))
    quantiles = np.concatenate([ours.quantile(share) for share in SHARES])
    width = quantiles[2] - quantiles[0]
    # A few studies leave a long tail on the low side.
    mu = np.linspace(quantiles[0] - (1 + 30 / len(y)) * width, quantiles[2] + width, mus)
    top = (2 + 12 / len(y)) * max(y.std(), np.median(se))
    theirs, families = brute_force(y, se, mu, (np.arange(taus) + 0.5) * top / taus)
    return np.abs(quantiles - theirs).max() / width, np.abs(ours.families[0] - families).max()


@pytest.mark.parametrize(
    ("k", "mu", "tau", "shown"), [(3, 0.3, 0.1, 1), (12, 0.1, 0.1, 0), (80, 0.2, 0.2, 0.2)]
)
def test_the_quadrature_agrees_with_brute_force(k, mu, tau, shown):
    quantiles, weights = disagreement(*published(k, mu, tau, shown, seed=k))
    assert quantiles < 0.03
    assert weights < 0.03


def test_it_agrees_when_the_wins_have_the_larger_ses():
    rng = np.random.default_rng(1)
    z = np.r_[rng.normal(0.3, 0.7, 20), 1.97 + rng.exponential(0.4, 40)]
    se = np.r_[rng.choice([0.15, 0.18, 0.22], 20), rng.choice([0.18, 0.22, 0.3], 40)]
    assert max(disagreement(z * se, se)) < 0.03


@pytest.mark.parametrize("story", [0, 7, 250, 333, 500])
def test_a_story_gives_what_researchers_who_act_it_out_publish(story):
    rng, count, strength = np.random.default_rng(story), 200_000, 0.8
    z = rng.normal(strength, 1, count)
    band = np.digitize(z, EDGES)
    wins = len(EDGES) - 2
    trying = (band < wins) & (rng.random(count) < STORIES.hackers[story])
    nudged = trying & (rng.random(count) < STORIES.nudged[np.minimum(band, wins - 1), story])
    # The best of r normals, for any r > 0, has the distribution function Φ to the power r.
    overlap, middles = STORIES.overlap[story], np.array([-2.5, -1.35, -0.45, 0.5, 1.32, 1.8])
    luck = middles[np.minimum(band, wins - 1)] - strength
    retry = stats.norm(strength + overlap * luck, np.sqrt(1 - overlap**2))
    misses = retry.cdf(EDGES[wins - 1]) ** STORIES.retries[story]
    rescued = trying & ~nudged & (rng.random(count) > misses)
    fresh = rng.normal(strength, 1, 10 * count)
    band[rescued] = np.digitize(fresh[fresh > EDGES[wins - 1]][: rescued.sum()], EDGES)
    barely = nudged | rescued & (rng.random(count) < 0.5)
    band[barely] = wins + rng.choice(3, barely.sum(), p=STORIES.landing[:, story])
    printed = rng.random(count) < STORIES.printed[band, story]
    shares = np.bincount(band[printed], minlength=len(EDGES) + 1) / count
    assert STORIES.outcomes(np.array([strength]))[0, :, story] == pytest.approx(shares, abs=0.004)
