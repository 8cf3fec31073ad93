"""What a literature's numbers come to, as values. The words for each are in `text`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.literature.averaged import AVERAGED
from engine.literature.averaged.posterior import FamilyWeight
from engine.literature.averaged.stories import Family
from engine.literature.group_difference import Difference
from engine.literature.influence import Influence
from engine.literature.method import Method, Stance
from engine.literature.methods import METHODS
from engine.literature.pooled import Pooled
from engine.literature.pooling import FIXED, RANDOM
from engine.literature.selection import SELECTION
from engine.literature.what_if import WhatIf
from engine.tools.analyse.run import Snapshot

SHRUNK = 0.75  # of the face value, below which a corrected effect is called smaller
NEAR = 0.03  # of an interval's width. The model average's ends are no more exact than that
WIDE = 2.0  # times the face value's interval
FEW_STUDIES = 10
NEARLY_ALL = 0.8  # of the results significant
VARIED = 50.0  # I², in per cent
TELLING = 3.0  # a Bayes factor that is worth a mention (Jeffreys 1961)
DIFFERENT_AT = 0.05
SIGN_AT = 0.05  # one-sided, for each test of selection


class Side(Enum):
    """Where an interval lies, against no effect."""

    ABOVE = auto()
    INCLUDES = auto()
    BELOW = auto()


@dataclass(frozen=True)
class MethodAnswer:
    """What one method says about one literature."""

    method: Method
    estimate: float
    se: float
    low: float
    high: float
    details: Mapping[str, float] = field(default_factory=dict)

    @property
    def side(self) -> Side:
        if self.low > 0:
            return Side.ABOVE
        return Side.BELOW if self.high < 0 else Side.INCLUDES

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def margin(self) -> float:
        """From no effect to the nearer end of the interval."""
        return min(abs(self.low), abs(self.high))

    def detail(self, name: str) -> float | None:
        """None unless the method reports it, and has it for these studies."""
        value = self.details.get(name, math.nan)
        return None if math.isnan(value) else value


@dataclass(frozen=True)
class Answers:
    """Those of the methods that are not withheld, by key."""

    given: Mapping[str, MethodAnswer]

    @classmethod
    def of(cls, fits: Mapping[str, Pooled]) -> "Answers":
        return cls({key: _answer(key, fit) for key, fit in fits.items() if not fit.reason(0)})

    @property
    def face_value(self) -> MethodAnswer | None:
        return self.given.get(RANDOM.key) or self.given.get(FIXED.key)

    @property
    def averaged(self) -> MethodAnswer | None:
        return self.given.get(AVERAGED.key)

    @property
    def other_corrections(self) -> list[MethodAnswer]:
        return [
            answer
            for answer in self.given.values()
            if answer.method.stance is Stance.CORRECTION and answer.method is not AVERAGED
        ]


def _answer(key: str, fit: Pooled) -> MethodAnswer:
    numbers = (float(each[0]) for each in (fit.estimate, fit.se, fit.low, fit.high))
    estimate, se, low, high = numbers
    details = {name: float(values[0]) for name, values in fit.details.items()}
    return MethodAnswer(METHODS[key], estimate, se, low, high, details)


class Finding(Enum):
    """What becomes of the face value once selection is allowed for."""

    HOLDS = auto()
    SMALLER = auto()
    BORDERLINE = auto()  # the interval ends so near no effect that the side says nothing
    IN_DOUBT = auto()  # it may be nothing, or all that it seems
    OVERSTATED = auto()  # it may be nothing, and is less than it seems
    NEVER_CLEAR = auto()
    ONLY_CORRECTED = auto()  # clear only after the correction
    REVERSED = auto()


def finding(face: MethodAnswer, averaged: MethodAnswer) -> Finding:
    contrary = face.side is not Side.INCLUDES and averaged.estimate * face.estimate < 0
    if averaged.margin < NEAR * averaged.width and not contrary:
        return Finding.BORDERLINE
    if face.side is Side.INCLUDES:
        return Finding.NEVER_CLEAR if averaged.side is Side.INCLUDES else Finding.ONLY_CORRECTED
    if averaged.side is Side.INCLUDES:
        possible = averaged.low <= face.estimate <= averaged.high
        return Finding.IN_DOUBT if possible else Finding.OVERSTATED
    if averaged.side is not face.side:
        return Finding.REVERSED
    return Finding.SMALLER if averaged.estimate / face.estimate < SHRUNK else Finding.HOLDS


class Remedy(Enum):
    """What would narrow a wide interval."""

    LARGE_STUDY = auto()
    MORE_STUDIES = auto()
    UNPUBLISHED_RESULTS = auto()
    ALIKE_STUDIES = auto()


def remedies(
    face: MethodAnswer, averaged: MethodAnswer, studies: int, significant: float
) -> list[Remedy]:
    """Nothing, unless the interval is wide. `significant` is a share of the results."""
    few = studies < FEW_STUDIES
    wide = (
        averaged.width > WIDE * face.width
        or finding(face, averaged) in (Finding.IN_DOUBT, Finding.BORDERLINE)
        or (few and averaged.side is Side.INCLUDES)
    )
    applies = {
        Remedy.LARGE_STUDY: True,
        Remedy.MORE_STUDIES: few,
        Remedy.UNPUBLISHED_RESULTS: significant >= NEARLY_ALL,
        Remedy.ALIKE_STUDIES: not few and face.details.get("i2", 0) >= VARIED,
    }
    return [remedy for remedy in Remedy if wide and applies[remedy]]


class Leaning(Enum):
    """Which way the data move the weights of the stories, whatever those were beforehand."""

    NEITHER = auto()
    AS_FOUND = auto()
    HIDDEN = auto()
    HACKED = auto()
    HIDDEN_OR_HACKED = auto()


def leaning(weights: Sequence[FamilyWeight]) -> Leaning:
    def support(*families: Family) -> float:
        chosen = [each for each in weights if each.family in families]
        return sum(each.posterior for each in chosen) / sum(each.prior for each in chosen)

    honest, hidden, hacked = map(support, (Family.HONEST, Family.HIDDEN, Family.HACKED))
    distorted = support(Family.HIDDEN, Family.HACKED)
    if honest > TELLING * distorted:
        return Leaning.AS_FOUND
    if distorted <= TELLING * honest:
        return Leaning.NEITHER
    if hidden > TELLING * hacked:
        return Leaning.HIDDEN
    return Leaning.HACKED if hacked > TELLING * hidden else Leaning.HIDDEN_OR_HACKED


class Agreement(Enum):
    """How the other corrections stand to each other."""

    NONE_GIVEN = auto()
    ONLY_ONE = auto()
    NONE_RULES_OUT = auto()
    EACH_RULES_OUT = auto()
    DIFFER_IN_SIZE = auto()  # though each rules out no effect, on the same side
    SPLIT = auto()


def agreement(corrections: Sequence[MethodAnswer]) -> Agreement:
    if len(corrections) < 2:
        return Agreement.ONLY_ONE if corrections else Agreement.NONE_GIVEN
    sides = {answer.side for answer in corrections}
    if len(sides) > 1:
        return Agreement.SPLIT
    if sides == {Side.INCLUDES}:
        return Agreement.NONE_RULES_OUT
    overlap = max(each.low for each in corrections) <= min(each.high for each in corrections)
    return Agreement.EACH_RULES_OUT if overlap else Agreement.DIFFER_IN_SIZE


class Sway(Enum):
    """How one study alone changes the conclusion."""

    ALONE = auto()
    ANY_OF_SEVERAL = auto()  # the interval ends so near no effect that others would too


def sway(face: MethodAnswer, without: Influence) -> Sway | None:
    if (at := without.decisive) is None:
        return None
    only_tips = without.low[at] <= face.estimate <= without.high[at]
    return Sway.ANY_OF_SEVERAL if only_tips and without.changes.sum() > 1 else Sway.ALONE


def groups_differ(difference: Difference) -> bool:
    return difference.p < DIFFERENT_AT


class Symptom(Enum):
    """What selection can leave in a literature."""

    LOPSIDED_FUNNEL = auto()
    FEW_NULLS = auto()
    TOO_MANY = auto()
    TOO_ALIKE = auto()
    BUNCHED_P = auto()


@dataclass(frozen=True)
class Check:
    """The test for one symptom."""

    symptom: Symptom
    p: float
    found: bool
    counts: bool = True  # false where the test is known to mislead


def checks(now: Snapshot, answers: Answers) -> list[Check]:
    """Every test for selection that could be run."""
    done = []
    if funnel := now.asymmetry:
        done.append(Check(Symptom.LOPSIDED_FUNNEL, funnel.p, funnel.is_sign, not funnel.doubt))
    if selection := answers.given.get(SELECTION.key):
        p, weight = selection.details["p"], selection.details["weight"]
        done.append(Check(Symptom.FEW_NULLS, p, weight < 1 and p < 2 * SIGN_AT))
    one_sided = {
        Symptom.TOO_MANY: now.too_many.p if now.too_many else None,
        Symptom.TOO_ALIKE: now.too_alike.p if now.too_alike else None,
        Symptom.BUNCHED_P: now.p_curve.left_skew_p if now.p_curve else None,
    }
    return done + [Check(each, p, p < SIGN_AT) for each, p in one_sided.items() if p is not None]


class Fragility(Enum):
    """What hidden nulls would do to an effect in the favoured direction."""

    UNCLEAR_ALREADY = auto()
    COULD_VANISH = auto()
    COULD_BLUR = auto()  # its interval could reach no effect, though the estimate could not
    SURVIVES = auto()


def fragility(curve: WhatIf) -> Fragility:
    if curve.unclear_at is None:
        return Fragility.SURVIVES
    if curve.unclear_at == 0:
        return Fragility.UNCLEAR_ALREADY
    return Fragility.COULD_BLUR if curve.vanishes_at is None else Fragility.COULD_VANISH
