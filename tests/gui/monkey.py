"""Random use of the window, with a check after every action that nothing stale is on show."""

import random

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit

from engine import ROOT
from engine.errors import InputError
from engine.lessons import built_in
from engine.tools.registry import TOOLS
from gui.dialogs.figure import FigureDialog
from gui.tools.analyse.preview import Preview
from tests.gui.user import LEFT, pause

TEXTS = (
    "", "0", "1", "2", "7", "40", "300", "5000", "1e8", "-1", "0.5", "0,05", "0.9", "0.999", "1e-9",
    "1e40", "x", "0 1", "0.2 0.9", "0.01, 0.1, 0.5", "5 50", "-2 3",
)  # fmt: skip
KEYS = (
    "F5",
    "F5",
    "F6",
    "F6",
    "F7",
    "F8",
    "F9",
    "F11",
    "Esc",
    "Alt+1",
    "Alt+5",
    "Ctrl+0",
    "Ctrl+Shift+X",
)


class Monkey:
    def __init__(self, launch, chooses, folder, seed):
        self.launch, self.chooses, self.folder = launch, chooses, folder
        self.user, self.random = launch(), random.Random(seed)

    def act(self):
        actions = {
            self.edit: 25, self.toggle: 10, self.key: 25, self.switch: 8, self.example: 12,
            self.point: 8, self.export: 3, self.open: 4, self.lesson: 3, self.reopen: 0.4,
        }  # fmt: skip
        self.random.choices(list(actions), list(actions.values()))[0]()
        pause(self.random.choice((0, 0, 5, 30)))
        self.answer_dialogs()
        self.check()

    def check(self):
        tab = self.user.tab
        try:
            settings = tab.form.read()
        except InputError:
            settings = None
        assert tab.player.settings == settings
        if tab.frame:
            assert tab.frame.settings == settings
            assert tab.results.chart.chart is tab.frame.chart
            assert getattr(settings, "studies", tab.frame.now.total) == tab.frame.now.total
        else:
            assert tab.results.veil.isVisible() or tab.player.busy
            assert not tab.exports[0].isEnabled()

    def some(self, kind):
        found = [each for each in self.user.tab.findChildren(kind) if each.isVisible()]
        return self.random.sample(found, min(len(found), 1))

    def edit(self):
        for field in self.some(QLineEdit):
            self.user.retype(field, self.random.choice(TEXTS))

    def toggle(self):
        for box in self.some(QComboBox):
            self.user.pick(box, box.itemText(self.random.randrange(box.count())))
        for box in self.some(QCheckBox):
            self.user.click(box)
        self.user.tab.form.more.setChecked(self.random.random() < 0.7)

    def key(self):
        self.user.press(self.random.choice(KEYS))

    def switch(self):
        self.user.go_to(self.random.choice(list(TOOLS)))

    def example(self):
        box = self.user.tab.examples
        self.user.pick(box, box.itemText(self.random.randrange(box.count())))

    def point(self):
        if frame := self.user.tab.frame:
            view = self.user.tab.results.chart.plot(
                self.random.choice(frame.chart.panels).name
            ).viewport()
            start, end = (
                QPoint(
                    self.random.randrange(view.width() + 1),
                    self.random.randrange(view.height() + 1),
                )
                for _ in "ab"
            )
            QTest.mousePress(view, LEFT, pos=start)
            QTest.mouseMove(view, end)
            QTest.mouseRelease(view, LEFT, pos=end)

    def export(self):
        keys, name = self.random.choice(
            [("Ctrl+E", "a.png"), ("Ctrl+T", "a.csv"), ("Ctrl+S", "a.toml")]
        )
        self.chooses(self.folder / name)
        self.user.press(keys)

    def open(self):
        files = [*sorted(self.folder.glob("a.*")), *sorted((ROOT / "assets").rglob("*.csv"))]
        self.chooses(self.random.choice(files))
        self.user.press("Ctrl+O")

    def lesson(self):
        panel = self.user.window.lessons
        if panel and panel.isVisible():
            for choice in panel.page.prediction.buttons[:1]:
                choice.click()
            self.random.choice([panel.page.go.click, panel.next.click, panel.leave])()
        else:
            self.user.window.open_lesson(self.random.choice(built_in()))

    def reopen(self):
        self.user.window.close()
        self.user.window.deleteLater()
        self.user = self.launch(settle=False)

    def answer_dialogs(self):
        for dialog in [each for each in self.user.window.findChildren(QDialog) if each.isVisible()]:
            if isinstance(dialog, FigureDialog) and self.random.random() < 0.5:
                self.chooses(self.folder / f"a.{dialog.formats.currentData()}")
                dialog.save.click()
            elif isinstance(dialog, Preview):
                pause(30)
                dialog.use.click()
            dialog.close()
