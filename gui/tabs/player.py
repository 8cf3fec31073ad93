"""One tab's run: which settings it is for, how it is playing, and its newest frame."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Generic

from PySide6.QtCore import QObject, Signal

from engine.errors import InputError
from engine.stream import stream
from engine.tools.tool import N, S
from gui.presentation.frame import Frame, Presenter
from gui.tabs.controls import State
from gui.widgets.worker import Job

QUICK = 2.5  # seconds: a run that is likely to take less is made without being asked
WATCHED = 25  # a second: up to this speed, people follow the studies one by one


class Player(QObject, Generic[S, N]):
    """`frame` is None from the moment that it would no longer be that of `settings`.

    While it is `locked`, no run starts.
    """

    changed = Signal()
    refused = Signal(InputError)

    def __init__(self, presenter: Presenter[S, N], rate_for: Callable[[int], float]) -> None:
        super().__init__()
        self._presenter, self._rate_for = presenter, rate_for
        self.settings: S | None = None
        self.frame: Frame[S, N] | None = None
        self.state, self.locked = State.IDLE, False
        self._job: Job | None = None
        self._close_up, self._total = False, 0

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def can_run(self) -> bool:
        return self.settings is not None and not self.locked

    def load(self, settings: S | None, run: bool = True) -> None:
        """Follow the form. None stands for a form with a fault."""
        before, self.settings = self.settings, settings
        run = run and not self.locked
        if settings and before and run and settings.runs_like(before) and (self.frame or self._job):
            self.frame = self.frame and replace(self.frame, settings=settings)
            self.changed.emit()
        elif settings and run:
            self._start(State.CATCHING_UP if settings.seconds < QUICK else State.IDLE)
        else:
            self.frame = None
            self.stop()

    def play(self) -> None:
        """Run, pause or go on."""
        if self.state in (State.PLAYING, State.PAUSED):
            self._enter(State.PAUSED if self.state is State.PLAYING else State.PLAYING)
        else:
            self.restart()

    def restart(self) -> None:
        self._start(State.PLAYING)

    def step(self) -> None:
        if self.state not in (State.PLAYING, State.PAUSED):
            self._start(State.PAUSED)
        if self._job:
            self._enter(State.PAUSED)
            self._close_up = True
            self._job.clock.step()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self._enter(State.IDLE)

    def retime(self) -> None:
        self._enter(self.state)

    def _start(self, state: State) -> None:
        if self.locked or (settings := self.settings) is None:
            return
        if self._job:
            self._job.cancel()
        self.frame, self._close_up, self._total = None, False, 0
        # A paced run waits at its empty first frame, which tells how long the run is.
        self._job = Job(
            self,
            lambda clock: stream(self._presenter.tool.start(settings), clock),
            self._arrived,
            self.stop,
            self._failed,
            rate=math.inf if state is State.CATCHING_UP else 0,
        )
        self._enter(state)

    def _enter(self, state: State) -> None:
        self.state = state
        if self._job and state is State.PLAYING and self._total:
            rate = self._rate_for(self._total)
            self._close_up = rate <= WATCHED
            self._job.clock.set_rate(rate)
        elif self._job and state is State.PAUSED:
            self._job.clock.set_rate(0)
        self.changed.emit()

    def _arrived(self, now: N) -> None:
        assert self.settings is not None  # a job is cancelled when its settings go
        if not self._total:
            self._total = now.total
            self._enter(self.state)
        close_up = self._close_up and now.done < now.total
        self.frame = Frame(self._presenter, self.settings, now, close_up)
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.load(self.settings, run=False)
        if not isinstance(error, InputError):
            raise error
        self.refused.emit(error)
