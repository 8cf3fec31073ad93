"""The kinds of value that only Your studies takes."""

from collections.abc import Sequence
from typing import Any

from engine.errors import InputError, quote
from engine.parameters import Choice, Choices, Kind, Text
from engine.tables import Measure

MOST_PANELS = 4
PANELS = (
    "posterior", "stories", "funnel", "methods", "forest", "path", "z", "p_curve", "what_if",
    "groups", "influence",
)  # fmt: skip


_TEXT = Text(most=10_000)


class ColumnName(Kind):
    def accept(self, value: Any) -> str:
        return _TEXT.accept(value)


class MeasureName(Kind):
    private = False

    def accept(self, value: Any) -> Measure:
        names = Choice({measure.value: measure.label for measure in Measure})
        return Measure(names.accept(str(value).upper()))

    def stored(self, value: Measure) -> str:
        return value.value


class Filters(Kind):
    """Pairs of a column and a value, each given as such or as COLUMN=VALUE."""

    def accept(self, value: Any) -> tuple[tuple[str, str], ...] | None:
        return tuple(map(_pair, _listed(value))) or None

    def stored(self, value: tuple[tuple[str, str], ...]) -> list[str | list[str]]:
        return [list(pair) if "=" in pair[0] else "=".join(pair) for pair in value]

    def show(self, value: tuple[tuple[str, str], ...] | None) -> str:
        return ", ".join(f"{column}: {cell}" for column, cell in value or ())


class StudyNames(Kind):
    """Labels, and the numbers of rows."""

    def accept(self, value: Any) -> tuple[str | int, ...] | None:
        names = (each if type(each) is int else _TEXT.accept(each) for each in _listed(value))
        return tuple(names) or None

    def stored(self, value: tuple[str | int, ...]) -> list[str | int]:
        return list(value)

    def show(self, value: tuple[str | int, ...] | None) -> str:
        names = [f"row {each}" if isinstance(each, int) else each for each in (value or ())[:9]]
        return f"{len(value):,} rows" if value and len(names) > 8 else ", ".join(names)


class Panels(Kind):
    private = False

    def accept(self, value: Any) -> tuple[str, ...]:
        names = Choices(Choice(dict.fromkeys(PANELS, ""))).accept(value)
        if len(names) > MOST_PANELS:
            raise InputError(f"takes at most {MOST_PANELS} names, not {len(names)}")
        return names

    def stored(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def show(self, value: tuple[str, ...] | None) -> str:
        return ", ".join(value or ())


def _listed(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _pair(given: Any) -> tuple[str, str]:
    match given.split("=", 1) if isinstance(given, str) else given:
        case [str(column), str(cell)]:
            return _TEXT.accept(column), _TEXT.accept(cell)
    raise InputError(f"must be a column and a value, as in outcome=death, not {quote(given)}")
