"""What lies under the pointer, in words."""

import numpy as np

from gui.presentation.chart import Axis, Line, Panel, Points

NEAR = 14.0  # pixels


def readout(panel: Panel, x: float, y: float, pixel: tuple[float, float]) -> str:
    """A named point if one is near, or else each named line's value. `pixel` is one's size."""
    nearest, found = NEAR, ""
    for mark in panel.marks:
        if isinstance(mark, Points) and len(mark.names):
            distance = np.hypot((mark.x - x) / pixel[0], (mark.y - y) / pixel[1])
            index = int(np.nan_to_num(distance, nan=np.inf).argmin())
            if distance[index] < nearest:
                place = _place(panel, mark.x[index], mark.y[index])
                nearest, found = distance[index], f"{mark.names[index]}\n{place}"
    if found:
        return found
    lines = [m for m in panel.marks if isinstance(m, Line) and m.name and len(m.x)]
    crossed = [line for line in lines if line.x[0] <= x <= line.x[-1]]
    if not crossed:
        return _place(panel, x, y)
    if panel.x.style == "count":  # only the plotted studies have exact values
        x = crossed[0].x[np.abs(crossed[0].x - x).argmin()]
    values = [f"{line.name}: {_value(panel.y, np.interp(x, line.x, line.y))}" for line in crossed]
    return "\n".join([f"{panel.x.label}: {_value(panel.x, x)}", *values])


def _place(panel: Panel, x: float, y: float) -> str:
    named = ((axis, value) for axis, value in ((panel.x, x), (panel.y, y)) if not axis.names)
    return "\n".join(f"{axis.label}: {_value(axis, at)}" for axis, at in named if axis.label)


def _value(axis: Axis, position: float) -> str:
    value = float(axis.scale.shown(position))
    if np.isnan(value):
        return "none"
    return format(
        value, {"count": ",.0f", "year": ".0f", "share": ".1%"}.get(axis.style, ".5g")
    ).replace("-", "−")
