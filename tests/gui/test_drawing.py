"""What is really drawn, on screen and in files: each kind of mark, in its colour and its place."""

import io
import re
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage

from gui.export.figure import Drawing, render_chart, styled
from gui.export.page import Page, lay_out
from gui.presentation.chart import (
    Axis,
    Band,
    Chart,
    Dash,
    Key,
    Label,
    Level,
    Line,
    Panel,
    Rule,
    Spare,
    Words,
    points,
)
from gui.presentation.placing import LineLabels
from gui.presentation.theme import DARK, LIGHT
from gui.widgets.plots.chart import ChartView

ENDS = np.array([1.0, 4.0])
# Each is around (2.5, 7.5), in the upper left of its panel.
MARKS = {
    "line": Line(ENDS, np.array([7.0, 8.0]), "wrong", width=2),
    "dashes": Line(ENDS, np.full(2, 7.5), "wrong", Dash.SHORT, 2),
    "band": Band(ENDS, np.full(2, 7.0), np.full(2, 8.0), "wrong", 1.0),
    "dot": points(2.5, 7.5, "wrong", size=2),
    "ring": points(2.5, 7.5, "wrong", size=3, hollow=True),
    "squares": points([2, 3], 7.5, "wrong", size=np.array([2.0, 2.0]), shape="square"),
    "cell": points(2.5, 7.5, "wrong", cell=(1, 1), shape="diamond"),
    "rule": Rule(7.5, False, "wrong", Dash.SOLID, 2, (1, 4)),
    "upright rule": Rule(2.5, True, "wrong", Dash.SOLID, 2, (6, 9)),
    "label": Label(0.25, 0.75, "HHH", "wrong"),
    "words": Words(2.5, 7.5, "HHH", "wrong", size=2, bold=True),
}
PAGE = Page.of(dpi=60)


def panel_of(*marks, name="a", **traits):
    return Panel(name, name.upper(), Axis("x", 0, 10), Axis("y", 0, 10), marks, **traits)


def red_places(pixels):
    """The x and y of each pixel in the colour that only our marks have."""
    red, green, blue = np.moveaxis(pixels[..., :3].astype(int), -1, 0)
    return np.array(np.nonzero((red - green > 70) & (red - blue > 70))[::-1])


def pixels_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def exported(chart, file_format, page=PAGE, panel=None):
    data = render_chart(chart, page, panel, file_format)
    return np.asarray(Image.open(io.BytesIO(data))) if file_format == "png" else data


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(view := ChartView())
    view.resize(700, 500)
    view.show()
    yield view
    view.close_plots()


def shown(view, qtbot, chart):
    view.show_chart(chart)
    qtbot.wait(10)
    return view.plot(chart.panels[0].name)


@pytest.mark.parametrize("name", MARKS)
def test_a_mark_is_on_screen_where_it_belongs(view, qtbot, name):
    plot = shown(view, qtbot, Chart.of(panel_of(MARKS[name])))
    places = red_places(pixels_of(plot))
    assert places.shape[1] > 15
    assert places.mean(axis=1) == pytest.approx(plot.place_of(2.5, 7.5).toTuple(), abs=5)


@pytest.mark.parametrize("name", MARKS)
def test_a_mark_is_in_a_png_where_it_belongs(name):
    chart = Chart.of(panel_of(MARKS[name]))
    pixels = exported(chart, "png")
    whole = red_places(
        exported(
            Chart.of(
                panel_of(Band(np.array([0, 10.0]), np.zeros(2), np.full(2, 10.0), "wrong", 1))
            ),
            "png",
        )
    )
    corner, size = whole.min(axis=1), np.ptp(whole, axis=1)
    assert (red_places(pixels).mean(axis=1) - corner) / size == pytest.approx(
        [0.25, 0.25], abs=0.02
    )


@pytest.mark.parametrize("name", ["line", "band", "dot", "rule", "words"])
def test_a_mark_is_in_an_svg_and_a_pdf(name):
    def inked(*marks):
        chart = Chart.of(panel_of(*marks))
        streams = re.findall(rb"stream\n(x.*?)\nendstream", exported(chart, "pdf"), re.DOTALL)
        drawing = b"".join(map(zlib.decompress, streams))
        return LIGHT.wrong.encode() in exported(chart, "svg"), b"0.8 0.2 0.0666" in drawing

    assert (inked(MARKS[name]), inked()) == ((True, True), (False, False))


def test_a_line_is_labelled_beside_itself(view, qtbot):
    bare = Rule(7.5, False, "wrong", Dash.SOLID)
    plot = shown(view, qtbot, Chart.of(panel_of(replace(bare, label="The truth"))))
    off = np.abs(red_places(pixels_of(plot))[1] - plot.place_of(0, 7.5).y())
    assert (off > 4).sum() > 30
    assert off.max() < 25
    assert b">The truth<" in exported(Chart.of(panel_of(replace(bare, label="The truth"))), "svg")


def test_labels_keep_inside_the_panel_and_off_each_other():
    random = np.random.default_rng(1)
    for _ in range(50):
        x = np.linspace(0, 500, 20)
        lines = [
            Line(x, random.uniform(0, 200) + random.normal(0, 3, 20), "ink", label=n)
            for n in "abcd"
        ]
        boxes = LineLabels().place(lines, (500, 200), lambda x, y: (x, y), lambda _: (80, 14))
        assert [box.text for box in boxes] == list("abcd")
        for index, box in enumerate(boxes):
            assert 0 <= box.left <= 420
            assert 0 <= box.top <= 186
            assert all(
                abs(box.left - o.left) >= 80 or abs(box.top - o.top) >= 14 for o in boxes[:index]
            )


def test_labels_at_the_ends_of_close_lines_stack_in_their_order():
    ends = {"a": 101, "b": 100, "c": 102, "d": 198}
    lines = [Line(ENDS, np.full(2, y), "ink", label=n, label_at_end=True) for n, y in ends.items()]
    boxes = LineLabels().place(lines, (500, 200), lambda x, y: (x, y), lambda _: (80, 10))
    assert [(box.text, box.top) for box in boxes] == [("b", 86), ("a", 96), ("c", 106), ("d", 190)]


def test_each_panel_has_its_own_legend(view, qtbot):
    chart = Chart.of(panel_of(keys=[Key("Misses", "wrong", "dot")]), panel_of(name="b"))
    shown(view, qtbot, chart)
    assert [red_places(pixels_of(view.headings[name])).size > 0 for name in "ab"] == [True, False]
    assert view.plot("a").geometry().top() == view.plot("b").geometry().top()
    pixels = exported(chart, "png")
    assert 0 < red_places(pixels)[0].max() < pixels.shape[1] / 2
    assert b">Misses<" not in exported(chart, "svg", panel="b")


def test_named_rows_are_in_their_order_in_both_renderers(view, qtbot):
    rows = Axis("", 2.5, -0.5, names=("First", "Second", "Third"))
    chart = Chart.of(replace(panel_of(points(5, 0, "wrong", size=2)), y=rows))
    plot = shown(view, qtbot, chart)
    assert red_places(pixels_of(plot))[1].mean() < plot.height() / 3
    with styled(10):
        axes = Drawing(lay_out(chart, PAGE, None, "png"), None, "").axes["a"]
        heights = {t.get_text(): t.get_window_extent().y0 for t in axes.get_yticklabels()}
    assert heights["First"] > heights["Second"] > heights["Third"]


def test_a_spare_panel_can_be_swapped_in_or_exported(view, qtbot):
    spare = Spare("b", "The spare", lambda: panel_of(MARKS["dot"], name="b"))
    chart = Chart.of(panel_of(), spares=(spare,), swap=lambda old, new: {old: new})
    shown(view, qtbot, chart)
    (menu := view.headings["a"].spares).aboutToShow.emit()
    with qtbot.waitSignal(view.dragged) as swapped:
        menu.actions()[0].trigger()
    assert swapped.args == [{"a": "b"}]
    assert (
        red_places(exported(chart, "png", panel="b")).size
        > red_places(exported(chart, "png")).size
        == 0
    )


def test_a_figure_takes_a_title_as_text_and_credits_its_data():
    chart = Chart.of(panel_of(), credit="Data from Ames (2004).")
    svg = exported(chart, "svg", Page.of(title="$5 <b> 研究")).decode()
    assert "$5 &lt;b&gt; 研究<" in svg
    assert "Data from Ames (2004)." in svg


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_bias_levels_keep_their_order_in_grey(theme):
    def grey(rho):
        return Image.new("RGB", (1, 1), theme[Level(rho)]).convert("L").getpixel((0, 0))

    steps = np.diff([grey(rho) for rho in (0, 0.2, 0.5, 0.8, 1)])
    assert (steps < -5).all() or (steps > 5).all()
