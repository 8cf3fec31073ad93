"""Sliders for a field of numbers. They offer round values, and leave what is typed exact."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from engine.errors import InputError
from engine.parameters import Number
from gui.presentation.axes import round_up
from gui.presentation.chart import Colour
from gui.widgets.basics import column, guarded, named, theme_of

STOPS = 100
LOG_FROM = 50  # times the lowest value: a wider range slides on a log scale


def stops(kind: Number, low: float, high: float) -> list[float]:
    """The round values from `low` to `high` that a parameter accepts."""
    if low > 0 and high >= LOG_FROM * low:
        values = [float(f"{value:.2g}") for value in np.geomspace(low, high, STOPS)]
    else:
        step = max(round_up((high - low) / STOPS), kind.whole)
        counts = range(int(np.ceil(low / step - 1e-9)), int(np.floor(high / step + 1e-9)) + 1)
        values = [float(f"{count * step:.12g}") for count in counts]
    accepted = {}
    for value in values:
        with suppress(InputError):
            accepted[kind.accept(round(value) if kind.whole else value)] = True
    return list(accepted)


class Slider(QSlider):
    """It goes straight to where it is pressed, and ignores a wheel that is only scrolling past."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.colour: Colour = "published"
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height() + 2)

    minimumSizeHint = sizeHint

    def _track(self) -> QLineF:
        middle = self.height() / 2
        return QLineF(middle, middle, self.width() - middle, middle)

    @guarded
    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, track, size = theme_of(self), self._track(), self.height()
        colour = QColor(theme[self.colour] if self.isEnabled() else theme.muted)
        knob: QPointF = track.pointAt(self.value() / max(self.maximum(), 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, paint in ((track.p2(), QColor(theme.edge)), (knob, colour)):
                painter.setPen(QPen(paint, size / 4.5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(track.p1(), end)
            painter.setPen(QPen(colour, size / 8))
            painter.setBrush(colour if self.hasFocus() else QColor(theme.background))
            painter.drawEllipse(knob, 0.36 * size, 0.36 * size)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        track = self._track()
        share = (event.position().x() - track.x1()) / max(track.dx(), 1)
        self.setValue(round(share * self.maximum()))

    @guarded
    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Sliders(QWidget):
    """One for each number in a field. The usual range stretches to hold whatever is typed."""

    moved = Signal(int, float)  # which number, and its new value
    grasped = Signal(bool)

    def __init__(self, name: str, kind: Number, usual: tuple[float, float]) -> None:
        super().__init__()
        self._name, self._kind, self.usual = name, kind, usual
        self.colour_of: Callable[[float], Colour] = lambda _: "published"
        self.sliders: list[Slider] = []
        self._range, self._stops = (0.0, 0.0), [0.0]
        self._column = column(spacing=0)
        self.setLayout(self._column)

    def show_values(self, values: Sequence[float]) -> None:
        reach = min((self.usual[0], *values)), max((self.usual[1], *values))
        if reach != self._range and not any(each.isSliderDown() for each in self.sliders):
            self._range, self._stops = reach, stops(self._kind, *reach) or [reach[0]]
        while len(self.sliders) < len(values):
            self._add()
        for index, slider in enumerate(self.sliders):
            slider.setVisible(index < len(values))
        for slider, value in zip(self.sliders, values, strict=False):
            slider.colour = self.colour_of(value)
            with QSignalBlocker(slider):
                slider.setMaximum(len(self._stops) - 1)
                slider.setValue(int(np.abs(np.subtract(self._stops, value)).argmin()))
            slider.update()

    def _add(self) -> None:
        index, slider = len(self.sliders), Slider()
        named(slider, f"{self._name}, slider {index + 1}")
        slider.valueChanged.connect(lambda stop: self.moved.emit(index, self._stops[stop]))
        slider.sliderPressed.connect(lambda: self.grasped.emit(True))
        slider.sliderReleased.connect(lambda: self.grasped.emit(False))
        previous = self.sliders[-1] if self.sliders else self
        self.sliders.append(slider)
        self._column.addWidget(slider)
        self.setTabOrder(previous, slider)
