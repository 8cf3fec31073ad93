"""Asymmetry, the what-if curve, the decisive study and the difference between groups."""

import numpy as np
import pytest
from scipy import stats

from engine.literature.asymmetry import Doubt, asymmetry
from engine.literature.batch import Literatures
from engine.literature.group_difference import difference, group_means
from engine.literature.influence import influence
from engine.literature.p_value_tests import p_curve_of, too_alike_of
from engine.literature.pooling import RANDOM
from engine.literature.what_if import what_if
from tests.engine.literature.drawing import draw_clustered, draw_literatures


def large_effects(rng, k):
    """Unselected values of d around 1.2 from small groups, whose SEs grow with d."""
    n = rng.integers(6, 30, k)
    d = stats.nct.rvs(2 * n - 2, 1.2 * np.sqrt(n / 2), random_state=rng) * np.sqrt(2 / n)
    g = d * (1 - 3 / (8 * n - 9))
    return g, np.sqrt(2 / n + g**2 / (4 * n)), 2.0 * n


def test_sizes_keep_the_test_from_being_fooled_by_an_se_that_follows_the_effect():
    rng = np.random.default_rng(1)
    drawn = [
        Literatures.of(g, se, 1, n) for g, se, n in (large_effects(rng, 60) for _ in range(200))
    ]
    assert np.mean([asymmetry(each).p < 0.05 for each in drawn]) > 0.25
    assert np.mean([asymmetry(each, True).p < 0.05 for each in drawn]) <= 0.07


def test_the_test_on_sizes_is_a_plain_regression():
    g, se, n = large_effects(np.random.default_rng(2), 20)
    groups = np.array([n / 4, 3 * n / 4])
    groups[:, 0] = np.nan
    sd = np.sqrt(np.append(4 / n[0], (1 / groups[:, 1:]).sum(axis=0)))
    line = stats.linregress(1 / sd, g / sd)
    found = asymmetry(Literatures.of(g, se, 1, n), True, groups[:, None])
    assert found.t == pytest.approx(line.intercept / line.intercept_stderr)
    assert (found.degrees, found.source.short) == (18, "Pustejovsky & Rodgers (2019)")


@pytest.mark.parametrize(
    ("k", "direction", "follows", "doubt", "is_sign"),
    [
        (10, 1, False, None, True),
        (10, -1, False, None, False),
        (9, 1, False, Doubt.FEW_STUDIES, False),
        (10, 1, True, Doubt.SE_FOLLOWS_EFFECT, False),
    ],
)
def test_a_tilted_funnel_is_a_sign_only_if_the_test_deserves_trust(
    k, direction, follows, doubt, is_sign
):
    se = np.linspace(0.05, 0.5, k)
    found = asymmetry(
        Literatures.of(0.1 + se * (3 + np.sin(np.arange(k) * 2)), se, direction), follows
    )
    assert found.p < 0.01
    assert (found.doubt, found.is_sign) == (doubt, is_sign)


def test_the_true_share_hidden_gives_back_the_true_effect():
    rng = np.random.default_rng(3)
    se = rng.uniform(0.1, 0.4, 40_000)
    y = rng.normal(0.1, se)
    kept = (y > 1.96 * se) | (rng.random(len(y)) > 0.8)
    literature = Literatures.of(y[kept], se[kept], 1)
    curve = what_if(literature)
    assert curve.estimate[0] == pytest.approx(RANDOM.answer(literature).estimate[0])
    assert curve.estimate[0] > 0.15
    assert curve.estimate[curve.rho == 0.8] == pytest.approx(0.1, abs=0.005)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_effect_vanishes_where_the_nulls_outweigh_the_rest(sign):
    """With equal weights: 3 × 1 = (0.1 + 0.2 + 0.3)/(1 − ρ)."""
    estimate = sign * np.array([1, 1, 1, -0.1, -0.2, -0.3])
    curve = what_if(Literatures.of(estimate, np.full(6, 0.2), sign))
    assert curve.vanishes_at == pytest.approx(0.8)
    assert (curve.estimate[-1], curve.unclear_at) == (pytest.approx(-0.2 * sign), 0)
    assert what_if(Literatures.of(estimate[:4], np.full(4, 0.2), sign)) is None


@pytest.mark.parametrize("k", [8, 200, 1000])
def test_a_misplaced_decimal_point_is_found_when_it_matters(k):
    estimate, se = draw_literatures(np.random.default_rng(4), 1, k, mu=0.65)
    assert influence(Literatures.of(estimate, se)).decisive is None
    estimate[0, 5] *= 10 if k == 8 else 100
    found = influence(Literatures.of(estimate, se))
    assert found.rows[found.decisive] == 5
    rest = RANDOM.answer(Literatures.of(np.delete(estimate, 5), np.delete(se, 5)))
    assert found.low[found.decisive] == pytest.approx(rest.low[0])


def test_a_whole_study_is_left_out_at_once():
    estimate, se, (clusters,) = draw_clustered(np.random.default_rng(5), 1, 9, 0.1, 0.1)
    estimate[0, clusters == 3] += 6
    found = influence(Literatures.of(estimate, se, clusters=clusters))
    assert found.rows[found.decisive] == list(clusters).index(3)
    for study in range(9):
        kept = clusters != study
        rest = RANDOM.answer(
            Literatures.of(estimate[:, kept], se[:, kept], clusters=clusters[kept])
        )
        assert found.low[study] == pytest.approx(rest.low[0], abs=1e-6)


def test_a_study_gives_one_result_to_the_tests_of_p_values():
    z = np.array([1.0, 2.5, 3.0, 2.2, 2.1, -4.0])
    literature = Literatures.of(z, np.ones(6), 1, clusters=np.array([0, 0, 0, 1, 1, 2]))
    assert list(p_curve_of(literature).shares) == [0, 0.5, 0.5, 0, 0]
    assert too_alike_of(literature).variance == pytest.approx(np.var([1, 2.2, -4], ddof=1))


def test_without_sampling_error_two_groups_differ_by_welchs_t_test():
    rng = np.random.default_rng(6)
    samples = rng.normal(0, 1, 7), rng.normal(1, 3, 12), np.array([5.0])
    means = [group_means(Literatures.of(each, np.full(len(each), 1e-3))) for each in samples]
    found, welch = difference(np.concatenate(means)), stats.ttest_ind(*samples[:2], equal_var=False)
    assert (found.f, *found.degrees, found.p) == pytest.approx(
        (welch.statistic**2, 1, welch.df, welch.pvalue)
    )
    assert difference(means[0]) is None


def test_groups_with_one_mean_seldom_differ():
    rng = np.random.default_rng(7)
    estimate, se, clusters = draw_clustered(rng, 2400, 8, 0.4, 0.1, most=3)
    means = group_means(Literatures.of(estimate, se, 1, clusters=clusters))
    assert 0.02 < np.mean([difference(four).p < 0.05 for four in np.split(means, 600)]) <= 0.07


def test_a_wild_row_is_named_even_if_the_conclusion_stands_and_sound_ones_seldom_are():
    estimate, se, (clusters, *_) = draw_clustered(
        np.random.default_rng(8), 150, 30, 0.1, 0.1, most=2
    )
    found = [
        influence(Literatures.of(*each, clusters=clusters))
        for each in zip(estimate, se, strict=True)
    ]
    assert np.mean([each.outlier is not None for each in found]) < 0.03
    estimate[0, 7], se[0, 7] = 6.5, 0.9
    wild = influence(Literatures.of(estimate[0], se[0], clusters=clusters))
    assert (wild.outlier, wild.decisive) == (7, None)


def test_a_t_is_not_taken_for_a_z_where_its_degrees_of_freedom_are_known():
    t, degrees = np.array([2.3, 2.1, 2.3]), np.array([38, 10, np.nan])
    literature = Literatures.of(-t, np.ones(3), -1)
    assert list(p_curve_of(literature, degrees).shares) == [0, 0, 1, 0, 0]
    z = np.append(stats.norm.isf(stats.t.sf(t[:2], degrees[:2])), 2.3)
    assert too_alike_of(literature, degrees).variance == pytest.approx(z.var(ddof=1))


def test_supposing_hidden_studies_never_narrows_the_interval():
    literature = Literatures.of(np.array([0.1, 0.1, 0.11, 0.7, 0.8]), np.full(5, 0.2))
    curve, random = what_if(literature), RANDOM.answer(literature)
    assert (curve.high - curve.low >= random.high - random.low - 1e-12).all()


@pytest.mark.parametrize("sign", [1, -1])
def test_the_study_that_alone_makes_the_mean_significant_is_decisive(sign):
    se = np.array([0.2, 0.2, 0.09, 0.2, 0.2])
    found = influence(Literatures.of(np.full(5, sign * 0.18), se))
    assert (list(found.changes), found.decisive) == ([False, False, True, False, False], 2)
