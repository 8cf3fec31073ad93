"""What the calculator says and draws, on results whose answers are plain."""

import math

import numpy as np
import pytest

from gui.presentation.chart import Band, Line, Points, Rule
from gui.tools.bias.text import Standing, standing
from tests.engine.running import run
from tests.gui.frames import check


def shown(**report):
    return run("bias", **report).frame


def marks(frame, panel, kind):
    return [mark for mark in frame.chart.only(panel).panels[0].marks if isinstance(mark, kind)]


@pytest.mark.parametrize(
    ("z", "tails", "verdict", "words"),
    [
        (1.8, 2, Standing.INSIGNIFICANT, "does not pass a two-tailed test"),
        (1.8, 1, Standing.ONE_TAILED_ONLY, "only because the gate is one-tailed"),
        (-2.5, 1, Standing.SIGNIFICANT, "If publication depends on a one-tailed test"),
    ],
)
def test_the_result_is_judged_by_its_gate(z, tails, verdict, words):
    frame = shown(estimate=z, se=1, tails=tails)
    assert standing(frame.settings, frame.now) is verdict
    assert words in frame.commentary.text()
    assert frame.commentary.headline.startswith("Not sig") == (verdict is Standing.INSIGNIFICANT)
    assert ("is a guess" in frame.commentary.text()) == (abs(z) < 1.96)


@pytest.mark.parametrize(
    ("z", "field", "words"),
    [
        (2.2, "social", "No size is enough for an 80% or a 90% chance"),
        (6, "social", "An 80% chance takes N = {n_80:,}. No size is enough for 90%"),
        (3, "clinical", "An 80% chance takes N = {n_80:,}, and 90% takes N = {n_90:,}."),
    ],
)
def test_the_copied_text_holds_the_forecast_and_the_plan(z, field, words):
    frame = shown(estimate=z, se=1, n=100, field=field, plausible=1)
    text, plan, ahead = frame.commentary.text(), frame.summary["plan"], frame.now.forecast
    assert words.format(**plan) in text
    assert f"promises 80% with N = {plan['n_published']:,};" in text
    assert "plausible effect of 1, 80% power takes N = 785." in text
    assert f"same direction is {ahead.replicates:.0%}" in text
    assert f"about {ahead.estimate:.1f} (80% interval" in text
    assert ("Judging by 239 real" in text) == (field == "social")


def test_a_correlations_headline_adds_up():
    headline = shown(result="r = .80, N = 8").commentary.headline.split()
    assert float(headline[2]) + float(headline[9].rstrip(".")) == pytest.approx(0.8, abs=0.002)


@pytest.mark.parametrize(
    ("values", "curve", "alike"),
    [
        ((3.5, 6, 4.2), "leans towards tiny", "are not clearly more alike"),
        ((1.97, 1.98, 2.0), "heaped just under", "are more alike"),
        ((2.1, 2.12, 2.14, 2.16, 2.18, 2.2), "too flat", "are more alike"),
        ((2.3, 0.5, 0.1), "cannot tell", "Too few are significant"),
    ],
)
def test_a_paragraph_is_judged_as_a_whole(values, curve, alike):
    frame = shown(result=" ".join(f"Then z = {z}." for z in values))
    for words in (curve, alike, "only if those are independent"):
        assert words in frame.commentary.paragraphs[0]
    (drawn,) = marks(frame, "p_curve", Band)
    assert drawn.high[0] == pytest.approx(sum(z > 2.576 for z in values) / len(values))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_shaded_share_of_the_forecast_is_its_chance_of_success(sign):
    frame = shown(estimate=3 * sign, se=1, replication_size=0.5)
    areas = {b.colour: np.trapezoid(b.high, b.x) for b in marks(frame, "forecast", Band)}
    ahead = frame.now.forecast
    assert areas["corrected"] / sum(areas.values()) == pytest.approx(ahead.replicates, abs=0.01)
    assert marks(frame, "forecast", Line)[-1].x[:2].tolist() == [ahead.low, ahead.high]
    assert marks(frame, "forecast", Rule)[0].at == 3 * sign


def test_each_line_of_the_plan_reaches_80_percent_at_its_own_n():
    frame = shown(estimate=3, se=1, n=100, field="clinical", plausible=1)
    crossings = {
        line.label: math.exp(np.interp(0.8, line.y, line.x)) for line in marks(frame, "plan", Line)
    }
    wanted = {
        "Forecast": frame.summary["plan"]["n_80"],
        "If as published": 87.2,
        "If plausible": 785,
    }
    assert crossings == pytest.approx(wanted, rel=0.01)


def test_each_opinion_is_drawn_on_its_own_row():
    frame = shown(estimate=2.5, se=1)
    v, rows = frame.now, frame.chart.panels[0].y.names
    assert {rows[int(dot.y[0])]: dot.x[0] for dot in marks(frame, "opinions", Points)} == {
        "As published (95%)": 2.5,
        "Less its bias": v.adjusted,
        "Median-unbiased (95%)": v.median_unbiased,
        "A replication (80%)": v.forecast.estimate,
    }


@pytest.mark.parametrize("view", ["replication", "bias"])
@pytest.mark.parametrize(
    "report",
    [
        {"estimate": 0, "n": 2, "plausible": 0},
        {"estimate": 1e8, "se": 1, "n": 10**10, "replication_size": 1e6},
        {"estimate": 1e-9, "se": 1, "n": 10**10, "replication_size": 1e-4},
        {"estimate": 50, "se": 19, "ratio": True, "replication_size": 1e-4},
        {"result": "r = .9999, N = 4", "plausible": -0.99},
        {"result": "t(1) = 30", "alpha": 0.4, "tails": 1},
    ],
)
def test_extreme_results_still_make_sense(report, view):
    check(shown(**report, view=view))


def test_each_row_of_the_tables_holds_its_own_number():
    tables = shown(estimate=2.5, se=1, n=100, plausible=1).commentary.tables.values()
    rows = {
        name: value
        for table in tables
        for name, value in zip(*(column.values for column in table.columns), strict=True)
    }
    assert rows == {
        "Likely to find": "1.1 (−0.8 to 3.3)",
        "Chance of success": "30%",
        "For a chance of 80%": "no size is enough",
        "For a chance of 90%": "no size is enough",
        "Usual plan: published effect": "N = 126",
        "Usual plan: plausible effect": "N = 785",
        "Median-unbiased": "1.5 (−0.4 to 4.3)",
        "Shrunk, if a clinical trial": "1.72",
        "Right sign, if a clinical trial": "97%",
        "Power": "17%",
        "Wrong sign (type S)": "0.9%",
        "Exaggeration (type M)": "2.5 ×",
    }


@pytest.mark.parametrize(("z", "tails", "power"), [(2.5, 2, 0.170), (-2.5, 1, 0.260)])
def test_the_shaded_studies_are_the_published_ones(z, tails, power):
    frame = shown(estimate=z, se=1, tails=tails, suppose=np.sign(z))
    shaded = marks(frame, "sampling", Band)
    share = sum(np.trapezoid(each.high, each.x) for each in shaded)
    mean = sum(np.trapezoid(each.x * each.high, each.x) for each in shaded) / share
    rules = {rule.label: rule.at for rule in marks(frame, "sampling", Rule)}
    assert share == pytest.approx(power, abs=0.002)
    assert rules == pytest.approx(
        {"Published average": mean, "If this is the truth": np.sign(z)}, abs=0.005
    )


def test_the_curves_of_bias_agree_with_the_headline():
    frame = shown(estimate=2.5, se=1)
    (belief,), (curve,) = marks(frame, "curve", Band), marks(frame, "curve", Line)
    (by_z,), (dot,) = marks(frame, "z", Line), marks(frame, "z", Points)
    rules = {rule.label: rule.at for rule in marks(frame, "curve", Rule)}
    drawn = (
        np.average(curve.y, weights=belief.high - belief.low),
        rules["Expected bias"],
        np.interp(2.5, by_z.x, by_z.y),
        dot.y[0],
    )
    assert drawn == pytest.approx([frame.now.expected_bias] * 4, abs=0.002)
    assert rules["This result"] == dot.x[0] == 2.5
