"""The summaries that are drawn, against those of whole samples."""

import itertools

import numpy as np
import pytest
from scipy import stats

from engine.world.population import Population
from engine.world.sample import LARGEST, FairSample
from tests.engine.running import run

COUNT = 10_000


def assert_alike(table, samples, mu0=0):
    theirs = {
        "estimate": samples.mean(axis=1),
        "se": stats.sem(samples, axis=1),
        "p": stats.ttest_1samp(samples, mu0, axis=1).pvalue,
    }
    for name, values in theirs.items():
        # Rounding keeps the ties that a small population has.
        assert stats.ks_2samp(table[name].round(9), values.round(9), method="asymp").pvalue > 0.001


@pytest.mark.parametrize(("size", "tau"), [({"n": 2}, 0), ({"n": 7}, 1), ({"sizes": [3, 40]}, 0.5)])
def test_summaries_are_distributed_as_those_of_whole_samples(size, tau):
    found = run("simulate", mu=2, mu0=1, sigma=3, tau=tau, studies=COUNT, **size)
    table, rng = found.table("studies"), np.random.default_rng(2)
    for n in found.settings.sample_sizes:
        rows = table["n"] == n
        assert rows.mean() == pytest.approx(1 / len(found.settings.sample_sizes), abs=0.02)
        samples = rng.normal(rng.normal(2, tau, (COUNT, 1)), 3, (COUNT, n))
        assert_alike({name: column[rows] for name, column in table.items()}, samples, mu0=1)


@pytest.mark.parametrize(
    ("size", "n", "replace"), [(12, 8, True), (12, 30, True), (12, 8, False), (80, 10, False)]
)
def test_a_finite_population_is_sampled_as_numpy_would(size, n, replace):
    found = run("simulate", sigma=2, n=n, population=size, replace=replace, studies=COUNT)
    population, rng = Population(size, seed=1), np.random.default_rng(2)
    members = 0.5 + 2 * (population.members + population.offset)
    assert found.now.truth == pytest.approx(members.mean())
    shuffled = rng.permuted(np.tile(members, (COUNT, 1)), axis=1)
    samples = rng.choice(members, (COUNT, n)) if replace else shuffled[:, :n]
    assert_alike(found.table("studies"), samples)


@pytest.mark.parametrize("population", [None, 12])
def test_two_groups_are_distributed_as_whole_samples(population):
    found = run("simulate", design="two-groups", sigma=2, n=9, population=population, studies=COUNT)
    table, rng = found.table("studies"), np.random.default_rng(2)
    values = rng.normal(size=(2, COUNT, 9))
    if population:
        values = rng.choice(Population(population, seed=1).members, values.shape)
    treated, control = 0.5 + 2 * values[0], 2 * values[1]
    test, estimate = stats.ttest_ind(treated, control, axis=1), (treated - control).mean(axis=1)
    assert found.now.truth == 0.5
    for name, theirs in (("estimate", estimate), ("t", test.statistic), ("p", test.pvalue)):
        assert stats.ks_2samp(table[name].round(9), theirs.round(9), method="asymp").pvalue > 0.001


def test_a_seed_counts_a_populations_turns_alike_under_every_numpy():
    # What `Generator.multinomial` led to until numpy 2.5 changed its stream.
    found = run("simulate", population=10, n=1000, studies=5000, rho=0.8)
    assert found.summary["series"][0]["mean"] == pytest.approx(0.7048545723375093, abs=1e-12)


def test_without_replacement_every_set_of_members_is_equally_likely():
    population = Population(24, seed=1)
    sets = np.sort([np.mean(three) for three in itertools.combinations(population.members, 3)])
    means, _ = population.sample(100_000, 3, False, np.random.default_rng(1))
    which = np.searchsorted(sets, means - 1e-12)
    assert sets[which] == pytest.approx(means, abs=1e-12)
    assert stats.chisquare(np.bincount(which, minlength=len(sets))).pvalue > 0.001


@pytest.mark.parametrize("n", [2, 3])
def test_no_sample_is_one_member_over_and_over(n):
    population = Population(2, seed=1)
    _, variance = population.sample(1000, n, True, np.random.default_rng(1))
    assert variance == pytest.approx(np.ptp(population.members) ** 2 / n)


@pytest.mark.parametrize("block", [1, 262, 5000])
def test_a_fair_sample_is_evenly_spaced_over_the_whole_stream(block):
    sample = FairSample(1)
    for start in range(0, min(7000 * block, 200_000), block):
        sample.add(start, np.arange(start, start + block, dtype=float)[sample.wanted(start)])
        for count in (start + 1, start + block):
            (shown,) = sample.of_first(count)
            step = shown[1] if count > 1 else 1
            assert np.array_equal(shown, np.arange(0, count, step))
            assert min(count, LARGEST // 2) <= len(shown) <= LARGEST
