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
    return np.sum(np.log(chance / (sd * np.sqrt(2 * np.pi))) - ((y - mu) / sd) ** 2 / 2)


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
