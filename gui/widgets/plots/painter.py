"""Painting marks with QPainter, in pixels.

Qt strokes a long, wide, antialiased path slowly and separate short lines quickly. So every line
goes to it as an array of segments, with the dashes already cut.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph import functions
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from engine.arrays import Floats
from gui.presentation.chart import Band, Dash, Label, Line, Mark, Points, Rule, Shape, Words
from gui.presentation.placing import Placed, Projection, point_width, rule_ends, text_box
from gui.presentation.theme import Theme

FAR = 1e5  # pixels: Qt's rasteriser overflows not far past this
MOST_DASHES = 5000
DOT = 3.6  # a point's width, in line widths


@dataclass(frozen=True)
class Look:
    theme: Theme
    text: int  # the font's size in pixels
    boldness: float = 1.0  # of lines and dots

    @property
    def line(self) -> float:
        """Lines thicken faster than text grows, for the back of a room."""
        return float(2 * self.boldness * (self.text / 13) ** 1.5)


def paint_mark(
    painter: QPainter, mark: Mark, look: Look, area: QRectF, project: Projection
) -> None:
    colour, size = QColor(look.theme[mark.colour]), (area.width(), area.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(mark, Band))
    match mark:
        case Line():
            _stroke(painter, *project(mark.x, mark.y), colour, mark.dash, mark.width * look.line)
        case Band():
            colour.setAlphaF(mark.opacity)
            _fill(painter, *project(mark.x, mark.low), project(mark.x, mark.high)[1], colour)
        case Points():
            colour.setAlphaF(mark.opacity)
            across = point_width(mark, DOT * look.line, project)
            smooth = bool(np.ndim(across) or mark.cell)  # or each dot snaps to a whole pixel
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
            _dots(painter, *project(mark.x, mark.y), colour, across, mark.hollow, mark.shape)
        case Rule():
            x, y = rule_ends(mark, size, project)
            _stroke(painter, x, y, colour, mark.dash, mark.width * look.line)
            if mark.drag:  # a knob, to show that it can be moved
                x, y = (
                    (x[:1], y[1:] - 3.5 * look.line)
                    if mark.vertical
                    else ((x[:1] + x[1]) / 2, y[:1])
                )
                _dots(painter, x, y, colour, 5.5 * look.line)
                _dots(painter, x, y, QColor(look.theme.background), 2.5 * look.line)
        case Label():
            paint_text(painter, text_box(mark, size, project, measured(painter, mark.text)), look)
        case Words():
            usual, font = painter.font(), QFont(painter.font())
            font.setPixelSize(max(1, round(mark.size * look.text)))
            font.setBold(mark.bold)
            painter.setFont(font)
            box = text_box(mark, size, project, measured(painter, mark.text))
            paint_text(painter, box, look, backing=0)
            painter.setFont(usual)


def measured(painter: QPainter, text: str) -> tuple[float, float]:
    size = painter.fontMetrics().size(0, text)
    return size.width() + 4, size.height()


def paint_text(painter: QPainter, placed: Placed, look: Look, backing: float = 0.8) -> None:
    """`backing` is how far it hides what lies behind."""
    if not math.isfinite(placed.left + placed.top):
        return
    box, behind = (
        QRectF(placed.left, placed.top, placed.width, placed.height),
        QColor(look.theme.background),
    )
    behind.setAlphaF(backing)
    painter.fillRect(box, behind)
    painter.setPen(look.theme[placed.colour])
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, placed.text)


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
    painter: QPainter,
    x: Floats,
    y: Floats,
    colour: QColor,
    size: float | Floats,
    hollow: bool = False,
    shape: Shape = "dot",
) -> None:
    known = np.isfinite(x + y + size)
    if not known.any():
        return
    ratio, sizes = painter.device().devicePixelRatioF(), np.broadcast_to(size, x.shape)[known]
    largest = float(sizes.max())
    stamp = _stamp(colour.rgba(), round(largest * ratio, 1), hollow, shape)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(sizes))
    table = fragments.ndarray()
    table[:, 0], table[:, 1] = x[known], y[known]
    # The part of the stamp to use, its scale, its rotation and its opacity.
    table[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
    table[:, 6:8] *= sizes[:, None] / (largest or 1)
    painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


@lru_cache(maxsize=256)
def _stamp(rgba: int, size: float, hollow: bool, shape: Shape) -> QPixmap:
    side, colour = math.ceil(size * (1.3 if shape == "diamond" else 1)) + 2, QColor.fromRgba(rgba)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, size / 5) if hollow or shape == "cross" else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if hollow else colour)
        painter.translate(side / 2, side / 2)
        painter.rotate(45 if shape in ("diamond", "cross") else 0)
        reach = size * (0.45 if hollow or shape != "dot" else 0.5)
        if shape == "dot":
            painter.drawEllipse(QPointF(), reach, reach)
        elif shape == "cross":
            painter.drawLines([QLineF(-reach, 0, reach, 0), QLineF(0, -reach, 0, reach)])
        else:
            painter.drawRect(QRectF(-reach, -reach, 2 * reach, 2 * reach))
    return stamp
