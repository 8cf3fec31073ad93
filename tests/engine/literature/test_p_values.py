"""The p-curve and the tests for results that are too good, against R and by simulation."""

import numpy as np
import pytest
from scipy import stats

from engine.literature.p_curve import Shape, p_curve, z_of
from engine.literature.too_good import too_alike, too_many

JUST_SIGNIFICANT = z_of(np.array([0.027, 0.031, 0.036, 0.04, 0.043, 0.045]))


def test_the_p_curve_agrees_with_the_published_formulas_worked_in_r():
    """pnorm(sum(qnorm(pp)) / sqrt(k)), with pp of p/.05, p/.025 and 3 (pchisq(z², 1, ncp) − ⅔)."""
    curve = p_curve(z_of(np.array([0.001, 0.004, 0.012, 0.0003, 0.031, 0.021, 0.048, 0.3])))
    assert curve.count == 7
    assert curve.shares * 7 == pytest.approx([3, 1, 1, 1, 1])
    expected = [0.4425299, 0.1951417, 0.1444292, 0.1175969, 0.1003023]
    assert curve.shares_at_low_power == pytest.approx(expected, abs=1e-6)
    curve = p_curve(-z_of(np.array([0.001, 0.004, 0.012, 0.0003, 0.03, 0.021, 0.048])))
    found = curve.right_skew_p, curve.half_right_skew_p, curve.flat_p
    assert found == pytest.approx((0.03269189, 0.03477895, 0.52852623), abs=1e-6)
    assert curve.verdict is Shape.RIGHT_SKEWED


def test_six_results_just_under_the_line_are_too_good():
    curve = p_curve(JUST_SIGNIFICANT)
    assert (curve.left_skew_p, curve.flat_p) == pytest.approx((0.04349644, 0.00224934), abs=1e-6)
    assert curve.verdict is Shape.LEFT_SKEWED
    power = stats.norm.sf(stats.norm.isf(0.025) - JUST_SIGNIFICANT.mean())
    assert too_many(JUST_SIGNIFICANT).p == pytest.approx(power**6)
    scatter = 6 * JUST_SIGNIFICANT.var()
    assert too_alike(JUST_SIGNIFICANT).p == pytest.approx(stats.chi2.cdf(scatter, 5))


def test_an_even_spread_is_flat_only_when_there_is_enough_of_it():
    many, few = (z_of((np.arange(count) + 0.5) / count / 20) for count in (40, 3))
    assert (p_curve(many).verdict, p_curve(few).verdict) == (Shape.FLAT, Shape.UNCLEAR)


def test_too_little_gives_nothing():
    assert p_curve(np.array([1.0, -1.9])) is None
    assert too_many(np.array([2.0])) is too_alike(np.array([2.0])) is None
    assert too_many(np.zeros(4)).p == 1


def test_each_test_keeps_its_level_when_its_null_holds():
    noise = np.random.default_rng(1).normal(size=(4000, 40))
    chances = {
        "skew": [curve.right_skew_p for z in noise if (curve := p_curve(z))],
        "flat": [p_curve(z + 1.5286).flat_p for z in noise],
        "alike": [too_alike(z + 2).p for z in noise],
    }
    for name, p in chances.items():
        assert np.mean(np.array(p) < 0.05) == pytest.approx(0.05, abs=0.02), name
    assert np.mean([too_many(z + 2).p < 0.05 for z in noise]) < 0.05


def test_results_hacked_well_past_the_line_are_not_taken_for_evidence():
    curve = p_curve(z_of(np.full(60, 0.018)))
    assert curve.right_skew_p < 0.01
    assert curve.verdict is not Shape.RIGHT_SKEWED
