"""Telling the user something, above all that something went wrong."""

import platform
import traceback
from types import TracebackType

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from engine import __version__
from engine.errors import InputError


def message(
    parent: QWidget | None,
    text: str,
    icon: QMessageBox.Icon = QMessageBox.Icon.Information,
    details: str = "",
) -> QMessageBox:
    box = QMessageBox(icon, "File Drawer", text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if details:
        box.setDetailedText(details)
        copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.open()  # last, since macOS builds its own alert from the box as it is now
    return box


class Reporter:
    """An exception hook. Any handler may raise an InputError to have its words shown."""

    def __init__(self, window: QWidget) -> None:
        self._window, self._busy = window, False

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        parent = QApplication.activeModalWidget() or self._window
        if isinstance(error, InputError):
            message(parent, error.told(), QMessageBox.Icon.Warning)
        elif issubclass(kind, KeyboardInterrupt):
            self._window.close()
        elif not self._busy:  # a fault in painting comes again with every frame
            self._busy = True
            self._apologise(parent, "".join(traceback.format_exception(kind, error, trace)))

    def _apologise(self, parent: QWidget, trace: str) -> None:
        text = (
            "Something went wrong inside File Drawer, through no fault of yours. You can carry on."
            "\n\nIf you report it, please include the details."
        )
        details = f"File Drawer {__version__}, Qt {qVersion()}, {platform.platform()}\n\n{trace}"
        box = message(parent, text, QMessageBox.Icon.Critical, details)
        box.destroyed.connect(lambda: setattr(self, "_busy", False))
