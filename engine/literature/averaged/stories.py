"""The stories of how a literature was made, and their priors. See docs/averaged.md.

A result is known by its band of z = estimate / SE, signed so that journals favour the positive.
"""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from scipy.special import log_ndtr, ndtr

from engine.arrays import Floats, Ints
from engine.literature.pooled import Z_CRITICAL

EDGES = np.array([-Z_CRITICAL, -0.9, 0, 1, 1.645, Z_CRITICAL, 2.35, 2.9])
BANDS = len(EDGES) + 1
NULLS, WINS = slice(6), slice(6, None)  # a win is significant in the favoured direction
FARTHEST = np.log(2) / 2  # a lean goes no further than the SEs of half and twice the usual sample

_NULL_MIDDLES = np.array([-2.5, -1.35, -0.45, 0.5, 1.32, 1.8])
_COUNTS = 1, 223, 288  # of stories in each Family
_PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47


class Family(Enum):
    """The kinds of story, each with its title."""

    HONEST = "Published as found"
    HIDDEN = "Null results left unpublished"
    HACKED = "Analyses adjusted until significant"


@dataclass(frozen=True)
class Stories:
    """The last axis of each array is the story."""

    family: Ints  # its place in Family
    printed: Floats  # the chance that a result is published, in each band
    repeated: Floats  # the share of studies that were run afresh until they won
    hackers: Floats  # the share of researchers who do not accept a null result
    nudged: Floats  # their chance of pushing it over the line, from each null band
    landing: Floats  # where it then lands, among the winning bands
    retries: Floats  # how many other analyses they try when that fails
    overlap: Floats  # the correlation of each of those with the first
    # Where the result decides the sample, through peeks, subgroups or dropped values:
    stopped: Floats  # the share of studies that were stopped as they crossed the line
    lean: Floats  # the odds of a win are multiplied by SE / median SE, to this power

    def outcomes(self, strength: Floats) -> Floats:
        """The chance that a study is published in each band. Axes: strength, band, story.

        A study's strength is its own true effect over its SE.
        """
        first = band_chances(strength, np.ones_like(strength))[..., None]
        power = first[:, WINS].sum(axis=1, keepdims=True)
        nudged = first[:, NULLS] * self.hackers * self.nudged
        # A retry inherits some of the first analysis's luck, so the nulls that last are the worst.
        mean = (1 - self.overlap) * strength[:, None, None] + self.overlap * _NULL_MIDDLES[:, None]
        log_miss = log_ndtr((Z_CRITICAL - mean) / np.sqrt(1 - self.overlap**2))
        retry_wins = -np.expm1(self.retries * log_miss)
        retried = (first[:, NULLS] * self.hackers - nudged) * retry_wins
        # A retry shares its data with a failure, so half of them only just get over the line.
        afresh = retried.sum(axis=1, keepdims=True) / 2
        barely = afresh + nudged.sum(axis=1, keepdims=True)
        wins = first[:, WINS] * (1 + afresh / power) + barely * self.landing
        reported: Floats = np.concatenate([first[:, NULLS] - nudged - retried, wins], axis=1)
        return reported * self.printed


def band_chances(mean: Floats, sd: Floats) -> Floats:
    """The chance of each band, along a new last axis, when z is normal."""
    return between((EDGES - mean[..., None]) / sd[..., None])


def between(edges: Floats) -> Floats:
    """The standard normal's mass below, between and above `edges`, exact in both tails."""
    tail = np.copysign(ndtr(-np.abs(edges)), -edges)
    holds_zero = np.diff(~np.signbit(edges), prepend=False, append=True)
    mass: Floats = np.diff(tail, prepend=0, append=0) + holds_zero
    return mass


def stories() -> Stories:
    """The honest story, and those of the other two families spread evenly over their priors."""
    family = np.repeat(np.arange(len(Family)), _COUNTS)
    # Multiples of the roots of primes fill the unit cube evenly, with no random numbers.
    draws = np.arange(len(family)) * np.sqrt(_PRIMES)[:, None] % 1
    cause, depth, sign, contrary, marginal, reversal, curve, repeats = draws[:8]
    hackers, nudge, reach, near, tries, overlap, resizing = draws[8:]
    hacks = family == 2

    # What keeps results out of print: a step at significance, a slope, repeats, or the sign alone.
    # Hacking may come with none of these.
    cause = np.where(family == 0, np.inf, np.where(hacks, cause / 0.7, cause))
    step, slope, repeating = (
        (start <= cause) & (cause < end) for start, end in ((0, 0.45), (0.45, 0.65), (0.65, 0.92))
    )
    signed = (cause < 1) & ~slope & ((cause >= 0.92) | (sign < 0.5))
    null = np.where(step, 0.02**depth, 1)
    almost = null ** (1 - _beyond(marginal, 0.5))
    against = null * np.where(signed, 0.003**contrary, 1)
    reversed_ = against ** (1 - _beyond(reversal, 0.4, 0.85))
    printed = np.array([reversed_, against, against, null, null, almost])
    printed *= np.exp(-(1 + 5 * depth) * slope * ndtr(-_NULL_MIDDLES[:, None]) ** (1 + curve))
    resizing = hacks * _beyond(resizing, 0.5)  # how far the result decides the sample
    just = 0.55 + 0.35 * near
    return Stories(
        family,
        printed=np.concatenate([printed, np.ones((3, len(family)))]),
        repeated=0.95 * repeats * repeating,
        hackers=hacks * np.minimum(np.where(resizing > 0, 0.6, 0.3) + hackers, 0.995),
        nudged=nudge * np.exp((_NULL_MIDDLES[:, None] - Z_CRITICAL) / (0.6 + 2.4 * reach)),
        landing=np.array([just, 0.8 * (1 - just), 0.2 * (1 - just)]),
        retries=100**tries,
        overlap=0.4 + 0.5 * overlap,
        stopped=0.25 * resizing,
        lean=10 * resizing,
    )


def _beyond(draw: Floats, start: Floats | float, end: float = 1) -> Floats:
    """0 for draws up to `start`, rising evenly to 1 at `end`."""
    return np.clip((draw - start) / (end - start), 0, 1)
