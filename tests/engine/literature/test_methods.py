"""What must hold for every method, and when each is withheld."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from engine.literature.batch import Literatures
from engine.literature.method import A_PATTERN
from engine.literature.methods import METHODS
from tests.engine.literature.drawing import draw_literatures, fit

KEYS = tuple(METHODS)
CORRECTIONS = tuple(key for key, method in METHODS.items() if method.needs == A_PATTERN)
REGRESSIONS = ("pet", "peese", "pet_peese")
seeds = st.integers(0, 2**32 - 1)


def reasons(estimate, se):
    return {name: one.reason(0) for name, one in fit(estimate, se).items() if one.reason(0)}


def tabulated(seed):
    """A few literatures rounded as in a printed table, so that estimates and ranks tie."""
    rng = np.random.default_rng(seed)
    world = rng.integers(6, 40), rng.uniform(0, 0.5), rng.uniform(0, 0.3), rng.uniform(0, 0.9)
    estimate, se = draw_literatures(rng, 5, *world)
    return estimate.round(1), se.round(1).clip(0.1)


def assert_same(ours, theirs, factor=1.0, rows=slice(None)):
    for name in METHODS:
        a, b = ours[name], theirs[name]
        assert_allclose(a.estimate / factor, b.estimate[rows], atol=1e-7, err_msg=name)
        assert_allclose(a.se / abs(factor), b.se[rows], rtol=1e-4, err_msg=name)
        for key in a.details.keys() & {"filled", "used_peese", "p", "egger_p", "i2", "weight"}:
            assert_allclose(a.details[key], b.details[key][rows], 1e-5, 1e-6, err_msg=key)


@given(seeds)
def test_row_order_does_not_matter(seed):
    estimate, se = tabulated(seed)
    order = np.random.default_rng(seed).permutation(se.shape[1])
    assert_same(fit(estimate[:, order], se[:, order]), fit(estimate, se))


@given(seeds, st.sampled_from([1e-6, 1e6, -1.0, -3e5]))
def test_units_and_sign_do_not_matter(seed, factor):
    estimate, se = tabulated(seed)
    rescaled = fit(estimate * factor, se * abs(factor), int(np.sign(factor)))
    assert_same(rescaled, fit(estimate, se), factor)


@given(seeds)
def test_batch_mates_do_not_matter(seed):
    estimate, se = tabulated(seed)
    se[0, 0], estimate[1] = 1e-5, np.nan
    direction = np.array([1, -1, 1, 1, -1])
    together = fit(estimate, se, direction)
    for i in range(5):
        alone = fit(estimate[i], se[i], direction[i])
        assert_same(alone, together, rows=[i])
        assert [one.reason(0) for one in alone.values()] == [
            one.reason(i) for one in together.values()
        ]


@given(seeds, st.integers(1, 14), st.sampled_from([0, 1e-12, 1, 5, 60]), st.booleans())
def test_any_input_gives_a_number_or_a_reason(seed, k, spread, identical):
    rng = np.random.default_rng(seed)
    se = np.exp(spread * rng.normal(size=(20, k)))
    estimate = rng.standard_cauchy((20, 1)) + (not identical) * se * rng.standard_cauchy((20, k))
    fits = fit(estimate, se, None)
    assert tuple(fits) == KEYS
    for name, one in fits.items():
        withheld = np.array([one.reason(i) is not None for i in range(20)])
        numbers = np.array([one.estimate, one.se, one.low, one.high])
        assert np.isfinite(numbers[:, ~withheld]).all()
        assert (one.se[~withheld] > 0).all()
        # Egger's test can stand where PET's estimate cannot.
        details = () if name == "pet" else one.details.values()
        assert np.isnan([*numbers, *details])[:, withheld].all()


def test_details_have_the_same_names_when_there_are_too_few_studies():
    estimate, se = draw_literatures(np.random.default_rng(1), 1, 20)
    many, few = fit(estimate, se), fit(estimate[:, :2], se[:, :2])
    assert all(list(many[key].details) == list(few[key].details) for key in METHODS)


def test_direction_follows_the_significant_results_then_the_mean():
    estimate = np.array([[-2, -2.1, 9], [1.9, 1.9, -2], [-0.5, 0.1, 0.2], [-2, 2.5, 0]])
    assert Literatures.of(estimate, np.ones((4, 3))).direction.tolist() == [-1, -1, -1, 1]


def test_a_negative_literature_is_corrected_towards_zero():
    estimate, se = draw_literatures(np.random.default_rng(2), 1, 400, mu=0.2, rho=0.9)
    fits = fit(-estimate, se, None)
    assert all(fits[name].estimate[0] > fits["random"].estimate[0] for name in CORRECTIONS)


@pytest.mark.parametrize("rho", [0, 0.2, 0.5])
def test_ordinary_literatures_are_not_withheld(rho):
    rng = np.random.default_rng(3)
    for one in fit(*draw_literatures(rng, 300, 100, rho=rho)).values():
        assert np.isnan(one.estimate).mean() < 0.01
    estimate, se = draw_literatures(rng, 500, 10, rho=rho)
    mixed = (estimate < 1.96 * se).any(axis=1)  # the selection model needs a null result
    for one in fit(estimate[mixed], se[mixed]).values():
        assert np.isnan(one.estimate).mean() < 0.01


@pytest.mark.parametrize(("k", "cause"), [(4, "at least 6"), (12, "z-values"), (50, "z-values")])
def test_barely_significant_studies_get_no_correction(k, cause):
    rng = np.random.default_rng(4)
    se = rng.uniform(0.1, 0.5, k)
    withheld = reasons(se * rng.uniform(1.9, 2.6, k), se)
    assert tuple(withheld) == CORRECTIONS
    assert all(cause in why for why in withheld.values())


def test_one_null_result_cannot_reverse_a_literature():
    se = np.linspace(0.1, 0.13, 40)
    assert "reverse" in reasons(se * np.append(-1, np.full(39, 2.1)), se)["selection"]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_line_through_seven_studies_cannot_reverse_them_all(sign):
    estimate = sign * np.array([0.598, 0.478, 0.329, 0.734, 0.094, 0.030, 0.223])
    se = np.array([0.278, 0.223, 0.137, 0.354, 0.078, 0.050, 0.139])
    withheld = reasons(estimate, se)
    assert [name for name, why in withheld.items() if "reverse" in why] == ["pet", "pet_peese"]
    assert fit(estimate, se)["pet"].details["egger_p"] < 0.001
    twice_as_many = fit(np.tile(estimate, 2), np.tile(se, 2))["pet"]
    assert sign * twice_as_many.estimate < -3 * twice_as_many.se


def test_one_study_is_its_own_mean():
    assert fit([0.3], [0.1])["fixed"].estimate[0] == pytest.approx(0.3)
    assert tuple(reasons([0.3], [0.1])) == KEYS[1:]


@pytest.mark.parametrize(
    ("estimate", "se", "methods", "cause"),
    [
        (np.linspace(-1, 3, 9), np.ones(9), REGRESSIONS, "within 10%"),
        (np.full(9, 0.3), np.linspace(0.05, 0.5, 9), REGRESSIONS, "on a line"),
        (np.linspace(3, -1, 9), np.append(8e-10**0.5, np.ones(8)), REGRESSIONS, "99.9%"),
        (np.tile([-1, 0, 1.5], 3), np.linspace(1, 2, 9), ("selection",), "No result"),
        (np.tile([4, 6, 9.0], 3), np.linspace(1, 2, 9), ("selection",), "Every result"),
        (np.linspace(-1, 3, 9), np.append(1e-200, np.ones(8)), KEYS, "too extreme"),
    ],
)
def test_only_the_methods_that_cannot_cope_are_withheld(estimate, se, methods, cause):
    withheld = reasons(estimate, se)
    assert tuple(withheld) == methods
    assert all(cause in why for why in withheld.values())


def test_eggers_test_stands_when_the_studies_hug_its_line():
    se = np.linspace(0.1, 0.5, 12)
    estimate = 0.3 + se * (2.1 + 0.05 * np.sin(np.arange(12)))
    pet = fit(estimate, se)["pet"]
    assert pet.reason(0)
    line = stats.linregress(1 / se, estimate / se)
    assert pet.details["egger_t"] == pytest.approx(line.intercept / line.intercept_stderr)
    assert np.isnan(fit(np.full(12, 0.3), se)["pet"].details["egger_p"]).all()  # rounding alone


@pytest.mark.parametrize("tiny", [5e-13, 1e-17, 1e-25])
def test_one_standard_error_of_next_to_nothing_still_leaves_a_mean(tiny):
    estimate, se = np.array([0.3, -0.4, 0.9, 0.1, 0.6, 1.2]), np.full(5, 0.2)
    found, limit = (fit(estimate, np.append(each, se))["random"] for each in (tiny, 1e-6))
    assert (found.estimate, found.se) == (pytest.approx(limit.estimate), pytest.approx(limit.se))
    assert "too unequal" in reasons(estimate, np.append(1e15, se))["random"]
