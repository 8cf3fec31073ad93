"""A panel's legend, under its title."""

import numpy as np
from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QFontInfo, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.presentation.chart import Key
from gui.presentation.glossary import meanings
from gui.widgets.basics import explain_on_hover, guarded, theme_of
from gui.widgets.plots.painter import Look, paint_mark


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: tuple[Key, ...] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Legend")
        explain_on_hover(self, self._explain)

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
        return QSize(40, 0)

    def _explain(self, place: QPoint) -> list[str]:
        under = zip(self.keys, self._boxes(self.width()), strict=True)
        return next((meanings(key.label) for key, box in under if box.contains(place)), [])

    @guarded
    def paintEvent(self, _event: QPaintEvent) -> None:
        look = Look(theme_of(self), QFontInfo(self.font()).pixelSize())
        with QPainter(self) as painter:
            for key, box in zip(self.keys, self._boxes(self.width()), strict=True):
                x = box.left() + np.array([1, self._symbol_width(key)])
                y = np.full(2, box.center().y())
                mark = key.mark(x, y, look.text / 2.5)
                paint_mark(painter, mark, look, box, lambda x, y: (np.asarray(x), np.asarray(y)))
                painter.setPen(look.theme.muted)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, key.label
                )
