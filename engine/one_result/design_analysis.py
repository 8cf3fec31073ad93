"""What a design does to a plausible true effect (Gelman & Carlin 2014)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from engine.arrays import Floats
from engine.one_result.bias import bias_at, cutoff, normal_density


@dataclass(frozen=True)
class DesignAnalysis:
    power: Floats
    type_s: Floats  # the share of significant results that have the wrong sign
    type_m: Floats  # their mean size over the effect's: infinite for an effect of zero


def design_analysis(
    effect: ArrayLike, se: ArrayLike, alpha: float, tails: int, facing_away: bool = False
) -> DesignAnalysis:
    """One tail means the one on the effect's side, unless the gate is `facing_away` from it."""
    d = np.abs(np.asarray(effect, dtype=np.float64) / np.asarray(se, dtype=np.float64))
    c = cutoff(alpha, tails)
    if tails == 1 and facing_away:
        mean_size = bias_at(-d, 1, alpha, 1) - d
        return DesignAnalysis(ndtr(-d - c), np.ones_like(d), mean_size / d)
    right, right_size = _tail(d, c)
    wrong, wrong_size = _tail(-d, c) if tails == 2 else (0.0, 0.0)
    power = right + wrong
    with np.errstate(divide="ignore", over="ignore"):
        return DesignAnalysis(power, wrong / power, (right_size + wrong_size) / power / d)


def _tail(d: Floats, c: float) -> tuple[Floats, Floats]:
    """P(z > c) and E[z; z > c] for z ~ N(d, 1) (Lu, Qiu & Deng 2019)."""
    chance = ndtr(d - c)
    return chance, d * chance + normal_density(c - d)
