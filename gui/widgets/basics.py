"""Small things that every part of the window needs."""

import html
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QFont, QHelpEvent, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from gui.presentation.theme import DARK, LIGHT, Theme

Arguments = ParamSpec("Arguments")
Widget = TypeVar("Widget", bound=QWidget)
STRETCH = None


def guarded(handler: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """On Python 3.11, an exception that leaves a Qt event handler crashes the process."""

    @wraps(handler)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        try:
            handler(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return call


class TextField(QLineEdit):
    """Leaves Ctrl+E to the menus. On Linux, Qt would take it to mean the end of the line."""

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.keyCombination() == Qt.KeyboardModifier.ControlModifier | Qt.Key.Key_E
        ):
            return False
        return super().event(event)


def theme_of(widget: QWidget) -> Theme:
    return DARK if widget.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT


def label(text: str = "", *, wrap: bool = True, bold: bool = False, muted: bool = False) -> QLabel:
    """Never markup, whatever the text."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if bold:
        widget.setFont(bold_font())
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


class Title(QLabel):
    """Bold, and larger than the text around it, however large that is."""

    def __init__(self, text: str = "", scale: float = 1.3) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._scale = scale

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Polish, QEvent.Type.ParentChange):
            if parent := self.parentWidget():
                parent.installEventFilter(self)
            self._fit()
        return super().event(event)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        return False

    def _fit(self) -> None:
        font = bold_font()
        font.setPixelSize(round(self._scale * (self.parentWidget() or self).fontInfo().pixelSize()))
        self.setFont(font)


def bold_font() -> QFont:
    """Sets the weight alone, so that the size still follows the window's."""
    font = QFont()
    font.setBold(True)
    return font


def restyle(widget: Widget, trait: str, value: bool = True) -> Widget:
    """Give a widget one of the traits that the style sheet knows, or take it away."""
    widget.setProperty(trait, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    return widget


def section_title(text: str) -> QLabel:
    return restyle(label(text, bold=True, muted=True), "section")


def primary(widget: QPushButton) -> QPushButton:
    """The button to press next."""
    widget.setFont(bold_font())
    return restyle(widget, "primary")


def tooltip(*paragraphs: str) -> str:
    """Wrapped, and never markup."""
    return "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs if text)


class _Explainer(QObject):
    def __init__(self, widget: QWidget, explain: Callable[[QPoint], Sequence[str]]) -> None:
        super().__init__(widget)
        self._explain = explain

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and isinstance(watched, QWidget)):
            return False
        QToolTip.showText(event.globalPos(), tooltip(*self._explain(event.pos())), watched)
        return True


def explain_on_hover(widget: QWidget, explain: Callable[[QPoint], Sequence[str]]) -> None:
    """A tooltip that depends on the place, and is worked out only when the pointer rests there."""
    widget.installEventFilter(_Explainer(widget, explain))


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setToolTip(tip and tooltip(tip))
    widget.clicked.connect(lambda: action())
    return widget


def flat_button(text: str, name: str = "", checkable: bool = False) -> QToolButton:
    widget = named(QToolButton(autoRaise=True), name or text)
    widget.setText(text)
    widget.setCheckable(checkable)
    return widget


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def scroller() -> QScrollArea:
    """It scrolls up and down only, and is no stop for the Tab key."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(
    layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is not None:
            layout.addWidget(part)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def letters(widget: QWidget, count: float) -> int:
    """A width that grows with the font."""
    return round(count * widget.fontMetrics().horizontalAdvance("n"))
