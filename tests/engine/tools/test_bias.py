"""The calculator's wiring. Its statistics are tested in one_result/ and published/."""

import math

import numpy as np
import pytest
from scipy import stats

from engine.errors import InputError
from tests.engine.running import frame_of, run


def verdict(**report):
    return run("bias", **report).summary


def test_it_opens_on_esareys_example():
    found = verdict()
    assert found["expected_bias"] == pytest.approx(0.301056, abs=1e-6)
    assert found["adjusted"] == pytest.approx(0.895377 - 0.301056, abs=1e-6)
    assert found["bias_share"] == pytest.approx(0.301056 / 0.895377, abs=1e-6)
    assert found["p"] == pytest.approx(2 * stats.norm.sf(0.895377 / 0.439396))
    assert found["significant"]
    assert np.isnan([found["power"], found["true_error"]]).all()


@pytest.mark.parametrize("sign", [1, -1])
def test_each_opinion_is_in_its_place(sign):
    # Values from R at SE 1, here doubled.
    found = verdict(estimate=5 * sign, se=2, tails=2, plausible=sign, truth=sign)
    ends = sorted([found.pop("median_unbiased_low") * sign, found["median_unbiased_high"] * sign])
    assert ends == pytest.approx([-0.837306, 8.658213], abs=1e-5)
    theirs = {
        "median_unbiased": 3.086217 * sign, "shrunk": 3.441520 * sign, "right_sign": 0.971887,
        "replicates": 0.428747, "power": 0.079098, "type_s": 0.087835, "type_m": 4.788594,
        "true_error": 4 * sign,
    }  # fmt: skip
    assert {name: found[name] for name in theirs} == pytest.approx(theirs, abs=1e-5)


@pytest.mark.parametrize(
    "report",
    [
        {"t": 2.5},
        {"p": 2 * stats.norm.sf(2.5)},
        {"p": stats.norm.sf(2.5), "one_sided_p": True},
        {"ci": stats.norm.interval(0.9, 0.5, 0.2), "level": 0.9},
        {
            "estimate": math.exp(0.5),
            "ci": tuple(np.exp(stats.norm.interval(0.95, 0.5, 0.2))),
            "ratio": True,
        },
    ],
)
def test_every_form_of_report_gives_the_same_answer(report):
    found, theirs = verdict(**{"estimate": 0.5} | report), verdict(estimate=0.5, se=0.2)
    assert found.pop("scale") == ("log ratio" if "ratio" in report else "plain")
    assert found == pytest.approx({name: theirs[name] for name in found}, nan_ok=True)


@pytest.mark.parametrize("tails", [1, 2])
def test_degrees_of_freedom_set_the_p_value_and_the_gate(tails):
    critical = stats.t.isf(0.05 / tails, 6)
    below, above = (verdict(t=critical + step, df=6, tails=tails) for step in (-1e-6, 1e-6))
    assert (below["significant"], above["significant"]) == (False, True)
    assert above["p"] == pytest.approx(0.1 / tails, rel=1e-5)
    assert math.isnan(below["median_unbiased"])


@pytest.mark.parametrize("estimate", [0.9, -0.9])
def test_the_curve_averages_to_the_expected_bias(estimate):
    found = run("bias", estimate=estimate, curve=(-4, 4))
    truth, bias, density = found.table("curve").values()
    assert (truth[0], truth[-1]) == (-4, 4)
    assert np.trapezoid(bias * density, truth) == pytest.approx(found.now.expected_bias, abs=1e-4)


def test_nothing_is_taken_off_an_insignificant_result():
    found = verdict(estimate=0.1, se=1)
    assert found["expected_bias"] > 0
    assert np.isnan([found["adjusted"], found["bias_share"]]).all()


def test_a_narrow_ratio_is_never_silently_worked_as_a_difference():
    with pytest.raises(InputError, match="probably a ratio"):
        verdict(estimate=0.87, ci=(0.75, 1.01))
    assert (
        "hazard ratio" in frame_of(*run("bias", estimate=0.95, ci=(0.92, 0.98))).commentary.text()
    )
    assert "hazard ratio" not in frame_of(*run("bias", estimate=5, ci=(2, 8))).commentary.text()
