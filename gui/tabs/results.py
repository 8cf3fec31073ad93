"""A tab's picture and words, and the veil that covers them when they are out of date."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gui.presentation.frame import AnyFrame
from gui.presentation.glossary import meanings
from gui.widgets.basics import Title, column, explain_on_hover, guarded
from gui.widgets.commentary import CommentaryView
from gui.widgets.plots.chart import ChartView

WORDS_EVERY = 250  # milliseconds: nobody reads faster, and a table is slow to paint
PATIENCE = 120  # milliseconds before a wait is worth a veil
ROOM = 62, 43  # the width and height that a chart and its words need, in sizes of their type
ROOM_ALONE = 50, 32  # and one panel with no words
SMALLEST_TYPE = 9  # pixels


class _Veil(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.text, self.question, self.opaque = "", "", False

    @guarded
    def paintEvent(self, _event: QPaintEvent) -> None:
        colour = self.palette().color(QPalette.ColorRole.Base)
        colour.setAlphaF(1 if self.opaque else 0.9)
        margin = self.width() // 5
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour)
            box, font = self.rect().adjusted(margin, 0, -margin, 0), QFont(self.font())
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            size, middle = self.fontInfo().pixelSize(), self.height() // 2
            font.setPixelSize(round(1.2 * size))
            painter.setFont(font)
            painter.drawText(box.adjusted(0, middle, 0, 0), flags, self.text)
            if self.opaque:
                font.setPixelSize(2 * size)
                font.setBold(True)
                painter.setFont(font)
                above = box.adjusted(0, 0, 0, -middle - 2 * size)
                painter.drawText(above, flags | Qt.AlignmentFlag.AlignBottom, self.question)


class ResultsView(QWidget):
    def __init__(self, lines: int) -> None:
        """The words get room for about so many lines."""
        super().__init__()
        self.chart, self.commentary, self._lines = ChartView(), CommentaryView(), lines
        self._split = QSplitter(Qt.Orientation.Vertical)
        self._split.addWidget(self.chart)
        self._split.addWidget(self.commentary)
        self._split.setCollapsible(0, False)
        self._split.splitterMoved.connect(lambda: setattr(self, "_lines", 0))
        self.headline = Title()
        self.headline.setAutoFillBackground(True)
        self.headline.setBackgroundRole(QPalette.ColorRole.Base)
        self.headline.setContentsMargins(12, 10, 12, 4)
        self.headline.hide()
        explain_on_hover(self.headline, lambda _: meanings(self.headline.text()))
        layout = column(self.headline, self._split, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.veil = _Veil(self)
        self._frame: AnyFrame | None = None
        self._fitted: object = None
        self._told: AnyFrame | None = None
        self._words_due = QTimer(self, singleShot=True, interval=WORDS_EVERY)
        self._words_due.timeout.connect(self._tell)
        self._waited = QTimer(self, singleShot=True, interval=PATIENCE)
        self._waited.timeout.connect(lambda: self.cover("Working…"))

    def show_frame(self, frame: AnyFrame, streaming: bool) -> None:
        hurry = not streaming or frame.close_up or frame.finished or self._frame is None
        is_new, self._frame = frame is not self._frame, frame
        self._waited.stop()
        self.veil.hide()
        self.veil.opaque = False
        if is_new and self.isVisible():
            self.chart.show_chart(frame.chart)
        if hurry or not self._words_due.isActive():
            self._tell()

    def wait(self) -> None:
        self._frame = None
        if not self._waited.isActive():
            self._waited.start()

    def cover(self, message: str, opaque: bool = False) -> None:
        """An opaque veil stays so until there is a new frame."""
        self._frame = None
        self._waited.stop()
        self.veil.text, self.veil.opaque = message, opaque or self.veil.opaque
        self.veil.setAccessibleName(message)
        self.veil.show()
        self.veil.update()

    def close_plots(self) -> None:
        self.cover("")
        self.chart.close_plots()

    def _tell(self) -> None:
        if self._frame and self._frame is not self._told and self.isVisible():
            self._told = self._frame
            commentary = self._frame.commentary
            self.headline.setText(commentary.headline)
            self.headline.setVisible(bool(commentary.headline))
            self.commentary.show_commentary(replace(commentary, headline=""))
            self.commentary.setVisible(bool(commentary.paragraphs or commentary.tables))
            self._fit_type()
            self._share_height()
            self._words_due.start()

    def _fit_type(self) -> None:
        """Smaller type is better than labels that overlap, as at 200% on a small screen."""
        chart = self.chart.chart
        room = (
            ROOM_ALONE if chart and len(chart.panels) == 1 and self.commentary.isHidden() else ROOM
        )
        fits, font = min(self.width() // room[0], self.height() // room[1]), QFont()
        if fits < (self.parentWidget() or self).fontInfo().pixelSize():
            font.setPixelSize(max(fits, SMALLEST_TYPE))
        # Under a style sheet, a part that is made later takes the font only when it is set anew.
        fitted = font.pixelSize(), len(self.chart.headings), *self.commentary.tables
        if fitted != self._fitted:
            self._fitted = fitted
            self.ensurePolished()
            self.setFont(QFont())
            self.setFont(font)

    @guarded
    def showEvent(self, _event: QShowEvent) -> None:
        if self._frame:  # a hidden tab does not draw
            self.chart.show_chart(self._frame.chart)
            self._tell()

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.veil.setGeometry(self.rect())
        self._fit_type()
        self._share_height()

    def _share_height(self) -> None:
        if self._lines and self._told:
            commentary, line = self._told.commentary, self.fontMetrics().height() + 4
            rows = max(map(len, commentary.tables.values()), default=0) + len(commentary.tables)
            lines = self._lines if commentary.paragraphs else min(self._lines, rows + 1)
            words = min(lines * line + 8, self.height() // 3)
            if words != self._split.sizes()[1]:
                self._split.setSizes(
                    [self._split.height() - words - self._split.handleWidth(), words]
                )
