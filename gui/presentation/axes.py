"""Ranges that hold still while data stream in, and ticks that people can read."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.effects.reported import Scale
from gui.presentation.chart import Axis
from gui.presentation.numbers import exact_percent

_LOG_LADDERS = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,))
_LARGEST_LOG = 690.0
_MOST_STEPS = 8
WIDEST_MARGIN = 0.7  # of a panel's width in letters, for its rows' names and notes
_SHORTEST_NAME = 26
LETTERS_A_NAME = 3.2  # the room along an upright axis that one line of text takes


def round_up(value: float, ladder: Iterable[float] = (1, 2, 5, 10)) -> float:
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in ladder if step * decade >= value * (1 - 1e-9))


def ceiling(*values: ArrayLike, least: float = 0.0) -> float:
    """A round number a little above all of these."""
    top = max(extent(*values, least)[1], 1e-300) * 1.04
    return round_up(top, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10))


def extent(*values: ArrayLike) -> tuple[float, float]:
    flat = np.concatenate([np.ravel(each) for each in values])
    finite = flat[np.isfinite(flat)]
    return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)


def covering(*values: ArrayLike, margin: float = 0.04) -> tuple[float, float]:
    """A range around all of these, which moves only in steps."""
    low, high = extent(*values)
    span = max(high - low, 1e-12 * abs(high)) or 1.0
    step, spare = round_up(span / 25), margin * span
    return step * math.floor((low - spare) / step), step * math.ceil((high + spare) / step)


def threshold_bins(low: float, high: float, threshold: float, count: int = 44) -> Floats:
    """Bins with an edge at ±threshold if they are narrow enough, so that a cliff there shows."""
    width = (high - low) / count
    if width < threshold:
        width = threshold / round(threshold / width)
    return width * np.arange(np.floor(low / width), np.ceil(high / width) + 1)


def margin_letters(y: Axis) -> int:
    """The letters that an upright axis takes from its panel's width."""
    names = () if y.shared or y.style == "bare" else y.names or ["0" * 8]
    return max(map(len, names), default=0) + max(map(len, y.notes), default=0)


def fitted(y: Axis, letters: float) -> Axis:
    """In a panel too narrow for its rows' names and notes, the notes go and the names are cut."""
    if not y.names or margin_letters(y) <= (WIDEST_MARGIN if y.notes else 0.4) * letters:
        return y
    most = max(int(letters / 3), _SHORTEST_NAME)
    return replace(y, names=tuple(shortened(name, most) for name in y.names), notes=())


def shortened(name: str, most: int) -> str:
    """Its end is kept, since that is where a year or a number tells two names apart."""
    name, end = " ".join(name.split()), most // 3
    return name if len(name) <= most else f"{name[: most - end - 1]}…{name[-end:]}"


def ticks(axis: Axis, low: float, high: float, letters: float) -> list[tuple[float, str]]:
    """Positions and labels between two values, on an axis with room for so many letters."""
    if axis.names:
        # Names that would overlap are thinned out, and come back as the panel is zoomed.
        low, high = sorted((low, high))
        step = max(1, math.ceil((high - low) * LETTERS_A_NAME / max(letters, 1)))
        in_view = range(max(0, math.ceil(low)), min(len(axis.names), math.floor(high) + 1))
        # The first and last rows are kept, since those often head the rest and sum it up.
        places = [*in_view[:1], *in_view[step:][::-step][::-1]]
        return [(place, "" if axis.shared else axis.names[place]) for place in places]
    low, high = sorted((low, high))
    if low < axis.last_tick < high:
        high, letters = axis.last_tick, letters * (axis.last_tick - low) / (high - low)
    if axis.style == "bare" or not high - low > 1e-14 * abs(high):
        return []
    if axis.labels_at:
        return _spaced(axis.labels_at, low, high, letters)
    most = int(min(max(letters / 6.5, 2), _MOST_STEPS))
    for count in range(most, 1, -1):
        found = _ticks(axis, low, high, count)
        if sum(len(label) + 2 for _, label in found) <= letters:
            break
    while len(found) < 2 and count < _MOST_STEPS:  # one tick gives no scale
        count += 1
        found = _ticks(axis, low, high, count)
    return found


def _spaced(
    labels: Iterable[tuple[float, str]], low: float, high: float, letters: float
) -> list[tuple[float, str]]:
    """Those in range that keep clear of the one before."""
    kept: list[tuple[float, str]] = []
    for place, text in labels:
        clear = not kept or (place - kept[-1][0]) / (high - low) * letters >= len(text) + 2
        if low <= place <= high and clear:
            kept.append((place, text))
    return kept


def _ticks(axis: Axis, low: float, high: float, most: int) -> list[tuple[float, str]]:
    if axis.scale is Scale.RATIO:
        low, high = np.clip((low, high), -_LARGEST_LOG, _LARGEST_LOG)
    first, last = axis.scale.shown((low, high)).tolist()
    if axis.scale is Scale.RATIO and last > 3.5 * first:
        values = _log_steps(first, last, most)
        labels = [_compact(value, _last_digit(value)) for value in values]
    elif first < last:
        step = max(round_up((last - first) / most), axis.style in ("count", "year"))
        steps = range(math.ceil(first / step - 1e-9), math.floor(last / step + 1e-9) + 1)
        values = [step * each for each in steps]
        if axis.style == "share":
            labels = [exact_percent(value) for value in values]
        elif axis.style == "year":
            labels = [f"{value:.0f}" for value in values]
        else:
            labels = [_compact(value, step) for value in values]
    else:
        return []
    places = axis.scale.analysed(values).tolist()
    return [tick for tick in zip(places, labels, strict=True) if math.isfinite(tick[0])]


def _log_steps(first: float, last: float, most: int) -> list[float]:
    decades = range(math.floor(math.log10(first)), math.floor(math.log10(last)) + 1)
    for ladder in _LOG_LADDERS:
        values = [step * 10.0**decade for decade in decades for step in ladder]
        values = [value for value in values if first * (1 - 1e-9) <= value <= last * (1 + 1e-9)]
        if len(values) <= most + 1:
            return values
    skip = -(-len(values) // (most + 1))
    return [value for value in values if round(math.log10(value)) % skip == 0]


def _last_digit(value: float) -> float:
    return value / 10 if f"{value:.1e}".startswith("1.5") else value


def _compact(value: float, step: float) -> str:
    if value == 0:
        return "0"
    if not 1e-5 <= step * 1.001 < 1e9:
        text = f"{value:.{max(1, math.floor(math.log10(abs(value) / step)) + 2)}g}"
    elif step >= 1e5 and abs(value) >= 1e6:
        text = f"{value / 1e6:.12g}M"
    elif step >= 1e4:
        text = f"{value / 1e3:.12g}k"
    else:
        text = f"{value:,.{max(0, -math.floor(math.log10(step) + 1e-9))}f}"
    return text.replace("-", "−")
