"""Which methods hold up in a field, in words and in a table."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import CONTESTANTS, MEANINGS, Worlds
from gui.presentation.chart import Level
from gui.presentation.commentary import Column, Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.levels import level_name, shown_level
from gui.presentation.numbers import MISSING, exact_percent, listed, number, percent
from gui.tools.worlds.chart import ABOUT, rejection
from gui.tools.worlds.verdict import (
    FEWEST_WORLDS,
    LEAST_COVERAGE,
    MOST_FAILED,
    Standing,
    Verdict,
    judge,
)

Scores = dict[str, Any]

_WAITING = "Drawing worlds. A verdict takes at least {fewest} of them."
_NONE_HOLDS = "{level}: no method clearly holds up."
_ONE_HOLDS = "{level}: only {names} clearly holds up."
_ONE_BEST = "{level}: {count} of {total} methods hold up. The most accurate is {names}."
_FEW_BEST = "{level}: {names} hold up best, with no one winner."
_NO_BEST = "{level}: {count} of {total} methods hold up, and there is no one winner among them."
_RULE = (
    "Over {worlds:,} worlds, a method holds up if its 95% interval holds the truth at least"
    " {least:.0%} of the time."
)
_STANDINGS = {
    Standing.HOLDS: "These do: {names}.",
    Standing.MISLEADS: "These do not: {names}.",
    Standing.TOO_CLOSE: "Too close to call: {names}.",
    Standing.SILENT: "No answer in over {most:.0%} of worlds: {names}.",
}
_VAGUE = "Holding up only by wide intervals, with over twice the lowest typical error: {names}."
_TIED = "The lowest typical errors, of {names}, differ by no more than chance."
_ADVANTAGE = "The {aware} is told the journals' rule, which no real literature tells you."
_READING = "± gives one Monte Carlo error. Worlds with no answer are left out of the other scores."


def commentary(frame: Frame[Worlds, Snapshot]) -> Commentary:
    settings, now = frame.settings, frame.now
    level = shown_level(settings.rho, settings.shown_rho)
    rho, verdict = settings.rho[level], judge(now, level)
    results = sorted(frame.summary["results"], key=lambda result: result["rho"] != rho)
    tables = {"Scores": _table(settings, results)}
    if verdict is None:
        return Commentary([_READING], tables, _WAITING.format(fewest=FEWEST_WORLDS))
    return Commentary([*_paragraphs(verdict, now.done), _READING], tables, _headline(verdict, rho))


def _headline(verdict: Verdict, rho: float) -> str:
    count = len(verdict.standing_as(Standing.HOLDS))
    if not count:
        return _NONE_HOLDS.format(level=level_name(rho))
    by_ties = {1: _ONE_BEST, 2: _FEW_BEST, 3: _FEW_BEST}
    sentence = _ONE_HOLDS if count == 1 else by_ties.get(len(verdict.best), _NO_BEST)
    return sentence.format(
        level=level_name(rho), count=count, total=len(verdict.standings), names=_names(verdict.best)
    )


def _paragraphs(verdict: Verdict, worlds: int) -> Iterator[str]:
    standings = (
        sentence.format(names=_names(methods), most=MOST_FAILED)
        for standing, sentence in _STANDINGS.items()
        if (methods := verdict.standing_as(standing))
    )
    yield " ".join([_RULE.format(worlds=worlds, least=LEAST_COVERAGE), *standings])
    if verdict.vague:
        yield _VAGUE.format(names=_names(verdict.vague))
    if len(verdict.best) > 1:
        yield _TIED.format(names=_names(verdict.best))
    if "aware" in verdict.best:
        yield _ADVANTAGE.format(aware=CONTESTANTS["aware"])


def _names(methods: Iterable[str]) -> str:
    return listed(CONTESTANTS[method] for method in methods)


def _table(settings: Worlds, results: list[Scores]) -> Table:
    methods = [result["method"] for result in results]
    rejects, about_rejects = rejection(settings)
    columns = (
        Column("Hidden", [exact_percent(r["rho"]) for r in results], about=ABOUT["rho"]),
        Column(
            "Method",
            [CONTESTANTS[method] for method in methods],
            prose=True,
            tips=[MEANINGS[method] for method in methods],
        ),
        Column("Bias", [_amount(r, "bias", "+") for r in results], about=ABOUT["bias"]),
        Column("Typical error", [_amount(r, "rmse") for r in results], about=ABOUT["rmse"]),
        Column("Holds truth", [_share(r, "coverage") for r in results], about=ABOUT["coverage"]),
        Column(rejects, [_share(r, "rejects") for r in results], about=about_rejects),
        Column("No answer", [percent(r["failed"], 1) for r in results], about=ABOUT["failed"]),
    )
    return Table(columns, [Level(result["rho"]) for result in results])


def _amount(result: Scores, name: str, sign: str = "") -> str:
    value, error = result[name], result[f"{name}_mc_error"]
    if math.isnan(error):
        return number(value, sign=sign)
    return f"{number(value, 10 * error, sign)} ± {number(error, 10 * error)}"


def _share(result: Scores, name: str) -> str:
    value, error = result[name], result[f"{name}_mc_error"]
    return MISSING if math.isnan(value) else f"{value:.1%} ± {100 * error:.1f}"
