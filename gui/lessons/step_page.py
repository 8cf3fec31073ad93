"""One step of a lesson: it sets up a tab, asks, runs, and explains."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.lessons.answers import Answer, seeded
from engine.lessons.lesson import Start, Step
from engine.lessons.mystery import Mystery
from engine.stream import Pace, finish
from engine.tools.scenarios import Scenario, shareable_text
from engine.world.publication import SEED
from gui.dialogs.waiting import wait_for
from gui.lessons.borrowed_tabs import BorrowedTabs
from gui.lessons.focus import focused
from gui.lessons.prediction import Prediction
from gui.lessons.prose import Prose, breakable
from gui.lessons.text import filled, plain, verdict
from gui.presentation.frame import AnyFrame
from gui.tabs.tab import AnyTab
from gui.widgets.basics import (
    STRETCH,
    TextField,
    Title,
    button,
    column,
    label,
    named,
    primary,
    restyle,
    row,
)


class StepPage(QWidget):
    answered = Signal()  # anything in the answer has changed
    explained = Signal()

    def __init__(self, step: Step, answer: Answer, borrowed: BorrowedTabs) -> None:
        super().__init__()
        self.step, self.answer, self._borrowed = seeded(step, answer), answer, borrowed
        self.faulty, self._ran = False, False
        self._tab: AnyTab | None = None
        self.prediction = Prediction(step, answer)
        self.verdict, self.explanation = label(bold=True), Prose()
        self.go, self._fault = (
            primary(button(_verb(step), self.find_out)),
            restyle(label(), "fault"),
        )
        layout = column(Title(breakable(step.title)), Prose(step.text), margin=8, spacing=12)
        if isinstance(self.step.setup, Mystery):
            self.seed = named(TextField(str(self.step.setup.seed)), "Class seed")
            self.seed.textEdited.connect(self._reseed)
            layout.addLayout(row(label("Class seed", wrap=False), self.seed))
        parts = self._fault, Prose(step.question, bold=True), self.prediction, self.go
        layout.addLayout(column(*parts, self.verdict, self.explanation, STRETCH, spacing=10))
        self.setLayout(layout)
        self._fault.hide()
        self.prediction.changed.connect(self._follow_answer)
        self._show_answer()

    @property
    def settled(self) -> bool:
        return self.step.only_reading or self.answer.explanation is not None

    def set_up(self) -> None:
        """Each time that the page is turned to."""
        self._ran = False
        tab = self._show_scenario(held=self.step.start is Start.HELD and not self.settled)
        if tab and not self._tab:
            tab.framed.connect(self._watch)
        self._tab = tab
        if tab and self.step.start is Start.PLAYING:
            tab.player.restart()
        self._allow()
        next(iter([*self.prediction.buttons, *self.prediction.fields.values(), self.go])).setFocus()

    def find_out(self) -> None:
        """Run the step if it waits for that, and explain it."""
        if not (scenario := self.step.scenario):
            self._explain({})
        elif self.step.start is Start.HELD:  # the student may have changed the tab since
            self._ran = True
            if tab := self._show_scenario(held=True):
                tab.unlock()
                tab.player.restart(briskly=True)
        elif self._tab and self._is_its_run(frame := self._tab.frame) and frame:
            self._explain(frame.summary)
        else:
            wait_for(self, "Working…", lambda clock: _summary(scenario, clock), self._explain)

    def _show_scenario(self, held: bool) -> AnyTab | None:
        if not self.step.scenario:
            return None
        tab = self._borrowed.show(self.step.scenario, held)
        self._focus(tab)
        return tab

    def _focus(self, tab: AnyTab) -> None:
        tab.present(focused(tab.presenter, self.step, self.answer), plain(self.step.question))

    def _follow_answer(self) -> None:
        if self._tab and self.step.hidden:
            self._focus(self._tab)
        self._allow()
        self.answered.emit()

    def _allow(self) -> None:
        self.go.setEnabled(self.prediction.is_made and not self._fault.text())
        if self._tab and self.prediction.is_made:
            self._tab.unlock()

    def _is_its_run(self, frame: AnyFrame | None) -> bool:
        scenario = self.step.scenario
        return bool(
            frame and scenario and frame.finished and frame.settings.runs_like(scenario.settings)
        )

    def _watch(self, frame: AnyFrame) -> None:
        waiting = self.isVisible() and self.step.start is Start.HELD and not self.settled
        if waiting and (self._ran or self.prediction.is_made) and self._is_its_run(frame):
            self._explain(frame.summary)

    def _explain(self, summary: dict[str, Any]) -> None:
        try:
            self.answer.explanation = filled(self.step.explanation, summary | self.step.hidden)
        except InputError as error:
            self.faulty = True
            self.answer.explanation = f"This lesson's explanation has a fault. {error.told()}"
        if self.step.form and self._tab and (own := self._tab.player.settings):
            self.answer.scenario = shareable_text(self._tab.tool, own) or ""
        self._show_answer()
        self._follow_answer()
        self.explained.emit()

    def _show_answer(self) -> None:
        self.prediction.settle(self.settled)
        self.verdict.setText(breakable(verdict(self.step, self.answer)) if self.settled else "")
        self.verdict.setVisible(bool(self.verdict.text()))
        self.explanation.say(self.answer.explanation or "")
        self.go.setVisible(not self.settled)

    def _reseed(self, text: str) -> None:
        try:
            self.step = self.step.with_seed(int(SEED.parse(text)))
        except InputError as error:
            self._fault.setText(InputError(error.problem, "The seed").told())
        else:
            self._fault.clear()
            self.answer.texts["seed"], self.answer.explanation = text, None
            self._show_scenario(held=False)
            self._show_answer()
        self._fault.setVisible(bool(self._fault.text()))
        self._follow_answer()


def _verb(step: Step) -> str:
    if step.hidden:
        return "Reveal the truth"
    if step.start is Start.HELD:
        return "Run"
    return "Check" if step.answer else "Done"


def _summary(scenario: Scenario, pace: Pace) -> dict[str, Any]:
    tool, settings = scenario.tool, scenario.settings
    return tool.summary(settings, finish(tool.start(settings), pace))
