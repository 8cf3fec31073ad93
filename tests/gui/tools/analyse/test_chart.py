from dataclasses import replace

import numpy as np
import pytest

from engine.literature.methods import METHODS
from engine.literature.p_curve import p_curve
from engine.tools.analyse import kinds
from engine.tools.analyse.groups import GroupFits
from gui.export.figure import Drawing, styled, text_size
from gui.export.page import Page, lay_out
from gui.presentation.axes import fitted, ticks
from gui.presentation.chart import Band, Label, Line, Points, Rule, Words
from gui.tools.analyse.chart import PANELS
from tests.engine.running import frame_of, stopped
from tests.gui.frames import finished, table_of
from tests.gui.tools.analyse.hand_made import (
    LABS,
    analysed,
    fit,
    frame,
    influence,
    literature,
    real,
    typed,
    what_if,
)


def panel(shown, name):
    return shown.chart.only(name).panels[0]


def marks(drawn, kind):
    return [mark for mark in drawn.marks if isinstance(mark, kind)]


def labelled(drawn):
    return {mark.label: mark for mark in marks(drawn, Line | Rule) if mark.label}


def intervals(drawn):
    """For each row's name, every (low, estimate, high, colour) that is drawn in it."""
    found = {}
    for line, dot in zip(marks(drawn, Line), marks(drawn, Points), strict=True):
        assert line.y[0] == dot.y[0]
        row = found.setdefault(drawn.y.names[round(dot.y[0])], [])
        row.append((line.x[0], dot.x[0], line.x[1], dot.colour))
    return found


def test_four_panels_are_in_view_and_any_other_can_take_the_place_of_one():
    chart = real().chart
    assert chart.grid == (("posterior", "stories"), ("funnel", "methods"))
    assert set(chart.titles) == set(kinds.PANELS)
    swapped = replace(real(), settings=real().settings.changed(**chart.swap("stories", "forest")))
    assert swapped.chart.grid == (("posterior", "forest"), ("funnel", "methods"))


@pytest.mark.parametrize("read", [0, 1, 2, 3, 12])
def test_every_panel_can_be_drawn_at_any_point_in_a_run(read):
    run = stopped("analyse", read, table=literature())
    for drawn in frame_of(*run).chart.only(*PANELS).panels:
        assert drawn.marks
        for axis in (drawn.x, drawn.y):
            assert np.isfinite([axis.low, axis.high]).all()
            assert axis.low != axis.high


def test_each_method_is_drawn_beside_its_own_name_in_the_colour_of_its_stance():
    fits = {key: fit(at, at - 1, at + 2) for at, key in enumerate(METHODS)}
    drawn = panel(frame(fits), "methods")
    assert drawn.y.low > drawn.y.high
    assert intervals(drawn) == {
        method.title: [(at - 1, at, at + 2, "corrected" if method.corrects else "published")]
        for at, method in enumerate(METHODS.values())
    }


def test_the_withheld_methods_share_one_marked_row():
    drawn = panel(frame({key: fit(0, -1, 1) for key in METHODS if key != "peese"}), "methods")
    (note,) = marks(drawn, Label)
    assert (
        drawn.y.names[round(drawn.y.low + note.y * (drawn.y.high - drawn.y.low))]
        == "1 other method"
    )
    assert "PEESE" not in drawn.y.names


def test_the_posterior_shades_its_interval_and_marks_the_face_value():
    drawn, fits = panel(real(), "posterior"), real().now.fits
    (shaded,), (curve,) = marks(drawn, Band), marks(drawn, Line)
    assert (shaded.x[0], shaded.x[-1]) == (fits["averaged"].low[0], fits["averaged"].high[0])
    assert np.trapezoid(shaded.high, shaded.x) == pytest.approx(0.95, abs=0.01)
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=0.01)
    assert labelled(drawn)["Face value"].at == fits["random"].estimate[0]
    assert labelled(drawn)["No effect"].at == 0


def test_each_story_has_a_bar_of_its_own_weight():
    drawn = panel(frame(families=(0.1, 0.6, 0.3)), "stories")
    pairs = zip(marks(drawn, Words), marks(drawn, Band), strict=True)
    assert [(words.text, bar.x[-1], bar.colour) for words, bar in pairs] == [
        ("Published as found: 10%", 0.1, "corrected"),
        ("Null results left unpublished: 60%", 0.6, "muted"),
        ("Analyses adjusted until significant: 30%", 0.3, "hacked"),
    ]
    assert [ring.x[0] for ring in marks(drawn, Points)] == list(
        real().now.posterior.priors.families
    )


def test_the_funnel_has_every_study_its_pooled_line_and_named_contours():
    drawn = panel(frame(), "funnel")
    np.testing.assert_allclose(marks(drawn, Points)[-1].x, literature().estimate)
    np.testing.assert_allclose(marks(drawn, Points)[-1].y, literature().se)
    assert labelled(drawn)["Face value"].at == 0.5
    contour = labelled(drawn)["p = 0.05"]
    assert abs(contour.x[-1] / contour.y[-1]) == pytest.approx(1.96, abs=0.001)
    z = {words.text: abs(words.x / words.y) for words in marks(drawn, Words)}
    assert z["p < 0.01"] > 2.576
    assert z["p > 0.1"] < 1.645


@pytest.mark.parametrize("count", [30, 5000])
def test_the_funnel_clips_no_study(count):
    random = np.random.default_rng(1)
    estimate = np.append(random.normal(size=count), -40)
    funnel = panel(
        analysed(table_of(estimate, np.append(random.uniform(0.1, 1, count), 9))), "funnel"
    )
    dots = marks(funnel, Points)
    assert -40 in dots[-1].x
    for mark in dots:
        assert ((funnel.x.low < mark.x) & (mark.x < funnel.x.high) & (mark.y < funnel.y.low)).all()


@pytest.mark.parametrize("count", [5, 300])
def test_the_forest_has_a_row_for_each_study_and_a_diamond_for_each_answer(count):
    studies = literature(count)
    shown = analysed(studies)
    drawn = panel(shown, "forest")
    (squares,), (whiskers,) = marks(drawn, Points), marks(drawn, Line)
    assert [drawn.y.names[int(row)] for row in squares.y] == list(studies.labels)
    np.testing.assert_allclose(squares.x, studies.estimate)
    np.testing.assert_allclose(whiskers.x[1::3], studies.estimate + 1.96 * studies.se, atol=1e-4)
    assert squares.size.argmax() == studies.se.argmin()
    for row, estimate in zip(squares.y, studies.estimate, strict=True):
        assert f"{abs(estimate):.2f} [" in drawn.y.notes[int(row)]
    for key, diamond in zip(("random", "averaged"), marks(drawn, Band)[-2:], strict=True):
        pooled = shown.now.fits[key]
        assert diamond.x.tolist() == [pooled.low[0], pooled.estimate[0], pooled.high[0]]
        assert drawn.y.names[int(diamond.low[0])].startswith(METHODS[key].title)


def test_the_forest_ends_a_vague_study_in_arrows():
    drawn = panel(analysed(table_of([0.1, 0.2, 0.3, 0.2], [0.1, 0.1, 0.1, 50])), "forest")
    left, right = marks(drawn, Band)[:2]
    assert drawn.x.high < 2
    assert (left.x[0], left.low[0], right.x[0], right.low[0]) == (drawn.x.low, 4, drawn.x.high, 4)


def test_the_forest_of_a_huge_literature_says_what_it_leaves_out():
    drawn = panel(analysed(literature(600)), "forest")
    assert len(marks(drawn, Points)[0].x) == 500
    assert "500 results of 600" in drawn.title


def test_the_forest_lists_each_group_above_its_subtotal():
    shown = analysed(typed(LABS), by="lab")
    assert [name.partition(" (")[0] for name in panel(shown, "forest").y.names[1:10]] == [
        *("lab = North", "Ames", "Cole", "Subtotal", ""),
        *("lab = South", "Bo", "Dunn", "Subtotal"),
    ]
    assert "groups" in shown.chart.grid[0]


@pytest.mark.parametrize("page", ["page", "column", "slide"])
@pytest.mark.parametrize("count", [5, 40])
def test_an_exported_forest_clips_no_text_and_leaves_room_for_the_data(page, count):
    labels = tuple(f"Featherstonehaugh and Cholmondeley {at}" for at in range(count))
    chart = analysed(replace(literature(count), labels=labels)).chart
    layout = lay_out(chart, Page.of(page=page), "forest", "pdf")
    with styled(text_size(layout)):
        drawing = Drawing(layout, None, "")
        inked = drawing.figure.get_tightbbox()
    assert 0 <= inked.x0 < inked.x1 <= layout.width
    assert drawing.axes["forest"].get_position().width > 0.3


def test_a_narrow_forest_drops_its_notes_and_keeps_its_last_row():
    y = panel(analysed(literature(100)), "forest").y
    assert fitted(y, 150) is y
    assert not fitted(y, 50).notes
    assert ticks(y, y.low, y.high, 30)[-1][1] == "Model average"


def test_the_path_is_the_running_weighted_mean_within_its_interval():
    drawn = panel(analysed(table_of([1, 3, 8], [1, 1, 1])), "path")
    (band,), (line,) = marks(drawn, Band), marks(drawn, Line)
    reach = 1.96 / np.sqrt([1, 2, 3])
    np.testing.assert_allclose(line.y, [1, 2, 4])
    np.testing.assert_allclose([band.low, band.high], [line.y - reach, line.y + reach], atol=1e-3)


def test_the_darker_bars_of_z_are_the_significant_results():
    every, darker = marks(panel(analysed(table_of([-2.2, 0.3, 0.4, 2.1], [1] * 4)), "z"), Band)
    assert darker.opacity > every.opacity
    assert (every.high[::2].sum(), darker.high[::2].sum()) == (4, 2)
    assert (np.abs(darker.x[darker.high > 0]) > 1.95).all()


def test_the_path_shows_years():
    studies = replace(literature(4), years=np.array([2010, 1999, np.nan, 1999]))
    assert panel(analysed(studies), "path").x.labels_at == (
        (1, "1999"),
        (3, "2010"),
        (4, "no year"),
    )


def test_the_axis_takes_the_users_name_and_an_example_credits_its_data():
    shown = finished("analyse", table="magnesium", axis="Odds of death")
    for name in ("posterior", "funnel", "methods", "forest", "influence"):
        assert panel(shown, name).x.label == "Odds of death"
    assert panel(shown, "path").y.label == panel(shown, "what_if").y.label == "Odds of death"
    assert "Egger, Davey Smith" in shown.chart.only("forest").credit


def test_the_p_curve_is_drawn_against_no_effect():
    drawn = panel(frame(p_curve=p_curve(np.array([2.0, 2.0, 2.0, 4.0]))), "p_curve")
    (observed,) = (line for line in marks(drawn, Line) if line.colour == "published")
    np.testing.assert_allclose(observed.x, [0.01, 0.02, 0.03, 0.04, 0.05])
    np.testing.assert_allclose(observed.y, [0.25, 0, 0, 0, 0.75])
    np.testing.assert_allclose(labelled(drawn)["If no effect"].y, 0.2)


def test_the_what_if_curve_marks_where_the_effect_would_vanish():
    curve = what_if(0.6, 0.85)
    drawn = panel(frame(what_if=curve), "what_if")
    (band,), (line,) = marks(drawn, Band), marks(drawn, Line)
    np.testing.assert_equal([band.low, line.y, band.high], [curve.low, curve.estimate, curve.high])
    assert labelled(drawn)["Gone at 85%"].at == 0.85


def test_a_supposed_share_brings_the_what_if_curve_into_view_and_is_marked_on_it():
    shown = frame(what_if=what_if(0.6, 0.85))
    shown = replace(shown, settings=shown.settings.changed(rho=0.25))
    (dot,) = marks(shown.chart.panels[-1], Points)
    assert (dot.x[0], dot.y[0]) == pytest.approx((0.25, 0.3))
    assert shown.commentary.paragraphs[0] == (
        "If 25% of nulls were hidden, the pooled effect would be 0.30 (95% interval 0.20 to 0.50)."
    )


def test_groups_are_drawn_side_by_side():
    groups = (
        GroupFits("Adults", 8, 6, 1, {"random": fit(6, 4, 8), "averaged": fit(3, 0, 6)}),
        GroupFits("Children", 4, 4, 1, {"random": fit(-1, -4, 2)}),
    )
    assert intervals(panel(frame(groups=groups), "groups")) == {
        "Adults (6)": [(4, 6, 8, "published"), (0, 3, 6, "corrected")],
        "Children (4)": [(-4, -1, 2, "published")],
    }


def test_the_decisive_study_comes_first_and_stands_out():
    rows = intervals(panel(frame(influence=influence(-0.5, 1.5)), "influence"))
    assert next(iter(rows.items())) == ("Study F", [(-0.5, 0.5, 1.5, "wrong")])
    assert rows["Study C"][0][-1] == "published"
