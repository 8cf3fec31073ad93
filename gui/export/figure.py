"""Drawing a chart description with matplotlib, as PNG, SVG or PDF."""

import io
import re
import textwrap
import threading
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from engine.files.atomic import replacing
from engine.tools.scenarios import PNG_KEY
from gui.export.page import Layout, Page, lay_out
from gui.presentation.axes import ticks
from gui.presentation.chart import Band, Dash, Key, Label, Line, Mark, Panel, Points, Rule
from gui.presentation.frame import AnyFrame
from gui.presentation.theme import LIGHT

LETTER = 0.56  # an average letter's width, in text sizes
LINE, DOT = 0.15, 0.42  # likewise
_one_at_a_time = threading.Lock()  # matplotlib's settings and fonts are global


def save_figure(path: Path, frame: AnyFrame, page: Page, panel: str | None = None) -> None:
    data = render(frame, page, panel, path.suffix.lower().lstrip("."))
    with replacing(path) as file:
        file.write(data)


def render(
    frame: AnyFrame, page: Page, panel: str | None, file_format: str, widest: int | None = None
) -> bytes:
    """A preview is at most `widest` pixels on its longer side."""
    layout = lay_out(frame.chart, page, panel, file_format)
    dpi = widest / max(layout.width, layout.height) if widest else layout.dpi
    scenario = frame.carried_scenario if file_format == "png" else None
    size, buffer = _text_size(layout), io.BytesIO()
    with _one_at_a_time, mpl.rc_context(_style(size)):
        figure = _figure(layout, size, frame.caption if page.caption else "")
        metadata = {PNG_KEY: scenario} if scenario else None
        figure.savefig(buffer, format=file_format, dpi=dpi, metadata=metadata)
    return buffer.getvalue()


def _text_size(layout: Layout) -> float:
    """In points. Tied to the room that a panel has, so that no size can crowd the data out."""
    grid = layout.chart.grid
    across = layout.width / min(len(grid[0]), 2)
    down = layout.height / len(set(grid))
    size = 72 * min(across / 33, down / 19)
    return min(size, max(18, 1.35 * layout.width))


def _style(size: float) -> dict[Any, Any]:
    thin = size * 0.06
    return {
        **{key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"},
        "font.size": size,
        "axes.titlesize": size * 1.05,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titlepad": size * 0.5,
        "axes.labelsize": size * 0.95,
        "axes.labelpad": size * 0.35,
        "axes.linewidth": thin,
        "axes.edgecolor": LIGHT.muted,
        "axes.labelcolor": LIGHT.ink,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.fontsize": size * 0.9,
        "lines.solid_capstyle": "butt",
        "text.color": LIGHT.ink,
        "text.parse_math": False,  # a user's $x$ is text
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        **{
            f"{axis}tick.{key}": value
            for axis in "xy"
            for key, value in {
                "labelsize": size * 0.88,
                "color": LIGHT.muted,
                "labelcolor": LIGHT.ink,
                "major.size": size * 0.3,
                "major.pad": size * 0.3,
                "major.width": thin,
            }.items()
        },
    }


def _figure(layout: Layout, size: float, caption: str) -> Figure:
    chart, pad = layout.chart, size / 72 * 0.45
    figure = Figure((layout.width, layout.height))
    figure.set_layout_engine("constrained", w_pad=pad, h_pad=pad)
    letters = layout.width * 72 / (LETTER * size)
    rows, columns = len(chart.grid), len(chart.grid[0])
    grid = figure.add_gridspec(rows, columns)
    for panel in chart.panels:
        down, across = chart.cells(panel.name)
        axes = figure.add_subplot(grid[down.start : down.stop, across.start : across.stop])
        width = letters * len(across) / columns - max(map(len, panel.y.names or ["0" * 8])) * (
            not panel.y.shared
        )
        height = letters * layout.height / layout.width * len(down) / rows - 8
        _draw_panel(axes, panel, size, width, height)
    if chart.keys:
        _legend(figure, chart.keys, size, letters / 0.9)
    if caption:
        wrapped = _wrap_between_settings(caption, int(letters / 0.8 - 4))
        figure.supxlabel(wrapped, x=0.012, ha="left", size=0.8 * size, color=LIGHT.muted)
    return figure


def _wrap_between_settings(caption: str, width: int) -> str:
    parts = re.split(r"(?<=[;.]) ", caption)
    joined = " ".join(part.replace(" ", "\xa0") if len(part) <= width else part for part in parts)
    return textwrap.fill(joined, width, break_on_hyphens=False).replace("\xa0", " ")


def _draw_panel(axes: Axes, panel: Panel, size: float, width: float, height: float) -> None:
    """`width` and `height` are in letters."""
    x, y = panel.x, panel.y
    for order, mark in enumerate(panel.marks):
        _draw_mark(axes, mark, size).set_zorder(order / 1000)
    for axis, described, room in ((axes.xaxis, x, width), (axes.yaxis, y, 1.9 * height)):
        found = ticks(described, described.low, described.high, room)
        axis.set_ticks([place for place, _ in found], [label for _, label in found])
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), ylabel=y.label)
    axes.set_xlabel(textwrap.fill(x.label, max(int(width), 12)))
    axes.set_title(textwrap.fill(panel.title, max(int(width / 1.15), 15)))
    axes.spines.left.set_visible(y.style != "bare")
    if y.names:
        axes.tick_params("y", length=0)


def _draw_mark(axes: Axes, mark: Mark, size: float) -> Artist:
    colour = LIGHT[mark.colour]
    match mark:
        case Line():
            return axes.plot(mark.x, mark.y, **_stroke(colour, mark.dash, mark.width * size))[0]
        case Band():
            return axes.fill_between(
                mark.x, mark.low, mark.high, color=colour, alpha=mark.opacity, lw=0
            )
        case Points():
            dot = _dot(colour, mark.size * size, mark.hollow)
            return axes.plot(mark.x, mark.y, alpha=mark.opacity, **dot)[0]
        case Rule():
            draw = axes.axvline if mark.vertical else axes.axhline
            line = draw(np.nan_to_num(mark.at), **_stroke(colour, mark.dash, mark.width * size))
            line.set_visible(bool(np.isfinite(mark.at)))
            return line
        case Label():
            style: dict[str, Any] = {"color": colour, "size": 0.85 * size, "va": "center"}
            style["bbox"] = {"fc": LIGHT.background, "ec": "none", "pad": 1}
            return axes.text(
                mark.x, mark.y, mark.text, transform=axes.transAxes, ha=mark.align, **style
            )


def _stroke(colour: str, dash: Dash, size: float) -> dict[str, Any]:
    return {"color": colour, "lw": LINE * size, "ls": (0, dash.value) if dash.value else "-"}


def _dot(colour: str, size: float, hollow: bool) -> dict[str, Any]:
    face, edge = ("none", 0.2 * DOT * size) if hollow else (colour, 0)
    return {"ls": "", "marker": "o", "ms": DOT * size, "color": colour, "mfc": face, "mew": edge}


def _legend(figure: Figure, keys: tuple[Key, ...], size: float, letters: float) -> None:
    """Above the panels, read across, in as few rows as fit."""

    def symbol(key: Key) -> Artist:
        colour = LIGHT[key.colour]
        if key.symbol == "area":
            return Patch(color=colour, alpha=0.3, lw=0)
        if key.symbol == "line":
            return Line2D([], [], **_stroke(colour, key.dash, size))
        return Line2D([], [], **_dot(colour, 1.2 * size, key.symbol == "ring"))

    def width(columns: int) -> float:
        return sum(
            max(len(key.label) for key in keys[first::columns]) + 7 for first in range(columns)
        )

    columns = next((count for count in range(len(keys), 1, -1) if width(count) <= letters), 1)
    ordered = [key for first in range(columns) for key in keys[first::columns]]
    figure.legend(
        [symbol(key) for key in ordered],
        [key.label for key in ordered],
        loc="outside upper center",
        ncols=columns,
        frameon=False,
        columnspacing=1.3,
        handletextpad=0.5,
    )
