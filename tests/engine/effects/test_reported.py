import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from engine.effects.reported import Scale, Uncertainty, convert, from_report, rounding_error
from engine.errors import InputError


@pytest.mark.parametrize("df", [None, 7])
@pytest.mark.parametrize("estimate", [0.9, -0.9])
def test_every_form_gives_back_the_se(estimate, df):
    law = stats.t(df) if df else stats.norm()
    arm = 0.4 * law.ppf(0.95)
    tail = law.sf(0.9 / 0.4)
    for report in (
        {"se": 0.4},
        {"ci": (estimate - arm, estimate + arm), "level": 0.9},
        {"p": 2 * tail},
        {"p": tail, "one_sided_p": True},
        {"t": 2.25},
    ):
        assert from_report(estimate, df=df, **report) == pytest.approx((estimate, 0.4))


def test_a_ratio_is_worked_on_the_log_scale():
    log, z = math.log(0.75), stats.norm.ppf(0.975)
    se = math.log(0.94 / 0.6) / (2 * z)
    for report in ({"ci": (0.6, 0.94)}, {"se": se}, {"p": 2 * stats.norm.cdf(log / se)}):
        assert from_report(0.75, scale=Scale.RATIO, **report) == pytest.approx((log, se))


@pytest.mark.parametrize(
    ("estimate", "ci", "ratio"),
    [
        (0.3, (0.1, 0.6), False),
        (12, (3, 20), False),
        (0, (-0.2, 0.3), False),
        (5.2, (0.85, 32), True),
        (0.1, (0.01, 0.7), True),
        (1.01, (1.0, 1.01), True),
    ],
)
def test_rounded_reports_pass(estimate, ci, ratio):
    low, high = np.log(ci) if ratio else ci
    scale = Scale.RATIO if ratio else Scale.PLAIN
    assert from_report(estimate, ci=ci, scale=scale)[1] == pytest.approx((high - low) / 3.919928)


@pytest.mark.parametrize(
    ("estimate", "report", "field", "cause"),
    [
        (1, {}, "se", "is needed"),
        (1, {"se": 1, "p": 0.1}, "p", "together with `se`"),
        (1, {"se": 0}, "se", "above 0"),
        (1, {"se": math.inf}, "se", "finite"),
        (1, {"se": 1e-200}, "se", "extreme"),
        (math.nan, {"se": 1}, "estimate", "finite"),
        (1, {"p": 0}, "p", "below 1"),
        (1, {"p": 1}, "p", "below 1"),
        (1, {"p": 0.5, "one_sided_p": True}, "p", "no effect"),
        (1, {"p": 0.1, "df": 0}, "p", "degrees of freedom"),
        (1, {"t": 0}, "t", "not be 0"),
        (0, {"p": 0.3}, "estimate", "no effect"),
        (1, {"t": 2, "scale": Scale.RATIO}, "estimate", "no effect"),
        (-1, {"se": 1, "scale": Scale.RATIO}, "estimate", "above 0"),
        (1, {"ci": (0, 2), "scale": Scale.RATIO}, "ci", "above 0"),
        (1, {"ci": (2, 0)}, "ci", "lower limit"),
        (3, {"ci": (0, 2)}, "estimate", "outside its own interval"),
        (0.75, {"ci": (0.6, 0.94)}, "ci", "switch on `ratio`"),
        (2, {"ci": (1, 4)}, "ci", "switch on `ratio`"),
        (0.1, {"ci": (-0.1, 0.9)}, "ci", "give the SE"),
        (12, {"ci": (3, 20), "scale": Scale.RATIO}, "ci", "on the log scale"),
    ],
)
def test_refusals_name_the_field_and_the_cause(estimate, report, field, cause):
    with pytest.raises(InputError, match=cause) as caught:
        from_report(estimate, **report)
    assert caught.value.field == field


@settings(derandomize=True, deadline=None)
@given(st.floats(-1.5, 2), st.floats(0.1, 0.8), st.sampled_from([".2f", ".3f", ".3g"]))
def test_rounding_never_gets_a_true_report_refused(centre, se, style):
    for scale in (Scale.PLAIN, Scale.RATIO):
        points = scale.shown(centre + se * np.array([0, -1.96, 1.96]))
        estimate, *ci = (float(format(point, style)) for point in points)
        found = from_report(estimate, ci=tuple(ci), scale=scale)
        assert found == pytest.approx((centre, se), abs=0.03)


def test_correlations_convert_together_with_a_reason_for_each_bad_one():
    printed, n = np.array([0.5, 1.0, 0.2]), np.array([[28.0, 28, 3]])
    result = convert(printed, Uncertainty.N, n, scale=Scale.CORRELATION)
    assert (result.estimate[0], result.se[0]) == pytest.approx((math.log(3) / 2, 0.2))
    assert {index: fault.field for index, fault in result.faults.items()} == {1: "estimate", 2: "n"}
    assert np.isnan(result.se[1:]).all()
    assert Scale.CORRELATION.shown(result.estimate[0]) == pytest.approx(0.5)


def test_neighbours_reveal_lost_trailing_zeros():
    assert rounding_error(np.array([0.6, 0.75, 0.94])) == pytest.approx([0.005] * 3)
    assert rounding_error(np.array([0.85, 5.2, 32])) == pytest.approx([0.005, 0.05, 0.5])
