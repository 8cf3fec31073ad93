"""The sample size that a target power calls for."""

import math
from bisect import bisect_left
from functools import lru_cache

from scipy.special import gammainc, nctdtr, ndtr, ndtri, stdtrit

from engine.world.design import Design

LARGEST_N = 1_000_000_000
MOST_EXTRA = 64  # a t-test needs about z²/2 more than a z-test: 26 at the smallest α
NORMAL_FROM = 10_000_000  # degrees of freedom: here t is normal to more digits than nctdtr has


def power_of(n: int, effect: float, alpha: float, arms: int = 1) -> float:
    """The chance of a significant result in the direction of an effect of `effect` sds."""
    design = Design.of_size(n, arms)
    df, shift = design.df.item(), abs(effect) / design.se.item()
    critical = -float(stdtrit(df, alpha / 2))
    miss = float(nctdtr(df, shift, critical)) if df < NORMAL_FROM else math.nan
    if math.isnan(miss) and shift > 1000:  # the mean is as good as known, and only s is in doubt
        return float(gammainc(df / 2, df / 2 * (shift / critical) ** 2))
    if math.isnan(miss):  # also far in nctdtr's tails; Abramowitz & Stegun 26.7.10
        spread = math.sqrt(1 + critical**2 / (2 * df))
        return float(ndtr((shift - critical * (1 - 1 / (4 * df))) / spread))
    return 1 - miss


@lru_cache(maxsize=512)
def sample_size(effect: float, power: float, alpha: float, arms: int = 1) -> int | None:
    """The smallest n from 2 whose two-sided t-test has this power, or None past the limit."""
    root = float(ndtri(power) - ndtri(alpha / 2)) / abs(effect) * Design.of_size(1, arms).se.item()
    if root > math.sqrt(LARGEST_N):
        return None
    fewest = max(2, math.ceil(root**2))  # for a z-test, which is the more powerful
    sizes = range(fewest, fewest + MOST_EXTRA)
    enough = sizes[bisect_left(sizes, power, key=lambda n: power_of(n, effect, alpha, arms))]
    return enough if enough <= LARGEST_N else None
