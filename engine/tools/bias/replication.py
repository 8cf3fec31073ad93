"""What a replication of the result is likely to find, and how large it needs to be."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.one_result.belief import MixtureBelief
from engine.one_result.opinions import among_trials
from engine.one_result.replications import FITTED
from engine.tools.bias.settings import Calculator

USUAL_POWER = 0.8
ENDLESS = 1e20  # times the original's size
FEWEST = 4  # people in any study


@dataclass(frozen=True)
class Forecast:
    """Of the replication's estimate, with an 80% interval, on the scale of analysis."""

    estimate: float
    low: float
    high: float
    replicates: float  # the chance that it is significant in the original's direction


@dataclass(frozen=True)
class Plan:
    """Sizes are multiples of the original's, and infinite where none is enough."""

    size_80: float
    size_90: float
    best_chance: float  # that of an endless replication
    size_published: float  # for the usual power, if the published estimate were the truth
    chance_published: float  # what the forecast gives that size
    size_plausible: float  # NaN without a plausible effect


def belief_about(report: Calculator) -> MixtureBelief:
    estimate, se = report.analysed
    return (among_trials if report.field == "clinical" else FITTED.belief)(estimate / se)


def success(belief: MixtureBelief, report: Calculator, size: ArrayLike) -> Floats:
    return belief.passes(report.replication_gate(size), size)


def forecast(report: Calculator) -> Forecast:
    (estimate, se), belief, size = report.analysed, belief_about(report), report.replication_size
    unit = -se if estimate < 0 else se
    low, high = sorted((unit * belief.quantile(np.array([0.1, 0.9]), size)).tolist())
    return Forecast(unit * float(belief.mean), low, high, float(success(belief, report, size)))


def plan(report: Calculator) -> Plan:
    (estimate, se), belief = report.analysed, belief_about(report)
    size_80, size_90 = belief.size_for(np.array([0.8, 0.9]), report.replication_gate).tolist()
    plausible = 0 if report.plausible is None else float(report.scale.analysed(report.plausible))
    usual = MixtureBelief.certain([estimate / se, plausible / se])
    published, for_plausible = usual.size_for(USUAL_POWER, report.replication_gate).tolist()
    best, chance = success(belief, report, np.minimum([ENDLESS, published], ENDLESS)).tolist()
    for_plausible = math.nan if report.plausible is None else for_plausible
    return Plan(size_80, size_90, best, published, chance, for_plausible)


def people(report: Calculator, size: float) -> int | None:
    """The N of a replication of this size, if there is one and the original's is known."""
    if report.n is None or not math.isfinite(size):
        return None
    return max(math.ceil(report.n * size - 1e-9), FEWEST)
