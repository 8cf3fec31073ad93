"""The Qt application around the window."""

import gc
import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engine import ROOT
from gui.app.appearance import set_appearance
from gui.app.menus import Menus
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.dialogs import paths
from gui.dialogs.messages import Reporter
from gui.widgets.worker import Clock, Job

if TYPE_CHECKING:
    from gui.app.self_test import Findings

COLLECT_EVERY = 1000  # milliseconds
SETTLED = 1500  # milliseconds from the start, while the user is still reading


@cache
def application() -> QApplication:
    app = cast(QApplication, QApplication.instance() or QApplication(sys.argv[:1]))
    app.setApplicationName("filedrawer")
    app.setStyle("Fusion")  # the same picture on every laptop
    app.setWindowIcon(QIcon(str(ROOT / "assets" / "icon.png")))
    # While the worker computes, the window waits this long each time that it needs Python.
    # Windows counts it in whole milliseconds, and at 0 a waiting thread would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
    # Left to itself, the collector may run on the worker, and destroy Qt's objects there.
    gc.disable()
    gc.freeze()
    collector = QTimer(app, interval=COLLECT_EVERY)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    return app


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 5 else 1 if middle > 5 else 0)


def warm_up(window: Window) -> None:
    """Load matplotlib before it is wanted, so that the first Copy is as quick as the next."""

    def load(_clock: Clock) -> list[bytes]:
        from gui.export.saving import blank_figure

        return [blank_figure()]

    Job(window, load, lambda _: None)


def run_window(path: Path | None) -> int:
    app = application()
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    preferences = Preferences(Path(folder, "window.ini"))
    set_appearance(preferences.text("appearance"))
    app.styleHints().colorSchemeChanged.connect(
        lambda: QTimer.singleShot(0, app, lambda: set_appearance(preferences.text("appearance")))
    )
    window = Window(preferences)
    Menus(window)
    sys.excepthook = Reporter(window)
    window.greet()
    window.show()
    if recent := preferences.recent:
        paths.start_in(recent[0].parent)
    QTimer.singleShot(SETTLED, window, lambda: warm_up(window))
    if path:
        QTimer.singleShot(0, window, lambda: window.files.open(path))
    if os.environ.get("FILEDRAWER_QUIT_AFTER_PAINT"):  # for timing the start
        window.tabs.current.results.chart.installEventFilter(_QuitAfterPaint(window))
    try:
        return app.exec()
    finally:
        Job.stop_all()


def run_self_test() -> "Findings":
    from gui.app.self_test import self_test

    application().setQuitOnLastWindowClosed(False)
    set_appearance("system")
    try:
        return self_test()
    finally:
        Job.stop_all()


class _QuitAfterPaint(QObject):
    """A chart view has something to paint only once its first chart is there."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and getattr(watched, "chart", None):
            QTimer.singleShot(0, QApplication.closeAllWindows)
        return False
