"""Random use of the window. After every action, nothing stale is on show and no table is lost."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QSlider,
    QTabBar,
)
from shiboken6 import isValid

from engine import ROOT
from engine.errors import InputError
from engine.lessons import built_in
from engine.tools.registry import TOOLS
from gui.dialogs.figure import FigureDialog
from gui.tabs.document_tab import DocumentTab
from tests.gui.user import LEFT, pause, wait_until

TEXTS = (
    "", "0", "1", "2", "7", "40", "300", "5000", "1e8", "-1", "0.5", "0,05", "0.9", "0.999", "1e-9",
    "1e40", "x", "0 1", "0.2 0.9", "0.01, 0.1, 0.5", "5 50", "-2 3", "<b>$x$", "Total",
)  # fmt: skip
KEYS = (
    "F5", "F5", "F6", "F6", "F7", "F8", "F9", "F11", "Esc", "Alt+1", "Alt+5", "Ctrl+0",
    "Ctrl+Shift+X", "Ctrl+Z", "Ctrl+Y",
)  # fmt: skip
CLIPBOARDS = (
    "study,year,d,se,lab\nA,2001,0.3,0.1,x\nB,2002,0.1,0.2,y\nB,2002,0.5,0.1,x\nC,,0.2,0.3,y",
    "study,d,se_d,g,se_g\nA,0.5,0.2,0.48,0.19\nB,0.3,0.1,0.29,0.1",
    "study,outcome,ai,n1i,ci,n2i\nA,death,1,50,9,50\nA,pain,0,20,4,20\nB,death,7,30,8,30",
    "OR,lower,upper\n1.5,1.1,2.05\n0.9,0.6,1.35",
    "0.4,0.2\n0.1,0.3",
    "",
)
MOST_REOPENED = 6
NOT_PRESSED = "Export figure…", "Save my page…"  # slow, and reached by other ways


class Monkey:
    def __init__(self, launch, monkeypatch, folder, seed):
        self.launch, self.folder = launch, folder
        self.user, self.random = launch(), random.Random(seed)
        self.at_stake, self.discards, self.reopened = [], 0, 0
        monkeypatch.setattr(QFileDialog, "exec", lambda _: self.random.random() < 0.9)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [self.file_for(dialog)])

    def act(self):
        actions = {
            self.edit: 18, self.toggle: 8, self.key: 18, self.switch: 7, self.example: 7,
            self.point: 6, self.slide: 8, self.push: 10, self.table: 16, self.export: 0.6,
            self.open: 3, self.lesson: 4, self.reopen: 0.3,
        }  # fmt: skip
        self.last = self.random.choices(list(actions), list(actions.values()))[0]
        self.last()
        pause(self.random.choice((0, 0, 5, 30)))
        self.answer_dialogs()
        self.check_picture()
        self.check_tables()

    def check_picture(self):
        tab = self.user.tab

        def in_form():
            try:
                return tab.form.read()
            except InputError:
                return None

        wait_until(lambda: tab.player.settings == in_form(), 20)  # a slider's run may finish first
        if tab.frame:
            assert tab.frame.settings == tab.player.settings
            assert tab.results.chart.chart is tab.frame.chart
        else:
            assert tab.results.veil.isVisible() or tab.player.busy
            assert not tab.exports[0].isEnabled()
        if isinstance(tab, DocumentTab):
            assert tab.editor.grid.cells.sheet is tab.work.settings.table.sheet
            assert tab.player.settings in (None, tab.work.settings)

    def check_tables(self):
        """What was unsaved is still held, or was saved, undone or discarded in so many words."""
        tabs = [t for t in self.user.window.tabs.built_tabs.values() if isinstance(t, DocumentTab)]
        now = [(tab, work) for tab in tabs for work in tab.unsaved()]
        gone = [
            work
            for tab, work in self.at_stake
            if (tab, work) not in now and tab.has_news(work.settings, work.saved)
        ]
        assert len(gone) <= self.discards
        self.at_stake, self.discards = now, 0
        assert self.user.window.safekeeping.recovery.wait()
        assert len(list(self.folder.glob("recovery/*/*.toml"))) == len(now)

    def file_for(self, dialog):
        if suffix := dialog.defaultSuffix():
            return str(self.folder / f"a.{suffix}")
        own = [path for path in self.folder.glob("a.*") if path.suffix in (".csv", ".toml", ".png")]
        return str(self.random.choice(sorted([*own, *(ROOT / "assets").rglob("*.csv")])))

    def some(self, kind, within=None):
        found = (within or self.user.tab).findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return self.random.sample(usable, min(len(usable), 1))

    def place_in(self, widget):
        return QPoint(*(self.random.randrange(n + 1) for n in widget.size().toTuple()))

    def sweep(self, widget):
        QTest.mousePress(widget, LEFT, pos=self.place_in(widget))
        for _ in range(self.random.randint(1, 4)):
            QTest.mouseMove(widget, end := self.place_in(widget))
            pause(self.random.choice((0, 10)))
        QTest.mouseRelease(widget, LEFT, pos=end)

    def choose_from(self, menu):
        menu.aboutToShow.emit()
        if items := [each for each in menu.actions() if each.text() and each.isEnabled()]:
            item = self.random.choice(items)
            self.choose_from(item.menu()) if item.menu() else item.trigger()

    def edit(self):
        for field in self.some(QLineEdit):
            self.user.retype(field, self.random.choice(TEXTS))

    def toggle(self):
        for box in self.some(QComboBox):
            if box.count():
                box.setCurrentIndex(at := self.random.randrange(box.count()))
                box.activated.emit(at)
        self.user.tab.form.more.setChecked(self.random.random() < 0.7)

    def push(self):
        for bar in self.some(QTabBar):
            bar.setCurrentIndex(self.random.randrange(bar.count()))
        for button in self.some(QAbstractButton):
            if isinstance(button, QPushButton) and button.menu():
                if self.random.random() < 0.3:
                    self.choose_from(button.menu())
            elif not getattr(button, "menu", bool)() and button.text() not in NOT_PRESSED:
                button.click()

    def key(self):
        self.user.press(self.random.choice(KEYS))

    def switch(self):
        self.user.go_to(self.random.choice(list(TOOLS)))

    def example(self):
        if (box := self.user.tab.examples).count():
            box.activated.emit(self.random.randrange(box.count()))

    def point(self):
        for plot in self.some(QGraphicsView):
            self.sweep(plot.viewport())

    def slide(self):
        for slider in self.some(QSlider):
            self.sweep(slider)

    def table(self):
        tab = self.user.tab
        if not isinstance(tab, DocumentTab):
            if self.random.random() < 0.15:
                self.user.press("F4")
            return
        tab.show_editor(True)
        grid, choice = tab.editor.grid, self.random.choice
        column = self.random.randrange(grid.cells.columnCount())
        grid.go_to(self.random.randrange(grid.cells.rowCount()), column)
        QApplication.clipboard().setText(choice(CLIPBOARDS).replace(",", "\t"))

        def type_in():
            QTest.keyClick(grid, Qt.Key.Key_F2 if column else Qt.Key.Key_Space)
            for field in self.some(QLineEdit, grid):
                self.user.retype(field, choice(TEXTS))
                QTest.keyClick(field, choice([Qt.Key.Key_Return, Qt.Key.Key_Tab]))

        def from_heading():
            self.choose_from(menu := tab.editor.column_menu(column))
            menu.deleteLater()

        choice(
            [
                *[type_in] * 6,
                from_heading,
                tab.editor.remove_rows.click,
                lambda: QTest.keySequence(grid, choice(["Ctrl+V", "Ctrl+C", "Del"])),
                lambda: self.user.press(choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+N", "F4"])),
                tab.opener.paste,
            ]
        )()

    def export(self):
        self.user.press(self.random.choice(["Ctrl+E", "Ctrl+T", "Ctrl+S"]))

    def open(self):
        self.user.press("Ctrl+O")

    def lesson(self):
        panel = self.user.window.lessons
        if not (panel and panel.isVisible()):
            self.user.window.open_lesson(self.random.choice(list(built_in().values())))
            return
        for button in self.some(QAbstractButton, panel.page):
            if button.text() not in NOT_PRESSED:
                button.click()
        self.random.choice([panel.press_on, panel.press_on, panel.next.click, panel.leave])()

    def reopen(self):
        """Only a few times. The app has one window for life, and Qt keeps a little of each."""
        self.reopened += 1
        if self.reopened > MOST_REOPENED:
            return
        window = self.user.window
        window.close()
        self.answer_dialogs()
        if not window.isVisible():
            assert len(self.at_stake) <= self.discards or self.saves
            assert not list(self.folder.glob("recovery/*"))
            window.deleteLater()
            self.user, self.at_stake = self.launch(settle=False), []

    def answer_dialogs(self):
        self.saves = 0
        for menu in self.user.window.findChildren(QMenu):
            if menu.isVisible():
                menu.close()
        while dialogs := [d for d in self.user.window.findChildren(QDialog) if d.isVisible()]:
            dialog = dialogs[-1]
            if isinstance(dialog, QMessageBox):
                button = self.random.choice(dialog.buttons())
                self.discards += "Discard" in button.text()
                button.click()
                if "Save" in button.text():
                    self.saves += 1
                    pause(100)
            elif isinstance(dialog, QInputDialog):
                dialog.setTextValue(self.random.choice(TEXTS))
                dialog.accept()
            elif isinstance(dialog, FigureDialog) and self.random.random() < 0.5:
                dialog.save.click()
            if isValid(dialog):
                dialog.close()
