"""What a literature says, and how far to trust it."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from engine.effects.reported import Scale
from engine.literature.methods import TITLES
from engine.tables import Studies
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.presentation.commentary import Column, Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import (
    MISSING,
    counted,
    effect,
    in_column,
    interval,
    listed,
    number,
    p_value,
)
from gui.tools.analyse.chart import EFFECT, ERROR

Fit = dict[str, Any]
CORRECTIONS = "pet_peese", "trim_fill", "selection"
SIGN_AT = 0.1  # the usual level for these tests, which have little power
STUDIES = "Studies"


def commentary(frame: Frame[Analysis, Snapshot]) -> Commentary:
    table = frame.settings.table
    words = _Words(frame)
    tables = {"Methods": words.methods(), STUDIES: _studies(frame), **skipped_table(table)}
    paragraphs = list(words.paragraphs()) if frame.now.done else ["No study has been read yet."]
    if table.skipped:
        first = "; ".join(f"row {row}, {reason}" for row, reason in table.skipped[:3])
        more = "; and more" * (len(table.skipped) > 3)
        paragraphs.insert(
            0, f"Skipped {counted(len(table.skipped), 'row', 'rows')}: {first}{more}."
        )
    return Commentary([*paragraphs, " ".join(table.notes)], tables)


def skipped_table(studies: Studies) -> dict[str, Table]:
    if not studies.skipped:
        return {}
    rows, reasons = zip(*studies.skipped, strict=True)
    return {"Skipped rows": Table([Column("Row", rows), Column("Why", reasons, prose=True)])}


def _studies(frame: Frame[Analysis, Snapshot]) -> Table:
    table, studies, seen = frame.settings.table, frame.now.literature, slice(frame.now.done)
    order, estimate, se = studies.order[seen], studies.estimate[seen], studies.se[seen]
    error = float(np.median(studies.se)) / 10
    shown = partial(in_column, scale=table.scale, error=error)
    bias = {
        Scale.PLAIN: "Expected bias",
        Scale.RATIO: "Bias factor",
        Scale.CORRELATION: "Bias in z",
    }
    columns = [
        Column("Study", np.array(table.labels, dtype=object)[order], prose=True),
        Column("Year", table.years[order], lambda year: "" if math.isnan(year) else f"{year:g}"),
        Column(EFFECT[table.scale], estimate, shown),
        Column(ERROR[table.scale], se, number),
        Column("z", estimate / se, partial(number, error=0.1)),
        Column(
            bias[table.scale],
            studies.expected_bias[seen],
            shown if table.scale is Scale.RATIO else partial(number, error=error),
        ),
        Column("Shrunk", studies.shrunk[seen], shown),
    ]
    return Table(columns, sortable=True)


class _Words:
    def __init__(self, frame: Frame[Analysis, Snapshot]) -> None:
        self.summary, self.scale = frame.summary, frame.settings.table.scale
        self.fits: dict[str, Fit] = self.summary["methods"]
        self.direction = frame.now.literature.direction

    def estimate(self, fit: Fit) -> str:
        return effect(fit["estimate"], self.scale, fit["se"])

    def interval(self, fit: Fit) -> str:
        return interval(fit["low"], fit["high"], self.scale, fit["se"])

    def methods(self) -> Table:
        rows = [
            (TITLES[name], MISSING, MISSING, fit["reason"])
            if fit["reason"]
            else (TITLES[name], self.estimate(fit), self.interval(fit), self.remark(name, fit))
            for name, fit in self.fits.items()
        ]
        titles = "Method", EFFECT[self.scale], "95% interval", "Remarks"
        return Table.of_rows(titles, rows, prose=("Method", "Remarks"))

    def remark(self, name: str, fit: Fit) -> str:
        match name:
            case "random":
                ends = interval(
                    fit["prediction_low"], fit["prediction_high"], self.scale, fit["se"] * 10
                )
                return (
                    f"τ = {number(fit['tau2'] ** 0.5, fit['se'])}, I² = {fit['i2']:.0f}%,"
                    f" Q's {p_value(fit['q_p'])}; predicts {ends}"
                )
            case "pet":
                return f"Egger's test: t = {number(fit['egger_t'], 0.1)}, {p_value(fit['egger_p'])}"
            case "pet_peese":
                return f"Uses {'PEESE' if fit['used_peese'] else 'PET'}"
            case "trim_fill":
                return f"Fills in {counted(int(fit['filled']))}"
            case "selection":
                weight = number(fit["weight"], fit["weight"])
                return f"Nulls are published {weight} times as often; {p_value(fit['p'])}"
        return ""

    def paragraphs(self) -> Iterator[str]:
        summary, random = self.summary, self.fits["random"]
        pooled = self.fits["fixed"] if random["reason"] else random
        if pooled["reason"]:
            yield pooled["reason"]
            return
        side = summary["direction"]
        if self.scale is Scale.RATIO:
            side = "above 1" if self.direction > 0 else "below 1"
        yield (
            f"At face value, {counted(summary['k'], 'study gives', 'studies give')}"
            f" {self.estimate(pooled)} (95% interval {self.interval(pooled)}), with"
            f" {summary['significant']:,} significant in the favoured direction ({side})."
            f" {self.signs()}"
        )
        yield self.corrections(pooled)
        if not math.isnan(rival := self.fits["selection"]["rival"]):
            yield (
                "The selection model's likelihood has a second, lower peak at"
                f" {effect(rival, self.scale, pooled['se'])}, where other programs may stop."
            )

    def signs(self) -> str:
        pet, selection = self.fits["pet"], self.fits["selection"]
        if math.isnan(pet["egger_p"]) and selection["reason"]:
            return "Selection cannot be tested for in these studies, so it cannot be ruled out."
        signs = []
        if pet["egger_p"] < SIGN_AT and pet["slope"] * self.direction > 0:
            signs.append(
                f"less precise studies report larger effects (Egger's {p_value(pet['egger_p'])})"
            )
        if selection["p"] < SIGN_AT and selection["weight"] < 1:
            signs.append(f"insignificant results are scarce ({p_value(selection['p'])})")
        if signs:
            return (
                f"There are signs of selection, at the {SIGN_AT:.0%} level: {listed(signs)}. That"
                " is no proof, since real differences between studies can look the same."
            )
        return (
            "The tests find no clear sign of selection, but they are weak: bias may still be there."
        )

    def corrections(self, pooled: Fit) -> str:
        usable = {name: self.fits[name] for name in CORRECTIONS if not self.fits[name]["reason"]}
        if not usable:
            return f"No correction can be trusted here. {self.fits['trim_fill']['reason']}"
        moves = listed(f"{self.estimate(fit)} ({TITLES[name]})" for name, fit in usable.items())
        text = f"Corrected, {self.estimate(pooled)} becomes {moves}."
        if len(usable) == 1:
            return f"{text} The other corrections are withheld, and one alone is weak evidence."
        findings = {name: (fit["low"] > 0) - 1 * (fit["high"] < 0) for name, fit in usable.items()}
        estimates = [fit["estimate"] for fit in usable.values()]
        if len(set(findings.values())) > 1:
            null = 1 if self.scale is Scale.RATIO else 0
            sides = {1: f"is above {null}", 0: f"includes {null}", -1: f"is below {null}"}
            views = (
                f"{words} for {listed(names)}"
                for side, words in sides.items()
                if (names := [TITLES[name] for name in usable if findings[name] == side])
            )
            return f"{text} They disagree: the interval {', but '.join(views)}."
        if max(estimates) - min(estimates) > 2 * pooled["se"]:
            return f"{text} They disagree on the effect's size."
        found = "each rules out" if any(findings.values()) else "none can rule out"
        return f"{text} They roughly agree, and {found} an effect of nothing."
