"""How a reader's belief stands against the truth, as values that the words and the table share."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from engine.learners.naive import Belief

JUDGED_AT = 0.95
NOTICEABLE = 0.1  # of the reader's own sd
EXACT = 1e-4  # of one study's standard error: a limit this near is the truth


class Standing(Enum):
    NOTHING_TO_READ = auto()
    CANNOT_TELL = auto()
    HOLDS = auto()
    TOO_HIGH = auto()
    TOO_LOW = auto()


class Outlook(Enum):
    """Where endlessly many studies would take the reader."""

    UNCLEAR = auto()  # there is no limit, or its error is still lost in the doubt
    TRUTH = auto()
    ASTRAY = auto()


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    outlook: Outlook
    mean: float
    sd: float
    low: float
    high: float
    limit: float

    @property
    def believes(self) -> bool:
        return self.standing not in (Standing.NOTHING_TO_READ, Standing.CANNOT_TELL)


def judge(belief: Belief, truth: float, published: float, limit: float, se: float) -> Verdict:
    """`belief` is one reader's at one moment, and `se` is that of a typical study."""
    mean, sd, low, high = map(float, (belief.mean, belief.sd, *belief.interval(JUDGED_AT)))
    if math.isnan(mean):
        standing = Standing.CANNOT_TELL if published else Standing.NOTHING_TO_READ
    elif low > truth:
        standing = Standing.TOO_HIGH
    else:
        standing = Standing.TOO_LOW if high < truth else Standing.HOLDS
    if abs(limit - truth) < EXACT * se:
        outlook = Outlook.TRUTH
    else:
        outlook = Outlook.ASTRAY if abs(limit - truth) > NOTICEABLE * sd else Outlook.UNCLEAR
    return Verdict(standing, outlook, mean, sd, low, high, limit)
