"""What the tab says and draws."""

import math

import numpy as np
import pytest

from engine.tools.decline import TOOL
from engine.tools.decline.settings import Decline
from engine.tools.scenarios import presets
from gui.presentation.chart import Band, Line, Points, Rule
from gui.tools.decline.text import Finding, finding
from tests.engine.running import run


def marks(frame, panel, kind):
    return [mark for mark in frame.chart.only(panel).panels[0].marks if isinstance(mark, kind)]


@pytest.mark.parametrize(
    ("beta", "studies", "significant", "drop", "verdict"),
    [
        (0.5, 0, 0, math.nan, Finding.NOT_STARTED),
        (0.5, 9, 0, math.nan, Finding.NONE_SIGNIFICANT),
        (0.5, 900, 300, 0.5, Finding.DECLINE),
        (-0.5, 900, 300, -0.5, Finding.DECLINE),
        (0.5, 900, 300, -0.5, Finding.NO_CLEAR_DECLINE),
        (0.5, 9, 2, 0.5, Finding.NO_CLEAR_DECLINE),
    ],
)
def test_a_decline_is_claimed_only_when_it_is_clear(beta, studies, significant, drop, verdict):
    assert finding(Decline.of(beta=beta), studies, significant, drop) is verdict


def test_the_words_put_each_number_in_its_place():
    frame = run("decline").frame
    s, said = frame.summary, frame.commentary
    assert said.headline.startswith(
        f"Significant studies average 0.99, but their replications fall back to"
        f" {s['mean_replication']:.2f}."
    )
    assert f"from {s['mean_before']:.2f} to {s['mean_after']:.2f}" in said.text()
    assert "no clear decline" in run("decline", beta=3).frame.commentary.headline


def test_the_marks_show_the_decline():
    frame = run("decline").frame
    s = frame.summary
    rules = {rule.label: rule.at for rule in marks(frame, "slopes", Rule)}
    assert (rules["Truth"], rules["Average significant"]) == (0.5, s["mean_significant"])
    counts = {band.colour: sum(band.high - band.low) / 2 for band in marks(frame, "slopes", Band)}
    assert counts == pytest.approx(
        {"published": s["significant"], "muted": 5000 - s["significant"]}, abs=1
    )
    for panel, before, after in (("time", 1.0, 0.5), ("share", 1.0, 0.31)):
        for line in marks(frame, panel, Line):
            assert np.interp([2400, 5000], line.x, line.y) == pytest.approx(
                [before, after], abs=0.08
            )
    dots = {each.colour: each for each in marks(frame, "time", Points)}
    assert dots["muted"].x.min() > 2500 > dots["published"].x.min()
    assert dots["muted"].hollow != dots["published"].hollow  # which still tells in grey
    pairs, average = marks(frame, "replications", Points)
    table = run("decline").table("studies")
    rows = np.array([table["slope"], table["replication_slope"]]).T[table["significant"]]
    assert len(pairs.x) > 300
    assert set(zip(pairs.x, pairs.y, strict=True)) <= set(map(tuple, rows))
    assert (average.x[0], average.y[0]) == (s["mean_significant"], s["mean_replication"])
    assert all(len(panel.keys) <= 3 for panel in frame.chart.panels)


@pytest.mark.parametrize("example", presets(TOOL), ids=lambda example: example.title)
def test_each_examples_run_is_typical(example):
    world = example.settings
    s = run("decline", **world.values()).summary
    for mean, count in (
        ("all", "studies"),
        ("replication", "significant"),
        ("after", "published_after"),
    ):
        assert abs(s[f"mean_{mean}"] - world.beta) < world.unit / math.sqrt(s[count])
    power = s["power"]
    assert abs(s["share_significant"] - power) < math.sqrt(power * (1 - power) / world.studies)
