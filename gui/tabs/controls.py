"""The buttons that play a run."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QProgressBar, QSizePolicy, QWidget

from gui.widgets.basics import (
    button,
    guarded,
    holding,
    letters,
    named,
    primary,
    row,
    tooltip,
)
from gui.widgets.forms.editors import DropDown

SPEEDS: dict[str, Callable[[int], float]] = {
    "1 a second": lambda total: 1,
    "5 a second": lambda total: 5,
    "25 a second": lambda total: 25,
    "All in 30 seconds": lambda total: total / 30,
    "All in 5 seconds": lambda total: total / 5,
    "As fast as possible": lambda total: math.inf,
}
USUAL_SPEED = "All in 5 seconds"


class State(Enum):
    IDLE = auto()
    CATCHING_UP = auto()  # with the form, unasked and at full speed
    PLAYING = auto()
    PAUSED = auto()


class Controls(QWidget):
    played = Signal()
    stepped = Signal()
    stopped = Signal()
    reseeded = Signal()

    def __init__(self, counts: str, seeded: bool) -> None:
        super().__init__()
        self._counts, self._words = counts, ""
        self.run = primary(button("Run", self.played.emit, "Run, pause or go on (F5)"))
        self.run.setMinimumWidth(letters(self, 11))
        self.step = button("Step", self.stepped.emit, "Go on by one (F6)")
        self.stop = button("Stop", self.stopped.emit, "End the run here (F7)")
        self.seed = button("New seed", self.reseeded.emit, "Run again with other luck (F8)")
        self.speed = DropDown("Speed")
        self.speed.setToolTip(tooltip(f"How fast the {counts} come"))
        self.speed.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speed.addItems(list(SPEEDS))
        self.speed.setCurrentText(USUAL_SPEED)
        self.progress = named(QProgressBar(maximum=1000), "Progress")
        self.progress.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(self.run, self.step, self.stop, self.seed, self.speed, self.progress)
        layout.setStretchFactor(self.progress, 1)
        self.setLayout(layout)
        self.seed.setVisible(seeded)

    def rate(self, total: int) -> float:
        return SPEEDS[self.speed.currentText()](total)

    def show_state(self, state: State, can_run: bool) -> None:
        self.run.setText({State.PLAYING: "Pause", State.PAUSED: "Go on"}.get(state, "Run"))
        for each in (self.run, self.step, self.seed):
            each.setEnabled(can_run)
        self.stop.setEnabled(state is not State.IDLE)

    def show_progress(self, done: int, total: int) -> None:
        self.progress.setValue(1000 * done // total if total else 0)
        self._words = f"{done:,} of {total:,} {self._counts}" if total else ""
        self._fit_words()

    def _fit_words(self) -> None:
        fits = self.fontMetrics().horizontalAdvance(self._words) < self.progress.width()
        self.progress.setFormat(self._words if fits else "%p%")

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_words()


class Bar(QWidget):
    """The controls, then whichever extras fit. Those that do not are in the menus too."""

    def __init__(self, controls: QWidget, extras: Sequence[QWidget]) -> None:
        super().__init__()
        self._lead, self._extras, self._row = controls, extras, row(controls, *extras)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def lead_with(self, *widgets: QWidget) -> None:
        """In place of the controls. The last of these stretches."""
        self._lead.hide()
        (layout := row(*widgets)).setStretch(len(widgets) - 1, 1)
        self._lead = holding(layout)
        self._row.insertWidget(0, self._lead, 1)

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        room = self.width() - self._lead.minimumSizeHint().width() - letters(self, 14)
        for extra in self._extras:
            room -= extra.sizeHint().width() + self._row.spacing()
            extra.setVisible(room >= 0)
