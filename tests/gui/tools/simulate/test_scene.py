from dataclasses import replace

import numpy as np
import pytest

from gui.presentation.chart import Band, Level, Line, Points, Rule, Words
from gui.tools.simulate import scene
from gui.tools.simulate.scene_backdrop import GATE_LOW
from gui.tools.simulate.scene_motion import BIRTH, FLOOR, GATE, PILE, SHELF, SceneTime
from tests.engine.running import stopped

FIELD = {"mu": 0.3, "n": 20, "design": "two-groups", "rho": (0, 0.9), "view": "scene"}
HACKED = {**FIELD, "outcomes": 3, "peeks": 1, "seed": 3}


def panel_at(done, phase=1.0, rate=0.0, **changes):
    frame = replace(stopped("simulate", done, **changes).frame, phase=phase, rate=rate)
    return frame.chart.panels[0], frame.now


def dots(panel, *colours):
    """The studies, as a row of x and a row of y."""
    marks = [m for m in panel.marks if isinstance(m, Points) and m.cell and not m.hollow]
    return np.hstack([[m.x, m.y] for m in marks if m.colour in colours or not colours])


def words(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Words)]


def believed(panel):
    return [m.x[0] for m in panel.marks if isinstance(m, Points) and not m.cell]


@pytest.mark.parametrize("studies", [30, 2000, 50_000])
def test_each_study_rests_in_its_own_pile_at_its_estimate(studies):
    panel, now = panel_at(studies, studies=studies, **FIELD)
    out, width = now.sample.published[1], panel.x.high - panel.x.low
    for colour, which, base in ((Level(0.9), out, SHELF), ("muted", ~out, FLOOR)):
        x, y = dots(panel, colour)
        estimates = now.sample.estimate[which].clip(panel.x.low, panel.x.high)
        assert x == pytest.approx(estimates, abs=width / 28)
        assert ((base < y) & (y < base + PILE)).all()
        assert len(set(zip(x, y, strict=True))) == len(x)
    printed = int(now.published[-1, 1])
    counts = [text for text in words(panel) if text.endswith("studies")]
    assert counts == [f"{printed:,} studies", f"{studies - printed:,} studies"]
    assert ("1 study in" in panel.title) == (studies > 2048)


def test_the_truth_and_each_belief_are_marked():
    panel, now = panel_at(1000, learner=("naive", "aware"), **FIELD)
    assert [mark.at for mark in panel.marks if isinstance(mark, Rule)] == [0.3]
    assert believed(panel) == [now.opinions[name].mean[-1, 1] for name in ("naive", "aware")]


def test_a_hacked_study_is_pushed_over_the_line_and_read_only_once_it_lands():
    sample = stopped("simulate", 1, **HACKED).now.sample
    assert sample.hacked[0]

    def moment(phase):
        panel, _ = panel_at(1, phase, 0.5, **HACKED)
        (posts,) = (m for m in panel.marks if isinstance(m, Line) and m.width == 1.2)
        return panel, *dots(panel)[:, 0], np.nanmax(posts.x)

    panel, x, y, _ = moment(0.05)
    assert (x, y) == (sample.honest_estimate[0], BIRTH)
    panel, x, y, post = moment(0.3)
    assert (x < post, y) == (True, pytest.approx(GATE))
    panel, x, y, post = moment(0.55)
    assert (x, x > post) == (pytest.approx(sample.estimate[0]), True)
    assert dots(panel, "hacked").size
    assert any("hacked until p = 0.0" in text for text in words(panel))
    assert not believed(panel)
    assert words(panel).count("0 studies") == 2
    panel, x, y, _ = moment(1)
    assert SHELF < y < SHELF + 0.05
    assert believed(panel) == pytest.approx(sample.estimate)


def test_what_is_said_at_the_gate_is_what_happens():
    seen = set()
    for done in range(1, 40):
        panel, now = panel_at(done, 0.55, 0.5, **FIELD)
        (said,) = (text for text in words(panel) if text.startswith("p "))
        assert ("drawer" not in said) == now.latest.published[1]
        seen.add(said.partition(": ")[2])
    assert seen == {"published", "into the drawer", "published all the same"}


@pytest.mark.parametrize("sign", [1, -1])
def test_the_gate_is_dark_where_studies_are_at_risk(sign):
    panel, _ = panel_at(50, **{**FIELD, "mu": 0.3 * sign, "expected_sign_only": True})
    bands = (mark for mark in panel.marks if isinstance(mark, Band) and mark.low[0] == GATE_LOW)
    (dark,) = (band for band in bands if band.colour == "muted")
    assert max(sign * dark.x) == pytest.approx(2.0244 * (2 / 20) ** 0.5, abs=1e-4)
    assert min(sign * dark.x) < -0.8


@pytest.mark.parametrize("n", [20, 100, 235, 400])
def test_the_truths_line_strikes_no_word_of_the_gate(n):
    panel, _ = panel_at(50, **{**FIELD, "n": n})
    names = [m for m in panel.marks if isinstance(m, Words) and m.text.endswith("ignificant")]
    letter = 0.008 * (panel.x.high - panel.x.low)
    assert names
    assert all(abs(name.x - 0.3) > letter * len(name.text) / 2 for name in names)


def test_no_nulls_are_said_to_be_hidden_when_every_study_is_registered():
    assert "90% of nulls hidden" in panel_at(50, **FIELD)[0].title
    assert "hidden" not in panel_at(50, registered=1, **FIELD)[0].title


def test_no_study_goes_backwards_and_all_have_landed_at_the_end():
    numbers, before = np.arange(1, 301), np.zeros(300)
    for position in np.linspace(0, 300, 1500):
        progress = SceneTime(position, min(0.5 + 0.5 * position, 60), 300).progress(numbers)
        assert (progress >= before).all()
        before = progress
    assert (before == 1).all()


@pytest.mark.parametrize("done", [0, 1, 5])
@pytest.mark.parametrize(
    "changes",
    [
        {"mu": -50, "n": 2},
        {"mu": 1e6, "mu0": 1e6, "sigma": 1e-3, "sizes": (3, 10_000)},
        {"rule": "size", "expected_sign_only": True, "fade_from": 2, "tau": 3},
        {"registered": 0.5, "subgroups": True, "rho": (1,), "learner": ("aware", "naive")},
    ],
)
def test_any_field_stays_on_the_stage(done, changes):
    frame = replace(stopped("simulate", done, **changes).frame, phase=0.7, rate=0.5)
    (panel,) = scene.chart(frame).panels
    x, y = dots(panel)
    assert len(x) == done
    assert ((panel.x.low < x) & (x < panel.x.high) & (y > 0) & (y < 1)).all()
    assert "nan" not in " ".join(words(panel))
