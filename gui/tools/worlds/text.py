"""Which methods hold up in a world."""

import math
from collections.abc import Iterator
from typing import Any

from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import METHODS, Worlds
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.levels import shown_level
from gui.presentation.numbers import MISSING, counted, listed, number, percent
from gui.tools.worlds.chart import rejection_name

Result = dict[str, Any]
FEWEST_WORLDS = 50
LEAST_COVERAGE, MOST_FAILED = 0.9, 0.1


def commentary(frame: Frame[Worlds, Snapshot]) -> Commentary:
    settings = frame.settings
    rho = settings.rho[shown_level(settings.rho, settings.shown_rho)]
    results = sorted(frame.summary["results"], key=lambda result: result["rho"] != rho)
    titles = "ρ", "Method", "Bias", "RMSE", "Coverage", rejection_name(settings), "Failed"
    rows = [
        (
            f"{r['rho']:g}",
            METHODS[r["method"]],
            _amount(r, "bias", "+"),
            _amount(r, "rmse"),
            _share(r, "coverage"),
            _share(r, "rejects"),
            percent(r["failed"], 1),
        )
        for r in results
    ]
    colours = [settings.rho.index(result["rho"]) for result in results]
    table = Table.of_rows(titles, rows, titles[:2], colours)
    return Commentary(list(_verdict(frame.now.done, results[: len(METHODS)])), {"Scores": table})


def _amount(result: Result, name: str, sign: str = "") -> str:
    value, error = result[name], result[f"{name}_mc_error"]
    if math.isnan(error):
        return number(value, sign=sign)
    return f"{number(value, 10 * error, sign)} ± {number(error, 10 * error)}"


def _share(result: Result, name: str) -> str:
    value, error = result[name], result[f"{name}_mc_error"]
    return MISSING if math.isnan(value) else f"{value:.1%} ± {100 * error:.1f}"


def _verdict(worlds: int, results: list[Result]) -> Iterator[str]:
    if worlds < FEWEST_WORLDS:
        yield f"A verdict takes at least {FEWEST_WORLDS} worlds, and there are {worlds} so far."
        return

    def margin(result: Result, name: str, side: int) -> float:
        return float(result[name] + side * 2 * result[f"{name}_mc_error"])

    failing = [r for r in results if r["failed"] > MOST_FAILED]
    working = [r for r in results if r["failed"] <= MOST_FAILED]
    sound = [r for r in working if margin(r, "coverage", -1) >= LEAST_COVERAGE]
    unsound = [r for r in working if margin(r, "coverage", +1) < LEAST_COVERAGE]
    unsure = [r for r in working if r not in sound and r not in unsound]
    parts = [
        f"Over {counted(worlds, 'world', 'worlds')} at ρ = {results[0]['rho']:g}, a method holds up"
        f" if its 95% interval covers the truth at least {LEAST_COVERAGE:.0%} of the time.",
        f"These do: {_names(sound)}." if sound else "No method clearly does.",
    ]
    for lead, group in (
        ("These do not", unsound),
        ("Too close to call", unsure),
        (f"No answer in over {MOST_FAILED:.0%} of worlds", failing),
    ):
        if group:
            parts.append(f"{lead}: {_names(group)}.")
    yield " ".join(parts)
    lowest = min((r["rmse"] for r in working), default=math.inf)
    if vague := [r for r in sound if r["rmse"] > 2 * lowest]:
        yield f"Covering only by wide intervals, with over twice the lowest RMSE: {_names(vague)}."
    if len(sound) > 1:
        yield _most_accurate(sound)
    yield "± gives one Monte Carlo error. Failed fits are counted apart from the other scores."


def _most_accurate(sound: list[Result]) -> str:
    best = min(sound, key=lambda result: result["rmse"])
    tied = [
        r
        for r in sound
        if r["rmse"] - best["rmse"] <= 2 * math.hypot(r["rmse_mc_error"], best["rmse_mc_error"])
    ]
    if len(tied) == 1:
        return f"Of those that hold up, the most accurate is {_names(tied)}."
    return (
        f"There is no one winner: the lowest RMSEs, of {_names(tied)}, are within Monte Carlo"
        " error of each other."
    )


def _names(results: list[Result]) -> str:
    return listed(METHODS[result["method"]] for result in results)
