"""What happened in a simulation."""

import math
from collections.abc import Iterator
from typing import Any

from engine.learners.running_sums import FITTED
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot, Study
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.levels import series_colour, shown_level
from gui.presentation.numbers import MISSING, counted, exact, listed, number, p_value, percent

Series = dict[str, Any]
SMALL_N = 20


def commentary(frame: Frame[Simulation, Snapshot]) -> Commentary:
    return Commentary(list(_paragraphs(frame)), {"Beliefs": _table(frame)})


def _table(frame: Frame[Simulation, Snapshot]) -> Table:
    settings, truth, series = frame.settings, frame.now.truth, frame.summary["series"]

    def cells(s: Series) -> dict[str, str]:
        believes = not math.isnan(s["mean"])
        row = {"ρ": f"{s['rho']:g}"}
        if settings.learner != ("naive",):
            row["Learner"] = s["learner"]
        row |= {
            "Published": f"{s['published']:,}",
            "In drawer": f"{s['in_drawer']:,}",
            "Belief ± sd": f"{number(s['mean'], s['sd'])} ± {number(s['sd'], s['sd'])}"
            if believes
            else "none",
            "Error": number(s["error"], s["sd"], "+"),
            f"Truth in {settings.level * 100:g}%?": (
                "yes" if s["low"] <= truth <= s["high"] else "no"
            )
            if believes
            else MISSING,
            "Ends at": number(s["limit"], s["sd"]),
        }
        if "aware" in settings.learner:
            row["Its ρ"] = number(s["believed_rho"], 0.01 if s["published"] > 10_000 else 0.1)
        if FITTED.intersection(settings.learner):
            row["Its τ"] = number(s["believed_tau"], settings.sigma / 50)
        return row

    rows = [cells(each) for each in series]
    colours = [
        series_colour(
            len(settings.rho), settings.rho.index(s["rho"]), settings.learner.index(s["learner"])
        )
        for s in series
    ]
    return Table.of_rows(
        list(rows[0]), [list(row.values()) for row in rows], ("ρ", "Learner"), colours
    )


def _paragraphs(frame: Frame[Simulation, Snapshot]) -> Iterator[str]:
    settings, now, summary = frame.settings, frame.now, frame.summary
    if now.latest is None:
        yield "No study has been run yet, so nobody believes anything."
        return
    if frame.close_up:
        yield _latest(now.latest, settings)
    chosen = settings.shown_rho if settings.view == "drawer" else None
    rho = settings.rho[shown_level(settings.rho, chosen)]
    series = [each for each in summary["series"] if each["rho"] == rho]
    truth = exact(now.truth) + " (this population's own mean)" * bool(settings.population)
    opening = (
        f"Of {counted(now.done)}, {percent(summary['share_significant'])} came out significant. At"
        f" ρ = {rho:g}, {series[0]['in_drawer']:,} stayed in the drawer. The truth is {truth}."
    )
    yield " ".join([opening, *(_belief(each, now.truth, settings) for each in series)])
    if "naive" in settings.learner and (n := settings.sample_sizes.min()) < SMALL_N:
        yield (
            f"With samples as small as {n}, the naive learner is too sure even without bias: it"
            " takes each estimated standard error as known."
            + " At n ≤ 3 it never settles, so no limit is drawn."
            * bool(n <= 3)
        )


def _latest(study: Study, settings: Simulation) -> str:
    fates = (
        f"{fate} at ρ = {listed(levels)}."
        for fate, wanted in (("Published", True), ("In the drawer", False))
        if (
            levels := [
                f"{rho:g}"
                for rho, out in zip(settings.rho, study.published, strict=True)
                if out == wanted
            ]
        )
    )
    return (
        f"Study {study.number:,} (n = {study.n:,}) finds {number(study.estimate, study.se)},"
        f" {p_value(study.p)}: {'' if study.significant else 'not '}significant. {' '.join(fates)}"
    )


def _belief(s: Series, truth: float, settings: Simulation) -> str:
    who, mean, sd = f"The {s['learner']} learner", s["mean"], s["sd"]
    if math.isnan(mean):
        why = (
            "nothing has been published"
            if not s["published"]
            else "these studies cannot pin its model down"
        )
        return f"{who} has no belief: {why}."
    distance = abs(s["error"]) / sd
    verdict = "within 2 of its own sds of the truth"
    if distance >= 2:
        verdict = f"too {'high' if mean > truth else 'low'} by {number(distance, 1)} of its own sds"
    text = f"{who} believes {number(mean, sd)}, {verdict}"
    if not math.isnan(s["believed_rho"]):
        text += f", and puts ρ at {s['believed_rho']:.2f}"
    if abs(s["limit"] - truth) > sd / 10:
        at = "near" if settings.population else "at"  # that limit takes the population as normal
        lead = "More studies will not cure it:" if distance >= 2 else "In the long run"
        text += f". {lead} it ends up {at} {number(s['limit'], sd)}"
    return f"{text}."
