import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from engine.errors import InputError
from gui.app.appearance import set_appearance
from gui.app.application import application
from gui.app.menus import Menus
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.dialogs.messages import Reporter
from gui.widgets.worker import Job
from tests.gui.user import User


@pytest.fixture(scope="session")
def qapp():
    app = application()
    set_appearance("system")
    return app


@pytest.fixture
def launch(qapp, qtbot, tmp_path, monkeypatch):
    """Opens a window. Bad input shows its message as in the app; any other error fails the test."""
    windows, fail_the_test = [], sys.excepthook

    def open_window(settle=True):
        window = Window(Preferences(tmp_path / "window.ini"))
        menus = Menus(window)
        window.resize(1366, 740)
        window.show()
        windows[:] = *filter(isValid, windows), window
        report = Reporter(window)
        sys.excepthook = lambda kind, *rest: (
            report if issubclass(kind, InputError) else fail_the_test
        )(kind, *rest)
        user = User(window, menus)
        if settle:
            user.settle()
        return user

    yield open_window
    for window in filter(isValid, windows):
        window.close_unasked()
        window.deleteLater()
    Job.stop_all()
    qapp.processEvents()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert Job.all_done()


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def chooses(monkeypatch):
    """Stands in for the system's file dialog."""

    def choose(path):
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: path is not None)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])

    return choose
