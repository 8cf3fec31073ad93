"""Fitting each group of a table on its own. Groups of one shape go through as a batch."""

from collections import defaultdict
from collections.abc import Generator, Mapping
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.literature.batch import Literatures
from engine.literature.group_difference import Difference, difference, group_means
from engine.literature.methods import METHODS
from engine.literature.pooled import Pooled
from engine.tables import Studies

_ROWS_AT_ONCE, _GROUPS_AT_ONCE = 6400, 64


@dataclass(frozen=True)
class GroupFits:
    """A group, analysed as if it were the whole table."""

    name: str
    k: int
    clusters: int
    direction: int
    fits: Mapping[str, Pooled]


def literatures_of(table: Studies, rows: Ints, direction: int | None) -> Literatures:
    """A literature for each row of `rows`, which are places in the table."""
    return Literatures.of(
        table.estimate[rows],
        table.se[rows],
        direction,
        table.sizes.total[rows],
        table.clusters[rows],
    )


def fitting(literatures: Literatures) -> Generator[None, None, dict[str, Pooled]]:
    """Every method's answers, with a pause after each."""
    fits = {}
    for key, method in METHODS.items():
        fits[key] = method.answer(literatures)
        yield
    return fits


def fitting_groups(
    table: Studies, members: Mapping[str, Ints], direction: int | None
) -> Generator[None, None, tuple[tuple[GroupFits, ...], Difference | None]]:
    shapes: dict[tuple[int, int], list[str]] = defaultdict(list)
    for name, rows in members.items():
        shapes[len(rows), len(set(table.clusters[rows].tolist()))].append(name)
    found, means = {}, [np.empty((0, 3))]
    for (k, clusters), alike in shapes.items():
        at_once = min(_GROUPS_AT_ONCE, max(1, _ROWS_AT_ONCE // k))
        for first in range(0, len(alike), at_once):
            names = alike[first : first + at_once]
            batch = literatures_of(table, np.array([members[name] for name in names]), direction)
            fits = yield from fitting(batch)
            means.append(group_means(batch))
            for index, name in enumerate(names):
                own = {key: fit.one(index) for key, fit in fits.items()}
                found[name] = GroupFits(name, k, clusters, int(batch.direction[index]), own)
    return tuple(found[name] for name in members), difference(np.concatenate(means))
