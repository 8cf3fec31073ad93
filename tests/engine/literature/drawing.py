"""Literatures for the tests and benchmarks, read or drawn without the engine, and their fits."""

import csv
from pathlib import Path

import numpy as np
from scipy import stats

from engine.literature.batch import Literatures
from engine.literature.methods import METHODS

EXAMPLES = Path(__file__).parents[3] / "assets" / "literatures"


def example(name, clustered=False):
    """A shipped literature. If clustered, rows with the same label and year are one study."""
    with (EXAMPLES / f"{name}.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    estimate, se = np.array([row[2:4] for row in rows], dtype=float).T
    names = [row[:2] for row in rows]
    clusters = np.array([names.index(name) for name in names]) if clustered else None
    return Literatures.of(estimate, se, clusters=clusters)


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


def draw_clustered(rng, count, studies, between, within, correlation=0.0, most=6, mu=0.3):
    """Unselected studies with up to `most` estimates each, whose sampling errors may correlate."""
    clusters = np.repeat(np.arange(studies), rng.integers(1, most + 1, studies))
    shape = count, len(clusters)

    def of_study():
        return rng.normal(size=(count, studies))[:, clusters]

    se = 0.2 * np.exp(0.4 * of_study() + 0.1 * rng.normal(size=shape))
    error = np.sqrt(correlation) * of_study() + np.sqrt(1 - correlation) * rng.normal(size=shape)
    estimate = mu + between * of_study() + within * rng.normal(size=shape) + se * error
    return estimate, se, np.broadcast_to(clusters, shape)
