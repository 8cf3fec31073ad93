"""The kinds of value that a parameter can take: how each is typed, checked and stored.

A kind does not know its parameter, so its errors have no field yet.
"""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

from engine.errors import InputError, quote

_DECIMAL = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,_' ])\d{3}(\1\d{3})*", re.ASCII)


class Kind:
    private: ClassVar[bool] = True  # it may hold the user's own data or words

    def accept(self, value: Any) -> Any:
        """The value as the engine holds it, or an InputError that says what is allowed."""
        raise NotImplementedError

    def stored(self, value: Any) -> Any:
        """The value as a scenario file holds it."""
        return value

    def show(self, value: Any) -> str:
        return str(value)


class PublicKind(Kind):
    """A number or a choice, which says nothing about the user."""

    private = False


@dataclass(frozen=True)
class Number(PublicKind):
    """Limits `above` and `below` are open; `least` and `most` are closed."""

    least: float = -1e50
    most: float = 1e50
    above: float | None = None
    below: float | None = None
    whole: bool = False

    def parse(self, text: str) -> float:
        """Read a point or a comma as the decimal mark. Only whole numbers may group thousands."""
        bare = text.strip().replace("−", "-").replace("\xa0", " ").replace("\u202f", " ")
        if self.whole and (grouped := _GROUPED.fullmatch(bare)):
            bare = bare.replace(grouped[1], "")
        per = 100 if self.is_share and bare.endswith("%") else 1
        if not _DECIMAL.fullmatch(bare := bare[:-1].strip() if per > 1 else bare):
            raise InputError(f"must be a number, not {quote(text)}" if bare else "needs a number")
        exact = Decimal(bare.replace(",", "."))
        exact = exact / per if per > 1 else exact
        if self.whole and exact != int(exact):
            raise InputError(f"must be a whole number, not {quote(text)}")
        if exact and not float(exact):
            raise InputError(f"of {quote(text)} is too near 0 to compute with")
        return self.accept(int(exact) if self.whole else float(exact))

    def accept(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise InputError(f"must be a number, not {quote(value)}")
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"must be a finite number, not {value}")
        if self.whole and value != int(value):
            raise InputError(f"must be a whole number, not {value}")
        typed = self.show(value) if abs(value) < 1e300 else "so far from 0"
        if (self.above is not None and value <= self.above) or (
            self.below is not None and value >= self.below
        ):
            refusal = f"must be {self.allowed}, not {typed}"
        elif not self.least <= value <= self.most:
            least, most = self.show(self.least), self.show(self.most)
            refusal = f"must be within the limits of {least} and {most}, not {typed}"
        else:
            return int(value) if self.whole else float(value)
        if self.is_share and 1 < value <= 100:
            raise InputError(f"{refusal}. If that is a percentage, write {value / 100:g}")
        raise InputError(refusal)

    @property
    def is_share(self) -> bool:
        return min(self.most, self.below or math.inf) <= 1

    @property
    def allowed(self) -> str:
        low = f"above {self.above:g}" if self.above is not None else ""
        high = f"below {self.below:g}" if self.below is not None else ""
        return " and ".join(filter(None, (low, high)))

    def show(self, value: float) -> str:
        if self.whole and abs(value) < 1e19:
            return f"{int(value):,}".replace(",", " ") if abs(value) >= 10_000 else str(int(value))
        return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True)
class Numbers(PublicKind):
    item: Number
    fewest: int = 1
    most: int = 8
    rising: bool = False
    distinct: bool = False

    def parse(self, text: str) -> tuple[float, ...]:
        """Parted by spaces, semicolons, a dash, "to", or commas that cannot be decimal."""
        bare = text.strip().strip("()[]")
        parts = [part for part in re.split(r"\s*(?:;|,\s|\bto\b|–|(?<=\d)-|\s)\s*", bare) if part]
        parts = [p for part in parts for p in self._split_commas(part.rstrip(","))]
        if len(parts) == 1 and "," in bare:
            return self._either_reading(parts[0])
        return self.accept([self.item.parse(part) for part in parts])

    @staticmethod
    def _split_commas(part: str) -> list[str]:
        return part.split(",") if "." in part or part.count(",") > 1 else [part]

    def _either_reading(self, part: str) -> tuple[float, ...]:
        """A lone "0,1" may be one number or two."""
        readings = []
        for parts in ([part], part.split(",")):
            with suppress(InputError):
                readings.append(self.accept([self.item.parse(each) for each in parts]))
        if len(set(readings)) > 1:
            one, two = map(self.show, readings)
            raise InputError(f"of {quote(part)} could be one number or two: type {one} or {two}")
        return readings[0] if readings else self.accept([self.item.parse(part)])

    def accept(self, value: Any) -> tuple[float, ...]:
        listed = value if isinstance(value, list | tuple) else [value]
        if not self.fewest <= len(listed) <= self.most:
            raise InputError(
                f"takes {self.most} numbers, not {len(listed)}"
                if self.fewest == self.most
                else f"takes {self.fewest} to {self.most} numbers, not {len(listed)}"
            )
        values = tuple(self.item.accept(each) for each in listed)
        if self.rising and list(values) != sorted(set(values)):
            raise InputError(
                f"must rise from the lowest number to the highest, unlike {self.show(values)}"
            )
        if self.distinct and len(set(values)) < len(values):
            raise InputError(f"must not repeat a number, as {self.show(values)} does")
        return values

    def stored(self, value: tuple[float, ...]) -> list[float]:
        return list(value)

    def show(self, value: tuple[float, ...]) -> str:
        return ", ".join(self.item.show(each).replace(" ", "") for each in value)


@dataclass(frozen=True)
class Text(Kind):
    """The user's own words. `lines` is the height of its field."""

    most: int = 200
    lines: int = 1

    def accept(self, value: Any) -> str:
        if not isinstance(value, str):
            raise InputError(f"must be text in quotes, not {quote(value)}")
        if len(value) > self.most:
            raise InputError(f"is past the limit of {self.most:,} characters")
        # A command line can pass on bytes that are no text, and that no file could hold.
        return value.encode(errors="replace").decode()

    parse = accept


@dataclass(frozen=True)
class Switch(PublicKind):
    def accept(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise InputError(f"must be true or false, not {quote(value)}")
        return value


@dataclass(frozen=True)
class Choice(PublicKind):
    options: Mapping[Any, str]  # each value, with its label

    def parse(self, text: str) -> Any:
        spelt = {str(option).replace("_", "-"): option for option in self.options}
        return self.accept(spelt.get(text.lower().replace("_", "-"), text))

    def accept(self, value: Any) -> Any:
        for option in self.options:
            if type(option) is type(value) and option == value:
                return option
        names = ", ".join(map(str, self.options))
        raise InputError(f"must be one of {names}, not {quote(value)}")


@dataclass(frozen=True)
class Choices(PublicKind):
    item: Choice

    def accept(self, value: Any) -> tuple[Any, ...]:
        listed = value if isinstance(value, list | tuple) else [value]
        if not listed:
            raise InputError("needs at least one choice")
        return tuple(dict.fromkeys(self.item.accept(each) for each in listed))

    def stored(self, value: tuple[Any, ...]) -> list[Any]:
        return list(value)

    def show(self, value: tuple[Any, ...]) -> str:
        return ", ".join(value)
