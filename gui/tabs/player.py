"""One tab's run: which settings it is for, how it is playing, and its newest frame."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Generic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.errors import InputError
from engine.stream import stream
from engine.tools.tool import N, S
from gui.presentation.frame import Frame, Presenter
from gui.presentation.pacing import FIRST_RATE, eased_rate, phase_at
from gui.tabs.controls import State
from gui.widgets.worker import FRAME, Job

QUICK = 5.0  # seconds: a run that is likely to take less is made without being asked
WATCHED = 25  # a second: up to this speed, people follow the studies one by one
BRISK = 15  # a brisk run starts at the pace that a slow one has after this many studies
AT_ONCE = 0.09  # seconds: a run that catches up within this is shown only when it is whole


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
        self._now: N | None = None
        # Time moves `position`, in studies, towards `goal`, and the run is let follow.
        self._position = self._goal = self._ticked = 0.0
        self._head_start = 0
        self._ticker = QTimer(self, interval=int(1000 * FRAME), timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)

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

    def present(self, presenter: Presenter[S, N]) -> None:
        self._presenter = presenter
        self.frame = self.frame and replace(self.frame, presenter=presenter)
        self.changed.emit()

    def play(self) -> None:
        """Run, pause or go on."""
        if self.state in (State.PLAYING, State.PAUSED):
            self._enter(State.PAUSED if self.state is State.PLAYING else State.PLAYING)
        else:
            self.restart()

    def restart(self, briskly: bool = False) -> None:
        """An animated run that goes `briskly` lingers on no study."""
        self._start(State.PLAYING)
        self._head_start = BRISK if briskly else 0

    def step(self) -> None:
        if self.state not in (State.PLAYING, State.PAUSED):
            self._start(State.PAUSED)
        if not self._job:
            return
        goal = self._goal if self.state is State.PAUSED else self._position
        self._enter(State.PAUSED)
        if self._animated:
            self._head_for(math.floor(goal) + 1)
        else:
            self._job.clock.step()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self.frame = self.frame and replace(self.frame, phase=1.0, rate=0.0)
        self._enter(State.IDLE)

    @property
    def _animated(self) -> bool:
        return self.settings is not None and self._presenter.animated(self.settings)

    def _start(self, state: State) -> None:
        if self.locked or (settings := self.settings) is None:
            return
        if self._job:
            self._job.cancel()
        self.frame, self._now, self._position = None, None, 0.0
        self._ticked = time.monotonic()
        # A paced run waits at its empty first frame, which tells how long the run is.
        self._job = Job(
            self,
            lambda clock: stream(self._presenter.tool.start(settings), clock),
            self._arrived,
            self._ended,
            self._failed,
            allowed=sys.maxsize if state is State.CATCHING_UP else 0,
        )
        self._enter(state)

    def _enter(self, state: State) -> None:
        self.state = state
        self._head_for(math.inf if state is State.PLAYING else self._position)
        if self._job and state is State.PAUSED:
            self._job.clock.allow(0)
        self.changed.emit()

    def _head_for(self, goal: float) -> None:
        self._goal = goal
        if goal <= self._position:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticked = time.monotonic()
            self._ticker.start()

    def _rate(self, now: N) -> float:
        if self.state is not State.PLAYING:  # single steps, which hurry if they queue up
            return FIRST_RATE * math.ceil(self._goal - self._position)
        rate = self._rate_for(now.total)
        return (
            min(rate, eased_rate(self._position + self._head_start))
            if self._animated and rate < math.inf
            else rate
        )

    def _tick(self) -> None:
        last, self._ticked = self._ticked, time.monotonic()
        if not (self._job and (now := self._now)):
            return
        if (rate := self._rate(now)) == math.inf:
            self._position = now.done
            self._job.clock.allow(sys.maxsize)
            return
        if self._animated:
            self._show(now, phase_at(self._position, now.done), rate)
            self._head_for(self._goal)
        start = max(self._position, now.done - 1 if self._animated else now.done)
        # An engine that falls behind must not rush to catch up.
        moved = min(start + rate * (self._ticked - last), now.done + 1 + rate / 4)
        self._position = min(moved, max(self._goal, start))
        self._job.clock.allow((math.ceil if self._animated else math.floor)(self._position))

    def _arrived(self, now: N) -> None:
        self._now = now
        if now.done < now.total:
            if self.state is State.CATCHING_UP and time.monotonic() < self._ticked + AT_ONCE:
                return
            if self._animated and self._ticker.isActive() and self._rate(now) < math.inf:
                return  # the next tick shows it
        self._show(now)

    def _show(self, now: N, phase: float = 1.0, rate: float = 0.0) -> None:
        assert self.settings is not None  # a job is cancelled when its settings go
        watched = self.state in (State.PLAYING, State.PAUSED) and self._rate(now) <= WATCHED
        close_up = watched and now.done < now.total
        self.frame = Frame(self._presenter, self.settings, now, close_up, phase, rate)
        self.changed.emit()

    def _ended(self) -> None:
        self._job = None
        self._enter(State.IDLE)

    def _failed(self, error: Exception) -> None:
        self.load(self.settings, run=False)
        if not isinstance(error, InputError):
            raise error
        self.refused.emit(error)
