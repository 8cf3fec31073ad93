"""The scene: each study meets the journal's gate, and drops into the journals or the drawer."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats
from engine.learners.running_sums import LEARNERS
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.sample import stride
from gui.presentation.axes import threshold_bins
from gui.presentation.chart import (
    Align,
    Axis,
    Band,
    Chart,
    Colour,
    Dash,
    Key,
    Level,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Shape,
    Words,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import level_name, shown_level
from gui.presentation.numbers import counted, number, p_value
from gui.tools.simulate import scene_motion as motion
from gui.tools.simulate.scene_motion import FLOOR, GATE, PILE, SHELF, between, eased, mixed

BINS = 46
REACH = 3.6  # standard deviations of the estimates, on each side of the truth
FOLLOWED = 1.7  # studies aloft: with more, there is no time to read about any
BAR, BELIEF = 0.024, 0.085  # half the gate's thickness; the depth of the reader's curve
BELL = np.linspace(-3.5, 3.5, 57)

# What is said at the gate, by whether the study is significant and whether it is published.
VERDICTS = {
    (True, True): "{p}: published",
    (True, False): "{p}, but not what journals want: into the drawer",
    (False, True): "{p}: published all the same",
    (False, False): "{p}: into the drawer",
}


def chart(frame: Frame[Simulation, Snapshot]) -> Chart:
    return Chart.of(_Scene(frame).panel(), columns=1)


def _box(
    left: float, right: float, low: float, high: float, colour: Colour, opacity: float
) -> Band:
    return Band(np.array([left, right]), np.full(2, low), np.full(2, high), colour, opacity)


class _Scene:
    def __init__(self, frame: Frame[Simulation, Snapshot]) -> None:
        self.settings, self.now, self.sample = frame.settings, frame.now, frame.now.sample
        settings, now = frame.settings, frame.now
        self.level = shown_level(settings.rho, settings.shown_rho)
        self.colour = Level(settings.rho[self.level])
        self.published = self.sample.published[self.level]
        self.se = settings.sigma * settings.plan.se
        self.threshold = float(np.median(settings.gate.critical * self.se))
        self.edges = self._edges()
        self.left, self.right = float(self.edges[0]), float(self.edges[-1])
        self.inset = 0.012 * (self.right - self.left)
        self.clock = motion.Clock(now.done - 1 + frame.phase, frame.rate, now.total)
        self.dots = motion.dots(self.sample, self.published, self.edges, self.clock)
        self.watched = (frame.rate > 0 or frame.close_up) and self.clock.aloft < FOLLOWED

    def _edges(self) -> Floats:
        """From the settings alone, so that the stage holds still. It shows the gate if near."""
        settings, truth = self.settings, self.now.truth - self.settings.mu0
        halved = 1.25 if settings.share_hacking and settings.subgroups else 1
        reach = REACH * halved * np.hypot(np.quantile(self.se, 0.8), settings.tau)
        ends = [truth - reach, truth + reach]
        if abs(truth) < 3 * reach:
            ends += [-1.5 * self.threshold, 1.5 * self.threshold]
        return settings.mu0 + threshold_bins(min(ends), max(ends), self.threshold, BINS)

    @cached_property
    def followed(self) -> int | None:
        """The study that is being told about: the oldest still on its way, or else the newest."""
        if not (self.watched and self.now.done and self.sample.number[-1] == self.now.done):
            return None
        return min(int(np.count_nonzero(self.dots.progress >= 1)), len(self.published) - 1)

    def panel(self) -> Panel:
        step, rho = stride(self.now.done), self.settings.rho[self.level]
        title = (
            "Each dot is a study. {level}" if step == 1 else "1 study in {step:,} is shown. {level}"
        )
        kinds = list(self._kinds())
        marks = [
            *self._furniture(),
            *self._gate(),
            *self._beliefs(),
            Rule(self.now.truth, True, width=0.8, span=(FLOOR, 0.96)),
            Words(self.now.truth, 0.982, f"The truth: {number(self.now.truth)}", bold=True),
            *self._studies(kinds),
            *self._counts(),
            *self._narration(),
        ]
        return Panel(
            "scene",
            title.format(step=step, level=level_name(rho)),
            Axis(
                "The effect that each study found", self.left - self.inset, self.right + self.inset
            ),
            Axis("", 0, 1, style="bare"),
            marks,
            [Key(label, colour, shape) for label, _, colour, shape in kinds if label],
            about="The gate's ends are those of a typical study: each has its own, set by its"
            " standard error. The outermost stacks also hold all estimates beyond them.",
        )

    def _furniture(self) -> Iterator[Mark]:
        left, right, rim = self.left - self.inset / 2, self.right + self.inset / 2, FLOOR + PILE
        yield _box(left, right, SHELF, SHELF + PILE + 0.015, self.colour, 0.05)
        yield _box(left, right, SHELF - 0.008, SHELF, self.colour, 0.9)
        yield _box(left, right, FLOOR, rim, "muted", 0.1)
        yield _box(left, right, 0.004, FLOOR, "muted", 0.45)
        walls = np.array([left, left, right, right]), np.array([rim, 0.004, 0.004, rim])
        yield Line(*walls, "muted", width=0.9)
        handle = (left + right) / 2 + np.array([-3, 3]) * self.inset
        yield Line(handle, np.full(2, FLOOR / 2 + 0.002), "ink", width=2)

    def _gate(self) -> Iterator[Mark]:
        """A study that is being followed meets its own threshold."""
        settings, reach = self.settings, self.threshold
        if (index := self.followed) is not None:
            own = settings.gate.at(self.sample.df[index]).critical[0] * self.sample.se[index]
            progress = self.dots.progress[index]
            share = between(progress, 0, motion.AT_GATE) - between(progress, motion.LANDED, 1)
            reach = float(mixed(reach, own, eased(share)))
        null = np.clip(settings.mu0 + np.array([-reach, reach]), self.left, self.right)
        at_risk = max(reach, settings.min_size if settings.rule == "size" else 0)
        ends = settings.mu0 + np.array([-at_risk, at_risk])
        if settings.wanted_sign:
            ends[int(settings.wanted_sign < 0)] = -settings.wanted_sign * np.inf
        low, high = np.clip(ends, self.left, self.right)
        bias = self.colour.rho * float(settings.gate.fading(self.now.done))
        yield _box(low, high, FLOOR + PILE, GATE - BAR, "muted", 0.09 * bias)
        yield _box(self.left, self.right, GATE - BAR, GATE + BAR, self.colour, 0.1)
        yield _box(low, high, GATE - BAR, GATE + BAR, "muted", 0.12 + 0.3 * bias)
        posts = null[(null > self.left) & (null < self.right)]
        yield segments((posts, posts), (GATE - 1.5 * BAR, GATE + 1.5 * BAR), "ink", 1.2)
        yield Words(self.left, GATE + 2.2 * BAR, "The journal's gate", "ink", "left", bold=True)
        parts: tuple[tuple[float, float, str, Colour], ...] = (
            (self.left, null[0], "Significant", self.colour),
            (null[0], null[1], "Not significant", "ink"),
            (null[1], self.right, "Significant", self.colour),
        )
        for start, end, words, colour in parts:
            if end - start > 0.011 * len(words) * (self.right - self.left):
                yield Words((start + end) / 2, GATE, words, colour)

    def _kinds(self) -> Iterator[tuple[str, Bools, Colour, Shape]]:
        """Only what the piles' own names do not explain has a label."""
        sample, progress = self.sample, self.dots.progress
        judged = progress >= motion.PUSHED
        hacked = sample.hacked & (progress > motion.AT_GATE)
        plain = ~hacked & ~sample.registered
        yield "", plain & ~judged, "ink", "dot"
        yield "", plain & judged & ~self.published, "muted", "dot"
        yield "", plain & judged & self.published, self.colour, "dot"
        if self.settings.share_hacking:
            yield "Hacked over the line", hacked, "hacked", "diamond"
        if self.settings.registered:
            yield "Registered report", sample.registered, "corrected", "square"

    def _studies(self, kinds: list[tuple[str, Bools, Colour, Shape]]) -> Iterator[Mark]:
        dots, sample = self.dots, self.sample
        aloft = dots.progress < motion.LANDED
        pushing = sample.hacked & (dots.progress > motion.AT_GATE) & (dots.progress < motion.JUDGED)
        start = np.clip(sample.honest_estimate[pushing], self.left, self.right)
        if self.clock.aloft < 40:
            yield segments((start, dots.x[pushing]), (GATE, GATE), "hacked", 1.5)
        # A study is large while it can be followed, and takes the size of its pile as it falls.
        large = max(1.0, motion.PILE / motion.FIRST_ROWS / dots.cell[1] / self.clock.aloft**0.3)
        size = mixed(large, 1, between(dots.progress, motion.JUDGED, motion.LANDED))
        size *= 0.9 * eased(between(dots.progress, -0.02, motion.APPEARED))
        for _, which, colour, shape in kinds:
            resting, moving = which & ~aloft, which & aloft
            yield Points(dots.x[resting], dots.y[resting], colour, 0.9, shape=shape, cell=dots.cell)
            yield Points(
                dots.x[moving], dots.y[moving], colour, size[moving], shape=shape, cell=dots.cell
            )

    def _counts(self) -> Iterator[Mark]:
        """A thinned sample cannot say how many are still falling, so those count as landed."""
        falling = (self.dots.progress < motion.LANDED) & (stride(self.now.done) == 1)
        journals = int(self.now.published[-1, self.level])
        piles: tuple[tuple[str, int, float, Colour], ...] = (
            ("In the journals", journals - (falling & self.published).sum(), SHELF, self.colour),
            ("In the file drawer", self.now.done - journals - (falling & ~self.published).sum(),
             FLOOR, "muted"),
        )  # fmt: skip
        for name, count, base, colour in piles:
            yield Words(
                self.left + self.inset, base + PILE - 0.03, name, colour, "left", 1.15, True
            )
            yield Words(self.left + self.inset, base + PILE - 0.08, counted(count), colour, "left")

    def _beliefs(self) -> Iterator[Mark]:
        """Hanging from the journals' shelf. A reader takes in a study only once it has landed."""
        now, readers = self.now, self.settings.learner
        unread = 1 - eased(between(self.dots.progress, motion.LANDED, 1))
        read = now.done - stride(now.done) * unread.sum()
        readers = tuple(dict.fromkeys((readers[0], "aware" if "aware" in readers else readers[-1])))
        for place, reader in enumerate(readers):
            opinion, colour = now.opinions[reader], self.colour if place == 0 else "corrected"
            mean, sd = (
                float(np.interp(read, now.numbers, path[:, self.level]))
                for path in (opinion.mean, opinion.sd)
            )
            if not np.isfinite(mean + sd):
                continue
            x, top = mean + max(sd, self.inset / 6) * BELL, np.full(len(BELL), SHELF - 0.008)
            bell = top - BELIEF * np.exp(-(BELL**2) / 2)
            yield Band(x, bell, top, colour, 0.25)
            yield Line(x, bell, colour, width=0.7)
            tip = SHELF - 0.008 - BELIEF + 0.045 * place
            yield Line(np.array([now.truth, mean]), np.full(2, tip), "wrong", width=1.3)
            yield points(mean, tip, colour, size=1.5)
            template = "The reader believes {mean}" if len(readers) == 1 else "{reader}: {mean}"
            words = template.format(reader=LEARNERS[reader], mean=number(mean, self.se.min()))
            yield self._beside(mean, tip, words, colour, mean >= now.truth)

    def _beside(self, x: float, y: float, words: str, colour: Colour, rightwards: bool) -> Words:
        """On the side asked for, if there is room."""
        room = 0.011 * len(words) * (self.right - self.left)
        x = float(np.clip(x, self.left, self.right))
        rightwards = x + room < self.right if rightwards else x - room < self.left
        align: Align = "left" if rightwards else "right"
        return Words(
            x + 1.5 * self.inset * (1 if rightwards else -1), y, words, colour, align, 1.1, True
        )

    def _narration(self) -> Iterator[Mark]:
        if (index := self.followed) is None:
            return
        sample, progress = self.sample, self.dots.progress[index]
        planned = float(sample.honest_estimate[index])
        blanks = {
            "study": f"Study {sample.number[index]:,}",
            "planned": number(planned, self.se.min()),
            "p": p_value(self.settings.gate.at(sample.df[index]).p_value(sample.t[index], 0).item()),
        }
        colour: Colour = self.colour if self.published[index] else "muted"
        if progress < motion.AT_GATE:
            template, colour = "{study} finds {planned}", "ink"
        elif sample.registered[index]:
            template, colour = "Registered: published whatever it finds", "corrected"
        elif sample.hacked[index]:
            template, colour = "Not significant, so it is hacked until {p}", "hacked"
        else:
            template = VERDICTS[bool(sample.significant[index]), bool(self.published[index])]
        words, x = template.format(**blanks), float(np.clip(planned, self.left, self.right))
        yield self._beside(x, motion.BIRTH, words, colour, planned >= self.now.truth)
        if progress > motion.APPEARED:
            drop = np.array([motion.BIRTH, max(self.dots.y[index], GATE)])
            yield Line(np.full(2, x), drop, "muted", Dash.DOTTED, 0.6)
        if progress >= motion.LANDED:
            where = self.dots.x[index], self.dots.y[index]
            yield points(*where, "ink", size=1.45, hollow=True, cell=self.dots.cell)
