"""The selection model against its likelihood written out plainly."""

import numpy as np
import pytest
from scipy import optimize, special, stats

from engine.literature.batch import Literatures
from engine.literature.selection import SELECTION

CUTOFF = stats.norm.isf(0.025)


def log_likelihood(y, se, mu, tau2, weight):
    sd = np.sqrt(se**2 + tau2)
    published = special.ndtr((mu - CUTOFF * se) / sd) + weight * special.ndtr(
        (CUTOFF * se - mu) / sd
    )
    chance = np.where(y < CUTOFF * se, weight, 1) / published
    return np.sum(np.log(chance / (sd * np.sqrt(2 * np.pi))) - ((y - mu) / sd) ** 2 / 2, axis=-1)


@pytest.mark.parametrize("seed", range(12))
def test_a_general_optimiser_finds_no_higher_peak(seed):
    rng = np.random.default_rng(seed)
    se = np.exp(rng.normal(size=20))
    se[0] = 8e-10**0.5 if seed % 3 == 0 else se[0]
    y = se * rng.normal(1.5, 1.2, 20)
    fit = SELECTION.answer(Literatures.of(y, se, 1))
    tau2, weight, reported = (fit.details[key][0] for key in ("tau2", "weight", "log_likelihood"))
    assert log_likelihood(y, se, fit.estimate[0], tau2, weight) == pytest.approx(reported)
    for tau in (0.01, 0.3, 3):
        other = optimize.minimize(
            lambda x: -log_likelihood(y, se, x[0], x[1] ** 2, np.exp(x[2])),
            [np.median(y), tau, -0.5],
            method="Nelder-Mead",
        )
        assert reported > -other.fun - 1e-7


def test_a_large_literature_gives_back_the_world_it_came_from():
    rng = np.random.default_rng(1)
    se = rng.uniform(0.1, 0.4, 60_000)
    y = rng.normal(0.1, np.sqrt(se**2 + 0.04))
    kept = (y > CUTOFF * se) | (rng.random(len(y)) < 0.2)
    fit = SELECTION.answer(Literatures.of(y[kept], se[kept], 1))
    assert abs(fit.estimate[0] - 0.1) < 3 * fit.se[0] < 0.02
    assert fit.details["tau2"][0] == pytest.approx(0.04, rel=0.1)
    assert fit.details["weight"][0] == pytest.approx(0.2, rel=0.1)


def profile(y, se, mu):
    """The highest log-likelihood at this μ, from a grid of τ² and weight and then a polish."""
    tau, log_weight = np.meshgrid(np.append(0, np.geomspace(1e-3, 30, 40)), np.arange(-25, 8, 0.5))
    grid = np.array([tau.ravel(), log_weight.ravel()])

    def depth(x):
        return -log_likelihood(y, se, mu, x[0, ..., None] ** 2, np.exp(x[1, ..., None]))

    return -optimize.minimize(depth, grid[:, depth(grid).argmin()], method="Nelder-Mead").fun


@pytest.mark.parametrize("seed", range(12))
def test_the_interval_ends_where_the_profile_has_fallen_for_good(seed):
    rng = np.random.default_rng(seed)
    se = 0.2 * np.exp(rng.normal(size=12))
    y = se * rng.normal(1.5, 1.2, 12)
    fit = SELECTION.answer(Literatures.of(y, se, 1))
    floor = fit.details["log_likelihood"][0] - CUTOFF**2 / 2
    for end in (fit.low[0], fit.high[0]):
        assert profile(y, se, end) == pytest.approx(floor, abs=2e-3)
        assert profile(y, se, end + 0.3 * (end - fit.estimate[0])) < floor
