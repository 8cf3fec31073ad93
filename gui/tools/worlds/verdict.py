"""Which methods hold up at one bias level, judged from their scores."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import CONTESTANTS

FEWEST_WORLDS = 50
LEAST_COVERAGE, MOST_FAILED = 0.9, 0.1
ERRORS = 2  # a difference within this many Monte Carlo errors may be chance


class Standing(Enum):
    HOLDS = auto()
    MISLEADS = auto()
    TOO_CLOSE = auto()
    SILENT = auto()  # it gives no answer too often to be judged


@dataclass(frozen=True)
class Verdict:
    standings: dict[str, Standing]  # by method
    vague: tuple[str, ...]  # these hold, but with over twice the lowest RMSE
    best: tuple[str, ...]  # of those that hold, all that may have the lowest RMSE

    def standing_as(self, standing: Standing) -> tuple[str, ...]:
        return tuple(method for method, its in self.standings.items() if its is standing)


def judge(now: Snapshot, level: int) -> Verdict | None:
    """None while there are too few worlds."""
    if now.done < FEWEST_WORLDS:
        return None
    standings = {key: _standing(now, level, column) for column, key in enumerate(CONTESTANTS)}
    score = now.scores["rmse"]
    rmse, error = (
        dict(zip(CONTESTANTS, each[level], strict=True)) for each in (score.value, score.error)
    )
    holding = [key for key, standing in standings.items() if standing is Standing.HOLDS]
    if not holding:
        return Verdict(standings, (), ())
    lowest = min(rmse[key] for key in standings if standings[key] is not Standing.SILENT)
    leader = min(holding, key=rmse.__getitem__)
    return Verdict(
        standings,
        vague=tuple(key for key in holding if rmse[key] > 2 * lowest),
        best=tuple(
            key
            for key in holding
            if rmse[key] - rmse[leader] <= ERRORS * math.hypot(error[key], error[leader])
        ),
    )


def _standing(now: Snapshot, level: int, column: int) -> Standing:
    if now.scores["failed"].value[level, column] > MOST_FAILED:
        return Standing.SILENT
    coverage = now.scores["coverage"]
    surplus = coverage.value[level, column] - LEAST_COVERAGE
    doubt = ERRORS * coverage.error[level, column]
    if surplus >= doubt:
        return Standing.HOLDS
    return Standing.MISLEADS if surplus < -doubt else Standing.TOO_CLOSE
