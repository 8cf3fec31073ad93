"""The scene: each study meets the journal's gate, and drops into the journals or the drawer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools
from engine.learners.naive import Belief
from engine.learners.running_sums import LEARNERS
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.sample import stride
from gui.presentation.chart import (
    Axis,
    Band,
    Chart,
    Colour,
    Dash,
    Key,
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
from gui.presentation.levels import level_name
from gui.presentation.numbers import counted, p_value
from gui.tools.simulate import scene_motion as motion
from gui.tools.simulate.scene_backdrop import PLANK, Backdrop
from gui.tools.simulate.scene_motion import AT_GATE, JUDGED, LANDED, PUSHED, between, eased

FOLLOWED = 1.7  # studies aloft: with more, there is no time to read about any
CROWDED = 40  # likewise: with more, the trails of pushes would merge
DOT = 0.92  # of its room in a pile
BELL, DEPTH = np.linspace(-3.5, 3.5, 57), 0.088  # the reader's curve

# What is said at the gate, by whether the study is significant and whether it is published.
VERDICTS = {
    (True, True): "{p}: published",
    (True, False): "{p}, but unwanted: into the drawer",
    (False, True): "{p}: published all the same",
    (False, False): "{p}: into the drawer",
}
IN_VAIN = {
    True: "Hacked in vain, {p}: published all the same",
    False: "Hacked in vain, {p}: into the drawer",
}


def chart(frame: Frame[Simulation, Snapshot]) -> Chart:
    return Chart.of(_Scene(frame).panel(), columns=1)


@dataclass(frozen=True)
class _Look:
    """How some of the studies are drawn. What the piles' names explain needs no label."""

    which: Bools
    colour: Colour
    shape: Shape = "dot"
    label: str = ""


class _Scene:
    def __init__(self, frame: Frame[Simulation, Snapshot]) -> None:
        self.settings, self.now, self.sample = frame.settings, frame.now, frame.now.sample
        self.level = self.settings.shown
        self.published = self.sample.published[self.level]
        self.backdrop = Backdrop(self.settings, self.now.truth, self.settings.rho[self.level])
        self.clock = motion.SceneTime(self.now.done - 1 + frame.phase, frame.rate, self.now.total)
        self.dots = motion.dots(self.sample, self.published, self.backdrop.edges, self.clock)
        self.watched = (frame.rate > 0 or frame.close_up) and self.clock.aloft < FOLLOWED

    def panel(self) -> Panel:
        backdrop, now, step = self.backdrop, self.now, stride(self.now.done)
        title = (
            "{level}. Each dot is a study" if step == 1 else "{level}. 1 study in {step:,} shown"
        )
        bias = backdrop.colour.rho * float(self.settings.gate.fading(now.done))
        level = level_name(backdrop.colour.rho)
        if self.settings.registered == 1:
            level, bias = "Registered reports only", 0.0
        marks = [
            *backdrop.furniture(),
            *backdrop.gate(self._threshold(), bias),
            Rule(now.truth, True, width=0.8, span=(motion.FLOOR, 0.958)),
            Words(now.truth, 0.98, f"The truth: {backdrop.shown(now.truth)}", size=1.1, bold=True),
            *self._beliefs(),
            *self._studies(),
            *self._counts(),
            *self._narration(),
        ]
        return Panel(
            "scene",
            title.format(step=step, level=level),
            backdrop.axis,
            Axis("", 0, 1, style="bare"),
            marks,
            [Key(look.label, look.colour, look.shape) for look in self._looks if look.label],
            about="The gate's posts are those of a typical study: each has its own, set by its"
            " standard error. The outermost stacks also hold all estimates beyond them.",
        )

    @cached_property
    def _followed(self) -> int | None:
        """The study that is being told about: the oldest still on its way, or else the newest."""
        if not (self.watched and self.now.done and stride(self.now.done) == 1):
            return None
        return min(int(np.count_nonzero(self.dots.progress >= 1)), self.now.done - 1)

    def _threshold(self) -> float:
        """The posts move to meet a followed study: its planned test, and then the one reported."""
        usual, sample = self.backdrop.threshold, self.sample
        if (index := self._followed) is None:
            return usual
        first = last = self.settings.gate.at(sample.df[index]).critical[0] * sample.se[index]
        if (planned := sample.honest_estimate[index]) != sample.estimate[index]:
            first = max(self.backdrop.planned_threshold, 1.05 * abs(planned - self.settings.mu0))
        moments, places = (0, AT_GATE, PUSHED, LANDED, 1), (usual, first, last, last, usual)
        return float(np.interp(self.dots.progress[index], moments, places))

    @cached_property
    def _looks(self) -> list[_Look]:
        sample, progress = self.sample, self.dots.progress
        hacked = sample.hacked & (progress > AT_GATE)
        plain, judged = ~hacked & ~sample.registered, progress >= PUSHED
        looks = [
            _Look(plain & ~judged, "ink"),
            _Look(plain & judged & ~self.published, "muted"),
            _Look(plain & judged & self.published, self.backdrop.colour),
        ]
        if self.settings.share_hacking:
            looks.append(_Look(hacked, "hacked", "diamond", "Hacked over the line"))
        if self.settings.registered:
            looks.append(_Look(sample.registered, "corrected", "square", "Registered report"))
        return looks

    def _studies(self) -> Iterator[Mark]:
        dots, sample, aloft = self.dots, self.sample, self.dots.progress < LANDED
        if self.clock.aloft < CROWDED:
            pushed = sample.hacked & (dots.progress > AT_GATE) & (dots.progress < JUDGED)
            start = np.clip(sample.honest_estimate[pushed], self.backdrop.left, self.backdrop.right)
            yield segments((start, dots.x[pushed]), (motion.GATE, motion.GATE), "hacked", 1.5)
        for look in self._looks:
            resting, moving = look.which & ~aloft, look.which & aloft
            for some, size in ((resting, DOT), (moving, DOT * dots.size[moving])):
                x, y = dots.x[some], dots.y[some]
                yield Points(x, y, look.colour, size, shape=look.shape, cell=dots.cell)

    def _counts(self) -> Iterator[Mark]:
        """A thinned sample cannot say how many are still falling, so those count as landed."""
        falling = (self.dots.progress < LANDED) & (stride(self.now.done) == 1)
        printed, x = (
            int(self.now.published[-1, self.level]),
            self.backdrop.left + self.backdrop.inset,
        )
        piles: tuple[tuple[str, int, Bools, float, Colour], ...] = (
            ("In the journals", printed, self.published, motion.SHELF, self.backdrop.colour),
            ("In the file drawer", self.now.done - printed, ~self.published, motion.FLOOR, "muted"),
        )
        for name, count, bound, base, colour in piles:
            top, landed = base + motion.PILE, count - int((falling & bound).sum())
            yield Words(x, top - 0.04, name, colour, "left", 1.15, bold=True)
            yield Words(x, top - 0.105, counted(landed), colour, "left")

    def _beliefs(self) -> Iterator[Mark]:
        """They hang from the journals' shelf. There is room for two readers."""
        now, backdrop, asked = self.now, self.backdrop, self.settings.learner
        readers = dict.fromkeys((asked[0], "aware" if "aware" in asked[1:] else asked[-1]))
        beliefs = [self._belief(reader) for reader in readers]
        template = "The reader believes {mean}" if len(readers) == 1 else "{reader} reader: {mean}"
        top = np.full(len(BELL), motion.SHELF - PLANK)
        bell, tip = top - DEPTH * np.exp(-(BELL**2) / 2), top[0] - DEPTH
        for place, (reader, belief) in enumerate(zip(readers, beliefs, strict=True)):
            mean = float(belief.mean)
            if not np.isfinite(mean + belief.sd):
                continue
            colour: Colour = "corrected" if reader == "aware" else backdrop.colour
            x = belief.at(BELL)
            yield Band(x, bell, top, colour, 0.25)
            yield Line(x, bell, colour, width=0.7)
            yield Line(np.array([now.truth, mean]), np.full(2, tip), "wrong", width=1.3)
            yield points(mean, tip, colour, size=1.5)
            other = now.truth if len(readers) == 1 else float(beliefs[1 - place].mean)
            rightwards = bool(mean > other) if mean != other else place == 0
            words = template.format(reader=LEARNERS[reader], mean=backdrop.shown(mean))
            rightwards = backdrop.go_rightwards(mean, words, rightwards)
            yield backdrop.beside(mean, tip - 0.012, words, colour, rightwards)

    def _belief(self, reader: str) -> Belief:
        """A reader takes in a study only once it has landed."""
        now, path = self.now, self.now.opinions[reader].of((slice(None), self.level))
        unread = 1 - eased(between(self.dots.progress, LANDED, 1))
        read = now.done - stride(now.done) * unread.sum()
        mean, sd, lean = (
            np.asarray(np.interp(read, now.numbers, each))
            for each in (path.mean, path.sd, path.lean)
        )
        return Belief(mean, sd, lean=lean)

    def _verdict(self, index: int) -> tuple[str, Colour]:
        sample, published = self.sample, bool(self.published[index])
        colour: Colour = self.backdrop.colour if published else "muted"
        if sample.registered[index]:
            return "Registered: published whatever it finds", "corrected"
        if sample.hacked[index]:
            template, colour = "Not significant, so hacked until {p}", "hacked"
        elif sample.estimate[index] != sample.honest_estimate[index]:
            template = IN_VAIN[published]
        else:
            template = VERDICTS[bool(sample.significant[index]), published]
        p = self.settings.gate.at(sample.df[index]).p_value(sample.t[index], 0).item()
        return template.format(p=p_value(p)), colour

    def _narration(self) -> Iterator[Mark]:
        if (index := self._followed) is None:
            return
        backdrop, dots, (verdict, colour) = self.backdrop, self.dots, self._verdict(index)
        planned, progress = float(self.sample.honest_estimate[index]), dots.progress[index]
        x = float(np.clip(planned, backdrop.left, backdrop.right))
        rightwards = backdrop.go_rightwards(x, verdict, x >= self.now.truth)
        found = f"Study {index + 1:,} finds {backdrop.shown(planned)}"
        yield backdrop.beside(x, motion.BIRTH, found, "ink", rightwards)
        if progress >= AT_GATE:
            yield backdrop.beside(x, motion.BIRTH - 0.05, verdict, colour, rightwards)
        drop = np.array([motion.BIRTH, max(dots.y[index], motion.GATE)])
        yield Line(np.full(2, x), drop, "muted", Dash.DOTTED, 0.6)
        if progress >= LANDED:
            yield points(
                dots.x[index], dots.y[index], "ink", size=1.45, hollow=True, cell=dots.cell
            )
