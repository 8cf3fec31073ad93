"""Where a student commits to a prediction."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QRadioButton, QWidget

from engine.errors import InputError
from engine.lessons.lesson import Step
from engine.parameters import Number
from engine.world.publication import SHARE
from gui.presentation.numbers import exact
from gui.widgets.basics import TextField, column, label, named, row

_HIDDEN = {"mu": ("Your μ", Number()), "rho": ("Your ρ", SHARE)}


class _Option(QWidget):
    """A radio button cannot wrap its own text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.button, self.mark = named(QRadioButton(), text), label(wrap=False, bold=True)
        layout = row(self.button, label(text), self.mark, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.button.click()


class Prediction(QWidget):
    """Choices if the step has any, or else a field for each thing asked."""

    changed = Signal()

    def __init__(self, step: Step) -> None:
        super().__init__()
        self._step, self._group, layout = step, QButtonGroup(self), column()
        self._options = [_Option(text) for text in step.choices]
        for place, option in enumerate(self._options, 1):
            layout.addWidget(option)
            self._group.addButton(option.button, place)
        self.fields: dict[str, TextField] = {}
        asked = {name: _HIDDEN[name][0] for name in step.hidden}
        if step.question and not asked:
            asked["guess"] = "Your guess"
        for name, title in () if step.choices else asked.items():
            field = self.fields[name] = named(TextField(maxLength=60), title)
            field.textEdited.connect(self._read_guesses)
            layout.addLayout(row(label(title, wrap=False), field))
        self._guesses: dict[str, float] = {}
        self.fault = label(muted=True)
        self.fault.hide()
        layout.addWidget(self.fault)
        self._group.idToggled.connect(lambda: self.changed.emit())
        self.setLayout(layout)

    @property
    def buttons(self) -> list[QAbstractButton]:
        return self._group.buttons()

    @property
    def is_made(self) -> bool:
        if self._step.choices:
            return self._group.checkedId() > 0
        return not self.fault.text() and all(each.text().strip() for each in self.fields.values())

    def settle(self, settled: bool) -> None:
        """A settled prediction cannot be changed, and its choices are marked."""
        for field in self.fields.values():
            field.setReadOnly(settled)
        for place, option in enumerate(self._options, 1):
            option.button.setEnabled(not settled)
            mark = "✓" if place == self._step.answer else "✗" * option.button.isChecked()
            option.mark.setText(mark if settled and self._step.answer else "")

    def verdict(self, truth: Mapping[str, float]) -> str:
        step = self._step
        if step.answer and self._group.checkedId() == step.answer:
            return "You predicted it."
        if step.answer:
            return f"The answer is “{step.choices[step.answer - 1]}”."
        if self._guesses:
            return " ".join(_miss(name, self._guesses[name], truth[name]) for name in truth)
        return " ".join(f"Your guess: {field.text().strip()}" for field in self.fields.values())

    def _read_guesses(self) -> None:
        self.fault.clear()
        for name, field in self.fields.items():
            if name in _HIDDEN and field.text().strip():
                title, kind = _HIDDEN[name]
                try:
                    self._guesses[name] = kind.parse(field.text())
                except InputError as error:
                    self.fault.setText(f"{title} {error.problem}.")
        self.fault.setVisible(bool(self.fault.text()))
        self.changed.emit()


def _miss(name: str, guess: float, truth: float) -> str:
    gap = f"{exact(abs(guess - truth))} too {'high' if guess > truth else 'low'}"
    return f"{_HIDDEN[name][0]} of {exact(guess)} is {'right' if guess == truth else gap}."
