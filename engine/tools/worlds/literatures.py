"""Drawing batches of literatures, and giving them to every method."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.arrays import Floats
from engine.errors import InputError
from engine.learners.likelihood import GroupSums
from engine.learners.running_sums import fit_groups
from engine.literature.methods import fit_methods
from engine.literature.pooled import Z_CRITICAL
from engine.tools.worlds.settings import RAREST, Worlds
from engine.world.field import Field
from engine.world.studies import Source, survives

WORLDS_AT_ONCE, STUDIES_AT_ONCE = 64, 6400
DRAWS_A_STEP = 200_000


@dataclass(frozen=True)
class Batch:
    """Published studies in units of σ, from the truth. Axes: bias level, world, study."""

    source: Source
    error: Floats
    variance: Floats
    group: Floats
    disfavoured: Floats

    @property
    def se(self) -> Floats:
        return np.sqrt(self.variance / self.source.sizes[self.group.astype(np.int64)])


def batches(settings: Worlds) -> Iterator[Batch]:
    return filter(None, _drawing(settings))


def fitting(settings: Worlds) -> Iterator[Floats | None]:
    """What `fit_all` makes of each batch, with None wherever the work can be left for a moment."""
    for batch in _drawing(settings):
        levels: list[Floats] = []
        while batch and len(levels) < len(settings.rho) - 1:
            levels.append(_fit_level(batch, len(levels)))
            yield None
        yield np.stack([*levels, _fit_level(batch, -1)], axis=2) if batch else None


def _drawing(settings: Worlds) -> Iterator[Batch | None]:
    """Each has its own random streams, so no batch depends on how long another took to fill."""
    for part in count():
        yield from _draw(Source(settings, part), settings.k)


def _draw(source: Source, k: int) -> Iterator[Batch | None]:
    """None at each pause, and then the batch."""
    field, width = source.field, max(k, 100)
    worlds = max(1, min(WORLDS_AT_ONCE, STUDIES_AT_ONCE // k, source.block // width))
    kept = np.empty((4, len(field.rho), worlds, k))
    have, drawn = np.zeros((len(field.rho), worlds, 1), dtype=np.int64), 0
    pause = 1 if source.population else max(1, DRAWS_A_STEP // (worlds * width))
    while (have < k).any():
        if drawn and drawn // width % pause == 0:
            yield None
        _check_published(field, k, int(have.sum(axis=1).min()), drawn * worlds)
        block = source.draw(worlds * width)
        number = np.arange(drawn + 1, (drawn := drawn + width) + 1)
        risk = block.risk.reshape(worlds, width) * field.gate.fading(number)
        published = survives(block.luck.reshape(worlds, width), risk, np.array(field.rho))
        place = have + published.cumsum(axis=-1)
        level, world, study = np.nonzero(published & (place <= k))
        group = np.broadcast_to(block.group, len(block))
        disfavoured = field.gate.disfavoured(block.t, block.insignificant)
        columns = np.array([block.error, block.variance, group, disfavoured])
        kept[:, level, world, place[level, world, study] - 1] = columns[:, world * width + study]
        have = place[..., -1:]
    yield Batch(source, *kept)


def _check_published(field: Field, k: int, published: int, drawn: int) -> None:
    """Settings are checked for the normal, and a small population can be far from it."""
    fades_in_time = field.fade_from is not None and field.fade_from < k / RAREST
    if field.population and not fades_in_time and published + 5 < drawn * RAREST / 4:
        raise InputError(
            "gives a world in which almost nothing is published. Raise it, or lower `rho`",
            "population",
        )


def fit_all(batch: Batch) -> Floats:
    """Errors and the half-widths of 95% intervals, in units of σ. Axes: world, level, method."""
    return np.stack([_fit_level(batch, level) for level in range(len(batch.error))], axis=2)


def _fit_level(batch: Batch, level: int) -> Floats:
    source = batch.source
    effect = batch.error[level] + source.distance
    direction = np.full(len(effect), source.field.expected_sign)
    found = [
        (fit.estimate - source.distance, (fit.high - fit.low) / 2)
        for _, fit in fit_methods(effect, batch.se[level], direction)
    ]
    aware = fit_groups(_group_sums(batch, level), source, selection=True)
    found.append((aware.mean, Z_CRITICAL * aware.sd))
    return np.array(found).transpose(1, 2, 0)


def _group_sums(batch: Batch, level: int) -> GroupSums:
    sizes, error = batch.source.sizes, batch.error[level]
    cell = np.arange(len(error))[:, None] * len(sizes) + batch.group[level].astype(np.int64)
    terms = np.ones_like(error), batch.disfavoured[level], error, error**2, batch.variance[level]
    sums = [np.bincount(cell.ravel(), term.ravel(), len(error) * len(sizes)) for term in terms]
    return GroupSums(sizes, *np.array(sums, dtype=np.float64).reshape(len(terms), -1, len(sizes)))
