"""What a method is: one entry, from which the tools, tables and tooltips learn all about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.pooled import Objection, Pooled, with_interval

Need = Callable[[Literatures], list[Objection]]
"""Says which literatures a method cannot take, and why."""

FEWEST_FOR_A_PATTERN = 6
_LEAST_Z_SD = 0.4  # sampling error alone makes it 1

_NARROW_BAND = (
    "The studies' z-values are nearly all the same, so each estimate is just a multiple of its "
    "standard error. Chance alone would scatter them more. That can be a sign of selection, but "
    "it leaves nothing from which to work out a correction."
)
_TOO_FEW = "A correction needs at least {fewest} studies, and this literature has {count}."
_OUT_OF_RANGE = (
    "The estimates and standard errors are too extreme in size, or too unequal, to compute with. "
    "Check them for a mistyped value or mixed units."
)


class Stance(Enum):
    """What a method does about selection."""

    FACE_VALUE = auto()
    CORRECTION = auto()
    INGREDIENT = auto()  # corrects, but is part of another method and has no vote of its own


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    key: str
    title: str
    meaning: str  # one plain sentence
    sources: tuple[Citation, ...]
    stance: Stance
    fit: Callable[[Literatures], Pooled]
    needs: tuple[Need, ...] = ()  # the first that is not met gives the reason
    details: Mapping[str, str] = field(default_factory=dict)  # the key and title of each
    slow: bool = False  # it gains little from a large batch, so small ones keep a run moving

    @property
    def corrects(self) -> bool:
        return self.stance is not Stance.FACE_VALUE

    def answer(self, literatures: Literatures) -> Pooled:
        """A number or a reason for each literature. Asking again costs nothing."""
        return literatures.shared(self._answer)

    def _answer(self, literatures: Literatures) -> Pooled:
        objections = [(literatures.extreme, _OUT_OF_RANGE)]
        objections += [each for need in self.needs for each in literatures.shared(need)]
        if not np.any([applies for applies, _ in objections], axis=0).all():
            return literatures.shared(self.fit).unless(*objections)
        blank = np.full(len(literatures), np.nan)
        return with_interval(blank, blank, dict.fromkeys(self.details, blank)).unless(*objections)


def at_least(fewest: int, why: str = _TOO_FEW) -> Need:
    """So many independent studies. `why` may have the blanks {fewest} and {count}."""

    def need(literatures: Literatures) -> list[Objection]:
        if literatures.studies >= fewest:
            return []
        reason = why.format(fewest=fewest, count=literatures.studies)
        return [(np.full(len(literatures), True), reason)]

    return need


def varied_z(literatures: Literatures) -> list[Objection]:
    if literatures.k == 1:
        return []
    return [(literatures.z.std(axis=1, ddof=1) < _LEAST_Z_SD, _NARROW_BAND)]


A_PATTERN = at_least(FEWEST_FOR_A_PATTERN), varied_z
"""The needs of a correction that works from the pattern of results alone."""
