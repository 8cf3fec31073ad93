"""Literatures for the tests and benchmarks, drawn without the engine, and fitted with it."""

import numpy as np
from scipy import stats

from engine.literature.batch import Literatures
from engine.literature.methods import METHODS


def fit(estimate, se, direction=1, **more):
    literatures = Literatures.of(estimate, se, direction, **more)
    return {key: method.answer(literatures) for key, method in METHODS.items()}


def draw_literatures(rng, count, k, mu=0.5, tau=0.0, rho=0.0):
    """Studies of 7 to 44 values with sd 1. Unless significant and positive, a share ρ is lost."""
    shape = count, int(3 * k / (1 - rho)) + 50
    n = rng.integers(7, 45, shape)
    estimate = rng.normal(mu, np.sqrt(tau**2 + 1 / n))
    se = np.sqrt(rng.chisquare(n - 1) / (n - 1) / n)
    critical = stats.t.ppf(0.975, np.arange(6, 44))[n - 7]
    lost = (estimate < critical * se) & (rng.random(shape) < rho)
    published = np.argsort(lost, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(estimate, published, 1), np.take_along_axis(se, published, 1)
