import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from engine.world.hacking import HACKING_LEVELS
from gui.presentation.chart import Band, Label, Level, Line, Points, Rule
from tests.gui.frames import finished

HACKED = {"design": "two-groups", "n": 20, "mu": 0, "rho": 0.5, **HACKING_LEVELS["much"]}


def marks(frame, name, kind):
    (panel,) = (each for each in frame.chart.panels if each.name == name)
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def test_each_level_has_its_own_line_label_and_colour():
    frame = finished("simulate", rho=[0.8, 0])
    series = frame.summary["series"]
    for panel, ends in {
        "mean": [each["mean"] for each in series],
        "sd": np.log([each["sd"] for each in series]),
        "nulls": [each["published_nulls"] for each in series],
    }.items():
        lines = marks(frame, panel, Line)[:2]
        assert [line.y[-1] for line in lines] == pytest.approx(ends)
        assert [line.colour for line in lines] == [Level(0.8), Level(0)]
        assert [line.label for line in lines] == ["80% hidden", "0% hidden"]
    peaks = {c.label: c.x[c.y.argmax()] for c in marks(frame, "density", Line) if c.label}
    assert peaks == pytest.approx({"80% hidden": series[0]["mean"], "0% hidden": series[1]["mean"]})


def test_the_ribbons_the_limits_and_the_truth_are_drawn():
    frame = finished("simulate", rho=0.8, learner=["naive", "aware"], level=0.9)
    series, ribbons = frame.summary["series"], marks(frame, "mean", Band)
    assert [ribbon.colour for ribbon in ribbons] == [Level(0.8), "corrected"]
    assert_allclose(
        [(ribbon.low[-1], ribbon.high[-1]) for ribbon in ribbons],
        [(each["low"], each["high"]) for each in series],
    )
    limits, truth = marks(frame, "mean", Rule), marks(frame, "mean", Line)[-1]
    assert [rule.at for rule in limits] == [each["limit"] for each in series]
    assert (set(truth.y), truth.label) == ({0.5}, "The truth")


def test_no_limit_is_drawn_under_hacking():
    assert not marks(finished("simulate", **HACKED), "mean", Rule)


def test_the_funnel_marks_hacked_and_hidden_studies():
    frame = finished("simulate", view="drawer", **HACKED)
    sample, drawn = frame.now.sample, {p.colour: p.x for p in marks(frame, "funnel", Points)}
    assert_equal(drawn["hacked"], sample.estimate[sample.hacked])
    assert_equal(drawn["muted"], sample.estimate[~sample.published[0]])
    assert sum(map(len, drawn.values())) == 1000 > len(drawn["hacked"]) > 500


def test_hacking_leaves_a_bump_just_past_significance():
    frame = finished("simulate", view="drawer", **HACKED)
    bars = {band.colour: band for band in marks(frame, "tests", Band)}
    hacked, hidden = ((bars[name].high - bars[name].low)[::2] for name in ("hacked", "muted"))
    middle = np.abs(bars["hacked"].x.reshape(-1, 2).mean(axis=1))
    assert hacked[middle < 1].sum() == hidden[middle > 1].sum() == 0
    assert hacked.sum() == frame.now.hacked
    assert hacked[middle < 1.3].sum() > 0.6 * hacked.sum()


def test_the_file_drawer_says_when_it_shows_a_sample():
    def labels(studies):
        frame = finished("simulate", view="drawer", studies=studies)
        return [mark.text for mark in marks(frame, "funnel", Label)]

    assert labels(2000) == []
    assert labels(100_000) == ["A fair sample: 1 study in 64"]


@pytest.mark.parametrize(("view", "name"), [("beliefs", "density"), ("drawer", "funnel")])
def test_the_line_called_the_truth_is_at_the_truth(view, name):
    rules = marks(finished("simulate", view=view, mu=0.7, mu0=0.2), name, Rule)
    assert [(each.at, each.vertical) for each in rules if each.label == "The truth"] == [
        (0.7, True)
    ]
