"""What a reader takes from an exported figure: its scales, its legend and its symbols."""

import io

import numpy as np
import pytest
from matplotlib.colors import to_hex
from PIL import Image

from gui.export.figure import Drawing, render_chart, styled
from gui.export.page import Page, lay_out
from gui.presentation.chart import Axis, Chart, Key, Panel, points
from gui.presentation.theme import LIGHT

PAGE = Page.of(dpi=60)


def chart_of(*marks, keys=()):
    return Chart.of(Panel("a", "A", Axis("x", 0, 10), Axis("y", 8, 2), marks, keys))


def axes_of(chart):
    with styled(10):
        return Drawing(lay_out(chart, PAGE, None, "png"), None, "").axes["a"]


def test_each_axis_runs_its_own_way_and_each_tick_says_where_it_is():
    axes = axes_of(chart_of())
    assert (axes.get_xlim(), axes.get_ylim()) == ((0, 10), (8, 2))
    for axis in (axes.xaxis, axes.yaxis):
        said = [float(label.get_text()) for label in axis.get_ticklabels()]
        assert len(said) > 2
        assert said == pytest.approx(axis.get_ticklocs())


@pytest.mark.parametrize("words", [1, 12], ids=["in one row", "in several"])
def test_each_key_has_its_own_symbol(words):
    colours = "published", "corrected", "hacked", "wrong", "muted"
    keys = [Key(f"{colour} " * words, colour, "dot") for colour in colours]
    legend = axes_of(chart_of(keys=keys)).get_legend()
    pairs = zip(legend.get_texts(), legend.legend_handles, strict=True)
    assert {text.get_text(): to_hex(symbol.get_color()) for text, symbol in pairs} == {
        key.label: LIGHT[key.colour] for key in keys
    }


def test_kinds_of_point_can_be_told_apart_without_colour():
    def inked(**style):
        data = render_chart(chart_of(points(5, 5, "wrong", size=8, **style)), PAGE, None, "png")
        pixels = np.asarray(Image.open(io.BytesIO(data))).astype(int)
        return pixels[..., 0] - pixels[..., 1] > 70

    dot, ring = inked(), inked(hollow=True)
    middle = tuple(np.argwhere(dot).mean(axis=0).round().astype(int))
    assert (dot[middle], ring[middle], ring.any()) == (True, False, True)
    shapes = [dot, *(inked(shape=shape) for shape in ("square", "diamond", "cross"))]
    assert len({each.tobytes() for each in shapes}) == 4
