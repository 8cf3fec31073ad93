import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from engine.literature.averaged import AVERAGED, DESCRIPTION
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.posterior import posterior_of
from engine.literature.averaged.stories import Family, stories
from engine.literature.batch import Literatures
from engine.tools.worlds.literatures import batches
from engine.tools.worlds.settings import Worlds
from engine.world.hacking import HACKING_LEVELS
from tests.engine.literature.drawing import draw_clustered, draw_literatures


def answer(*arguments, **more):
    fit = AVERAGED.answer(Literatures.of(*arguments, **more))
    return np.array([fit.estimate, fit.low, fit.high])


def coverage(answers, truth):
    return np.mean((answers[1] <= truth) & (truth <= answers[2]))


def cohens_d(rng, shape, mu, most=40):
    n = rng.integers(8, most, shape)
    d = rng.normal(mu, np.sqrt(2 / n)) / np.sqrt(rng.chisquare(2 * n - 2) / (2 * n - 2))
    return d, np.sqrt(2 / n + d**2 / (4 * n)), 2.0 * n


@pytest.mark.parametrize("direction", [1, None])
def test_it_scales_with_units_mirrors_with_sign_and_ignores_order(direction):
    rng = np.random.default_rng(1)
    d, se, sizes = cohens_d(rng, (6, 15), 0.4)
    usual, order = answer(d, se, direction, sizes), rng.permutation(15)
    for unit in (1e-9, 1e12):
        assert_allclose(answer(unit * d, unit * se, direction, sizes) / unit, usual, atol=1e-5)
    mirrored = answer(-d, se, direction and -1, sizes)
    assert_allclose(-mirrored[[0, 2, 1]], usual, atol=1e-4)
    assert_allclose(answer(d[:, order], se[:, order], direction, sizes[:, order]), usual, atol=1e-5)
    assert_allclose(answer(d[5], se[5], direction, sizes[5]), usual[:, 5:], atol=1e-5)


def test_it_answers_from_three_studies_and_not_from_two():
    assert np.isfinite(answer([0.2, 0.5, 0.1], [0.1, 0.2, 0.15])).all()
    two = AVERAGED.answer(Literatures.of([0.2, 0.5, 0.1], [0.1, 0.2, 0.15], clusters=[0, 0, 1]))
    assert two.reason(0) == "The model average needs 3 studies, and this literature has 2."


def test_results_that_are_all_just_significant_are_discounted():
    se = np.linspace(0.12, 0.4, 14)
    literatures = Literatures.of(np.resize([2.0, 2.1, 2.25], 14) * se, se)
    fit, belief = AVERAGED.answer(literatures), posterior_of(literatures)
    assert fit.low < 0 < fit.high < 2 * se.mean()
    honest, hidden, hacked = belief.weights(0)
    assert (honest.family, honest.prior) == (Family.HONEST, 0.2)
    assert honest.posterior < 0.001 < hidden.posterior < hacked.posterior == fit.details["hacked"]


def test_each_family_gains_weight_from_its_own_kind_of_literature():
    rng = np.random.default_rng(2)
    se = rng.uniform(0.1, 0.3, (10, 3000))
    z = rng.normal(0.15 / se)
    hidden = np.argsort((z < 1.96) & (rng.random(z.shape) < 0.85), axis=1, kind="stable")
    nudged = np.where((z > 0.8) & (z < 1.96), rng.uniform(1.97, 2.3, z.shape), z)
    kinds = (z, se), [np.take_along_axis(each, hidden, 1) for each in (z, se)], (nudged, se)
    honest, hidden, hacked = (
        posterior_of(Literatures.of((z * se)[:, :300], se[:, :300], 1)).families.mean(axis=0)
        for z, se in kinds
    )
    assert honest[0] > 0.5
    # Hacking can look just like hiding, but nothing else looks like a hole under the line.
    assert hidden[0] < 0.01 < 0.25 < hidden[1]
    assert hacked[2] > 0.99
    assert hidden.sum() == pytest.approx(1)


@pytest.mark.parametrize("direction", [1, -1, None])
def test_the_density_holds_the_interval(direction):
    literatures = Literatures.of([0.3, -0.1, 0.5, 0.2], [0.1, 0.2, 0.25, 0.15], direction)
    belief, fit = posterior_of(literatures), AVERAGED.answer(literatures)
    effect, density = belief.effect[0], belief.density[0]
    inside = (effect > fit.low) & (effect < fit.high)
    assert np.trapezoid(density, effect) == pytest.approx(1, abs=0.01)
    assert np.trapezoid(density[inside], effect[inside]) == pytest.approx(0.95, abs=0.01)


def test_it_undoes_selection_that_misleads_the_face_value():
    rng = np.random.default_rng(3)
    se = rng.uniform(0.15, 0.4, (60, 1000))
    estimate = rng.normal(0.1, np.hypot(se, 0.1))
    first = np.argsort((estimate < 1.96 * se) & (rng.random(se.shape) < 0.9), 1, kind="stable")
    estimate, se = (np.take_along_axis(each, first[:, :60], 1) for each in (estimate, se))
    found = answer(estimate, se, 1)
    assert estimate.mean() > 0.25
    assert found[0].mean() == pytest.approx(0.1, abs=0.05)
    assert coverage(found, 0.1) > 0.9


@pytest.mark.parametrize(
    ("mu", "sizes"), [(0.2, [15, 20, 30, 50, 80]), (0.5, [15, 20, 30, 50, 80]), (0.2, [20])]
)
def test_its_interval_holds_when_everyone_peeks_and_tries_subgroups(mu, sizes):
    field = {"design": "two-groups", "mu": mu, "sizes": sizes, "rho": [0], "seed": 1}
    batch = next(batches(Worlds().changed(**field, **HACKING_LEVELS["much"])))
    people = batch.source.design.observations[batch.group[0]].astype(float)
    estimate = batch.error[0] + mu
    assert estimate.mean() > mu + 0.15
    assert coverage(answer(estimate, batch.se[0], 1, people), mu) > 0.9


@pytest.mark.parametrize(("k", "mu", "tau"), [(3, 0.3, 0.5), (3, 1.5, 0.5), (5, 0.3, 1.5)])
def test_a_few_varied_studies_and_a_guessed_direction_do_not_make_it_too_sure(k, mu, tau):
    rng = np.random.default_rng(4)
    se = rng.uniform(0.1, 0.35, (200, k))
    assert coverage(answer(rng.normal(mu, np.hypot(se, tau)), se), mu) > 0.93


def test_a_clear_effect_against_the_favoured_direction_is_believed():
    se = np.linspace(0.05, 0.2, 20)
    _estimate, low, high = answer(np.random.default_rng(5).normal(-0.6, se), se, 1)
    assert -0.7 < low < -0.6 < high < -0.5


def test_copies_of_a_row_add_nothing_when_they_are_one_cluster():
    estimate, se = draw_literatures(np.random.default_rng(6), 1, 12, rho=0.5)
    copies, clusters = (np.tile(estimate, 5), np.tile(se, 5)), np.tile(np.arange(12), 5)
    assert_allclose(answer(*copies, 1, clusters=clusters), answer(estimate, se, 1), atol=1e-4)


def test_its_interval_allows_for_clusters():
    rng = np.random.default_rng(7)
    estimate, se, clusters = draw_clustered(rng, 400, 10, 0.3, 0.1, 0.5, most=20, mu=0.8)
    one_each = np.unique(clusters[0], return_index=True)[1]
    independent = coverage(answer(estimate[:, one_each], se[:, one_each], 1), 0.8)
    assert coverage(answer(estimate, se, 1, clusters=clusters), 0.8) > max(independent - 0.02, 0.9)
    assert coverage(answer(estimate, se, 1), 0.8) < 0.75


def test_sizes_keep_a_lucky_d_from_losing_weight():
    d, se, sizes = cohens_d(np.random.default_rng(8), 100_000, 2.5, most=16)
    steadied = Evidence.of(Literatures.of(d, se, 1, sizes)).se[0]
    assert np.average(d, weights=steadied**-2) == pytest.approx(np.average(d, weights=sizes))
    assert np.average(d, weights=se**-2) < np.average(d, weights=sizes) - 0.1


def test_sizes_keep_lucky_ses_from_faking_an_effect():
    rng = np.random.default_rng(10)
    n = rng.integers(7, 30, (60, 1500)).astype(float)
    mean, se = rng.normal(0, n**-0.5), np.sqrt(rng.chisquare(n - 1) / (n - 1) / n)
    hidden = (mean < stats.t.ppf(0.975, np.arange(29))[n.astype(int) - 1] * se) & (
        rng.random(n.shape) < 0.9
    )
    first = np.argsort(hidden, axis=1, kind="stable")[:, :100]
    mean, se, n = (np.take_along_axis(each, first, 1) for each in (mean, se, n))
    with_sizes, without = answer(mean, se, 1, n), answer(mean, se, 1)
    assert coverage(with_sizes, 0) > 0.95
    assert abs(with_sizes[0].mean()) < without[0].mean() / 2


def test_sizes_tell_it_that_small_studies_faced_a_t_test():
    rng, shape = np.random.default_rng(11), (60, 20)
    t = stats.t.isf(0.025 * rng.random(shape), 11)
    spread = np.sqrt(rng.chisquare(12, shape) / (11 + t**2) / 12)  # the SE, given t
    assert coverage(answer(t * spread, spread, 1, np.full(shape, 12.0)), 0) > 0.75
    assert coverage(answer(t * spread, spread, 1), 0) < 0.25


def test_sizes_change_nothing_when_missing_or_when_the_ses_are_exact():
    rng = np.random.default_rng(9)
    sizes = rng.integers(20, 200, 25).astype(float)
    se = (sizes - 3) ** -0.5
    estimate = rng.normal(0.3, se)
    for given in (sizes, np.full(25, np.nan), np.r_[sizes[1:], np.nan]):
        assert_allclose(answer(estimate, se, 1, given), answer(estimate, se, 1))


@pytest.mark.parametrize(
    ("estimate", "se", "face"),
    [
        ([0, 0, 0], [1, 1, 1], 0),
        ([5, 5, 5, 5], [1e-4] * 4, 5),
        ([1e6, 1e6 + 1, 1e6 - 1], [1, 1, 1], 1e6),
        ([0.2, 0.3, 0.25, 0.22, 900], [0.01, 0.02, 0.02, 0.03, 1e4], 0.23),
        ([0.3, 0.2, 0.5, 0.4], [1e-9, 0.1, 0.2, 0.1], 0.3),
        ([100, -300, 250, 40], [1e-3] * 4, 20),
    ],
)
def test_odd_literatures_get_an_interval_around_the_face_value(estimate, se, face):
    for direction in (1, -1, None):
        middle, low, high = answer(estimate, se, direction)
        assert low < middle < high
        assert low < face < high


def test_a_huge_literature_is_no_surer_than_the_ceiling_allows():
    se = np.full(100_000, 0.1)
    _, low, high = answer(2 + se * stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000), se, 1)
    assert high - low == pytest.approx(2 * 1.96 * 0.1 / 250**0.5, rel=0.1)


def test_the_description_counts_the_stories():
    assert f"{len(stories().family)} accounts" in DESCRIPTION
