"""Painting marks with QPainter, in pixels.

Qt strokes a long, wide, antialiased path slowly and separate short lines quickly. So every line
goes to it as an array of segments, with the dashes already cut.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph import functions
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from engine.arrays import Floats
from gui.presentation.chart import Band, Dash, Label, Line, Mark, Points, Rule
from gui.presentation.theme import Theme

FAR = 1e5  # pixels: Qt's rasteriser overflows not far past this
MOST_DASHES = 5000
Projection = Callable[[Floats | float, Floats | float], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Look:
    theme: Theme
    text: int  # the font's size in pixels

    @property
    def line(self) -> float:
        """Lines thicken faster than text grows, for the back of a room."""
        return float(2 * (self.text / 13) ** 1.5)


def paint_mark(
    painter: QPainter, mark: Mark, look: Look, area: QRectF, project: Projection
) -> None:
    colour = QColor(look.theme[mark.colour])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(mark, Band))
    match mark:
        case Line():
            _stroke(painter, *project(mark.x, mark.y), colour, mark.dash, mark.width * look.line)
        case Band():
            colour.setAlphaF(mark.opacity)
            _fill(painter, *project(mark.x, mark.low), project(mark.x, mark.high)[1], colour)
        case Points():
            colour.setAlphaF(mark.opacity)
            _dots(
                painter, *project(mark.x, mark.y), colour, 3.6 * mark.size * look.line, mark.hollow
            )
        case Rule():
            x, y = rule_ends(mark, area, project)
            _stroke(painter, x, y, colour, mark.dash, mark.width * look.line)
            if mark.drag:  # a knob, to show that it can be moved
                x, y = (
                    (x[:1], y[:1] + 3.5 * look.line)
                    if mark.vertical
                    else ((x[:1] + x[1]) / 2, y[:1])
                )
                _dots(painter, x, y, colour, 5.5 * look.line, hollow=False)
                _dots(painter, x, y, QColor(look.theme.background), 2.5 * look.line, hollow=False)
        case Label():
            box = painter.fontMetrics().boundingRect(mark.text).toRectF().adjusted(-3, 0, 3, 0)
            shift = {"left": 0.5, "center": 0.0, "right": -0.5}[mark.align] * box.width()
            box.moveCenter(QPointF(mark.x * area.width() + shift, (1 - mark.y) * area.height()))
            box.moveTop(min(max(box.top(), 0), area.height() - box.height()))
            painter.fillRect(box, look.theme.background)
            painter.setPen(colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark.text)


def rule_ends(rule: Rule, area: QRectF, project: Projection) -> tuple[Floats, Floats]:
    at = np.full(2, rule.at)
    x, y = project(np.array(rule.span) if rule.span else at, at)
    if rule.vertical:
        return x, np.array([0, area.height()])
    return x if rule.span else np.array([0, area.width()]), y


def _stroke(
    painter: QPainter, x: Floats, y: Floats, colour: QColor, dash: Dash, width: float
) -> None:
    pieces = np.column_stack([x[:-1], y[:-1], x[1:], y[1:]])
    pieces = pieces[np.isfinite(pieces).all(axis=1)]
    if not len(pieces):
        return
    if dash.value:
        pieces = _dashed(pieces, width * np.array(dash.value))
    cap = Qt.PenCapStyle.FlatCap if dash.value else Qt.PenCapStyle.SquareCap
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap))
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(pieces))
    lines.ndarray()[:] = pieces
    painter.drawLines(*lines.drawargs())


def _dashed(pieces: Floats, pattern: Floats) -> Floats:
    start, run = pieces[:, :2], pieces[:, 2:] - pieces[:, :2]
    lengths = np.maximum(np.hypot(*run.T), 1e-6)
    joints = np.append(0, lengths.cumsum())
    repeats = math.ceil(joints[-1] / pattern.sum())
    if repeats > MOST_DASHES:
        return pieces
    switches = np.tile(pattern, repeats).cumsum()
    cuts = np.union1d(joints, switches[switches < joints[-1]])
    inked = np.searchsorted(switches, cuts[:-1], "right") % 2 == 0
    first, last = cuts[:-1][inked], cuts[1:][inked]
    piece = np.searchsorted(joints, first, "right") - 1
    shares = ((end - joints[piece]) / lengths[piece] for end in (first, last))
    return np.hstack([start[piece] + share[:, None] * run[piece] for share in shares])


def _fill(painter: QPainter, x: Floats, low: Floats, high: Floats, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    known = np.concatenate([[False], np.isfinite(x + low + high), [False]])
    for first, last in np.flatnonzero(np.diff(known)).reshape(-1, 2).tolist():
        polygon = functions.create_qpolygonf(2 * (last - first))
        corners = functions.ndarray_from_qpolygonf(polygon)
        corners[:, 0] = np.append(x[first:last], x[first:last][::-1])
        corners[:, 1] = np.append(low[first:last], high[first:last][::-1])
        painter.drawPolygon(polygon)


def _dots(
    painter: QPainter, x: Floats, y: Floats, colour: QColor, size: float, hollow: bool
) -> None:
    known = np.isfinite(x + y)
    if not known.any():
        return
    ratio = painter.device().devicePixelRatioF()
    stamp = _stamp(colour.rgba(), size * ratio, hollow)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(int(known.sum()))
    table = fragments.ndarray()
    table[:, 0], table[:, 1] = x[known], y[known]
    # The part of the stamp to use, its scale, its rotation and its opacity.
    table[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
    painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


@lru_cache(maxsize=128)
def _stamp(rgba: int, size: float, hollow: bool) -> QPixmap:
    side, colour = math.ceil(size) + 2, QColor.fromRgba(rgba)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, size / 5) if hollow else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if hollow else colour)
        radius = size * (0.45 if hollow else 0.5)
        painter.drawEllipse(QPointF(side / 2, side / 2), radius, radius)
    return stamp
