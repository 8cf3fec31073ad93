"""An analysis as plain data. Effects are on the scale of analysis, and the data say which."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from engine.effects.reported import Scale
from engine.files.spreadsheet import Columns, by_column
from engine.literature.methods import METHODS
from engine.literature.pooled import Pooled
from engine.literature.pooling import RANDOM
from engine.tables import Studies
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis

SCALES = {Scale.PLAIN: "plain", Scale.RATIO: "log ratio", Scale.CORRELATION: "Fisher z"}
_SIDES = {1: "positive", -1: "negative"}
_ESTIMATE = {Scale.PLAIN: "estimate", Scale.RATIO: "log_ratio", Scale.CORRELATION: "fisher_z"}
_FIRST_COLUMNS = "method", "scale", "estimate", "se", "low", "high", "reason"
_TABLED_TESTS = {
    "asymmetry": ("title", "t", "p", "doubt"),
    "p_curve": ("right_skew_p", "flat_p", "left_skew_p"),
    "too_many": ("observed", "expected", "p"),
    "too_alike": ("variance", "p"),
}


def summary(settings: Analysis, now: Snapshot) -> dict[str, Any]:
    table, literature = settings.studies, now.literature
    outlier = now.influence.outlier if now.influence else None
    whole = {
        "k": now.done,
        "clusters": now.clusters,
        "direction": _SIDES[literature.direction],
        "scale": SCALES[table.scale],
        "significant": now.significant,
        "skipped": [skipped._asdict() for skipped in table.skipped],
        "notes": list(table.notes),
        "methods": _answers(now.fits),
        "tests": _tests(now),
        "what_if": _plain(now.what_if),
        "decisive_study": _decisive_study(table, now),
        "outlier": None if outlier is None else _named(table, literature.order[outlier]),
    }
    if not settings.groups:
        return whole
    groups = [
        {
            "name": group.name,
            "k": group.k,
            "clusters": group.clusters,
            "direction": _SIDES[group.direction],
            "methods": _answers(group.fits),
        }
        for group in now.groups
    ]
    return whole | {"groups": groups, "difference": _plain(now.difference)}


def _answers(fits: Mapping[str, Pooled]) -> dict[str, dict[str, Any]]:
    return {
        method: {key: getattr(fit, key)[0] for key in ("estimate", "se", "low", "high")}
        | {"reason": fit.reason(0)}
        | {key: values[0] for key, values in fit.details.items()}
        for method, fit in fits.items()
    }


def _tests(now: Snapshot) -> dict[str, Any]:
    tests: dict[str, Any] = {name: _plain(getattr(now, name)) for name in _TABLED_TESTS}
    if funnel := now.asymmetry:
        doubt = funnel.doubt.name.lower() if funnel.doubt else None
        tests["asymmetry"] |= {"source": funnel.source.short, "doubt": doubt}
    if now.p_curve:
        tests["p_curve"]["verdict"] = now.p_curve.verdict.name.lower()
    return tests


def _plain(result: Any) -> dict[str, Any] | None:
    return None if result is None else asdict(result)


def _decisive_study(table: Studies, now: Snapshot) -> dict[str, Any] | None:
    """The study that alone changes the conclusion, and the random-effects answer without it."""
    without = now.influence
    if without is None or without.decisive is None:
        return None
    row = now.literature.order[without.rows[without.decisive]]
    answer = {key: getattr(without, key)[without.decisive] for key in ("estimate", "low", "high")}
    return _named(table, row) | {"without": answer}


def _named(table: Studies, place: int) -> dict[str, Any]:
    return {"study": table.labels[place], "row": int(table.rows[place])}


def studies(settings: Analysis, now: Snapshot) -> Iterator[Columns]:
    table, literature = settings.studies, now.literature
    columns: Columns = {
        "study": [table.labels[index] for index in literature.order],
        "year": [f"{year:g}" if year == year else "" for year in table.years[literature.order]],
        "row": table.rows[literature.order],
        _ESTIMATE[table.scale]: literature.estimate,
        "se": literature.se,
        "z_value": literature.estimate / literature.se,
        "expected_bias": literature.expected_bias,
        "shrunk": literature.shrunk,
        "naive_mean": literature.path.mean,
        "naive_sd": literature.path.sd,
        "cluster": table.clusters[literature.order] + 1,
        "weight": now.weights,
    }
    yield {name: column[: now.done] for name, column in columns.items()}


def methods(settings: Analysis, now: Snapshot) -> Iterator[Columns]:
    """A row for each method, then for each group's. Tests of the whole stand beside `random`."""
    if not now.fits:
        return
    found = _tests(now)
    tests = {
        f"{test}_{key}": (found[test] or {}).get(key)
        for test, keys in _TABLED_TESTS.items()
        for key in keys
    }
    details = ["tau", *(key for method in METHODS.values() for key in method.details)]
    blank = dict.fromkeys([*details, *tests])
    rows = []
    for group, fits in [(None, now.fits), *((each.name, each.fits) for each in now.groups)]:
        for method, answer in _answers(fits).items():
            row = {"method": method, "scale": SCALES[settings.studies.scale], **answer}
            row = dict.fromkeys(_FIRST_COLUMNS) | blank | row
            row["tau"] = answer.get("tau2", np.nan) ** 0.5
            if group is None and method == RANDOM.key:
                row |= tests
            rows.append(row | {"group": group} if settings.groups else row)
    yield by_column(rows)
