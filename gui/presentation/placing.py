"""Where things go in a panel. A line's label sits beside it, and clear of all else.

Lengths are in pixels from the panel's upper left, whichever renderer asks.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from engine.arrays import Floats
from gui.presentation.chart import Colour, Label, Line, Mark, Points, Rule, Words

Projection = Callable[[Floats | float, Floats | float], tuple[Floats, Floats]]
Measure = Callable[[str], tuple[float, float]]  # a text's width and height

SAMPLES = 48  # points that stand for a line
ALONG = np.array([47, 41, 35, 29, 23, 17, 11, 5])  # where a label may go, the best first
MOST_DOTS = 150  # of a cloud, to keep clear of
GAP = 2.0
OVERLAP, OUTSIDE, DETOUR, LOYALTY = 200.0, 60.0, 0.12, 2.5  # costs, in points covered


@dataclass(frozen=True)
class Placed:
    text: str
    colour: Colour
    left: float
    top: float
    width: float
    height: float


def rule_ends(rule: Rule, size: tuple[float, float], project: Projection) -> tuple[Floats, Floats]:
    at = np.full(2, rule.at)
    along = np.array(rule.span) if rule.span else at
    if rule.vertical:
        x, y = project(at, along)
        return x, np.sort(y) if rule.span else np.array([0, size[1]])
    x, y = project(along, at)
    return x if rule.span else np.array([0, size[0]]), y


def point_width(mark: Points, usual: float, project: Projection) -> float | Floats:
    if mark.cell is None:
        return mark.size * usual
    x, y = project(np.array([0, mark.cell[0]]), np.array([0, mark.cell[1]]))
    return mark.size * float(min(np.ptp(x), np.ptp(y)))


class LineLabels:
    """It remembers its choices, so that labels hold still while a run streams in."""

    def __init__(self) -> None:
        self._chosen: dict[str, int] = {}
        self._placed: list[Placed] = []

    def place(
        self,
        marks: Sequence[Mark],
        size: tuple[float, float],
        project: Projection,
        measure: Measure,
        hurried: bool = False,
    ) -> list[Placed]:
        """In a hurry, the labels whose places must be searched for stay where they were."""
        ends = _at_ends(marks, size, project, measure)
        if not hurried:
            self._placed = self._search(marks, size, project, measure, ends)
        return [*self._placed, *ends]

    def _search(
        self,
        marks: Sequence[Mark],
        size: tuple[float, float],
        project: Projection,
        measure: Measure,
        ends: Sequence[Placed],
    ) -> list[Placed]:
        lines = [mark for mark in marks if isinstance(mark, Line | Rule)]
        wanted = [
            line.label and not (isinstance(line, Line) and line.label_at_end) for line in lines
        ]
        if not any(wanted):
            return []
        traces = [_trace(line, size, project) for line in lines]
        inked = np.hstack([*traces, *_dots(marks, project)])
        taken, placed = [*ends, *_texts(marks, size, project, measure)], []
        chosen, self._chosen = self._chosen, {}
        for line, trace, labelled in zip(lines, traces, wanted, strict=True):
            if not (labelled and trace.size):
                continue
            width, height = measure(line.label)
            upright = isinstance(line, Rule) and line.vertical
            left, top = _candidates(trace, upright, width, height)
            inside = left.clip(0, max(size[0] - width, 0)), top.clip(0, max(size[1] - height, 0))
            cost = DETOUR * np.arange(len(left)) + _covered(*inside, width, height, inked)
            cost += OUTSIDE * np.abs((left - inside[0]) / width if upright else 0.0)
            cost += OUTSIDE * np.abs(0.0 if upright else (top - inside[1]) / height)
            for other in taken:
                across = (inside[0] < other.left + other.width) & (other.left < inside[0] + width)
                down = (inside[1] < other.top + other.height) & (other.top < inside[1] + height)
                cost += OVERLAP * (across & down)
            if line.label in chosen:
                cost[chosen[line.label]] -= LOYALTY
            self._chosen[line.label] = best = int(cost.argmin())
            box = Placed(line.label, line.colour, inside[0][best], inside[1][best], width, height)
            taken.append(box)
            placed.append(box)
        return placed


def _at_ends(
    marks: Sequence[Mark], size: tuple[float, float], project: Projection, measure: Measure
) -> list[Placed]:
    """Each just past its line's last point, in the lines' own order from the top."""
    boxes = []
    for line in marks:
        if isinstance(line, Line) and line.label_at_end and line.label and len(line.x):
            (x, y), (width, height) = project(line.x[-1], line.y[-1]), measure(line.label)
            if math.isfinite(x + y) and 0 <= x <= size[0]:
                left = min(float(x) + height / 2.5, size[0] - width)
                boxes.append(
                    Placed(line.label, line.colour, left, float(y) - height / 2, width, height)
                )
    boxes.sort(key=lambda box: box.top)
    # Less the room taken by those above, the tops must only rise. Runs that do not are averaged.
    above = [0.0, *accumulate(box.height for box in boxes)]
    runs: list[list[float]] = []
    for box, room in zip(boxes, above, strict=False):
        runs.append([box.top - room])
        while len(runs) > 1 and _mean(runs[-2]) > _mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    tops = (max(min(_mean(run), size[1] - above[-1]), 0) for run in runs for _ in run)
    return [
        replace(box, top=top + room) for box, top, room in zip(boxes, tops, above, strict=False)
    ]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _trace(line: Line | Rule, size: tuple[float, float], project: Projection) -> Floats:
    """Evenly spaced points along the part of a line that is in view: a row of x, and one of y."""
    x, y = rule_ends(line, size, project) if isinstance(line, Rule) else project(line.x, line.y)
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    if not len(x):
        return np.empty((2, 0))
    length = np.append(
        0, np.hypot(np.diff(x.clip(0, size[0])), np.diff(y.clip(0, size[1]))).cumsum()
    )
    at = np.linspace(0, length[-1], SAMPLES)
    x, y = np.interp(at, length, x), np.interp(at, length, y)
    seen = np.flatnonzero((x > -1) & (x < size[0] + 1) & (y > -1) & (y < size[1] + 1))
    return np.array([x, y])[
        :, seen[np.arange(SAMPLES) * len(seen) // SAMPLES] if len(seen) else seen
    ]


def _dots(marks: Sequence[Mark], project: Projection) -> Iterator[Floats]:
    for mark in marks:
        if isinstance(mark, Points) and len(mark.x):
            some = slice(None, None, 1 + len(mark.x) // MOST_DOTS)
            yield np.array(project(mark.x[some], mark.y[some]))


def _texts(
    marks: Sequence[Mark], size: tuple[float, float], project: Projection, measure: Measure
) -> Iterator[Placed]:
    for mark in marks:
        if isinstance(mark, Label | Words):
            yield text_box(mark, size, project, measure(mark.text))


def text_box(
    mark: Label | Words, size: tuple[float, float], project: Projection, extent: tuple[float, float]
) -> Placed:
    (width, height), lean = extent, {"left": 0.0, "center": 0.5, "right": 1.0}[mark.align]
    if isinstance(mark, Words):
        x, y = map(float, project(mark.x, mark.y))
        return Placed(mark.text, mark.colour, x - lean * width, y - height / 2, width, height)
    top = min(max((1 - mark.y) * size[1] - height / 2, 0), size[1] - height)
    return Placed(mark.text, mark.colour, mark.x * size[0] - lean * width, top, width, height)


def _candidates(trace: Floats, upright: bool, width: float, height: float) -> tuple[Floats, Floats]:
    """The left and top of each place for a label, on either side of its line in turn."""
    if upright:  # its top is the best place
        x, y = trace[:, SAMPLES - 1 - ALONG]
        return np.column_stack([x + 2 * GAP, x - 2 * GAP - width]).ravel(), y.repeat(2)
    x, y = trace
    left = np.maximum(x[ALONG] - width, 0)
    beside = (x >= left[:, None]) & (x <= left[:, None] + width + 1)
    # A steep line passes through the room for a label, which then stays by its own point.
    near = beside & (np.abs(y - y[ALONG, None]) <= height)
    above = np.where(near, y, np.inf).min(axis=1) - height - GAP
    below = np.where(near, y, -np.inf).max(axis=1) + GAP
    return left.repeat(2), np.column_stack([above, below]).ravel()


def _covered(left: Floats, top: Floats, width: float, height: float, inked: Floats) -> Floats:
    x, y = inked[0] - left[:, None], inked[1] - top[:, None]
    return np.asarray(((x > 0) & (x < width) & (y > 0) & (y < height)).sum(axis=1), np.float64)
