import numpy as np
import pytest
from scipy import stats

from engine.learners.gate import Gate
from engine.world.design import Design

SIZES = np.array([2, 3, 4, 5, 7, 12, 20, 44, 100, 1000, 10**6])


@pytest.mark.parametrize("alpha", [0.5, 0.05, 1e-3, 1e-6])
@pytest.mark.parametrize("tau", [0, 0.3])
@pytest.mark.parametrize("n", SIZES)
def test_the_chance_of_passing_is_a_noncentral_t_tail(n, tau, alpha):
    sd, d = np.sqrt(tau**2 + 1 / n), np.linspace(0, 20, 41)
    gate = Gate(Design.of_size(n), alpha, tails=1)
    ours = gate.chance(d[:, None] * sd, np.full((41, 1), sd**2)).value[:, 0]
    exact = stats.nct.sf(stats.t.isf(alpha / 2, n - 1) / np.sqrt(n) / sd, n - 1, d)
    assert ours == pytest.approx(exact, abs=1e-6)
    assert ours == pytest.approx(exact, rel=1e-3)


def test_without_an_effect_the_chance_is_alpha():
    sizes = np.append(SIZES, 10**9)
    chance = Gate(Design(sizes), 0.05, tails=2).chance(np.zeros((1, 1)), 1 / sizes[None])
    assert chance.value == pytest.approx(0.05, abs=1e-6)


@pytest.mark.parametrize("tails", [1, 2])
def test_derivatives_match_differences(tails):
    gate, h = Gate(Design(SIZES[:8]), 0.05, tails), 1e-5

    def at(effect, log_variance):
        return gate.chance(np.array([[effect]]), np.full((1, 8), np.exp(log_variance)))

    here = at(0.3, -1)
    pairs = [(at(0.3 + h, -1), at(0.3 - h, -1)), (at(0.3, -1 + h), at(0.3, -1 - h))]
    for axis, (up, down) in enumerate(pairs):
        assert here.slope[axis] == pytest.approx((up.value - down.value) / (2 * h), abs=1e-7)
        assert here.curvature[axis] == pytest.approx((up.slope - down.slope) / (2 * h), abs=1e-7)
