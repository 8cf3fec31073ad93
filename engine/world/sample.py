"""A fair sample of a stream of any length, in flat memory."""

import numpy as np

from engine.arrays import Floats

LARGEST = 2048


def stride(count: int) -> int:
    """One study in this many is shown, out of `count`."""
    return 1 << (max(count - 1, 0) // LARGEST).bit_length()


class FairSample:
    """Every k-th study, with k doubling as the stream grows. Studies come in no special order."""

    def __init__(self, columns: int) -> None:
        self._step = 1  # the studies held are those at 0, step, 2·step and so on
        self._parts = [np.empty((columns, 0))]  # joined only when they are looked at

    def wanted(self, start: int) -> slice:
        """Which studies to `add` from a block that follows `start` others."""
        return slice(-start % stride(start), None, stride(start))

    def add(self, start: int, *columns: Floats) -> None:
        if not len(columns[0]):
            return
        if (step := stride(start)) != self._step:
            self._parts, self._step = [self.of_first(start)], step
        self._parts.append(np.array(columns, dtype=np.float64))

    def of_first(self, count: int) -> Floats:
        """A row for each column. `count` is no less than the latest `start`."""
        if len(self._parts) > 1:
            self._parts = [np.concatenate(self._parts, axis=1)]
        return self._parts[0][:, : -(-count // self._step) : stride(count) // self._step]
