from dataclasses import replace

import numpy as np
import pytest

from engine.effects.reported import Scale
from engine.literature.asymmetry import Doubt
from engine.literature.group_difference import Difference
from engine.literature.methods import METHODS
from engine.literature.p_curve import p_curve
from engine.literature.too_good import TooAlike, TooMany
from engine.tools.analyse.groups import GroupFits
from gui.cli.output import readable
from tests.gui.frames import finished, table_of
from tests.gui.tools.analyse.hand_made import (
    analysed,
    asymmetry,
    fit,
    frame,
    influence,
    literature,
    selection,
    what_if,
)


def said(fits=(), **snapshot):
    return frame(fits, **snapshot).commentary.text()


def rows(table):
    cells = zip(*(map(column.show, column.values) for column in table.columns), strict=True)
    return {row[0]: row[1:] for row in cells}


@pytest.mark.parametrize(("low", "shown"), [(0.002, "0.002"), (-0.002, "−0.002")])
def test_an_interval_shows_on_which_side_of_no_effect_it_ends(low, shown):
    methods = frame({"averaged": fit(0.3, low, 0.6)}).commentary.tables["Methods"]
    assert rows(methods)["Model average"][1] == f"{shown} to 0.600"


def test_the_headline_is_the_face_value_the_model_average_and_one_sentence():
    assert frame({"averaged": fit(0.1, -0.15, 0.35)}).commentary.headline == (
        "At face value, 12 studies give 0.50. Allowing for selection: 0.10 (95% interval −0.15 to"
        " 0.35). The effect is smaller than it looks, and may be nothing."
    )


@pytest.mark.parametrize(
    ("fits", "sentence"),
    [
        ({"averaged": fit(0.45, 0.2, 0.7)}, "The effect remains."),
        ({"averaged": fit(0.2, 0.1, 0.4)}, "probably a smaller one."),
        ({"averaged": fit(0.45, 0.001, 0.7)}, "borderline: the interval ends almost at no effect."),
        ({"averaged": fit(0.3, -0.1, 0.6)}, "cannot tell whether the effect is real."),
        ({"averaged": fit(-0.2, -0.3, -0.1)}, "may run the other way."),
        ({"random": fit(0, -1, 1), "averaged": fit(0, -1, 1)}, "Neither shows a clear effect."),
        ({"random": fit(0, -1, 1)}, "Only the corrected estimate shows an effect."),
        ({"averaged": None}, "too little to allow for selection."),
    ],
)
def test_each_finding_has_its_sentence(fits, sentence):
    assert frame(fits).commentary.headline.endswith(sentence)


def test_the_headline_does_not_round_a_limit_to_no_effect():
    assert "0.004 to 0.500" in frame({"averaged": fit(0.3, 0.004, 0.5)}).commentary.headline


def test_a_log_ratio_is_shown_as_a_ratio():
    ratios = finished("analyse", table="passive_smoking")
    assert rows(ratios.commentary.tables["Methods"])["Random effects"][0] == "1.245"  # exp(0.2189)
    assert "37 studies give 1.2" in ratios.commentary.headline
    assert all(
        panel.x.scale is Scale.RATIO for panel in ratios.chart.only("funnel", "forest").panels
    )


@pytest.mark.parametrize(
    ("table", "words"),
    [("passive_smoking", "(above 1): 7 of 37"), ("magnesium", "(below 1): 6 of 16")],
)
def test_significant_results_are_counted_in_the_favoured_direction(table, words):
    assert words in finished("analyse", table=table).commentary.text()


def test_estimates_and_studies_are_counted_apart():
    assert "12 results from 5 studies give" in frame(clusters=5).commentary.headline


@pytest.mark.parametrize(
    ("first", "second", "sentence"),
    [
        ((0.1, 0.5), (0.2, 0.6), "They roughly agree, and each rules out an effect of nothing."),
        ((-2, 0.1), (-0.1, 2), "They agree: not one can rule out an effect of nothing."),
        (
            (0.1, 0.2),
            (0.5, 0.6),
            "Each rules out an effect of nothing, but they differ on its size.",
        ),
        (
            (0.1, 0.5),
            (-0.6, -0.2),
            "above 0 for PET-PEESE. The interval is below 0 for Trim and fill.",
        ),
        (
            (-0.1, 0.5),
            (0.2, 0.6),
            "above 0 for Trim and fill. The interval includes 0 for PET-PEESE.",
        ),
    ],
)
def test_what_the_corrections_agree_on(first, second, sentence):
    fits = {"pet_peese": fit(np.mean(first), *first), "trim_fill": fit(np.mean(second), *second)}
    text = said({**fits, "pet": fit(-9, -10, -8)})  # which is only a part of PET-PEESE
    assert sentence in text
    assert ("They disagree" in text) == ("The interval" in sentence)


@pytest.mark.parametrize(("used_peese", "remark"), [(0, "Uses PET"), (1, "Uses PEESE")])
def test_pet_peese_says_which_it_uses(used_peese, remark):
    table = frame({"pet_peese": fit(0, -1, 1, used_peese=used_peese)}).commentary.tables["Methods"]
    assert rows(table)["PET-PEESE"][-1] == remark


def test_the_methods_table_follows_the_one_list_of_methods():
    fits = {"random": fit(0.5, 0.3, 0.7, tau2=0.04, i2=62), "trim_fill": fit(0, -1, 1, filled=3)}
    table = frame(fits).commentary.tables["Methods"]
    assert list(rows(table))[:2] == ["Random effects", "Model average"]
    meanings = dict(zip(rows(table), table.columns[0].tips, strict=True))
    assert meanings == {method.title: method.meaning for method in METHODS.values()}
    assert rows(table)["Random effects"][:4] == ("0.50", "0.30 to 0.70", "0.20", "62%")
    assert rows(table)["Trim and fill"][-1] == "Fills in 3 studies"
    assert table.text().count("Withheld by hand.") == 1


@pytest.mark.parametrize(
    ("families", "words"),
    [
        ((0.98, 0.01, 0.01), "fit best with studies that were published as found"),
        ((0.01, 0.98, 0.01), "null results are missing"),
        ((0.01, 0.01, 0.98), "were significant. That is a pattern in the numbers, and no finding"),
    ],
)
def test_the_stories_are_told_without_accusing(families, words):
    assert words in said(families=families)


def test_a_wide_interval_comes_with_what_would_help():
    assert "preregistered" in said({"averaged": fit(0.3, -0.4, 0.9)})
    assert "preregistered" not in said()


@pytest.mark.parametrize(
    ("changes", "symptom"),
    [
        ({"asymmetry": asymmetry(0.02)}, "larger effects in smaller studies (p = 0.020)"),
        (
            {"fits": {"selection": selection(0, -1, 1, 0.2, 0.03)}},
            "too few null results (p = 0.030)",
        ),
        ({"too_many": TooMany(9, 4, 12, 0.01)}, "more significant results than their power allows"),
        ({"too_alike": TooAlike(0.1, 12, 0.01)}, "results more alike than chance allows"),
        ({"p_curve": p_curve(np.full(9, 1.98))}, "p-values bunched just under 0.05"),
    ],
)
def test_each_sign_of_selection_is_named_and_is_no_proof(changes, symptom):
    shown = frame(**changes).commentary
    assert f"There are signs of selection: {symptom}" in shown.text()
    assert "That is no proof" in shown.text()
    assert [row[-1] for row in rows(shown.tables["Tests"]).values()].count("Yes") == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"asymmetry": asymmetry(0.3)},
        {"asymmetry": asymmetry(0.001, towards_favoured=False)},
        {"fits": {"selection": selection(0, -1, 1, 5, 0.001)}},  # too many nulls
        {"too_many": TooMany(4, 4, 12, 0.5), "too_alike": TooAlike(1, 12, 0.5)},
    ],
)
def test_no_sign_is_not_taken_for_no_bias(changes):
    assert "no clear sign of selection, but they are weak" in said(**changes)


@pytest.mark.parametrize(
    ("doubt", "why"), [(Doubt.FEW_STUDIES, "too few"), (Doubt.SE_FOLLOWS_EFFECT, "by itself")]
)
def test_a_funnel_test_that_is_known_to_mislead_is_no_sign(doubt, why):
    shown = frame(asymmetry=asymmetry(0.001, doubt=doubt)).commentary
    assert "signs of selection" not in shown.text()
    assert why in shown.text()
    assert rows(shown.tables["Tests"])["Egger's test"][-1] == "Not counted"


def test_six_results_that_are_all_just_significant_are_signs_of_selection():
    d, t = np.array([[0.68, 0.55, 0.8, 0.46, 0.62, 0.73], [2.15, 2.08, 2.21, 2.04, 2.1, 2.3]])
    text = analysed(table_of(d, d / t)).commentary.text()
    assert "results more alike than chance allows (p < 0.001)" in text
    assert "cannot be tested" not in text
    assert "search registries" in text


@pytest.mark.parametrize(
    ("z", "words"),
    [([4, 5, 6], "more small p-values"), ([2.1] * 8, "flatter"), ([2.5], "inconclusive")],
)
def test_the_p_curve_in_words(z, words):
    assert words in said(p_curve=p_curve(np.array(z, float)))


def test_the_what_if_curve_in_words():
    vanishing = "If 60% of nulls were hidden, the interval would reach no effect; if 90% were"
    assert vanishing in said(what_if=what_if(0.6, 0.9))
    assert "no share would take the estimate there" in said(what_if=what_if(0.6, None))
    assert "No share of hidden nulls could explain" in said(what_if=what_if(None, None))
    assert "even with no nulls hidden" in said(what_if=what_if(0.0, 0.5))


def test_a_decisive_study_is_named_with_what_it_changes():
    text = said(influence=influence(-0.1, 0.7))
    assert "Without “Study F” (row 7)" in text
    assert "from 0.50 (0.30 to 0.70) to 0.30 (−0.10 to 0.70)" in text
    assert "entered correctly" not in text
    assert "Without" not in said(influence=influence(0.3, 0.7, (False, False, False)))


def test_the_comparison_of_groups_owns_up_to_its_limits():
    groups = tuple(
        GroupFits(name, 4, count, 1, {}) for name, count in zip("ABC", (4, 4, 1), strict=True)
    )
    limited = said(groups=groups, difference=Difference(1, (1, 6), 0.4), clusters=7)
    assert "leaves out 1 group with only one study. Some studies are in more than one" in limited
    whole = said(groups=groups[:2], difference=Difference(1, (1, 6), 0.4), clusters=8)
    assert "leaves out" not in whole
    assert "more than one group" not in whole


def test_a_slip_of_the_decimal_point_is_pointed_out():
    studies = literature()
    slipped = replace(studies, estimate=np.where(np.arange(12) == 3, 6.5, studies.estimate))
    first = analysed(slipped).commentary.paragraphs[0]
    assert "“Study D”" in first
    assert first.endswith("Check that it was entered correctly.")


@pytest.mark.parametrize(("p", "words"), [(0.01, "” differ ("), (0.4, "do not clearly differ")])
def test_groups_stand_side_by_side_in_the_terminal(p, words):
    groups = (
        GroupFits("Adults", 8, 6, 1, {"random": fit(0.6, 0.4, 0.8), "averaged": fit(0.3, 0, 0.6)}),
        GroupFits("Children", 4, 4, 1, {"random": fit(-0.1, -0.4, 0.2)}),
    )
    shown = frame(groups=groups, difference=Difference(5, (1, 6), p))
    table = shown.commentary.tables["Groups"]
    assert rows(table) == {
        "Adults": ("8", "6", "0.60", "0.40 to 0.80", "0.30", "0.00 to 0.60"),
        "Children": ("4", "4", "−0.10", "−0.40 to 0.20", "–", "–"),
    }
    assert words in shown.commentary.text()
    assert table.text() in readable(shown)
