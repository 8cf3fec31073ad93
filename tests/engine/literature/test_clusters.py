"""The three-level fit against its likelihood written out in full, and intervals that hold."""

import numpy as np
import pytest
from scipy import optimize, stats

from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.literature.pooling import FIXED, RANDOM
from engine.literature.regression import PET
from engine.literature.robust import cautious_se
from engine.literature.three_level import Nested
from tests.engine.literature.drawing import draw_clustered, fit


def deviance(y, v, clusters, between, within):
    covariance = np.diag(v + within) + between * (clusters == clusters[:, None])
    weight = np.linalg.inv(covariance)
    miss = y - weight.sum(axis=0) @ y / weight.sum()
    return np.linalg.slogdet(covariance)[1] + np.log(weight.sum()) + miss @ weight @ miss


def covers(answer, truth):
    return np.mean((answer.low < truth) & (truth < answer.high))


@pytest.mark.parametrize(("between", "within"), [(0, 0), (0.4, 0), (0, 0.4), (0.3, 0.2)])
def test_a_general_optimiser_finds_no_better_variances(between, within):
    estimate, se, clusters = draw_clustered(np.random.default_rng(1), 4, 8, between, within)
    found = Nested(estimate, se**2, clusters).fit()
    for *data, ours in zip(estimate, se**2, clusters, found.T, strict=True):
        other = optimize.minimize(lambda x, data=data: deviance(*data, *x**2), [0.3, 0.3])
        assert deviance(*data, *ours) < other.fun + 1e-8
        assert ours == pytest.approx(other.x**2, abs=1e-4)


@pytest.mark.parametrize("studies", [15, 40])
@pytest.mark.parametrize("world", [(0.3, 0.1, 0), (0.1, 0.1, 0.6)])
def test_with_no_bias_the_interval_covers_and_eggers_test_keeps_its_level(studies, world):
    estimate, se, clusters = draw_clustered(np.random.default_rng(2), 1500, studies, *world, most=4)
    literatures = Literatures.of(estimate, se, 1, clusters=clusters)
    assert covers(RANDOM.answer(literatures), 0.3) >= 0.93
    assert np.mean(PET.answer(literatures).details["egger_p"] < 0.05) <= 0.07


@pytest.mark.parametrize("key", ["fixed", "random", "pet", "peese", "trim_fill", "selection"])
def test_copies_of_each_row_add_no_certainty(key):
    rng = np.random.default_rng(3)
    se = rng.uniform(0.1, 0.4, (30, 25))
    estimate = rng.normal(0.3, np.hypot(se, 0.2))
    copies = (np.repeat(values, 9, axis=1) for values in (estimate, se))
    clusters = np.tile(np.repeat(np.arange(25), 9), (30, 1))
    once = METHODS[key].answer(Literatures.of(estimate, se, 1))
    often = METHODS[key].answer(Literatures.of(*copies, 1, clusters=clusters))
    assert 0.9 < np.nanmedian((often.high - often.low) / (once.high - once.low)) < 2


def test_studies_are_counted_and_not_rows():
    estimate, se, clusters = draw_clustered(np.random.default_rng(4), 1, 5, 0.2, 0.2, most=9)
    assert "has 5" in fit(estimate, se, clusters=clusters)["trim_fill"].reason(0)
    one_study = fit(estimate, se, clusters=0 * clusters)
    assert "One study" in one_study["random"].reason(0)
    assert one_study["fixed"].se[0] == pytest.approx(np.average(se[0], weights=se[0] ** -2))


def test_the_running_error_takes_a_study_as_fully_correlated():
    se, clusters = np.array([0.1, 0.3, 0.2, 0.25, 0.4]), np.array([0, 1, 0, 2, 1])
    covariance = np.outer(se, se) * (clusters == clusters[:, None])
    weights = np.tril(np.ones((5, 5))) / se**2
    weights /= weights.sum(axis=1, keepdims=True)
    assert cautious_se(se, clusters) ** 2 == pytest.approx(
        np.diag(weights @ covariance @ weights.T)
    )


@pytest.mark.parametrize("seed", range(25))
def test_any_clustered_input_gives_a_number_or_a_reason(seed):
    rng = np.random.default_rng(seed)
    estimate, se, clusters = draw_clustered(rng, 8, rng.integers(1, 12), 0.2, 0.2)
    se = se ** rng.choice([0, 1]) * np.exp(rng.choice([0, 1, 5]) * rng.normal(size=se.shape))
    estimate = rng.choice([0, 1]) * se * rng.standard_cauchy(se.shape) + rng.choice([0, 0.3])
    for key, one in fit(estimate, se, None, clusters=clusters).items():
        given = [one.reason(index) is None for index in range(8)]
        assert ((one.low < one.high) & (one.se > 0) & np.isfinite(one.high))[given].all(), key


@pytest.mark.parametrize("tau", [0, 0.1, 0.2, 0.5])
def test_five_studies_are_covered(tau):
    rng = np.random.default_rng(5)
    se = rng.uniform(0.1, 0.4, (5000, 5))
    literatures = Literatures.of(rng.normal(0, np.hypot(se, tau)), se, 1)
    random = RANDOM.answer(literatures)
    assert covers(random, 0) >= 0.93
    assert (random.high - random.estimate >= stats.norm.isf(0.025) * random.se - 1e-12).all()
    alike = random.details["tau2"] == 0
    assert random.se[alike] == pytest.approx(FIXED.answer(literatures).se[alike])


def test_the_test_for_selection_keeps_its_level_when_errors_are_shared():
    estimate, se, clusters = draw_clustered(np.random.default_rng(6), 300, 30, 0, 0, 0.95, most=12)
    selection = METHODS["selection"].answer(Literatures.of(estimate, se, 1, clusters=clusters))
    assert np.mean(selection.details["p"] < 0.05) < 0.09
