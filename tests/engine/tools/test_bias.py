"""The calculator's wiring. Its statistics are tested in one_result/ and published/."""

import math

import numpy as np
import pytest
from scipy import stats

from engine.errors import InputError
from engine.one_result.replications import FITTED
from engine.tools.bias import TOOL
from engine.tools.bias.settings import Calculator
from engine.tools.scenarios import parse_scenario, presets, scenario_text, shareable_text
from tests.engine.running import frame_of, run


def verdict(**report):
    return run("bias", **report).summary


def opened(keys, format=1):
    return parse_scenario(f'format = {format}\ntool = "bias"\n{keys}').settings


def test_the_gate_is_two_tailed_except_in_a_format_1_file():
    ratio = "estimate = 0.71\nci = [0.52, 0.97]\nratio = true"
    for format, corrected in ((1, 0.84), (2, 0.96)):
        found = verdict(**opened(ratio, format).values())
        assert math.exp(found["median_unbiased"]) == pytest.approx(corrected, abs=0.005)
    assert (opened("estimate = 2").se, opened("t = 3").estimate) == (0.439396, 0.895377)
    assert opened("tails = 2").tails == 2


def test_esareys_examples_stay_one_tailed():
    examples = [each.settings for each in presets(TOOL) if "Esarey" in each.title]
    biases = [verdict(**settings.values())["expected_bias"] for settings in examples]
    assert biases == pytest.approx([0.3011, 0.0176], abs=1e-4)


def test_an_empty_format_1_file_is_esareys_example():
    found = verdict(**opened("").values())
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
    for group in ("forecast", "plan"):
        assert found.pop(group) == pytest.approx(theirs[group], nan_ok=True)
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
    found = run("bias", estimate=estimate, se=0.44, curve=(-4, 4))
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


@pytest.mark.parametrize(("z", "size"), [(2.2, 1), (-3.5, 4), (9, 0.3)])
def test_the_forecast_is_that_of_simulated_replications(z, size):
    rng, count, strength = np.random.default_rng(1), 400_000, math.log(abs(z) / 1.96)
    real = rng.logistic(size=count) < FITTED.log_odds + FITTED.log_odds_slope * strength
    share = rng.normal(FITTED.share * (abs(z) / 1.96) ** FITTED.share_slope, FITTED.spread, count)
    se = 0.1 / math.sqrt(size)
    found = rng.normal(real * share * z * 0.1, se)
    low, high = np.quantile(found, [0.1, 0.9])
    replicates = np.mean(found * np.sign(z) / se > 1.96)
    theirs = {"estimate": found.mean(), "low": low, "high": high, "replicates": replicates}
    ours = verdict(estimate=z * 0.1, se=0.1, replication_size=size)["forecast"]
    assert ours == pytest.approx(theirs, abs=0.004)


def test_a_trial_is_forecast_from_cochranes_prior():
    found = verdict(estimate=-5, se=2, field="clinical")
    assert found["forecast"]["estimate"] == pytest.approx(-3.441520, abs=1e-5)
    assert found["forecast"]["replicates"] == pytest.approx(0.428747, abs=1e-5)
    assert found["plan"]["size_80"] == pytest.approx(found["replication_size"])


@pytest.mark.parametrize("goal", [80, 90])
def test_the_planned_n_is_the_least_that_gives_its_chance(goal):
    report = {"estimate": 0.5, "t": 3.0, "df": 98, "n": 100, "field": "clinical"}
    n = verdict(**report)["plan"][f"n_{goal}"]
    short, enough = (
        verdict(**report, replication_size=each / 100)["forecast"]["replicates"]
        for each in (n - 1, n)
    )
    assert short < goal / 100 <= enough


def test_the_usual_n_is_that_of_a_power_analysis():
    # R's power.t.test gives 64 a group for d = 0.5, and 394 for d = 0.2.
    plan = verdict(result="d = 0.5, n1 = 40, n2 = 40", plausible=0.2)["plan"]
    assert [plan["n_published"], plan["n_plausible"]] == pytest.approx([128, 788], abs=2)
    assert (plan["n_80"], plan["size_80"]) == (None, math.inf)
    assert plan["chance_published"] < plan["best_chance"] < 0.8


@pytest.mark.parametrize("step", [-1e-4, 1e-4])
def test_a_correlation_passes_the_gate_when_its_t_test_does(step):
    t = stats.t.isf(0.025, 10)
    found = verdict(result=f"r(10) = {t / math.sqrt(t * t + 10) + step:.6f}")
    assert found["significant"] == (step > 0)
    assert found["se"] == pytest.approx(1 / 3)


def test_pasted_text_is_saved_when_asked_and_never_shared():
    report = Calculator.of(result="My secret finding, z = 3, and r = .31, N = 48.", pick=2)
    shared = shareable_text(TOOL, report)
    assert "secret" not in shared + frame_of(*run("bias", **report.values())).caption
    assert parse_scenario(shared).settings == Calculator.of(
        estimate=0.31, se=report.se, df=46, n=48, units="r"
    )
    edited = report.changed(df=None, estimate=0.4)
    assert parse_scenario(scenario_text(TOOL, edited)).settings == edited
    assert report.reading
    assert not edited.reading


def test_several_results_are_tested_together():
    found = verdict(result="z = 2.0. Next, z = -2.1. Last, z = 2.2")
    assert found["too_alike"]["p"] == pytest.approx(stats.chi2.cdf(0.02, 2))
    assert found["p_curve"]["count"] == 3
    assert verdict(result="z = 0.1. Next, z = -0.1. Last, z = 0.2")["too_alike"] is None
    with pytest.raises(InputError, match="at most 1"):
        verdict(result="z = 2", pick=2)


def test_the_exported_row_holds_the_forecast_and_the_plan():
    found = run("bias", result="r = .31, N = 48")
    row = {name: column[0] for name, column in found.table("result").items()}
    assert (row["forecast_low"], row["plan_n_published"]) == (found.now.forecast.low, 82)
    assert math.isnan(row["plan_n_80"])
