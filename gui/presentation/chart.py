"""A chart as plain data. The screen and the exported file are both drawn from this.

Positions are always on a linear scale. An axis of logs only labels them as ratios.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.effects.reported import Scale


@dataclass(frozen=True)
class Level:
    """The colour of what is published when this share of nulls is hidden."""

    rho: float


Colour = Level | Literal["ink", "muted", "published", "corrected", "hacked", "wrong"]
"""A meaning, which has the same colour in every tab. `Theme` explains each."""

Align = Literal["left", "center", "right"]
Shape = Literal["dot", "square", "diamond", "cross"]
Changes = dict[str, Any]  # to the settings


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
    """NaN makes a gap. Its value shows under the pointer by `name`, and `label` is drawn on it."""

    x: Floats
    y: Floats
    colour: Colour
    dash: Dash = Dash.SOLID
    width: float = 1.0
    name: str = ""
    label: str = ""
    label_at_end: bool = False  # for lines that run close together; see `Axis.with_room`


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
    size: float | Floats = 1.0
    hollow: bool = False
    opacity: float = 1.0
    names: Sequence[str] = ()
    shape: Shape = "dot"
    cell: tuple[float, float] | None = None  # if given, a size of 1 just fits this box in the data


@dataclass(frozen=True)
class Rule:
    """A line across the panel. `drag` turns a new position into changes to the settings."""

    at: float
    vertical: bool = False
    colour: Colour = "ink"
    dash: Dash = Dash.DASHED
    width: float = 0.7
    span: tuple[float, float] | None = None
    drag: Callable[[float], Changes] | None = None
    label: str = ""


@dataclass(frozen=True)
class Label:
    """Placed by shares of the panel's width and height, from the lower left."""

    x: float
    y: float
    text: str
    colour: Colour = "muted"
    align: Align = "center"


@dataclass(frozen=True)
class Words:
    """Text at a place in the data. `size` is a multiple of the usual one."""

    x: float
    y: float
    text: str
    colour: Colour = "ink"
    align: Align = "center"
    size: float = 1.0
    bold: bool = False


Mark = Line | Band | Points | Rule | Label | Words


@dataclass(frozen=True)
class Axis:
    """From `low` to `high`, which may be the smaller. `names` label the positions 0, 1, 2…"""

    label: str
    low: float
    high: float
    scale: Scale = Scale.PLAIN
    style: Literal["number", "count", "share", "year", "bare"] = "number"
    names: tuple[str, ...] = ()
    shared: bool = False  # its neighbour shows the same names
    notes: tuple[str, ...] = ()  # one for each name, on the far side of the panel
    labels_at: tuple[tuple[float, str], ...] = ()  # ticks of its own, in order
    last_tick: float = math.inf

    def with_room(self, share: float = 0.3) -> "Axis":
        """Longer by this share, with no more ticks, for the labels at the ends of lines."""
        return replace(self, high=self.high + share * (self.high - self.low), last_tick=self.high)


@dataclass(frozen=True)
class Key:
    """An entry in a panel's legend, for what cannot be labelled where it is drawn."""

    label: str
    colour: Colour
    symbol: Literal["line", "area", "ring"] | Shape = "line"
    dash: Dash = Dash.SOLID

    def mark(self, x: Floats, y: Floats, reach: float) -> Mark:
        """Its symbol, between two points side by side, and at most `reach` above and below."""
        match self.symbol:
            case "line":
                return Line(x, y, self.colour, self.dash)
            case "area":
                return Band(x, y - reach, y + reach, self.colour, 0.35)
            case "ring":
                return points(x.mean(), y[0], self.colour, size=1.1, hollow=True)
        return points(x.mean(), y[0], self.colour, size=1.1, shape=self.symbol)


@dataclass(frozen=True)
class Panel:
    name: str
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    keys: Sequence[Key] = ()
    about: str = ""  # how to read it, for the pointer on its title


@dataclass(frozen=True)
class Spare:
    """A panel that is not in view, and so is built only if it is asked for."""

    name: str
    title: str
    build: Callable[[], Panel]


@dataclass(frozen=True)
class Chart:
    """`grid` has a tuple of panel names for each row. A repeated name spans its cells."""

    panels: tuple[Panel, ...]
    grid: tuple[tuple[str, ...], ...]
    spares: tuple[Spare, ...] = ()
    swap: Callable[[str, str], Changes] | None = None  # puts the second panel in the first's place
    credit: str = ""  # for the data, in an exported figure

    @classmethod
    def of(cls, *panels: Panel, columns: int = 2, **extras: Any) -> "Chart":
        names = [panel.name for panel in panels]
        rows = (tuple(names[first : first + columns]) for first in range(0, len(names), columns))
        return cls(panels, tuple(rows), **extras)

    @property
    def titles(self) -> dict[str, str]:
        """Of every panel that can be drawn, by name."""
        return {panel.name: panel.title for panel in self.panels} | {
            spare.name: spare.title for spare in self.spares
        }

    @property
    def text(self) -> str:
        """All that is written on it."""
        parts = [self.credit]
        for panel in self.panels:
            parts += [panel.title, panel.x.label, panel.y.label, *panel.y.names, *panel.y.notes]
            parts += [
                each.label
                for each in (*panel.keys, *panel.marks)
                if isinstance(each, Key | Line | Rule)
            ]
            parts += [each.text for each in panel.marks if isinstance(each, Label | Words)]
        return " ".join(parts)

    def only(self, *names: str, columns: int = 1) -> "Chart":
        """These panels, whether or not they were in view."""
        shown = {panel.name: panel for panel in self.panels}
        spare = {each.name: each.build for each in self.spares}
        panels = (shown.get(name) or spare[name]() for name in names)
        alone = (replace(panel, y=replace(panel.y, shared=False)) for panel in panels)
        return Chart.of(*alone, columns=columns, credit=self.credit)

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
