"""One step of a lesson: it sets up a tab, asks, runs, and explains."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.lessons.lesson import Step
from engine.lessons.mystery import Mystery
from engine.stream import finish
from engine.world.publication import SEED
from gui.lessons.borrowed_tabs import BorrowedTabs
from gui.lessons.prediction import Prediction
from gui.lessons.text import filled, paragraphs
from gui.presentation.frame import AnyFrame
from gui.tabs.tab import AnyTab
from gui.widgets.basics import STRETCH, TextField, bold_font, button, column, label, named, row


class StepPage(QWidget):
    explained = Signal()

    def __init__(self, step: Step, borrowed: BorrowedTabs) -> None:
        super().__init__()
        self.step, self._borrowed, self.faulty = step, borrowed, False
        self.prediction, self.verdict, self.explanation = (
            Prediction(step),
            label(bold=True),
            label(),
        )
        self.go = button("Reveal the truth" if step.hidden else "Run", self._go)
        self.go.setFont(bold_font())
        self._fault = label(muted=True)
        layout = column(
            label(step.title, bold=True), label(paragraphs(step.text)), margin=6, spacing=10
        )
        if isinstance(step.setup, Mystery):
            self.seed = named(TextField(str(step.setup.seed)), "Class seed")
            self.seed.textEdited.connect(self._reseed)
            layout.addLayout(column(row(label("Class seed", wrap=False), self.seed), self._fault))
        question = label(paragraphs(step.question), bold=True)
        layout.addLayout(
            column(
                question,
                self.prediction,
                self.go,
                self.verdict,
                self.explanation,
                STRETCH,
                spacing=10,
            )
        )
        self.setLayout(layout)
        for optional in (question, self._fault):
            optional.setVisible(bool(optional.text()))
        self.prediction.changed.connect(self._allow)
        self._tab: AnyTab | None = None

    def set_up(self) -> None:
        """Each time that the page is turned to."""
        held = not (self.step.hidden or self.explanation.text())
        tab = self._borrowed.show(self.step.scenario, held)
        if not (self._tab or self.step.hidden):
            tab.framed.connect(self._watch)
        self._tab = tab
        self._allow()
        fields = self.prediction.fields.values()
        next(iter([*self.prediction.buttons, *fields, self.go])).setFocus()

    def _allow(self) -> None:
        self.go.setEnabled(self.prediction.is_made and not self._fault.text())
        if self._tab and self.prediction.is_made:
            self._tab.unlock()

    def _go(self) -> None:
        scenario = self.step.scenario
        if self.step.hidden:
            now = finish(scenario.tool.start(scenario.settings))
            self._explain(scenario.tool.summary(scenario.settings, now) | self.step.hidden)
        else:  # the student may have changed the tab since
            (tab := self._borrowed.show(scenario, held=True)).unlock()
            tab.player.restart()

    def _watch(self, frame: AnyFrame) -> None:
        is_this_run = frame.finished and frame.settings.runs_like(self.step.scenario.settings)
        waiting = self.isVisible() and self.prediction.is_made and not self.explanation.text()
        if is_this_run and waiting:
            self._explain(frame.summary)

    def _explain(self, summary: dict[str, Any]) -> None:
        try:
            text = paragraphs(filled(self.step.explanation, summary))
        except InputError as error:
            self.faulty = True
            text = f"This lesson's explanation has a fault. {error.told()}"
        self.prediction.settle(True)
        self.verdict.setText(self.prediction.verdict(self.step.hidden))
        self.explanation.setText(text or " ")
        self.explained.emit()

    def _reseed(self, text: str) -> None:
        self.verdict.clear()
        self.explanation.clear()
        self.prediction.settle(False)
        try:
            self.step = self.step.with_seed(int(SEED.parse(text)))
        except InputError as error:
            self._fault.setText(f"The seed {error.problem}.")
        else:
            self._fault.clear()
            self._borrowed.show(self.step.scenario, held=False)
        self._fault.setVisible(bool(self._fault.text()))
        self._allow()
