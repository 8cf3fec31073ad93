"""What is found in a text."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine.effects.printed.evidence import Strength
from engine.effects.reported import Uncertainty


class Units(StrEnum):
    OWN = "own"
    D = "d"
    R = "r"
    SE = "se"


class Assumed(Enum):
    """What the text did not say."""

    POSITIVE = auto()  # F and χ² have no sign
    N_FROM_DF = auto()
    EQUAL_GROUPS = auto()
    PAIRED = auto()
    RATIO = auto()
    ONE_SIDED = auto()
    NEARER_LIMIT = auto()  # of a lopsided interval, whose width would change the verdict
    PREVENTED = auto()  # an efficacy of 60% is a ratio of 0.4
    SE_IN_BRACKETS = auto()


@dataclass(frozen=True)
class PrintedResult:
    """`estimate` is as printed: a ratio or an r, and not its log or Fisher's z."""

    estimate: float
    strength: Strength
    form: Uncertainty
    uncertainty: float | tuple[float, float]
    units: Units = Units.OWN
    ratio: bool = False
    level: float = 0.95
    n: int | None = None
    one_sided: bool = False
    assumed: tuple[Assumed, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Unread:
    text: str
    reason: str


@dataclass(frozen=True)
class Passage:
    results: tuple[PrintedResult, ...]
    unread: tuple[Unread, ...]
