"""A table of studies as a parameter, so that a scenario holds the rows themselves."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.effects.reported import LARGEST, SMALLEST_SE, Scale
from engine.errors import InputError
from engine.files.documents import check_keys, typed, within
from engine.parameters import Choice, Kind, Number
from engine.parameters.settings import blaming
from engine.tables import Skipped, Studies
from engine.tables.sheets import MAX_ROWS
from engine.tools.analyse.examples import EXAMPLES, example

ROW = Number(least=1, most=10**9, whole=True)
NUMBERS = {
    "row": ROW,
    "year": Number(least=-LARGEST, most=LARGEST),
    "estimate": Number(least=-LARGEST, most=LARGEST),
    "se": Number(above=0, least=SMALLEST_SE, most=LARGEST),
}


class StudiesKind(Kind):
    """Studies, an example's name, or what `stored` gives."""

    def accept(self, value: Any) -> Studies:
        if isinstance(value, Studies):
            return value
        if not isinstance(value, dict):
            return example(Choice(dict.fromkeys(EXAMPLES, "")).accept(value))
        try:
            return _restored(value)
        except InputError as error:
            raise InputError(f"has a fault. {error.told()}") from None

    def stored(self, value: Studies) -> dict[str, Any]:
        columns = value.rows, value.years, value.estimate, value.se
        rows = zip(value.labels, *(column.tolist() for column in columns), strict=True)
        return {
            "source": value.source,
            "scale": value.scale.value,
            "notes": list(value.notes),
            "skipped": [skipped._asdict() for skipped in value.skipped],
            "studies": [
                {"study": label}
                | {key: x for key, x in zip(NUMBERS, numbers, strict=True) if not math.isnan(x)}
                for label, *numbers in rows
            ],
        }

    def show(self, value: Studies) -> str:
        return value.source


def _restored(table: Mapping[str, Any]) -> Studies:
    check_keys(table, ("source", "scale", "notes", "skipped", "studies"))
    with blaming("scale"):
        scale = Choice({scale.value: "" for scale in Scale}).accept(table.get("scale", "plain"))
    entries, skipped = _tables(table, "studies"), _tables(table, "skipped")
    if not 1 <= len(entries) <= MAX_ROWS:
        raise InputError(f"studies must have from 1 to the limit of {MAX_ROWS:,} rows")
    labels, numbers = zip(*(_study(*entry) for entry in enumerate(entries, 1)), strict=True)
    rows, years, estimate, se = np.array(numbers).T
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
