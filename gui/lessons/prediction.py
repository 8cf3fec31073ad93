"""Where a student commits to an answer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QPlainTextEdit,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from engine.errors import InputError
from engine.lessons.answers import Answer
from engine.lessons.lesson import Step
from gui.lessons.prose import breakable
from gui.lessons.text import GUESSES, guesses
from gui.widgets.basics import TextField, column, label, named, restyle, row
from gui.widgets.forms.sliders import Sliders

WRITTEN, WRITTEN_LINES = "answer", 4
GUESSED_RANGES = {"mu": (0.0, 0.6), "rho": (0.0, 1.0)}


class _Option(QWidget):
    """A radio button cannot wrap its own text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.button, self.mark = named(QRadioButton(), text), label(wrap=False, bold=True)
        layout = row(self.button, label(breakable(text)), self.mark, margin=2, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.button.click()


class Prediction(QWidget):
    """Choices if the step has any, or else a field for each thing asked. It fills in `answer`."""

    changed = Signal()

    def __init__(self, step: Step, answer: Answer) -> None:
        super().__init__()
        self._step, self._answer, self._group = step, answer, QButtonGroup(self)
        self._column, self.fault = column(spacing=4), restyle(label(), "fault")
        self._options = [_Option(text) for text in step.choices]
        self.fields: dict[str, TextField | QPlainTextEdit] = {}
        self.sliders: dict[str, Sliders] = {}
        for place, option in enumerate(self._options, 1):
            self._column.addWidget(option)
            self._group.addButton(option.button, place)
            option.button.setChecked(place == answer.choice)
        if step.hidden and not step.choices:
            for name in step.hidden:
                self._add_guess(name)
        elif step.question and not step.choices:
            self._add_written()
        self._column.addWidget(self.fault)
        self.setLayout(self._column)
        self._group.idToggled.connect(self._choose)
        self._check_guesses()

    @property
    def buttons(self) -> list[QAbstractButton]:
        return self._group.buttons()

    @property
    def is_made(self) -> bool:
        if self._step.choices:
            return self._answer.choice > 0
        texts = self._answer.texts
        return not self.fault.text() and all(texts.get(name, "").strip() for name in self.fields)

    def settle(self, settled: bool) -> None:
        """A settled answer cannot be changed, and its choices are marked."""
        for field in self.fields.values():
            field.setReadOnly(settled)
        for sliders in self.sliders.values():
            sliders.setEnabled(not settled)
        for place, option in enumerate(self._options, 1):
            option.button.setEnabled(not settled)
            marks = {self._answer.choice: "✗", self._step.answer: "✓"}
            option.mark.setText(marks.get(place, "") if settled and self._step.answer else "")

    def _add_written(self) -> None:
        field = QPlainTextEdit(self._answer.texts.get(WRITTEN, ""), tabChangesFocus=True)
        field.setPlaceholderText("Your answer")
        field.setFixedHeight(WRITTEN_LINES * self.fontMetrics().lineSpacing() + 30)
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        field.textChanged.connect(lambda: self._type(WRITTEN, field.toPlainText()))
        self.fields[WRITTEN] = named(field, "Your answer")
        self._column.addWidget(field)

    def _add_guess(self, name: str) -> None:
        title, kind = GUESSES[name]
        field = named(TextField(self._answer.texts.get(name, "")), title)
        sliders = Sliders(title, kind, GUESSED_RANGES[name])

        def slide(_index: int, value: float) -> None:
            field.setText(kind.show(value))
            self._type(name, field.text())

        field.textEdited.connect(partial(self._type, name))
        sliders.moved.connect(slide)
        self.fields[name], self.sliders[name] = field, sliders
        line = row(label(title), field)
        line.setStretch(0, 2)
        line.setStretch(1, 1)
        self._column.addLayout(column(line, sliders, spacing=1))

    def _choose(self) -> None:
        self._answer.choice = max(self._group.checkedId(), 0)
        self.changed.emit()

    def _type(self, name: str, text: str) -> None:
        self._answer.texts[name] = text
        self._check_guesses()
        self.changed.emit()

    def _check_guesses(self) -> None:
        self.fault.clear()
        for name, sliders in self.sliders.items():
            sliders.show_values([guesses(self._answer.texts).get(name, 0.0)])
            title, kind = GUESSES[name]
            try:
                kind.parse(self._answer.texts.get(name, "").strip() or "0")
            except InputError as error:
                self.fault.setText(InputError(error.problem, title).told())
        self.fault.setVisible(bool(self.fault.text()))
