"""A table as a parameter, so that a scenario holds the cells themselves, and their reading."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from engine.errors import InputError, quote
from engine.files.documents import check_keys, typed
from engine.parameters import Choice, Kind, Number, Switch
from engine.parameters.settings import blaming
from engine.tables import Cell, Role, Sheet, Studies, Wishes, read_studies
from engine.tables.document import Document
from engine.tables.sheets import MAX_ROWS
from engine.tools.analyse.examples import EXAMPLES, example
from engine.tools.analyse.kinds import Filters, MeasureName
from engine.tools.analyse.listed import from_list, listed

_LEVEL = Number(above=0, below=1)
_SWITCHES = "edited", "decimal_comma", "all_outcomes", "settled"
_ROW_LISTS = "titles", "misaligned", "hidden", "filled_down", "totals"
_NAMED = "estimate", "se", "variance"
_KEYS = (
    "source", "sheet", "credit", "notes", "measure", "level", "only", "columns", "headers", "rows",
    *_SWITCHES, *_ROW_LISTS, *_NAMED,
)  # fmt: skip


class TableKind(Kind):
    """A document, studies, an example's name, or what `stored` gives."""

    def accept(self, value: Any) -> Document:
        if isinstance(value, Document):
            return value
        if isinstance(value, Studies):
            return Document.of(value)
        if not isinstance(value, dict):
            return example(Choice(dict.fromkeys(EXAMPLES, "")).accept(value))
        try:
            is_sheet = "headers" in value or "rows" in value
            return _restored(value) if is_sheet else Document.of(from_list(value))
        except InputError as error:
            raise InputError(f"has a fault. {error.told()}") from None

    def stored(self, value: Document) -> dict[str, Any]:
        return listed(value.ready) if value.ready else _stored(value)

    def show(self, value: Document) -> str:
        return value.title


def from_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Format 1 took every row as a study of its own, and saved an example as its rows."""
    with blaming("table"):
        table = TableKind().accept(values.get("table", "passive_smoking"))
    for name, (title, _credit) in EXAMPLES.items():
        if table.ready and table.source == title and _alike(table.ready, _read(example(name))):
            table = example(name)
    with suppress(InputError):
        if (studies := _read(table)).cluster_count == len(studies.se):
            return values | {"table": table}
    return values | {"table": table, "independent": True}


def _read(table: Document) -> Studies:
    return read_studies(table.sheet, table.reading(table.wishes))


def _alike(one: Studies, other: Studies) -> bool:
    fields = "estimate", "se", "years"
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in fields)


def _stored(table: Document) -> dict[str, Any]:
    sheet, wishes = table.sheet, table.wishes
    optional = {
        "sheet": sheet.name != table.source and sheet.name,
        "credit": table.credit,
        "notes": list(table.notes),
        "edited": table.edited,
        "decimal_comma": sheet.decimal_comma,
        "all_outcomes": wishes.all_outcomes,
        "settled": table.settled,
        "measure": wishes.measure,
        "level": wishes.level,
        "only": Filters().stored(wishes.only),
        **{name: getattr(wishes, name) for name in _NAMED},
        **{name: sorted(getattr(sheet, name)) for name in _ROW_LISTS},
        "columns": {role.value: header for role, header in wishes.column.items()},
    }
    return {
        "source": table.source,
        **{key: value for key, value in optional.items() if value},
        "headers": list(sheet.headers),
        "rows": [[number, *cells] for number, cells in zip(sheet.rows, sheet.body, strict=True)],
    }


def _restored(table: Mapping[str, Any]) -> Document:
    check_keys(table, _KEYS)
    source = typed(table, "source", str, "Studies from a scenario")
    sheet = _sheet(table, typed(table, "sheet", str, source))
    return Document(
        sheet,
        source,
        _wishes(table, sheet),
        settled=_switch(table, "settled"),
        notes=tuple(map(str, typed(table, "notes", list, []))),
        credit=typed(table, "credit", str, ""),
        edited=_switch(table, "edited"),
    )


def _wishes(table: Mapping[str, Any], sheet: Sheet) -> Wishes:
    check_keys(columns := typed(table, "columns", dict, {}), [role.value for role in Role])
    with blaming("measure"):
        measure = MeasureName().accept(table["measure"]) if "measure" in table else None
    with blaming("only"):
        only = Filters().accept(table.get("only", [])) or ()
    with blaming("level"):
        level = _LEVEL.accept(table["level"]) if "level" in table else None
    return Wishes(
        **{name: typed(table, name, str) for name in _NAMED if name in table},
        column={
            Role(role): sheet.headers[sheet.find(typed(columns, role, str), role)]
            for role in columns
        },
        measure=measure,
        level=level,
        only=only,
        all_outcomes=_switch(table, "all_outcomes"),
    )


def _sheet(table: Mapping[str, Any], name: str) -> Sheet:
    headers, entries = list(map(str, typed(table, "headers", list))), typed(table, "rows", list)
    if not headers:
        raise InputError("must name at least one column", "headers")
    if len(entries) > MAX_ROWS:
        raise InputError(f"is past the limit of {MAX_ROWS:,} rows", "rows")
    numbers, body = [0], []
    for entry in entries:
        match entry:
            case [int(number), *cells] if numbers[-1] < number < 10**10 and len(cells) == len(
                headers
            ):
                numbers.append(number)
                body.append(tuple(map(_cell, cells)))
            case _:
                raise InputError(
                    f"must each hold a rising row number and {len(headers)} cells, unlike"
                    f" {quote(entry)}",
                    "rows",
                )
    titles, misaligned, hidden, filled_down, totals = (
        [typed({key: row}, key, int) for row in typed(table, key, list, [])] for key in _ROW_LISTS
    )
    return replace(
        Sheet.of(name, headers),
        body=tuple(body),
        rows=tuple(numbers[1:]),
        titles=tuple(titles),
        misaligned=frozenset(misaligned),
        hidden=frozenset(hidden),
        filled_down=frozenset(filled_down),
        totals=frozenset(totals),
        decimal_comma=_switch(table, "decimal_comma"),
    )


def _cell(value: Any) -> Cell:
    if type(value) in (int, float) and abs(value) <= sys.float_info.max:
        return float(value)
    if isinstance(value, str):
        return value
    raise InputError(f"must hold only numbers, and text in quotes, not {quote(value)}", "rows")


def _switch(table: Mapping[str, Any], key: str) -> bool:
    with blaming(key):
        return Switch().accept(table.get(key, False))
