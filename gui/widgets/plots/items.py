"""The pyqtgraph items behind a panel: its marks, and its axes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics, QPainter

from engine.arrays import Floats
from gui.presentation.axes import LETTERS_A_NAME, ticks
from gui.presentation.chart import Axis, Mark, Rule
from gui.presentation.placing import LineLabels, rule_ends
from gui.presentation.theme import LIGHT
from gui.widgets.basics import guarded
from gui.widgets.plots.painter import FAR, Look, measured, paint_mark, paint_text

MEASURED_NAMES = 20  # the longest
CALM = 100  # milliseconds between one search for the labels' places and the next
ROOMY, BOLDEST = 30, 1.45  # a panel's shorter side in sizes of its type, and its marks' growth
GRASP = 7  # pixels from a rule within which it can be picked up
OVERHANG = 60  # pixels by which a label may pass the end of its axis
SMALLEST_NAMES = 0.75  # of the usual type. Rows too close even for that lose some of their names
USUAL_LABEL = "0.000"  # room for this is always left, so that stacked panels line up


class Marks(pg.GraphicsObject):  # type: ignore[misc]
    """All of a panel's marks as one item, so that a new frame only swaps a list."""

    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.view, self.look, self.font = view, Look(LIGHT, 13), QFont()
        self.marks: Sequence[Mark] = ()
        self._labels, self._hurried = LineLabels(), False
        self._calm = QTimer(self, singleShot=True, interval=CALM)
        self._calm.timeout.connect(self._catch_up)
        view.sigResized.connect(lambda: self.prepareGeometryChange())
        view.sigRangeChanged.connect(lambda: self.update())

    def boundingRect(self) -> QRectF:
        return QRectF(self.view.rect())

    def project(self, x: Floats | float, y: Floats | float) -> tuple[Floats, Floats]:
        (left, right), (bottom, top), area = *self._ranges(), self.view.rect()
        across = (np.asarray(x) - left) * (area.width() / (right - left))
        down = (np.asarray(y) - top) * (area.height() / (bottom - top))
        return across.clip(-FAR, FAR), down.clip(-FAR, FAR)

    def value_at(self, place: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top), area = *self._ranges(), self.view.rect()
        across, down = place.x() / area.width(), place.y() / area.height()
        return left + across * (right - left), top + down * (bottom - top)

    def _ranges(self) -> tuple[list[float], list[float]]:
        across, up = self.view.state["viewRange"]
        return across, up[::-1] if self.view.yInverted() else up

    def rule_near(self, place: QPointF) -> Rule | None:
        """The nearest rule that can be dragged."""

        def distance(rule: Rule) -> float:
            x, y = rule_ends(rule, (self.view.width(), self.view.height()), self.project)
            return float(
                np.hypot(place.x() - np.clip(place.x(), *x), place.y() - np.clip(place.y(), *y))
            )

        handles = [mark for mark in self.marks if isinstance(mark, Rule) and mark.drag]
        return min((rule for rule in handles if distance(rule) < GRASP), key=distance, default=None)

    @guarded
    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(self.font)
        area = self.view.rect()
        # A panel that fills the window would look empty with the marks of a small one.
        room = min(area.width(), area.height()) / (ROOMY * self.look.text)
        look = replace(self.look, boldness=min(max(room, 1), BOLDEST))
        for mark in self.marks:
            paint_mark(painter, mark, look, area, self.project)
        size, measure = (area.width(), area.height()), partial(measured, painter)
        self._hurried = self._calm.isActive()
        for placed in self._labels.place(self.marks, size, self.project, measure, self._hurried):
            paint_text(painter, placed, self.look)
        if not self._hurried:
            self._calm.start()

    def _catch_up(self) -> None:
        if self._hurried:
            self.update()


class Ticks(pg.AxisItem):  # type: ignore[misc]
    """An axis with the same ticks as the exported figure."""

    def __init__(self, side: str) -> None:
        self._axis, self._metrics = Axis("", 0, 1), QFontMetrics(QFont())
        self._labels: dict[float, str] = {}
        self._dress: object = None
        self._font, self._shrunk = QFont(), False
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickAlpha=1.0, textFillLimits=[(0, 2.0)], hideOverlappingLabels=OVERHANG)

    def describe(self, axis: Axis, look: Look, font: QFont) -> None:
        """Restyling redoes the layout, so it waits until something has changed."""
        self._axis = axis
        if (dress := (replace(axis, low=0, high=0, last_tick=0), look)) != self._dress:
            self._dress, self._font, self._metrics = dress, font, QFontMetrics(font)
            self.setPen(None if axis.style == "bare" else pg.mkPen(look.theme.muted))
            self.setTextPen(look.theme.ink)
            self.setTickFont(font)
            self.setStyle(tickLength=0 if axis.names else 4)
            self.label.setFont(font)
            self.setLabel(axis.label, color=look.theme.ink)
            self._room = -1
        self._make_room()

    def _make_room(self) -> None:
        """It only grows, so that a panel does not twitch as its labels change."""
        line = self._metrics.height()
        room = line + 6
        if self.orientation != "bottom":
            labels = [label for _, label in ticks(self._axis, self.range[0], self.range[1], 60)]
            if not self._axis.shared:  # those that are thinned out may come back
                labels += sorted(self._axis.names, key=len)[-MEASURED_NAMES:]
            labels.append(USUAL_LABEL if self._axis.label else "")
            room = max(map(self._metrics.horizontalAdvance, labels), default=0) + 11
        if self._axis.style == "bare":
            room = 0 if self.orientation == "bottom" else line  # for the first tick below
        room += (line + 2) * bool(self._axis.label)
        if room > self._room:
            self._room = room
            (self.setHeight if self.orientation == "bottom" else self.setWidth)(room)

    def _letters(self, pixels: float) -> float:
        across = pixels / self._metrics.horizontalAdvance("0")
        return across if self.orientation == "bottom" else 2.2 * across

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        """Rows a little too close for their names get smaller type, so that each keeps its own."""
        font, self._shrunk = QFont(self._font), False
        if self._axis.names and self.orientation != "bottom":
            needed = LETTERS_A_NAME * abs(self.range[1] - self.range[0])
            if SMALLEST_NAMES <= (share := self._letters(self.height()) / needed) < 1:
                self._shrunk = True
                font.setPixelSize(round(share * QFontInfo(font).pixelSize()))
        self.style["tickFont"] = font  # setTickFont would ask for another painting
        return super().generateDrawSpecs(painter)

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        room = math.inf if self._shrunk else self._letters(pixels)
        # pyqtgraph drops a tick that rounding has put just past the end of its axis.
        middle, found = (low + high) / 2, ticks(self._axis, low, high, room)
        self._labels = {place + 1e-6 * (middle - place): text for place, text in found}
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], *_: object) -> list[str]:
        return [self._labels[value] for value in values]
