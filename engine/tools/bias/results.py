"""The calculator's results as plain data."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from engine.effects.printed import Passage
from engine.effects.reported import Scale
from engine.files.spreadsheet import Columns, by_column
from engine.tools.bias.pasted import Together
from engine.tools.bias.replication import people
from engine.tools.bias.run import Verdict, bias_curve
from engine.tools.bias.settings import Calculator

SCALES = {Scale.PLAIN: "plain", Scale.RATIO: "log ratio", Scale.CORRELATION: "Fisher's z"}
TRUTHS = {
    Scale.PLAIN: "true_value",
    Scale.RATIO: "true_log_ratio",
    Scale.CORRELATION: "true_fisher_z",
}


def summary(report: Calculator, verdict: Verdict) -> dict[str, Any]:
    found = _opinions(report, verdict) | _replication(report, verdict)
    if verdict.passage:
        found |= _listed(verdict.passage) | _tested(verdict.together or Together(None, None))
    return found


def _opinions(report: Calculator, verdict: Verdict) -> dict[str, Any]:
    numbers = {name: each for name, each in vars(verdict).items() if isinstance(each, float | bool)}
    return {"scale": SCALES[report.scale], **numbers, "units": report.units}


def _replication(report: Calculator, verdict: Verdict) -> dict[str, dict[str, Any]]:
    plan = asdict(verdict.plan)
    for goal in ("80", "90", "published", "plausible"):
        plan[f"n_{goal}"] = people(report, plan[f"size_{goal}"])
    return {"forecast": asdict(verdict.forecast), "plan": plan}


def _listed(passage: Passage) -> dict[str, Any]:
    results = [
        {"text": each.text, "estimate": each.estimate, "units": each.units, "p": each.strength.p}
        for each in passage.results
    ]
    return {"results": results, "unread": [vars(each) for each in passage.unread]}


def _tested(tests: Together) -> dict[str, Any]:
    curve, alike = tests.p_curve, tests.too_alike
    return {
        "p_curve": curve and asdict(curve) | {"verdict": curve.verdict.name.lower()},
        "too_alike": alike and asdict(alike),
    }


def result(report: Calculator, verdict: Verdict) -> Iterator[Columns]:
    row = _opinions(report, verdict)
    for group, values in _replication(report, verdict).items():
        row |= {f"{group}_{name}": math.nan if v is None else v for name, v in values.items()}
    yield by_column([row])


def curve(report: Calculator, verdict: Verdict) -> Iterator[Columns]:
    names = TRUTHS[report.scale], "bias", "posterior_density"
    yield dict(zip(names, bias_curve(report, verdict), strict=True))
