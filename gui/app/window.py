"""The window: it puts the tabs, the lesson panel and the menus together."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFont, QFontInfo, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from engine.lessons import TOUR, built_in
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named
from gui.app.appearance import enlarged_boxes, set_appearance
from gui.app.file_actions import FileActions, dropped_file
from gui.app.preferences import Preferences
from gui.app.safekeeping import Safekeeping
from gui.app.welcome import WELCOME, WELCOME_BACK, Banner
from gui.dialogs.toast import confirm
from gui.tools.tool_tabs import ToolTabs
from gui.widgets.basics import column, guarded, holding, letters, row

if TYPE_CHECKING:
    from engine.lessons.lesson import Lesson
    from gui.lessons.panel import LessonPanel

FIRST_SIZE = 1440, 900
PROJECTOR_LINES = 42  # of text in the screen's height


class Window(QMainWindow):
    projector_toggled = Signal(bool)
    forms_toggled = Signal(bool)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle("File Drawer[*]")
        self.setAcceptDrops(True)
        self.preferences, self.tabs = preferences, ToolTabs(preferences.settings_for)
        self.lessons: LessonPanel | None = None
        self.files = FileActions(self, self.tabs, preferences, self.start_lesson)
        self.safekeeping = Safekeeping(self, self.tabs, preferences)
        self._forms_shown, self._projecting, self._may_close = True, False, False
        self._usual_font = QApplication.font()
        self._layout = row(self.tabs, spacing=0)
        self._column = column(self._layout, spacing=0)
        self._column.setStretch(0, 1)
        self._centre = holding(self._column)
        self.welcome: Banner | None = None
        self.setCentralWidget(self._centre)
        self.tabs.built.connect(lambda: self._show_forms(self._forms_shown))
        if not self.restoreGeometry(preferences.geometry):
            room = self.screen().availableSize()
            self.resize(
                min(FIRST_SIZE[0], room.width() - 16), min(FIRST_SIZE[1], room.height() - 48)
            )
        if self.safekeeping.restore():
            QTimer.singleShot(0, self, lambda: confirm(self, "Your unsaved work is back."))
        else:
            last = preferences.text("tab")
            self.tabs.bring_up(tool_named(last if last in TOOLS else next(iter(TOOLS))))

    def greet(self) -> None:
        """Offer the lesson that was open at closing, or else the tour until that is answered."""
        title = self.preferences.text("lesson")
        if title and (path := built_in().get(title)):
            words = WELCOME_BACK.format(title=title)
            self.welcome = Banner(words, "Go on with it", lambda: self.open_lesson(path))
        elif not self.preferences.text("tour"):
            self.welcome = Banner(WELCOME, "Take the tour", lambda: self.open_lesson(TOUR))
            for answer in (self.welcome.accept, self.welcome.decline):
                answer.clicked.connect(lambda: self.preferences.set_text("tour", "offered"))
        if self.welcome:
            self._column.insertWidget(0, self.welcome)

    def close_unasked(self) -> None:
        self._may_close = True
        self.close()

    def toggle_forms(self) -> None:
        self._show_forms(not self._forms_shown)

    def toggle_projector(self) -> None:
        self._projecting = not self._projecting
        font = QFont(self._usual_font)
        if self._projecting:
            usual = QFontInfo(font).pixelSize()
            font.setPixelSize(
                max(self.screen().size().height() // PROJECTOR_LINES, int(1.3 * usual))
            )
        # Under a style sheet, widgets that are made later would not take the window's own font.
        QApplication.setFont(font)
        self._centre.setStyleSheet(enlarged_boxes(font.pixelSize()) if self._projecting else "")
        self.menuBar().setVisible(not self._projecting)
        self.projector_toggled.emit(self._projecting)
        if not (self.lessons and self.lessons.isVisible()):  # a step shows the form if it needs it
            self._show_forms(not self._projecting)
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(
            self.windowState() | full if self._projecting else self.windowState() & ~full
        )
        self._fit_lessons()
        if self._projecting:
            QTimer.singleShot(
                400,
                self,
                lambda: confirm(self, "F5 or Page Down runs. F9 shows the form. Esc leaves."),
            )

    def enlarge(self, index: int) -> None:
        self.tabs.current.results.chart.enlarge(index)

    def step_back(self) -> None:
        if (chart := self.tabs.current.results.chart).shown:
            chart.show_only()
        elif self._projecting:
            self.toggle_projector()

    def set_appearance(self, name: str) -> None:
        self.preferences.set_text("appearance", name)
        set_appearance(name)

    # What follows is imported when it is first asked for, so that the window opens sooner.

    def open_lesson(self, path: Path) -> None:
        from engine.lessons.lesson import read_lesson

        self.start_lesson(read_lesson(path))

    def start_lesson(self, lesson: "Lesson") -> None:
        from gui.lessons.panel import LessonPanel

        if not self.lessons:
            self.lessons = LessonPanel(self.tabs, self.preferences)
            self.lessons.form_wanted.connect(self._show_forms)
            self.lessons.closed.connect(lambda: self._show_forms(not self._projecting))
            self._layout.addWidget(self.lessons)
        self._fit_lessons()
        if self.welcome:
            self.welcome.hide()
        self.lessons.start(lesson)

    def turn_lesson(self, forwards: bool) -> None:
        if self.lessons and self.lessons.isVisible():
            (self.lessons.next if forwards else self.lessons.back).click()

    def click_on(self, forwards: bool) -> None:
        """What a presenter's clicker does: it leads through a lesson, or else plays the run."""
        if self.lessons and self.lessons.isVisible():
            (self.lessons.press_on if forwards else self.lessons.back.click)()
        elif forwards:
            self.tabs.current.player.play()
        else:
            self.tabs.current.player.restart()

    def show_manual(self, page: str) -> None:
        from gui.dialogs.manual import Manual

        Manual(self, page)

    def _show_forms(self, shown: bool) -> None:
        self._forms_shown = shown
        self.forms_toggled.emit(shown)
        for tab in self.tabs.built_tabs.values():
            tab.side.setVisible(shown)

    def _fit_lessons(self) -> None:
        if self.lessons:
            self.lessons.setFixedWidth(min(letters(self.tabs, 46), int(0.3 * self.width())))

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_lessons()

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_file(event.mimeData()):
            event.acceptProposedAction()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            event.acceptProposedAction()
            self.files.open(path)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        if self.safekeeping.has_unsaved and not self._may_close:
            event.ignore()
            self.safekeeping.ask_to_close(self.close_unasked)
            return
        self.safekeeping.close()
        self.preferences.set_text("lesson", self.lessons.under_way if self.lessons else "")
        if self.lessons:
            self.lessons.leave()  # so that the user's own settings are those remembered
        if not self._projecting:
            self.preferences.geometry = self.saveGeometry()
        QApplication.setFont(self._usual_font)
        self.preferences.set_text("tab", self.tabs.current.tool.name)
        for tab in self.tabs.built_tabs.values():
            if tab.player.settings:
                self.preferences.keep_settings(tab.tool, tab.player.settings)
            tab.shut_down()
        self.preferences.save()
