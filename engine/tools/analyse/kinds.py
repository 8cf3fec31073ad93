"""The kinds of value that only Your studies takes."""

from typing import Any

from engine.errors import InputError, quote
from engine.parameters import Choice, Choices, Kind

MOST_PANELS = 4
PANELS = (
    "posterior", "stories", "funnel", "methods", "forest", "path", "z", "p_curve", "what_if",
    "groups", "influence",
)  # fmt: skip


class Words(Kind):
    def accept(self, value: Any) -> str:
        if not isinstance(value, str):
            raise InputError(f"must be text in quotes, not {quote(value)}")
        return value

    def show(self, value: str | None) -> str:
        return value or ""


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
