"""The one legend, above the panels."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontInfo, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.presentation.chart import Band, Key, Line, Mark, points
from gui.widgets.basics import guarded, theme_of
from gui.widgets.plots.painter import Look, paint_mark


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: tuple[Key, ...] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Legend")

    def show_keys(self, keys: tuple[Key, ...]) -> None:
        if keys != self.keys:
            self.keys = keys
            self.setAccessibleDescription(", ".join(key.label for key in keys))
            self.updateGeometry()
            self.update()

    def _boxes(self, width: int) -> list[QRectF]:
        """Left to right, like words on a page."""
        metrics, boxes, x, y = self.fontMetrics(), [], 0.0, 0.0
        line = metrics.height() + 2
        for key in self.keys:
            length = self._symbol_width(key) + 5 + metrics.horizontalAdvance(key.label)
            if x and x + length > width:
                x, y = 0, y + line
            boxes.append(QRectF(x, y, length + 1, line))
            x += length + 0.8 * line
        return boxes

    def _symbol_width(self, key: Key) -> float:
        return self.fontMetrics().height() * (1.6 if key.symbol == "line" else 0.8)

    def heightForWidth(self, width: int) -> int:
        return round(max((box.bottom() for box in self._boxes(width)), default=0))

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height())

    @guarded
    def paintEvent(self, _event: QPaintEvent) -> None:
        look = Look(theme_of(self), QFontInfo(self.font()).pixelSize())
        with QPainter(self) as painter:
            for key, box in zip(self.keys, self._boxes(self.width()), strict=True):
                x = box.left() + np.array([1, self._symbol_width(key)])
                y = np.full(2, box.center().y())
                mark: Mark = points(
                    x.mean(), y[0], key.colour, size=1.1, hollow=key.symbol == "ring"
                )
                if key.symbol == "line":
                    mark = Line(x, y, key.colour, key.dash)
                elif key.symbol == "area":
                    mark = Band(x, y - look.text / 2.5, y + look.text / 2.5, key.colour, 0.3)
                paint_mark(painter, mark, look, box, lambda x, y: (np.asarray(x), np.asarray(y)))
                painter.setPen(look.theme.ink)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, key.label
                )
