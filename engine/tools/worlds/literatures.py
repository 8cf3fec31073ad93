"""Drawing batches of literatures."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.arrays import Floats, Ints
from engine.errors import InputError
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
    disfavoured: Floats
    group: Ints  # each study's size, as its place in the source's design

    @property
    def se(self) -> Floats:
        return np.sqrt(self.variance / self.source.design.precision[self.group])


def batches(settings: Worlds) -> Iterator[Batch]:
    return filter(None, drawing(settings))


def drawing(settings: Worlds) -> Iterator[Batch | None]:
    """Batches without end, and None wherever the work can be left for a moment."""
    # Each has its own random streams, so no batch depends on how long another took to fill.
    for part in count():
        yield from _draw(Source(settings, part), settings.k)


def _draw(source: Source, k: int) -> Iterator[Batch | None]:
    field, (worlds, width) = source.field, _shape(source, k)
    kept = np.empty((4, len(field.rho), worlds, k))
    have, drawn = np.zeros((len(field.rho), worlds, 1), dtype=np.int64), 0
    pause = 1 if field.values_a_study else max(1, DRAWS_A_STEP // (worlds * width))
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
        columns = np.array([block.error, block.variance, disfavoured, group])
        kept[:, level, world, place[level, world, study] - 1] = columns[:, world * width + study]
        have = place[..., -1:]
    yield Batch(source, kept[0], kept[1], kept[2], kept[3].astype(np.int64))


def _shape(source: Source, k: int) -> tuple[int, int]:
    """How many worlds make a batch, and how many studies each draws at a time."""
    width = max(k, 100)
    # With a population, the size of a draw is part of what a seed gives.
    least = width if source.population else 1
    worlds = max(1, min(WORLDS_AT_ONCE, STUDIES_AT_ONCE // k, source.block // least))
    return worlds, max(least, min(width, source.block // worlds))


def _check_published(field: Field, k: int, published: int, drawn: int) -> None:
    """Settings are checked for the normal, and a small population can be far from it."""
    fades_in_time = field.fade_from is not None and field.fade_from < k / RAREST
    if field.is_textbook or fades_in_time or published + 5 >= drawn * RAREST / 4:
        return
    if field.population:
        raise InputError(
            "gives a world in which almost nothing is published. Raise it, or lower `rho`",
            "population",
        )
    raise InputError("gives a world in which almost nothing is published. Lower it", "rho")
