"""Published studies drawn in a few lines, apart from the engine's own world."""

import numpy as np
from scipy import stats

from engine.learners.likelihood import GroupSums
from engine.world.design import Design

UNEVEN = np.geomspace(7, 44, 16).round().astype(int)  # power from 0.2 to 0.9 at μ = 0.5


def draw(shape, sizes, mu, rho, tau=0.0, sign=0, alpha=0.05, seed=1):
    """Each study's group, mean and variance, whether it is suppressible, and whether published."""
    rng, sizes = np.random.default_rng(seed), np.array(sizes)
    group = rng.integers(len(sizes), size=shape)
    n = sizes[group]
    m = rng.normal(mu, np.sqrt(tau**2 + 1 / n))
    s2 = rng.chisquare(n - 1) / (n - 1)
    t = (sign * m if sign else abs(m)) / np.sqrt(s2 / n)
    suppressible = t < stats.t.isf(alpha / 2, sizes - 1)[group]
    return group, m, s2, suppressible, rng.random(shape) >= rho * suppressible


def add_up(sizes, group, m, s2, suppressible, published, first=np.inf):
    """The sums over each row's `first` published studies."""
    kept = published & (published.cumsum(axis=1) <= first)
    shape = len(m), len(sizes)
    cell = (np.arange(len(m))[:, None] * len(sizes) + group)[kept]
    terms = (kept, suppressible, m, m * m, s2)
    sums = (np.bincount(cell, term[kept], np.prod(shape)).reshape(shape) for term in terms)
    return GroupSums(Design(np.array(sizes)), *sums)


def draw_sums(shape, sizes, first=np.inf, **world):
    return add_up(sizes, *draw(shape, sizes, **world), first)
