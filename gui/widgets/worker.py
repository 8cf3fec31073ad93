"""The one QThread: all slow work runs here, and can be paced, paused and cancelled."""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

FRAME = 0.016  # seconds: nothing is gained by showing results more often


class Cancelled(Exception):
    pass


class Clock:
    """A run's `Pace`. The window says how far the run may go, and the worker waits for that."""

    def __init__(self, allowed: int = sys.maxsize) -> None:
        self.cancelled, self.count = False, 0
        self._changed = threading.Condition()
        self._allowed, self._steps, self._asked = allowed, 0, False

    def allow(self, count: int) -> None:
        with self._changed:
            self._allowed = count
            self._changed.notify()

    def step(self) -> None:
        """One more than wherever the run has got to."""
        with self._changed:
            self._steps += 1
            self._changed.notify()

    def cancel(self) -> None:
        with self._changed:
            self.cancelled = True
            self._changed.notify()

    def checkpoint(self, count: int = 0) -> None:
        """For work that has no pace: a chance to be cancelled, and to say how far it has got."""
        self.count = count
        if self.cancelled:
            raise Cancelled

    def __call__(self, done: int) -> int:
        """The first call never waits, so that a held run still gives its empty first snapshot."""
        with self._changed:
            if self._asked:
                self._changed.wait_for(
                    lambda: self.cancelled or self._steps or self._allowed > done
                )
            self._asked = True
            self.checkpoint(done)
            if self._steps:
                self._steps -= 1
                return done + 1
            return max(self._allowed, done)


def _raise(error: Exception) -> None:
    raise error


class Job(QThread):
    """Iterates `work` off the GUI thread, and hands the newest item to `on_item` on it.

    Each job owns its state, and none of its callbacks is called once it is cancelled, or
    its `owner` is gone.
    """

    _posted = Signal()
    _alive: ClassVar[set["Job"]] = set()  # a QThread must outlive its own run

    def __init__(
        self,
        owner: QObject,
        work: Callable[[Clock], Iterable[Any]],
        on_item: Callable[[Any], object],
        on_end: Callable[[], object] = lambda: None,
        on_error: Callable[[Exception], object] = _raise,
        allowed: int = sys.maxsize,
    ) -> None:
        super().__init__()
        self.clock = Clock(allowed)
        self._work, self._on_item, self._on_end, self._on_error = work, on_item, on_end, on_error
        self._waiting: list[Any] = []  # at most one item
        self._lock, self._delivered = threading.Lock(), 0.0
        self._error: Exception | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._deliver)
        self._posted.connect(self._schedule)
        self.finished.connect(self._end)
        owner.destroyed.connect(self.cancel)
        self._alive.add(self)
        self.start()

    def cancel(self) -> None:
        self.clock.cancel()

    @classmethod
    def all_done(cls) -> bool:
        return not cls._alive

    @classmethod
    def stop_all(cls) -> None:
        """Qt aborts if a thread is still running at exit."""
        for job in cls._alive:
            job.cancel()
        for job in cls._alive:
            job.wait()

    def run(self) -> None:
        try:
            for item in self._work(self.clock):
                with self._lock:
                    unseen, self._waiting = bool(self._waiting), [item]
                if not unseen:
                    self._posted.emit()
        except Cancelled:
            pass
        except Exception as error:
            self._error = error

    def _schedule(self) -> None:
        self._timer.start(max(0, int(1000 * (self._delivered + FRAME - time.monotonic()))))

    def _deliver(self) -> None:
        with self._lock:
            items, self._waiting = self._waiting, []
        if items and not self.clock.cancelled:
            self._delivered = time.monotonic()
            self._on_item(items[0])

    def _end(self) -> None:
        self.wait()
        self._timer.stop()
        self._alive.discard(self)
        self.deleteLater()
        try:
            self._deliver()
        finally:
            if not self.clock.cancelled:
                self._on_end()
                if self._error:
                    self._on_error(self._error)
