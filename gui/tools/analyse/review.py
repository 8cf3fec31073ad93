"""An analysis as its pictures and sentences see it: the studies so far, and how to print them."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.effects.reported import Scale
from engine.literature.averaged import AVERAGED
from engine.literature.methods import METHODS
from engine.literature.pooling import RANDOM
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.presentation.numbers import counted, effect, interval
from gui.tools.analyse.verdict import Answers, MethodAnswer

_YEAR = re.compile(r"(19|20)\d\d")
# Those of the headline come first, and then the evidence.
IN_ORDER = tuple(dict.fromkeys((RANDOM, AVERAGED, *METHODS.values())))
EFFECT = {Scale.PLAIN: "Estimate", Scale.RATIO: "Ratio", Scale.CORRELATION: "Correlation"}
ERROR = {
    Scale.PLAIN: "Standard error",
    Scale.RATIO: "SE of the log",
    Scale.CORRELATION: "SE of Fisher's z",
}


@dataclass(frozen=True)
class Review:
    settings: Analysis
    now: Snapshot

    @cached_property
    def answers(self) -> Answers:
        return Answers.of(self.now.fits)

    @property
    def scale(self) -> Scale:
        return self.settings.studies.scale

    @property
    def estimate(self) -> Floats:
        return self.now.literature.estimate[: self.now.done]

    @property
    def se(self) -> Floats:
        return self.now.literature.se[: self.now.done]

    @property
    def clustered(self) -> bool:
        return self.now.clusters < self.now.done

    @property
    def effect_name(self) -> str:
        measure = self.settings.studies.measure
        return self.settings.axis or (measure.label.capitalize() if measure else EFFECT[self.scale])

    @property
    def no_effect(self) -> str:
        return "1" if self.scale is Scale.RATIO else "0"

    @property
    def favoured(self) -> str:
        """The direction that journals are taken to favour."""
        upwards = self.now.literature.direction > 0
        if self.scale is Scale.RATIO:
            return "above 1" if upwards else "below 1"
        return "positive" if upwards else "negative"

    @property
    def extent(self) -> str:
        return extent(self.now.done, self.now.clusters)

    @property
    def supposed(self) -> tuple[float, float, float] | None:
        """The what-if curve's estimate and limits, at the share that the user supposes hidden."""
        curve, rho = self.now.what_if, self.settings.rho
        if not (curve and rho):
            return None
        estimate, low, high = (
            float(np.interp(rho, curve.rho, line))
            for line in (curve.estimate, curve.low, curve.high)
        )
        return estimate, low, high

    def labels(self, places: Ints) -> list[str]:
        """Of the estimates at these places in the order of publication, with their years."""
        studies, rows = self.settings.studies, self.now.literature.order[places]
        labels = [studies.labels[row] for row in rows.tolist()]
        labels = [f"Study {label}" if label.isdecimal() else label for label in labels]
        return [
            label if math.isnan(year) or _YEAR.search(label) else f"{label} ({year:g})"
            for label, year in zip(labels, studies.years[rows].tolist(), strict=True)
        ]

    def value(self, answer: MethodAnswer) -> str:
        return effect(answer.estimate, self.scale, answer.width / 4)

    def interval(self, answer: MethodAnswer) -> str:
        return self.between(answer.low, answer.high)

    def between(self, low: float, high: float) -> str:
        """With a digit more, where it shows on which side of no effect the interval ends."""
        width, nearest = high - low, min(abs(low), abs(high)) or math.inf
        return interval(low, high, self.scale, min(width / 4, max(20 * nearest, width / 40)))


def extent(results: int, studies: int) -> str:
    if studies == results:
        return counted(studies)
    return f"{results:,} results from {counted(studies)}"
