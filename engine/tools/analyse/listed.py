"""A scenario's table as a list of studies, which is all that format 1 knew."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.effects.reported import LARGEST, SMALLEST_SE, Scale
from engine.errors import InputError
from engine.files.documents import check_keys, typed, within
from engine.parameters import Choice, Number
from engine.parameters.settings import blaming
from engine.tables import Skipped, Studies
from engine.tables.sheets import MAX_ROWS

ROW = Number(least=1, most=10**9, whole=True)
NUMBERS = {
    "row": ROW,
    "year": Number(least=-LARGEST, most=LARGEST),
    "estimate": Number(least=-LARGEST, most=LARGEST),
    "se": Number(above=0, least=SMALLEST_SE, most=LARGEST),
}


def listed(studies: Studies) -> dict[str, Any]:
    columns = studies.rows, studies.years, studies.estimate, studies.se
    rows = zip(studies.labels, *(column.tolist() for column in columns), strict=True)
    return {
        "source": studies.source,
        "scale": studies.scale.value,
        "notes": list(studies.notes),
        "skipped": [skipped._asdict() for skipped in studies.skipped],
        "studies": [
            {"study": label}
            | {key: x for key, x in zip(NUMBERS, numbers, strict=True) if not math.isnan(x)}
            for label, *numbers in rows
        ],
    }


def from_list(table: Mapping[str, Any]) -> Studies:
    check_keys(table, ("source", "scale", "notes", "skipped", "studies"))
    with blaming("scale"):
        scale = Choice({scale.value: "" for scale in Scale}).accept(table.get("scale", "plain"))
    entries, skipped = _tables(table, "studies"), _tables(table, "skipped")
    if not 1 <= len(entries) <= MAX_ROWS:
        raise InputError(f"studies must have from 1 to the limit of {MAX_ROWS:,} rows")
    labels, numbers = zip(*(_study(*entry) for entry in enumerate(entries, 1)), strict=True)
    rows, years, estimate, se = np.array(numbers).T
    if np.any(np.diff(rows) <= 0):  # a row's number is its name in the table
        rows = np.arange(1, len(rows) + 1)
    return Studies(
        labels,
        years,
        estimate,
        se,
        Scale(scale),
        rows.astype(np.int64),
        tuple(Skipped(typed(each, "row", int), typed(each, "reason", str)) for each in skipped),
        tuple(map(str, typed(table, "notes", list, []))),
        typed(table, "source", str, "Studies from a scenario"),
    )


def _tables(table: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    return [typed({key: entry}, key, dict) for entry in typed(table, key, list, [])]


def _study(number: int, entry: Mapping[str, Any]) -> tuple[str, list[float]]:
    with within(f"Study {number}"):
        check_keys(entry, ("study", *NUMBERS))
        values = {"row": float(number), "year": math.nan}
        for key, kind in NUMBERS.items():
            if key in entry or key not in values:
                with blaming(key):
                    values[key] = kind.accept(typed(entry, key, object))
        return typed(entry, "study", str, f"Study {number}"), list(values.values())
