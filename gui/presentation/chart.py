"""A chart as plain data. The screen and the exported file are both drawn from this.

Positions are always on a linear scale. An axis of logs only labels them as ratios.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.effects.reported import Scale

Colour = int | Literal["ink", "muted"]
"""A place in the palette, or a neutral."""


class Dash(Enum):
    """Lengths on and off, in line widths."""

    SOLID = ()
    DASHED = (4.0, 2.5)
    DOTTED = (1.0, 2.0)
    SHORT = (1.6, 1.0)
    LONG = (6.0, 1.6)
    DASH_DOT = (4.0, 1.2, 1.0, 1.2)


@dataclass(frozen=True)
class Line:
    """NaN makes a gap. A line with a `name` shows its value under the pointer."""

    x: Floats
    y: Floats
    colour: Colour
    dash: Dash = Dash.SOLID
    width: float = 1.0
    name: str = ""


@dataclass(frozen=True)
class Band:
    x: Floats
    low: Floats
    high: Floats
    colour: Colour
    opacity: float = 0.18


@dataclass(frozen=True)
class Points:
    x: Floats
    y: Floats
    colour: Colour
    size: float = 1.0
    hollow: bool = False
    opacity: float = 1.0
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Rule:
    """A line across the panel. `drag` turns a new position into changes to the settings."""

    at: float
    vertical: bool = False
    colour: Colour = "ink"
    dash: Dash = Dash.DASHED
    width: float = 0.7
    span: tuple[float, float] | None = None
    drag: Callable[[float], dict[str, Any]] | None = None


@dataclass(frozen=True)
class Label:
    """Placed by shares of the panel's width and height, from the lower left."""

    x: float
    y: float
    text: str
    colour: Colour = "muted"
    align: Literal["left", "center", "right"] = "center"


Mark = Line | Band | Points | Rule | Label


@dataclass(frozen=True)
class Axis:
    """From `low` to `high`, which may be the smaller. `names` label the positions 0, 1, 2…"""

    label: str
    low: float
    high: float
    scale: Scale = Scale.PLAIN
    style: Literal["number", "count", "share", "bare"] = "number"
    names: tuple[str, ...] = ()
    shared: bool = False  # its neighbour shows the same names


@dataclass(frozen=True)
class Key:
    """An entry in the legend."""

    label: str
    colour: Colour
    symbol: Literal["line", "area", "dot", "ring"] = "line"
    dash: Dash = Dash.SOLID


@dataclass(frozen=True)
class Panel:
    name: str
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    keys: Sequence[Key] = ()


@dataclass(frozen=True)
class Chart:
    """`grid` has a tuple of panel names for each row. A repeated name spans its cells."""

    panels: tuple[Panel, ...]
    grid: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, *panels: Panel, columns: int = 2) -> "Chart":
        names = [panel.name for panel in panels]
        rows = (tuple(names[first : first + columns]) for first in range(0, len(names), columns))
        return cls(panels, tuple(rows))

    @property
    def keys(self) -> tuple[Key, ...]:
        return tuple(dict.fromkeys(key for panel in self.panels for key in panel.keys))

    def stacked(self, only: str | None = None) -> "Chart":
        """The panels in one column, or one of them alone."""
        panels = (panel for panel in self.panels if only in (None, panel.name))
        return Chart.of(*(replace(p, y=replace(p.y, shared=False)) for p in panels), columns=1)

    def cells(self, name: str) -> tuple[range, range]:
        rows, columns = np.nonzero(np.array(self.grid) == name)
        return range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1)


def points(x: ArrayLike, y: ArrayLike, colour: Colour, **style: Any) -> Points:
    across, up = np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))
    return Points(across.astype(float), up.astype(float), colour, **style)


def segments(x: tuple[Any, Any], y: tuple[Any, Any], colour: Colour, width: float = 1.0) -> Line:
    """Separate strokes, each from (x[0], y[0]) to (x[1], y[1])."""
    x0, x1, y0, y1, gap = np.broadcast_arrays(*x, *y, np.nan)
    across, up = (np.stack(ends, axis=-1).ravel() for ends in ((x0, x1, gap), (y0, y1, gap)))
    return Line(across, up, colour, width=width)


def bars(edges: Floats, heights: ArrayLike, colour: Colour, opacity: float, base: Any = 0) -> Band:
    low, high = (np.repeat(side, 2) for side in np.broadcast_arrays(base, heights))
    return Band(np.repeat(edges, 2)[1:-1], 1.0 * low, 1.0 * (low + high), colour, opacity)


def area(x: Floats, y: Floats, colour: Colour, opacity: float = 0.18) -> Band:
    return Band(x, np.zeros_like(y), y, colour, opacity)
