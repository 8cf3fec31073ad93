"""Worlds stream in, and every method is scored on each."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.tools.worlds.fitting import fitting
from engine.tools.worlds.settings import CONTESTANTS, Worlds
from engine.world.studies import Source

KEPT = 2000  # worlds whose fits are kept, to show their spread


@dataclass(frozen=True)
class Score:
    """A value and its Monte Carlo standard error. Axes: bias level, method."""

    value: Floats
    error: Floats


@dataclass(frozen=True)
class Snapshot:
    done: int
    total: int
    truth: float
    scores: dict[str, Score]  # `failed` is a share of all worlds, and the rest are of those fitted
    estimates: Floats  # of the first worlds. Axes: world, bias level, method
    lows: Floats  # the ends of their 95% intervals
    highs: Floats


class WorldsRun:
    def __init__(self, settings: Worlds) -> None:
        self._settings, self.total, self.done = settings, settings.worlds, 0
        self._source, self._fitting = Source(settings), fitting(settings)
        # Each holds what `fitting` gives, for the latest worlds and for the first worlds.
        self._fits = self._kept = np.empty((3, 0, len(settings.rho), len(CONTESTANTS)))
        self._start, self._closed = 0, self._sums(0)

    def advance(self, target: int) -> None:
        size = self._fits.shape[1]
        if target > self.done == self._start + size:
            if (fits := next(self._fitting)) is None:
                return
            self._closed, self._start = self._closed + self._sums(size), self.done
            self._fits = fits
            if self._start < KEPT:
                self._kept = np.concatenate([self._kept, self._fits], axis=1)[:, :KEPT]
        self.done = max(self.done, min(target, self._start + self._fits.shape[1]))

    def snapshot(self) -> Snapshot:
        estimates, lows, highs = self._source.estimates(self._kept[:, : self.done])
        scores = self._scores(self._closed + self._sums(self.done - self._start))
        return Snapshot(self.done, self.total, self._source.truth, scores, estimates, lows, highs)

    def _sums(self, count: int) -> Floats:
        error, low, high = self._fits[:, :count]
        null = -self._source.distance
        covers, rejects = (low <= 0) & (high >= 0), (low > null) | (high < null)
        terms = ~np.isnan(error), error, error**2, error**4, covers, rejects
        return np.asarray(np.nansum(terms, axis=1))

    @np.errstate(divide="ignore", invalid="ignore")  # with no fit there is no score
    def _scores(self, sums: Floats) -> dict[str, Score]:
        """Monte Carlo errors as in Morris, White & Crowther (2019), table 6."""
        fitted, sigma = sums[0], self._settings.sigma
        bias, square, fourth, coverage, rejects = sums[1:] / fitted
        spare = np.where(fitted > 1, fitted - 1, np.nan)
        rmse = np.sqrt(square)

        def share(value: Floats, count: Floats | int) -> Score:
            return Score(value, np.sqrt(value * (1 - value) / count))

        return {
            "bias": Score(sigma * bias, sigma * np.sqrt((square - bias**2) / spare)),
            "rmse": Score(sigma * rmse, sigma * np.sqrt((fourth - square**2) / spare) / (2 * rmse)),
            "coverage": share(coverage, fitted),
            "rejects": share(rejects, fitted),
            "failed": share((self.done - fitted) / self.done, self.done),
        }
