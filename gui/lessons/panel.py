"""The lesson panel: a step at a time, with a way back and on."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from engine.lessons import built_in
from engine.lessons.lesson import Lesson, read_lesson
from gui.lessons.borrowed_tabs import BorrowedTabs
from gui.lessons.step_page import StepPage
from gui.tools.tool_tabs import ToolTabs
from gui.widgets.basics import STRETCH, button, column, flat_button, guarded, label, row, scroller


class LessonPanel(QWidget):
    closed = Signal()

    def __init__(self, tabs: ToolTabs) -> None:
        super().__init__()
        self._borrowed, self._index = BorrowedTabs(tabs), 0
        self._pages: dict[int, StepPage] = {}  # kept, so that going back loses no answer
        self._title, self._place = label(bold=True), label(wrap=False, muted=True)
        close = flat_button("×", "Close the lesson")
        close.clicked.connect(self.leave)
        self._scroll = scroller()
        self.back = button("Back", lambda: self.turn_to(self._index - 1))
        self.next = button("Next", self._go_on)
        heading = row(self._title, close, margin=6)
        heading.setStretch(0, 1)
        self.setLayout(
            column(
                heading,
                self._scroll,
                row(self.back, STRETCH, self._place, STRETCH, self.next),
                margin=4,
            )
        )
        self.setAccessibleName("Lesson")

    def start(self, lesson: Lesson) -> None:
        self._drop_pages()
        self.lesson = lesson
        self._title.setText(lesson.title)
        self.show()
        self.turn_to(0)

    def turn_to(self, index: int) -> None:
        steps, self._index = self.lesson.steps, index
        if index not in self._pages:
            self._pages[index] = StepPage(steps[index], self._borrowed)
            self._pages[index].explained.connect(self._lead_on)
        if old := self._scroll.takeWidget():
            old.setParent(self)  # which hides it
        self.page = self._pages[index]
        self._scroll.setWidget(self.page)
        self.page.set_up()
        self.setTabOrder(self.page.go, self.back)
        self.setTabOrder(self.back, self.next)
        self._place.setText(f"Step {index + 1} of {len(steps)}")
        self.back.setEnabled(index > 0)
        self.next.setText(
            "Next" if index + 1 < len(steps) else "Next lesson" if self._following() else "Finish"
        )

    def leave(self) -> None:
        self._drop_pages()
        self.hide()
        self._borrowed.give_back()
        self.closed.emit()

    def _go_on(self) -> None:
        if self._index + 1 < len(self.lesson.steps):
            self.turn_to(self._index + 1)
        elif following := self._following():
            self.start(following)
        else:
            self.leave()

    def _following(self) -> Lesson | None:
        lessons = [read_lesson(path) for path in built_in()]
        return dict(zip((each.title for each in lessons), lessons[1:], strict=False)).get(
            self.lesson.title
        )

    def _drop_pages(self) -> None:
        self._scroll.takeWidget()
        while self._pages:
            page = self._pages.popitem()[1]
            page.setParent(self)
            page.deleteLater()

    def _lead_on(self) -> None:
        self.next.setFocus()
        # The explanation has no place until the page is laid out again.
        bar = self._scroll.verticalScrollBar()
        QTimer.singleShot(50, self.page, lambda: bar.setValue(self.page.go.y()))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, or else runs."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.page.go).click()
        else:
            super().keyPressEvent(event)
