"""An analysis as plain data. Effects are on the scale of analysis, and the data say which."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.effects.reported import Scale
from engine.files.spreadsheet import Columns, by_column
from engine.literature.pooled import Z_CRITICAL, Pooled
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis

SCALES = {Scale.PLAIN: "plain", Scale.RATIO: "log ratio", Scale.CORRELATION: "Fisher z"}
_ESTIMATE = {Scale.PLAIN: "estimate", Scale.RATIO: "log_ratio", Scale.CORRELATION: "fisher_z"}


def summary(settings: Analysis, now: Snapshot) -> dict[str, Any]:
    table, literature = settings.table, now.literature
    z = (literature.estimate / literature.se)[: now.done]
    return {
        "k": now.done,
        "direction": "positive" if literature.direction > 0 else "negative",
        "scale": SCALES[table.scale],
        "significant": int(np.count_nonzero(literature.direction * z >= Z_CRITICAL)),
        "skipped": [skipped._asdict() for skipped in table.skipped],
        "notes": list(table.notes),
        "methods": {
            name: _answer(fit) | {key: values[0] for key, values in fit.details.items()}
            for name, fit in now.fits.items()
        },
    }


def _answer(fit: Pooled) -> dict[str, Any]:
    numbers = {key: getattr(fit, key)[0] for key in ("estimate", "se", "low", "high")}
    return {**numbers, "reason": fit.reason(0)}


def studies(settings: Analysis, now: Snapshot) -> Iterator[Columns]:
    table, literature = settings.table, now.literature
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
    }
    yield {name: column[: now.done] for name, column in columns.items()}


def methods(settings: Analysis, now: Snapshot) -> Iterator[Columns]:
    scale = SCALES[settings.table.scale]
    if now.fits:
        yield by_column(
            [{"method": name, "scale": scale, **_answer(fit)} for name, fit in now.fits.items()]
        )
