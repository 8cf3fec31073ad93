"""Someone at the window, with a mouse and a keyboard."""

import time

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.tools.registry import TOOLS
from gui.widgets.worker import Job

LEFT = Qt.MouseButton.LeftButton


def pause(milliseconds):
    """QTest.qWait would keep the interpreter's lock from the worker."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        pause(2)


class User:
    def __init__(self, window, menus=None):
        self.window, self.menus = window, menus

    @property
    def tab(self):
        return self.window.tabs.current

    def settle(self):
        wait_until(Job.all_done)
        QApplication.processEvents()
        return self.tab.frame

    def go_to(self, name):
        bar = self.window.tabs.tabBar()
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(list(TOOLS).index(name)).center())
        pause(0)
        return self.tab

    def click(self, widget):
        assert widget.isVisible()
        QTest.mouseClick(
            widget,
            LEFT,
            pos=widget.rect().center()
            if widget.width() < 60
            else QPointF(10, widget.height() / 2).toPoint(),
        )

    def press(self, keys):
        self.window.activateWindow()
        QApplication.processEvents()
        QTest.keySequence(self.window, keys)
        pause(0)

    def key(self, key):
        """Whichever widget has the focus takes it. Returns the one that has it afterwards."""
        QTest.keyClick(self.window.focusWidget() or self.window, key)
        pause(0)
        return self.window.focusWidget()

    def field(self, name, form=None):
        form = form or self.tab.form
        row = form.rows[name]
        if row.parameters[name].section and not form.more.isChecked():
            self.click(form.more)
        if row.name != name:
            self.pick(row.chooser, row.parameters[name].label)
        return row.editors[name].widget

    def type(self, form=None, **texts):
        for name, text in texts.items():
            self.retype(self.field(name, form), text)

    def retype(self, field, text):
        assert field.isVisible()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)

    def pick(self, box, text):
        """With the arrow keys."""
        wanted = box.findText(text)
        assert wanted >= 0
        for _ in range(box.count()):
            if box.currentIndex() != wanted:
                QTest.keyClick(
                    box, Qt.Key.Key_Down if box.currentIndex() < wanted else Qt.Key.Key_Up
                )
        pause(0)

    def drag(self, plot, start, end):
        start, end = (plot.place_of(*place).toPoint() for place in (start, end))
        QTest.mousePress(plot.viewport(), LEFT, pos=start)
        QTest.mouseMove(plot.viewport(), (start + end) / 2)
        QTest.mouseMove(plot.viewport(), end)
        QTest.mouseRelease(plot.viewport(), LEFT, pos=end)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        actions = Qt.DropAction.CopyAction
        self.window.dropEvent(
            QDropEvent(QPointF(), actions, data, LEFT, Qt.KeyboardModifier.NoModifier)
        )
        self.settle()

    def words(self):
        results = self.tab.results
        return f"{results.headline.text()} {results.commentary.words.toPlainText()}"

    def dialog(self, kind):
        (found,) = (each for each in self.window.findChildren(kind) if each.isVisible())
        return found

    def dismiss(self):
        """The words of the message on show."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.click(box.button(QMessageBox.StandardButton.Ok))
        return text
