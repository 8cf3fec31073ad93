"""The forecast and the plan of a replication, in words."""

import math
from collections.abc import Iterator

from engine.one_result.replications import PAIRS, STRONGEST, WEAKEST
from engine.tools.bias.replication import people
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from gui.presentation.numbers import effect, exact, interval, number, percent

NONE_ENOUGH = "no size is enough"
RECORDS = {
    "social": f"{PAIRS} real replications in social and behavioural science",
    "clinical": "the trials in Cochrane's reviews",
}
SOURCES = {
    "social": "The forecast is fitted to the replications of the Open Science Collaboration (2015),"
    " Camerer et al. (2016, 2018), Cova et al. (2021) and Boyce, Mathur & Frank (2023).",
    "clinical": "The forecast uses the prior of van Zwet, Schwab & Senn (2021).",
}


def chance(value: float) -> str:
    """Nothing here is certain, however floating point rounds it."""
    return percent(min(max(value, 1e-9), 0.9999))


class ReplicationWords:
    def __init__(self, report: Calculator, verdict: Verdict) -> None:
        self.report, self.v = report, verdict
        self.estimate = effect(verdict.forecast.estimate, report.scale, verdict.se)

    def size(self, multiple: float) -> str:
        if math.isinf(multiple):
            return NONE_ENOUGH
        n = people(self.report, multiple)
        return f"N = {n:,}" if n else f"{number(multiple, multiple)} × the original's size"

    def forecast(self) -> str:
        report, ahead = self.report, self.v.forecast
        ends = interval(ahead.low, ahead.high, report.scale, self.v.se)
        same = report.replication_size == 1 and report.n is None
        size = "the same size" if same else self.size(report.replication_size)
        return (
            f"Judging by {RECORDS[report.field]}, a replication with {size} should find about"
            f" {self.estimate} (80% interval {ends}). Its chance of a significant result in the"
            f" same direction is {chance(ahead.replicates)}."
        )

    def limits(self) -> Iterator[str]:
        if self.report.field != "social":
            return
        if abs(self.v.z) < WEAKEST - 1e-3:
            yield "Those originals all had z above 1.96, so for this one the forecast is a guess."
        elif abs(self.v.z) > STRONGEST:
            yield "Those originals were all weaker than this one, so the forecast is a guess."

    def disagreement(self) -> str:
        if self.report.field == "clinical":
            return (
                "The opinions differ because the expected bias allows only for the gate, and the"
                " forecast also for how small effects in trials usually are."
            )
        return (
            "The opinions differ because the expected bias allows only for the gate. Real"
            " replications in this field fell further on average, and further than trials would:"
            f" as a clinical trial, this result would replicate at its own size with a chance of"
            f" {chance(self.v.replicates)}."
        )

    def plan(self) -> Iterator[str]:
        plan, best = self.v.plan, chance(self.v.plan.best_chance)
        if math.isinf(plan.size_80):
            yield (
                "No size is enough for an 80% or a 90% chance: the effect may be absent or"
                f" reversed, so even an endless replication has only {best}."
            )
        elif math.isinf(plan.size_90):
            yield (
                f"An 80% chance takes {self.size(plan.size_80)}. No size is enough for 90%: even"
                f" an endless replication has only {best}."
            )
        else:
            for_80, for_90 = self.size(plan.size_80), self.size(plan.size_90)
            yield f"An 80% chance takes {for_80}, and 90% takes {for_90}."
        if math.isfinite(plan.size_published):
            yield (
                f"The usual power analysis, on the published effect, promises 80% with"
                f" {self.size(plan.size_published)}; the forecast gives that size"
                f" {chance(plan.chance_published)}."
            )
        if self.report.plausible is not None and math.isfinite(plan.size_plausible):
            yield (
                f"On the plausible effect of {exact(self.report.plausible)}, 80% power takes"
                f" {self.size(plan.size_plausible)}."
            )

    def rows(self) -> Iterator[tuple[str, str, str]]:
        """A name, a value and what it means."""
        ahead, plan = self.v.forecast, self.v.plan
        ends = interval(ahead.low, ahead.high, self.report.scale, self.v.se)
        yield (
            "Likely to find",
            f"{self.estimate} ({ends})",
            "Four replications in five should land within this interval.",
        )
        yield (
            "Chance of success",
            chance(ahead.replicates),
            "The chance of a significant result in the original's direction, at the chosen size.",
        )
        for goal, size in (("80%", plan.size_80), ("90%", plan.size_90)):
            yield (
                f"For a chance of {goal}",
                self.size(size),
                f"However large it is, the chance stays below {chance(plan.best_chance)}.",
            )
        yield (
            "Usual plan: published effect",
            self.size(plan.size_published),
            "The size for 80% power, if the published estimate were exactly right.",
        )
        yield (
            "Usual plan: plausible effect",
            "none given" if math.isnan(plan.size_plausible) else self.size(plan.size_plausible),
            "The size for 80% power, if the truth is the plausible effect given under More.",
        )
