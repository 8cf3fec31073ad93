"""A run, written once: every tool is a process that this turns into a generator of snapshots."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

Snapshot_co = TypeVar("Snapshot_co", covariant=True)
Snapshot = TypeVar("Snapshot")

Pace = Callable[[int], int]
"""Told how far a run has got, says how far it may go. It may wait, or raise to cancel.

A single step is always completed. After a longer stretch, it may be told the same number again.
"""


class Progress(Protocol):
    """What every snapshot can tell."""

    @property
    def done(self) -> int: ...

    @property
    def total(self) -> int: ...


class Process(Protocol[Snapshot_co]):
    """Where it stops on the way must never change what it finds."""

    total: int
    done: int

    def advance(self, target: int) -> None:
        """Move towards `target`, and return within a few hundredths of a second.

        Where one step takes longer than that, `done` may not move until a later call.
        """

    def snapshot(self) -> Snapshot_co:
        """An immutable account of the run so far."""


def flat_out(_done: int) -> int:
    return sys.maxsize


def stream(process: Process[Snapshot], pace: Pace = flat_out) -> Iterator[Snapshot]:
    while True:
        target = min(pace(before := process.done), process.total)
        process.advance(target)
        while process.done == before == target - 1:  # a single step is granted only once
            process.advance(target)
        if process.done == before < target:
            continue  # nothing to show yet, but `pace` gets its chance to cancel
        yield process.snapshot()
        if process.done == process.total:
            return


def finish(process: Process[Snapshot], pace: Pace = flat_out) -> Snapshot:
    return deque(stream(process, pace), maxlen=1)[0]
