"""Studies stream past several file drawers, and learners read what gets out."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import partial

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.learners.limits import limits
from engine.learners.running_sums import COUNT, ERROR, FITTED, NULLS, Opinion, RunningSums, opinion
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Sample, Snapshot, Study
from engine.world.sample import FairSample, stride
from engine.world.studies import Block, Source, survives

EVERY_STUDY_UP_TO = 100
BLOCKS_A_STEP = 12  # a step and a paint must fit in one frame
FITS_A_STEP = 96
SAMPLED = "error", "honest_error", "precision", "t", "insignificant", "hacked", "registered"


def checkpoints(total: int) -> Ints:
    """The studies after which paths are plotted: all the early ones, and enough of the rest."""
    if total <= 4 * EVERY_STUDY_UP_TO:
        return np.arange(total + 1)
    early = np.arange(EVERY_STUDY_UP_TO)
    spread = np.geomspace(EVERY_STUDY_UP_TO, total, 150), np.linspace(0, total, 151)
    return np.unique(np.concatenate([early, *spread]).round().astype(np.int64))


def published_blocks(source: Source, size: int) -> Iterator[tuple[int, Block, Bools]]:
    """Each block, after the number of studies before it and before who gets to see them."""
    field, start = source.field, 0
    while True:
        block = source.draw(size)
        risk = block.risk
        if field.fade_from is not None:
            risk = risk * field.gate.fading(np.arange(start + 1, start + len(block) + 1))
        yield start, block, survives(block.luck, risk, np.array(field.rho))
        start += len(block)


class SimulationRun:
    """Sums close only at checkpoints and at the ends of blocks, so pace cannot move a digit."""

    def __init__(self, settings: Simulation) -> None:
        self.settings, self.total, self.done = settings, settings.studies, 0
        self._source = Source(settings)
        self._limits = limits(self._source, settings.learner)
        self._fitted = len(FITTED.intersection(settings.learner))
        # A short run draws only what it needs, except from a population, where that would matter.
        size = self._source.block if settings.population else min(self._source.block, self.total)
        self._running = RunningSums(self._source, self._fitted > 0, size)
        self._blocks = published_blocks(self._source, size)
        self._sample = FairSample(1 + len(SAMPLED) + len(settings.rho))
        self._numbers = checkpoints(self.total)
        self._history = np.zeros((len(self._numbers), len(settings.rho), self._running.width))
        self._reached = 1  # checkpoints
        self._closed, self._sums = 0, self._history[0].copy()
        self._paths = {learner: self._opinion(learner, 0, 1) for learner in settings.learner}
        self._counts = 0, 0
        self._headline: Callable[[], Study | None] = lambda: None
        self._open_block()

    def advance(self, target: int) -> None:
        first = self._reached
        blocks = 1 if self.settings.values_a_study else BLOCKS_A_STEP  # those are slow to draw
        target = min(target, self.done + blocks * self._source.block)
        if self._fitted:
            last = first + max(1, FITS_A_STEP // (self._fitted * len(self.settings.rho)))
            target = min(target, int(self._numbers[:last][-1]))
        while self._closed < target:
            if self._closed == self._start + len(self._block):
                self._counts = self._count(self._closed)
                self._headline = self._find_headline(self._closed)
                self._open_block()
            checkpoint = int(self._numbers[self._reached])
            stop = min(checkpoint, self._start + len(self._block))
            if stop > target:
                break
            self._sums, self._closed = self._sums_at(stop), stop
            if stop == checkpoint:
                self._history[self._reached] = self._sums
                self._reached += 1
        self.done = max(self.done, target)
        if self._reached > first:
            for learner, path in self._paths.items():
                self._paths[learner] = _joined(path, self._opinion(learner, first, self._reached))

    def snapshot(self) -> Snapshot:
        numbers, sums = self._numbers[: self._reached], self._history[: self._reached]
        paths = dict(self._paths)
        if self.done > numbers[-1]:
            now = self._sums_at(self.done)[None]
            numbers, sums = np.append(numbers, self.done), np.concatenate([sums, now])
            for learner, path in paths.items():
                paths[learner] = _joined(path, opinion(learner, now, self._source))
        significant, hacked = self._count(self.done)
        count = np.where(sums[-1, :, COUNT] > 0, sums[-1, :, COUNT], np.nan)
        return Snapshot(
            done=self.done,
            total=self.total,
            truth=self._source.truth,
            limits=self._limits,
            numbers=numbers,
            published=sums[..., COUNT],
            published_nulls=sums[..., NULLS],
            published_mean=self._source.estimates(sums[-1, :, ERROR] / count),
            opinions=paths,
            significant=significant,
            hacked=hacked,
            sample=self._sampled(),
            latest=self._describe(self.done - self._start - 1)() if self.done else None,
            latest_headline=self._find_headline(self.done)(),
        )

    def _open_block(self) -> None:
        self._start, self._block, self._published = next(self._blocks)
        self._running.open(self._block, self._published)
        block, wanted = self._block, self._sample.wanted(self._start)
        columns = *(getattr(block, name) for name in SAMPLED), *self._published
        self._sample.add(self._start, block.df_of(wanted), *(column[wanted] for column in columns))

    def _sums_at(self, number: int) -> Floats:
        since = self._running.total(self._closed - self._start, number - self._start)
        return np.asarray(self._sums + since)

    def _opinion(self, learner: str, first: int, last: int) -> Opinion:
        return opinion(learner, self._history[first:last], self._source)

    def _sampled(self) -> Sample:
        rows = self._sample.of_first(self.done)
        (df, error, honest_error, precision, t), flags = rows[:5], rows[5:] > 0
        return Sample(
            number=np.arange(1, self.done + 1, stride(self.done)),
            estimate=self._source.estimates(error),
            honest_estimate=self._source.estimates(honest_error),
            se=self.settings.sigma * precision**-0.5,
            df=df,
            t=t,
            significant=~flags[0],
            hacked=flags[1],
            registered=flags[2],
            published=flags[3:],
        )

    def _count(self, number: int) -> tuple[int, int]:
        """How many of the studies up to this one are significant, and how many by hacking."""
        (significant, hacked), seen = self._counts, number - self._start
        return (
            significant + seen - int(np.count_nonzero(self._block.insignificant[:seen])),
            hacked + int(np.count_nonzero(self._block.hacked[:seen])),
        )

    def _find_headline(self, number: int) -> Callable[[], Study | None]:
        seen = slice(number - self._start)
        strongest = self.settings.rho.index(max(self.settings.rho))
        fits = self._published[strongest, seen] > self._block.insignificant[seen]
        index = fits.tobytes().rfind(1)
        return self._describe(index) if index >= 0 else self._headline

    def _describe(self, index: int) -> Callable[[], Study]:
        """Put off until a snapshot asks, since most blocks pass without one."""
        return partial(self._study, self._start, self._block, self._published, index)

    def _study(self, start: int, block: Block, published: Bools, index: int) -> Study:
        source = self._source
        return Study(
            number=start + index + 1,
            n=int(source.design.size_at(block.df[index])),
            df=float(block.df[index]),
            estimate=float(source.estimates(block.error[index])),
            se=float(self.settings.sigma * block.precision[index] ** -0.5),
            p=float(block.p_value(index)),
            significant=not block.insignificant[index],
            hacked=bool(block.hacked[index]),
            registered=bool(block.registered[index]),
            honest_estimate=float(source.estimates(block.honest_error[index])),
            published=tuple(published[:, index].tolist()),
        )


def _joined(path: Opinion, more: Opinion) -> Opinion:
    names = [field.name for field in fields(Opinion)]
    return Opinion(
        **{name: np.concatenate([getattr(path, name), getattr(more, name)]) for name in names}
    )
