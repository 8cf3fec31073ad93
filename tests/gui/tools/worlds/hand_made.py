"""Frames of Many worlds whose scores and intervals are written by hand."""

import numpy as np

from engine.tools.worlds import TOOL
from engine.tools.worlds.run import Score, Snapshot
from engine.tools.worlds.settings import CONTESTANTS, Worlds
from tests.engine.running import frame_of

COLUMN = {method: column for column, method in enumerate(CONTESTANTS)}
POOR = {"bias": 0.1, "rmse": 0.1, "coverage": 0.5, "rejects": 0.3, "failed": 0}


def hand_made(methods, worlds=200, intervals=(), **settings):
    """The truth is 0.5. Every score is poor, but those given for the second level, ρ = 0.9.

    `intervals` are the first (estimate, low, high) of the method that the settings choose.
    """
    settings, shape = Worlds.of(rho=[0, 0.9], **settings), (2, len(COLUMN))
    scores = {
        name: Score(np.full(shape, value, dtype=float), np.full(shape, 0.01))
        for name, value in POOR.items()
    }
    for method, given in methods.items():
        for name, value in given.items():
            scores[name].value[1, COLUMN[method]] = value
    fits = np.full((3, len(intervals), *shape), 0.5)
    fits[:, :, 1, COLUMN[settings.method]] = np.transpose(intervals)
    return frame_of(TOOL, settings, Snapshot(worlds, 1000, 0.5, scores, *fits))
