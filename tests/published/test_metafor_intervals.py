"""Intervals, tests and clustered fits against metafor and clubSandwich. Each names its call."""

import numpy as np
import pytest

from engine.literature.asymmetry import asymmetry
from engine.literature.batch import Literatures
from engine.literature.funnel_line import fit_line
from engine.literature.influence import influence
from engine.literature.methods import METHODS
from engine.literature.p_value_tests import too_many_of
from engine.literature.random_effects import row_weights
from engine.literature.what_if import what_if
from tests.engine.literature.drawing import example


def numbers(literature, method, *keys):
    fit = METHODS[method].answer(literature)
    return [(fit.details[key] if key in fit.details else getattr(fit, key))[0] for key in keys]


def test_hartung_knapp():
    """predict(rma(yi, sei=sei, test="knha"))"""
    keys = "low", "high", "prediction_low", "prediction_high"
    found = numbers(example("teacher_expectancy"), "random", *keys)
    assert found == pytest.approx([-0.0456721, 0.2130746, -0.2322086, 0.3996110], abs=1e-6)


def test_leaving_one_out():
    """leave1out(rma(yi, sei=sei, test="knha"))"""
    without = influence(example("teacher_expectancy"))
    assert without.estimate[[0, 3, 9]] == pytest.approx([0.0952183, 0.0577335, 0.0472865], abs=1e-6)
    assert without.low[[0, 3, 9]] == pytest.approx([-0.0487627, -0.0483432, -0.0549555], abs=1e-6)
    assert without.decisive is None


def test_excess_significance():
    """tes(rma(yi, sei=sei), alternative="greater", alpha=0.025, test="binom")"""
    found = too_many_of(example("teacher_expectancy"))
    assert (found.observed, found.expected, found.p) == pytest.approx(
        (3, 2.486012, 0.461288), abs=1e-5
    )


def test_three_levels():
    """rma.mv(yi, vi, random = ~ 1 | study / row), and test="knha" on the studies' means."""
    red = example("red_romance", clustered=True)
    assert (red.k, red.studies) == (81, 70)
    found = numbers(red, "random", "estimate", "se", "tau2", "tau2_within", "low", "high")
    expected = [0.2200975, 0.0481985, 0.0713405 + 0.0372755, 0.0372755, 0.1202446, 0.3199512]
    assert found == pytest.approx(expected, abs=1e-5)
    assert 100 * row_weights(red)[0, :3] == pytest.approx([0.850407, 1.376943, 1.993523], abs=1e-4)
    assert influence(red).estimate[:2] == pytest.approx([0.2155557, 0.2215009], abs=1e-5)


def test_cluster_robust_errors():
    """coef_test(lm(...), vcov="CR2", cluster=study), with each row divided by its sd."""
    red = example("red_romance", clustered=True)
    mean, se, high = numbers(red, "fixed", "estimate", "se", "high")
    assert (se, high - mean) == pytest.approx((0.0242946, 0.0242946 * 2.224712), abs=1e-6)
    slope = fit_line(red.estimate, red.se, red.se, red.clusters).slope
    assert [slope.value[0], slope.se[0], slope.degrees[0]] == pytest.approx(
        [0.6021637, 0.2395687, 22.15888]
    )
    # With weights(rma.mv(...), type="rowsum").
    assert numbers(red, "pet", "slope", "egger_p") == pytest.approx([1.144329, 0.0114175], abs=1e-5)


def test_clusters_never_narrow_a_regression():
    """Here CR2 alone would halve PET's standard error."""
    apart, together = example("red_romance"), example("red_romance", clustered=True)
    assert numbers(together, "pet", "low", "high") == pytest.approx(
        numbers(apart, "pet", "low", "high")
    )


@pytest.mark.parametrize(
    ("rho", "expected"),
    [(0.5, [-0.6551046, -1.1244126, -0.1857967]), (0.9, [-0.5113327, -1.0245881, 0.0019226])],
)
def test_what_if(rho, expected):
    """conf_int(lm(...), vcov="CR2"), weighted by 1/(vi + τ²), and nulls also by 1/(1 − ρ)."""
    curve = what_if(example("magnesium"))
    at = list(curve.rho).index(rho)
    assert [curve.estimate[at], curve.low[at], curve.high[at]] == pytest.approx(expected, abs=1e-6)
    assert (curve.vanishes_at, curve.unclear_at) == (None, pytest.approx(0.897299, abs=1e-6))


def test_peters_on_the_bcg_trials():
    """lm(yi ~ I(1/N), weights = 1/(1/events + 1/(N − events))). Data: Colditz et al. (1994)."""
    events = np.array([
        [4, 6, 3, 62, 33, 180, 8, 505, 29, 17, 186, 5, 27],
        [11, 29, 11, 248, 47, 372, 10, 499, 45, 65, 141, 3, 29],
    ])  # fmt: skip
    sizes = np.array([
        [123, 306, 231, 13598, 5069, 1541, 2545, 88391, 7499, 1716, 50634, 2498, 16913],
        [139, 303, 220, 12867, 5808, 1451, 629, 88391, 7277, 1665, 27338, 2341, 17854],
    ])  # fmt: skip
    treated, control = np.log(events / (sizes - events))
    se = np.sqrt((1 / events + 1 / (sizes - events)).sum(axis=0))
    trials = Literatures.of(treated - control, se, sizes=sizes.sum(axis=0))
    found = asymmetry(trials, True, sizes[:, None], events[:, None])
    assert (found.title, found.towards_favoured, found.is_sign) == ("Peters' test", True, False)
    assert (found.t, found.p) == pytest.approx((-1.3624762, 0.2002918))
