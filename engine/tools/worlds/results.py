"""The methods' scores as plain data."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.files.spreadsheet import Columns, by_column
from engine.tools.worlds.fitting import fitting
from engine.tools.worlds.literatures import batches
from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import CONTESTANTS, Worlds
from engine.world.studies import Source


def summary(settings: Worlds, now: Snapshot) -> dict[str, Any]:
    cells = product(enumerate(settings.rho), enumerate(CONTESTANTS))
    results = [
        {"rho": rho, "method": method}
        | {name: score.value[level, column] for name, score in now.scores.items()}
        | {f"{name}_mc_error": score.error[level, column] for name, score in now.scores.items()}
        for (level, rho), (column, method) in cells
    ]
    return {"worlds": now.done, "k": settings.k, "truth": now.truth, "results": results}


def scores(settings: Worlds, now: Snapshot) -> Iterator[Columns]:
    yield by_column(summary(settings, now)["results"])


def fits(settings: Worlds, now: Snapshot) -> Iterator[Columns]:
    source, start = Source(settings), 0
    for answers in fitting(settings):
        if answers is None:
            continue
        estimate, low, high = source.estimates(answers[:, : now.done - start])
        yield {
            **_keys(settings, start, estimate),
            "method": list(CONTESTANTS) * (estimate.size // len(CONTESTANTS)),
            "estimate": estimate.ravel(),
            "low": low.ravel(),
            "high": high.ravel(),
        }
        if (start := start + len(estimate)) >= now.done:
            return


def literatures(settings: Worlds, now: Snapshot) -> Iterator[Columns]:
    start = 0
    for batch in batches(settings):
        left = slice(now.done - start)
        error, se = batch.error.swapaxes(0, 1)[left], batch.se.swapaxes(0, 1)[left]
        n = batch.source.design.n[batch.group.swapaxes(0, 1)[left]]
        yield {
            **_keys(settings, start, error),
            "n": n.ravel(),
            "estimate": batch.source.estimates(error).ravel(),
            "se": settings.sigma * se.ravel(),
        }
        if (start := start + len(error)) >= now.done:
            return


def _keys(settings: Worlds, start: int, values: Floats) -> Columns:
    world, level, _ = np.indices(values.shape).reshape(3, -1)
    return {"world": start + 1 + world, "rho": np.array(settings.rho)[level]}
