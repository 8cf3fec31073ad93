"""Numbers as a careful writer prints them."""

import math
from collections.abc import Iterable

from engine.effects.reported import Scale

MISSING = "–"


def number(value: float, error: float | None = None, sign: str = "") -> str:
    """To three digits, or to the second digit of its `error`. A `sign` of "+" is always shown."""
    if value is None or math.isnan(value):
        return MISSING
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    grain = error / 10 if error and 0 < error < math.inf else abs(value) / 100 or 1
    last = math.floor(math.log10(grain))
    if last < -7 or abs(value) >= 1e10:
        digits = math.floor(math.log10(abs(value) or grain)) - last
        text = f"{value:{sign}.{min(max(digits, 0), 15)}e}"
    else:
        text = f"{value:{sign}z,.{max(0, -last)}f}"
    return text.replace("-", "−")


def effect(value: float, scale: Scale, error: float | None = None) -> str:
    """A value on the scale of analysis, as it is printed."""
    shown = float(scale.shown(value))
    return number(shown, error * shown if error and scale is Scale.RATIO else error)


def in_column(value: float, scale: Scale, error: float) -> str:
    """With the same decimals in every row, unless a ratio is too small to read with them."""
    shown = float(scale.shown(value))
    return number(shown, min(error, shown) if scale is Scale.RATIO else error)


def interval(low: float, high: float, scale: Scale, error: float | None = None) -> str:
    first, last = scale.shown((low, high)).tolist()
    if error and scale is Scale.RATIO:  # the same decimals at both ends, if both can be read
        middle = error * float(scale.shown((low + high) / 2))
        return " to ".join(number(end, min(middle, 2 * end)) for end in (first, last))
    return f"{number(first, error)} to {number(last, error)}"


def exact(value: float) -> str:
    return f"{value:.7g}".replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    """Never 0% or 100% for a share that is only near them."""
    if share is None or math.isnan(share):
        return MISSING
    least = 10.0 ** -(decimals + 2)
    if 0 < share < least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 <= share < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{share:,.{decimals}%}".replace("-", "−")


def exact_percent(share: float) -> str:
    """A share that was set and not measured, with every digit that it was given."""
    return f"{100 * share:.6g}%"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p_digits(p)}"


def p_digits(p: float) -> str:
    """With more decimals where rounding would hide which side of 0.05 it is on."""
    decimals = next((places for places in range(3, 7) if round(p, places) != 0.05), 3)
    return "<0.001" if p < 0.001 else f"{p:.{decimals}f}"


def counted(count: int, one: str = "study", many: str = "studies") -> str:
    return f"{count:,} {one if count == 1 else many}"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
