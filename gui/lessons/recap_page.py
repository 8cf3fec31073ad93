"""The end of a lesson: what to remember, the score, and a page to hand in."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.answers import Answer, score, unfinished
from engine.lessons.lesson import Lesson
from gui.dialogs import paths
from gui.dialogs.toast import confirm
from gui.dialogs.waiting import wait_for
from gui.lessons.prose import Prose
from gui.lessons.text import score_in_words
from gui.widgets.basics import (
    STRETCH,
    TextField,
    Title,
    button,
    column,
    label,
    named,
    primary,
    row,
    section_title,
)
from gui.widgets.worker import Clock


class RecapPage(QWidget):
    cleared = Signal()

    def __init__(self, lesson: Lesson, answers: Sequence[Answer], name: str) -> None:
        super().__init__()
        self._lesson, self._answers = lesson, answers
        self.score = label(score_in_words(score(lesson, answers)), bold=True)
        left = ", ".join(map(str, unfinished(lesson, answers)))
        self.left = Prose(f"Steps still to do: {left}. **Back** leads to them." if left else "")
        self.name = named(TextField(name), "Your name")
        self.save = primary(button("Save my page…", self._save, "One file, to hand in"))
        self.again = button("Clear my answers", self.cleared.emit, "And start this lesson again")
        self.setLayout(
            column(
                Title("What to remember" if lesson.recap else "That is all"),
                *map(Prose, lesson.recap),
                section_title("Your work"),
                self.score,
                self.left,
                label("Your page has your answers, your score and the figures.", muted=True),
                row(label("Your name", wrap=False), self.name),
                self.save,
                self.again,
                STRETCH,
                margin=8,
                spacing=12,
            )
        )

    def _save(self) -> None:
        name = self.name.text()

        def write(path: Path, clock: Clock) -> None:
            from gui.export.report import save_report
            from gui.lessons.hand_in import hand_in

            save_report(path, hand_in(self._lesson, self._answers, name, clock))

        # A teacher gets a whole class's pages, so each needs a name of its own.
        words = re.findall(r"[\w'-]+", f"{name} {self._lesson.title}")
        if path := paths.to_save(self, "Web page", f"{' '.join(words)[:80]}.html"):
            wait_for(
                self,
                f"Writing {path.name}…",
                lambda clock: write(path, clock),
                lambda _: confirm(self, f"Saved {path.name}."),
            )
