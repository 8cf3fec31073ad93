"""What stands still in the scene: the gate, the journals' shelf and the drawer."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats
from engine.tools.simulate.settings import Simulation
from engine.world.design import Design
from gui.presentation.axes import threshold_bins
from gui.presentation.chart import Align, Axis, Band, Colour, Level, Line, Mark, Words, segments
from gui.presentation.numbers import number
from gui.tools.simulate.scene_motion import FLOOR, PILE, SHELF

BINS = 50
REACH = 3.6  # standard deviations of the estimates, on each side of the truth
GATE_LOW, GATE_HIGH = 0.752, 0.8
GATE_NAME = "The journals' gate"
PLANK = 0.008  # the shelf's thickness
LETTER = 0.0125  # of the backdrop's width, with room to spare


class Backdrop:
    """Made from the settings alone, so that it holds still while studies come."""

    def __init__(self, settings: Simulation, truth: float, rho: float) -> None:
        self._settings, self.colour, plan = settings, Level(rho), settings.plan
        self._se, self._truth = settings.sigma * plan.se, truth
        self.planned_threshold = self.threshold = self._typical_threshold(plan)
        if settings.share_hacking > 0.5:  # most who fail have used up their peeks by then
            grown = Design(plan.n + settings.peeks * settings.peek_size, plan.arms)
            self.threshold = self._typical_threshold(grown)
        self.edges = settings.mu0 + self._bins(truth - settings.mu0)
        self.left, self.right = float(self.edges[0]), float(self.edges[-1])
        self.inset = 0.012 * (self.right - self.left)

    def _typical_threshold(self, design: Design) -> float:
        critical = self._settings.gate.at(design.df).critical
        return self._settings.sigma * float(np.median(critical * design.se))

    def _bins(self, effect: float) -> Floats:
        """They take in the null value and the gate's nearer end, unless those are far away."""
        settings = self._settings
        halved = 1.25 if settings.share_hacking and settings.subgroups else 1
        reach = REACH * halved * np.hypot(np.quantile(self._se, 0.8), settings.tau)
        ends = [effect - reach, effect + reach]
        if abs(effect) < 3 * reach:
            ends += [share * np.copysign(self.threshold, effect) for share in (-0.3, 1.4)]
        return threshold_bins(min(ends), max(ends), self.threshold, BINS)

    @property
    def axis(self) -> Axis:
        low, high = self.left - self.inset, self.right + self.inset
        return Axis("The effect that each study found", low, high)

    def shown(self, effect: float) -> str:
        return number(effect, float(self._se.min()))

    def furniture(self) -> Iterator[Mark]:
        left, right, rim = self.left - self.inset / 2, self.right + self.inset / 2, FLOOR + PILE
        yield _box(left, right, SHELF, SHELF + PILE + 0.005, self.colour, 0.05)
        yield _box(left, right, SHELF - PLANK, SHELF, self.colour, 0.9)
        yield _box(left, right, FLOOR, rim, "muted", 0.1)
        yield _box(left, right, 0.004, FLOOR, "muted", 0.45)
        walls = np.array([left, left, right, right]), np.array([rim, 0.004, 0.004, rim])
        yield Line(*walls, "muted", width=0.9)
        handle = (left + right) / 2 + np.array([-3, 3]) * self.inset
        yield Line(handle, np.full(2, FLOOR / 2 + 0.002), "ink", width=2)

    def gate(self, threshold: float, bias: float) -> Iterator[Mark]:
        """The more `bias`, the darker the part where studies are at risk."""
        settings, sides = self._settings, np.array([-1, 1])
        left, right = self.left - self.inset / 2, self.right + self.inset / 2
        null = np.clip(settings.mu0 + sides * threshold, left, right)
        small = settings.min_size if settings.rule == "size" else 0
        at_risk = settings.mu0 + sides * max(threshold, small)
        unwanted = sides == -settings.wanted_sign
        low, high = np.where(unwanted, [left, right], np.clip(at_risk, left, right))
        yield _box(left, low, GATE_LOW, GATE_HIGH, self.colour, 0.16)
        yield _box(high, right, GATE_LOW, GATE_HIGH, self.colour, 0.16)
        yield _box(low, high, GATE_LOW, GATE_HIGH, "muted", 0.12 + 0.3 * bias)
        posts = null[(null > left) & (null < right)]
        yield segments((posts, posts), (GATE_LOW - 0.006, GATE_HIGH + 0.03), "ink", 1.2)
        yield Words(self.left + self.inset, GATE_HIGH + 0.06, GATE_NAME, "ink", "left", 1.15, True)
        below, above = ("Wrong sign" if each else "Significant" for each in unwanted)
        parts = (
            (left, null[0], below),
            (null[0], null[1], "Not significant"),
            (null[1], right, above),
        )
        for start, end, words in parts:
            if end - start > (room := self._room(words)):
                # They keep to the wider side of the truth's line, as far as there is room.
                line = np.clip(self._truth, start, end)
                middle = (line + (start if line - start > end - line else end)) / 2
                x = float(np.clip(middle, start + room / 2, end - room / 2))
                yield Words(x, (GATE_LOW + GATE_HIGH) / 2, words)

    def go_rightwards(self, x: float, words: str, preferred: bool) -> bool:
        """Words beside x take the preferred side, if they fit between the names and the end."""
        room = self._room(words)
        return x + room < self.right if preferred else x - room < self.left + self._room(GATE_NAME)

    def beside(self, x: float, y: float, words: str, colour: Colour, rightwards: bool) -> Words:
        align: Align = "left" if rightwards else "right"
        x = min(max(x, self.left), self.right) + 1.3 * self.inset * (1 if rightwards else -1)
        return Words(x, y, words, colour, align, 1.1, bold=True)

    def _room(self, words: str) -> float:
        return LETTER * len(words) * (self.right - self.left)


def _box(
    left: float, right: float, low: float, high: float, colour: Colour, opacity: float
) -> Band:
    return Band(np.array([left, right]), np.full(2, low), np.full(2, high), colour, opacity)
