from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from engine.one_result.design_analysis import design_analysis


@pytest.mark.parametrize("tails", [1, 2])
def test_matches_simulated_studies(tails):
    draws = np.random.default_rng(4).normal(1, 2, 1_000_000)
    kept = draws[(draws if tails == 1 else abs(draws)) > 2 * stats.norm.isf(0.1 / tails)]
    simulated = (kept.size / draws.size, np.mean(kept < 0), abs(kept).mean())
    assert astuple(design_analysis(1, 2, 0.1, tails)) == pytest.approx(simulated, rel=0.02)


def test_an_effect_of_zero_is_exaggerated_without_limit():
    assert astuple(design_analysis(0, 1, 0.05, 2)) == pytest.approx((0.05, 0.5, np.inf))


@given(st.floats(1e-6, 1000), st.floats(1e-6, 1e6), st.floats(1e-12, 0.5), st.sampled_from([1, 2]))
def test_finite_and_free_of_units_and_sign(z, unit, alpha, tails):
    found = astuple(design_analysis(z, 1, alpha, tails))
    assert np.isfinite(found).all()
    assert astuple(design_analysis(-z * unit, unit, alpha, tails)) == pytest.approx(found)


def test_a_gate_that_faces_away_admits_only_the_wrong_sign():
    draws = np.random.default_rng(5).normal(1, 2, 2_000_000)
    kept = draws[draws < -2 * stats.norm.isf(0.1)]
    found = astuple(design_analysis(1, 2, 0.1, 1, facing_away=True))
    assert found == pytest.approx((kept.size / draws.size, 1, -kept.mean()), rel=0.02)
