"""A word of confirmation that asks for nothing and goes away."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.widgets.basics import label

SHOWN_FOR = 2500  # milliseconds


def confirm(near: QWidget, text: str) -> None:
    window, note = near.window(), label(text, wrap=False)
    note.setParent(window)
    note.setObjectName("toast")
    note.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    note.adjustSize()
    note.move((window.width() - note.width()) // 2, window.height() - 2 * note.height())
    note.show()
    QTimer.singleShot(SHOWN_FOR, note, note.deleteLater)
