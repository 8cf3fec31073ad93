"""Drawing marks with matplotlib. `size` is that of the text, in points."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path

from engine.arrays import Floats
from gui.presentation.chart import Band, Dash, Key, Label, Line, Mark, Points, Rule, Words
from gui.presentation.placing import LineLabels, Placed, Projection, point_width
from gui.presentation.theme import LIGHT

LINE, DOT, SMALL = 0.15, 0.42, 0.88  # a line's width, a point's, and a label's type, in text sizes
MARKERS = {"dot": "o", "ring": "o", "square": "s", "diamond": "D", "cross": "X"}
BACKING = {"fc": LIGHT.background, "ec": "none", "pad": 0.5, "alpha": 0.8}


def draw_marks(axes: Axes, marks: Sequence[Mark], size: float, labels: LineLabels) -> list[Artist]:
    """In the order in which they are painted."""
    box, per_point = axes.get_window_extent(), axes.figure.dpi / 72
    room = box.width / per_point, box.height / per_point
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()

    def project(x: Floats | float, y: Floats | float) -> tuple[Floats, Floats]:
        across, down = (
            (np.asarray(x) - left) / (right - left),
            (np.asarray(y) - top) / (bottom - top),
        )
        return across * room[0], down * room[1]

    placed = labels.place(marks, room, project, partial(_measured, SMALL * size))
    artists = [_draw(axes, mark, size, project) for mark in marks]
    artists += [_draw(axes, _as_label(each, room), size, project) for each in placed]
    for order, artist in enumerate(artists):
        artist.set_zorder(order / len(artists))
    return artists


def symbol(key: Key, size: float) -> Artist:
    colour = LIGHT[key.colour]
    if key.symbol == "area":
        return Patch(color=colour, alpha=0.35, lw=0)
    if key.symbol == "line":
        return Line2D([], [], **_stroke(colour, key.dash, size))
    face, edge = ("none", 0.24 * DOT * size) if key.symbol == "ring" else (colour, 0)
    marker = MARKERS[key.symbol]
    return Line2D(
        [], [], ls="", marker=marker, ms=1.2 * DOT * size, color=colour, mfc=face, mew=edge
    )


@lru_cache(maxsize=256)
def _measured(size: float, text: str) -> tuple[float, float]:
    font, lines = FontProperties(size=size), text.split("\n")
    widths = (text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines)
    return max(widths) + size / 3, 1.25 * size * len(lines)


def _as_label(placed: Placed, room: tuple[float, float]) -> Label:
    x, y = (placed.left + placed.width / 2) / room[0], (placed.top + placed.height / 2) / room[1]
    return Label(x, 1 - y, placed.text, placed.colour)


def _draw(axes: Axes, mark: Mark, size: float, project: Projection) -> Artist:
    colour = LIGHT[mark.colour]
    match mark:
        case Line():
            return axes.plot(mark.x, mark.y, **_stroke(colour, mark.dash, mark.width * size))[0]
        case Band():
            return axes.fill_between(
                mark.x, mark.low, mark.high, color=colour, alpha=mark.opacity, lw=0
            )
        case Points():
            across = point_width(mark, DOT * size, project) * (1 if mark.shape == "dot" else 0.9)
            paint: dict[str, Any] = {"color": colour, "linewidths": 0}
            if mark.hollow:
                paint = {"facecolors": "none", "edgecolors": colour, "linewidths": 0.2 * across}
            marker = MARKERS[mark.shape]
            return axes.scatter(
                mark.x, mark.y, across**2, marker=marker, alpha=mark.opacity, **paint
            )
        case Rule():
            ends = (
                (mark.at, mark.at),
                mark.span or (axes.get_ylim() if mark.vertical else axes.get_xlim()),
            )
            x, y = ends if mark.vertical else ends[::-1]
            return axes.plot(x, y, **_stroke(colour, mark.dash, mark.width * size))[0]
        case Label():
            style: dict[str, Any] = {
                "transform": axes.transAxes,
                "size": SMALL * size,
                "bbox": BACKING,
            }
        case Words():
            style = {"size": SMALL * size * mark.size, "weight": "bold" if mark.bold else "normal"}
    return axes.text(mark.x, mark.y, mark.text, color=colour, ha=mark.align, va="center", **style)


def _stroke(colour: str, dash: Dash, size: float) -> dict[str, Any]:
    return {"color": colour, "lw": LINE * size, "ls": (0, dash.value) if dash.value else "-"}
