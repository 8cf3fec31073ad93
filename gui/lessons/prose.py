"""A lesson's text on screen, with its emphasis, and with terms that explain themselves."""

import html
import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

from gui.lessons.text import Span, paragraphs, plain
from gui.presentation.glossary import meanings, split_at_terms
from gui.widgets.basics import bold_font, guarded, theme_of, tooltip

_TAGS = "span", "i", "b"
_LONG_WORD = re.compile(r"\S{16}(?=\S{4})")
_TERM = '<a href="{0}" style="color: {1}; text-decoration: none">{0}</a>'


def breakable(text: str) -> str:
    """A label would sooner widen its whole page than break a word."""
    return _LONG_WORD.sub("\\g<0>\u200b", text)


class Prose(QLabel):
    """Only the emphasis becomes markup. All else stays text, whatever it looks like."""

    def __init__(self, text: str = "", bold: bool = False) -> None:
        self._text = text
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if bold:
            self.setFont(bold_font())
        self.linkHovered.connect(
            lambda term: QToolTip.showText(QCursor.pos(), tooltip(*meanings(term)), self)
        )
        self.say(text)

    def say(self, text: str) -> None:
        self._text, self.words, ink = text, plain(text), theme_of(self).ink
        lines = ("".join(_marked_up(span, ink) for span in spans) for spans in paragraphs(text))
        self.setText("".join(f'<p style="line-height: 112%">{line}</p>' for line in lines))
        self.setAccessibleName(self.words)
        if self.parent() or not text:  # shown before it has a parent, it would be a window
            self.setVisible(bool(text))

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:  # a link does not inherit its colour
            self.say(self._text)


def _marked_up(span: Span, ink: str) -> str:
    pieces = [html.escape(breakable(piece)) for piece in split_at_terms(span.text)]
    pieces[1::2] = (_TERM.format(term, ink) for term in pieces[1::2])
    return f"<{_TAGS[span.stars]}>{''.join(pieces)}</{_TAGS[span.stars]}>"
