"""The lesson panel: a step at a time, with a way back and on."""

from typing import Protocol

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from engine.lessons import built_in
from engine.lessons.answers import answers_text, fingerprint, parse_answers
from engine.lessons.lesson import Lesson, read_lesson
from gui.lessons.borrowed_tabs import BorrowedTabs
from gui.lessons.prose import breakable
from gui.lessons.recap_page import RecapPage
from gui.lessons.step_page import StepPage
from gui.tools.tool_tabs import ToolTabs
from gui.widgets.basics import (
    STRETCH,
    button,
    column,
    flat_button,
    guarded,
    label,
    restyle,
    row,
    scroller,
)


class Store(Protocol):
    """Texts that outlast the window."""

    def text(self, key: str) -> str: ...

    def set_text(self, key: str, text: str) -> None: ...


class LessonPanel(QWidget):
    closed = Signal()
    form_wanted = Signal(bool)

    def __init__(self, tabs: ToolTabs, store: Store) -> None:
        super().__init__()
        self._borrowed, self._store, self._index = BorrowedTabs(tabs), store, 0
        self._student = ""  # not stored, since the next student may have this laptop
        self._title, self._place = label(bold=True, muted=True), label(wrap=False, muted=True)
        close = flat_button("×", "Close the lesson")
        close.clicked.connect(self.leave)
        self._scroll = scroller()
        self.back = button("Back", lambda: self.turn_to(self._index - 1))
        self.next = button("Next", self._go_on)
        heading = row(self._title, close)
        heading.setContentsMargins(8, 4, 0, 0)
        heading.setStretch(0, 1)
        footing = row(self.back, STRETCH, self._place, STRETCH, self.next, margin=4)
        self.setLayout(column(heading, self._scroll, footing, margin=4, spacing=0))
        self.setAccessibleName("Lesson")

    @property
    def page(self) -> QWidget | None:
        return self._scroll.widget()

    @property
    def under_way(self) -> str:
        """The title of the lesson, if one of its steps is open."""
        return self.lesson.title if isinstance(self.page, StepPage) else ""

    def start(self, lesson: Lesson) -> None:
        """At the first step that is still to do, if some are done."""
        self.lesson, self._key = lesson, f"answers/{fingerprint(lesson)}"
        self._answers = parse_answers(self._store.text(self._key), lesson)
        self._title.setText(breakable(lesson.title))
        self.show()
        done = [at for at, answer in enumerate(self._answers) if answer.explanation is not None]
        self.turn_to(max(done, default=-1) + 1)

    def turn_to(self, index: int) -> None:
        """One past the last step is the recap."""
        steps, self._index = self.lesson.steps, index
        self._drop_page()
        if index < len(steps):
            self._show_step(index)
        else:
            self._show_recap()
        self._place.setText(f"Step {index + 1} of {len(steps)}" if index < len(steps) else "")
        self.back.setEnabled(index > 0)
        ending = "Next lesson" if self._is_last and self._following() else "Finish"
        self.next.setText(ending if self._is_last else "Next")

    def press_on(self) -> None:
        """For a presenter's clicker: find out, with or without an answer, or else turn the page."""
        if isinstance(page := self.page, StepPage) and not page.settled:
            page.find_out()
        else:
            self._go_on()

    def leave(self) -> None:
        self._drop_page()
        self.hide()
        self._borrowed.give_back()
        self.closed.emit()

    @property
    def _is_last(self) -> bool:
        return self._index >= len(self.lesson.steps) - (not self.lesson.asks)

    def _show_step(self, index: int) -> None:
        page = StepPage(self.lesson.steps[index], self._answers[index], self._borrowed)
        page.answered.connect(lambda: self._store.set_text(self._key, answers_text(self._answers)))
        page.explained.connect(lambda: self._lead_on(page))
        self._scroll.setWidget(page)
        self.form_wanted.emit(page.step.form)
        page.set_up()
        self.setTabOrder(page.go, self.back)
        self.setTabOrder(self.back, self.next)
        restyle(self.next, "primary", page.settled)
        if page.settled:
            self.next.setFocus()

    def _show_recap(self) -> None:
        page = RecapPage(self.lesson, self._answers, self._student)
        page.name.textEdited.connect(lambda name: setattr(self, "_student", name))
        page.cleared.connect(self._start_again)
        self._scroll.setWidget(page)
        restyle(self.next, "primary", False)
        page.name.setFocus()

    def _start_again(self) -> None:
        self._store.set_text(self._key, "")
        self.start(self.lesson)

    def _go_on(self) -> None:
        if not self._is_last:
            self.turn_to(self._index + 1)
        elif following := self._following():
            self.start(following)
        else:
            self.leave()

    def _following(self) -> Lesson | None:
        titles = list(built_in())
        after = dict(zip(titles, list(built_in().values())[1:], strict=False))
        return read_lesson(after[self.lesson.title]) if self.lesson.title in after else None

    def _drop_page(self) -> None:
        if page := self._scroll.takeWidget():
            page.setParent(self)  # which hides it
            page.deleteLater()

    def _lead_on(self, page: StepPage) -> None:
        restyle(self.next, "primary").setFocus()
        # The explanation has no place until the page is laid out again.
        bar = self._scroll.verticalScrollBar()
        QTimer.singleShot(50, page, lambda: bar.setValue(page.prediction.y()))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, or else runs. It never reveals by chance."""
        focused, page = self.focusWidget(), self.page
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(page, StepPage) and page.step.hidden and focused is page.go:
            return
        elif isinstance(focused, QPushButton):
            focused.click()
        elif isinstance(page, StepPage) and not (page.step.hidden or page.settled):
            page.go.click()
