"""The self-test on a computer that draws a chart's words, but not its data."""

import pytest

from gui.app import self_test
from gui.export import marks as in_files
from gui.presentation.chart import Band, Line, Points
from gui.widgets.plots import items as on_screen

DATA = Line | Band | Points


@pytest.fixture(autouse=True)
def only_one_tab(qapp, monkeypatch):
    monkeypatch.setattr(self_test, "TOOLS", {"decline": self_test.TOOLS["decline"]})
    monkeypatch.setattr(self_test, "built_in", dict)


def test_it_notices_a_blank_panel(monkeypatch):
    paint = on_screen.paint_mark

    def paint_no_data(painter, mark, *rest):
        if not isinstance(mark, DATA):
            paint(painter, mark, *rest)

    monkeypatch.setattr(on_screen, "paint_mark", paint_no_data)
    assert self_test.self_test().failures == ["decline: “What every study found” is blank"]


@pytest.mark.parametrize("suffix", self_test.SIGNATURES)
def test_it_notices_an_empty_figure(monkeypatch, suffix):
    draw = in_files._draw

    def draw_no_data(axes, mark, *rest):
        artist = draw(axes, mark, *rest)
        artist.set_visible(not isinstance(mark, DATA))
        return artist

    monkeypatch.setattr(self_test, "SIGNATURES", {suffix: self_test.SIGNATURES[suffix]})
    monkeypatch.setattr(in_files, "_draw", draw_no_data)
    assert self_test.self_test().failures == [f"decline: the {suffix} figure is empty"]
