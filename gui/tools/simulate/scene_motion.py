"""Where each study of the scene is at one moment. Heights are shares of the panel."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Bools, Floats, Ints
from engine.tools.simulate.snapshot import Sample

BIRTH, GATE = 0.925, 0.82  # where a study appears, and where it waits to be judged
SHELF, FLOOR, PILE = 0.455, 0.04, 0.275  # where the two piles stand, and how tall they may be
GUTTER = 0.1  # of a bin, left clear between one stack and the next
FIRST_ROWS = 7  # a pile's rows while it is one dot to a row

# A study's journey, from 0 to 1: when each part of it ends.
APPEARED, AT_GATE, PUSHED, JUDGED, LANDED = 0.1, 0.3, 0.5, 0.62, 0.86
JOURNEY = 1.0  # seconds, once studies come faster than one at a time
MOST_ALOFT = 1 / 3  # of the studies so far


def between(progress: ArrayLike, start: float, end: float) -> Floats:
    return np.asarray(np.clip((np.asarray(progress) - start) / (end - start), 0, 1))


def eased(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)


def mixed(first: ArrayLike, last: ArrayLike, share: ArrayLike) -> Floats:
    return np.asarray(first + np.multiply(np.subtract(last, first), share), dtype=np.float64)


@dataclass(frozen=True)
class SceneTime:
    """Time is counted in turns: study k sets out at k − 1."""

    position: float
    rate: float  # turns a second, or 0 in a still picture
    total: int

    @property
    def aloft(self) -> float:
        """The turns that a journey takes, and so how many studies are on their way."""
        return max(1.0, min(self.rate * JOURNEY, self.position * MOST_ALOFT))

    def progress(self, number: ArrayLike) -> Floats:
        """The last studies hurry, so that all have landed when the run ends."""
        start = np.asarray(number) - 1
        turns = np.minimum(self.aloft, self.total - start)
        return between((self.position - start) / turns, 0, 1)


@dataclass(frozen=True)
class Dots:
    x: Floats
    y: Floats
    progress: Floats
    size: Floats  # 1 in a pile
    cell: tuple[float, float]  # the room that a dot has in a pile


def dots(sample: Sample, published: Bools, edges: Floats, clock: SceneTime) -> Dots:
    progress = clock.progress(sample.number)
    rest_x, rest_y, cell = _piles(sample, published, edges, clock)
    planned, reported = (
        np.clip(each, edges[0], edges[-1]) for each in (sample.honest_estimate, sample.estimate)
    )
    fall = between(progress, JUDGED, LANDED)
    x = mixed(planned, reported, eased(between(progress, AT_GATE, PUSHED)))
    y = mixed(BIRTH, GATE, eased(between(progress, APPEARED, AT_GATE)))
    bounce = 0.012 * np.sin(np.pi * between(progress, LANDED, 0.95)) / clock.aloft
    rest_y += np.where(published, SHELF, FLOOR)
    # A study is large while it can be followed, and takes the size of its pile as it falls.
    large = max(1.0, PILE / FIRST_ROWS / cell[1] / clock.aloft**0.3)
    size = mixed(large, 1, fall) * eased(between(progress, -0.02, APPEARED))
    return Dots(mixed(x, rest_x, fall), mixed(y, rest_y, fall**2) + bounce, progress, size, cell)


def _piles(
    sample: Sample, published: Bools, edges: Floats, clock: SceneTime
) -> tuple[Floats, Floats, tuple[float, float]]:
    """Two histograms made of dots, on one scale. As they fill, the dots shrink and close up."""
    bins = np.searchsorted(edges[1:-1], sample.estimate)
    ranks = _ranks(2 * bins + published)
    abreast = max(1, math.ceil(math.sqrt((ranks.max(initial=0) + 1) / FIRST_ROWS)))
    settled = 1.0
    if abreast > 1:
        last_straw = np.argmax(ranks >= FIRST_ROWS * (abreast - 1) ** 2)
        settled = float(eased(between(clock.progress(sample.number[last_straw]), 0, JUDGED)))

    def lattice(across: int) -> tuple[Floats, Floats, Floats]:
        width, (row, column) = edges[1] - edges[0], np.divmod(ranks, across)
        cell = np.array([width * (1 - GUTTER) / across, PILE / (FIRST_ROWS * across)])
        x = edges[bins] + width * GUTTER / 2 + (column + 0.5) * cell[0]
        return x, (row + 0.5) * cell[1], cell

    pairs = zip(lattice(max(1, abreast - 1)), lattice(abreast), strict=True)
    x, y, cell = (mixed(before, after, settled) for before, after in pairs)
    return x, y, (float(cell[0]), float(cell[1]))


def _ranks(stacks: Ints) -> Ints:
    """How many came earlier to the same stack."""
    order, ranks = np.argsort(stacks, kind="stable"), np.empty_like(stacks)
    ranks[order] = np.arange(len(stacks)) - np.searchsorted(stacks[order], stacks[order])
    return ranks
