"""Drawing a chart description with matplotlib, as PNG, SVG or PDF."""

import io
import logging
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from numpy.typing import NDArray

from engine.tools.scenarios import PNG_KEY
from gui.export.fonts import families_for
from gui.export.marks import draw_marks, symbol
from gui.export.page import FEW_ROWS, LINES_A_ROW, Layout, Page, lay_out, most_rows
from gui.presentation.axes import WIDEST_MARGIN, fitted, margin_letters, ticks
from gui.presentation.chart import (
    Chart,
    Key,
    Panel,
)
from gui.presentation.frame import AnyFrame
from gui.presentation.placing import LineLabels
from gui.presentation.theme import LIGHT

LETTER = 0.56  # an average letter's width, in text sizes
LEGEND_LINE = 1.15  # likewise
logging.getLogger("matplotlib").setLevel(
    logging.ERROR
)  # or it reports each font's lack of a bold face
_one_at_a_time = threading.RLock()  # matplotlib's settings and fonts are global


def render(
    frame: AnyFrame, page: Page, panel: str | None, file_format: str, widest: int | None = None
) -> bytes:
    """A preview is at most `widest` pixels on its longer side."""
    caption = frame.caption if page.caption else ""
    return render_chart(
        frame.chart, page, panel, file_format, caption, frame.carried_scenario, widest
    )


def render_chart(
    chart: Chart,
    page: Page,
    panel: str | None,
    file_format: str,
    caption: str = "",
    scenario: str | None = None,
    widest: int | None = None,
) -> bytes:
    layout, buffer = lay_out(chart, page, panel, file_format), io.BytesIO()
    dpi = widest / max(layout.width, layout.height) if widest else layout.dpi
    with styled(text_size(layout), f"{layout.chart.text} {page.title} {caption}"):
        drawing = Drawing(layout, page.title, caption)
        drawing.draw_marks(layout.chart)
        metadata = {PNG_KEY: scenario} if scenario and file_format == "png" else None
        drawing.figure.savefig(buffer, format=file_format, dpi=dpi, metadata=metadata)
    return buffer.getvalue()


@contextmanager
def styled(size: float, text: str = "") -> Iterator[None]:
    """All use of matplotlib goes inside this. `text` is all that will be written, at `size`."""
    with _one_at_a_time, warnings.catch_warnings():
        # A letter that no font on this computer has is drawn as a box, as it is on its screen.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        with mpl.rc_context(_style(size) | {"font.family": families_for(text)}):
            yield


def text_size(layout: Layout) -> float:
    """In points. Tied to the room that a panel has, so that no size can crowd the data out."""
    grid = layout.chart.grid
    across = layout.width / min(len(grid[0]), 2)
    down = layout.height / len(set(grid))
    # A picture with no upright axis, such as the scene, has its words inside it.
    is_picture = len(layout.chart.panels) == 1 and layout.chart.panels[0].y.style == "bare"
    size = 72 * min(across / (50 if is_picture else 33), down / 19)
    if rows := most_rows(layout.chart):
        size = min(size, 72 * layout.height / (LINES_A_ROW * rows + 6))
    if len(layout.chart.panels) == 1 and (margin := margin_letters(layout.chart.panels[0].y)):
        size = min(size, 72 * layout.width * WIDEST_MARGIN / (LETTER * margin))
    return min(size, max(18, 1.35 * layout.width))


def _style(size: float) -> dict[Any, Any]:
    thin = size * 0.06
    return {
        **{key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"},
        "font.size": size,
        "axes.titlesize": size * 1.05,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.labelsize": size * 0.95,
        "axes.labelpad": size * 0.35,
        "axes.linewidth": thin,
        "axes.edgecolor": LIGHT.muted,
        "axes.labelcolor": LIGHT.ink,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.fontsize": size * 0.85,
        "legend.frameon": False,
        "legend.borderpad": 0,
        "legend.borderaxespad": 0.3,
        "legend.labelspacing": 0.25,
        "legend.columnspacing": 1.0,
        "legend.handlelength": 1.5,
        "legend.handletextpad": 0.4,
        "lines.solid_capstyle": "butt",
        "text.color": LIGHT.ink,
        "text.hinting": "none",  # or small type is measured narrower than it is drawn
        "text.parse_math": False,  # a user's $x$ is text
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        **{
            f"{axis}tick.{key}": value
            for axis in "xy"
            for key, value in {
                "labelsize": size * 0.88,
                "color": LIGHT.muted,
                "labelcolor": LIGHT.ink,
                "major.size": size * 0.3,
                "major.pad": size * 0.3,
                "major.width": thin,
            }.items()
        },
    }


class Drawing:
    """A figure with its axes, titles and legends in place, ready for marks."""

    def __init__(self, layout: Layout, title: str | None, caption: str) -> None:
        size = text_size(layout)
        chart, self._size, pad = layout.chart, size, size / 72 * 0.45
        self.figure = figure = Figure((layout.width, layout.height), dpi=72)
        FigureCanvasAgg(figure)
        self.axes: dict[str, Axes] = {}
        self._titles: dict[str, Text] = {}
        self._wrap: dict[str, Callable[[str], str]] = {}
        self._labels = {panel.name: LineLabels() for panel in chart.panels}
        letters = layout.width * 72 / (LETTER * size)
        rows, columns = len(chart.grid), len(chart.grid[0])
        grid, legends = figure.add_gridspec(rows, columns), {}
        for panel in chart.panels:
            down, across = chart.cells(panel.name)
            axes = figure.add_subplot(grid[down.start : down.stop, across.start : across.stop])
            width = letters * len(across) / columns
            if len(chart.panels) > 1:
                panel = replace(panel, y=fitted(panel.y, width))
            width -= margin_letters(panel.y)
            height = letters * layout.height / layout.width * len(down) / rows - 8
            _draw_axes(axes, panel, width, height, alone=len(chart.panels) == 1)
            legends[panel.name] = down.start, _legend(axes, panel.keys, size, width), width
            self.axes[panel.name] = axes
        for panel in chart.panels:  # titles side by side stand at one height
            top, _, width = legends[panel.name]
            lines = max(count for row, count, _ in legends.values() if row == top)
            wrap = self._wrap[panel.name] = partial(textwrap.fill, width=max(int(width / 1.15), 15))
            self._titles[panel.name] = self.axes[panel.name].set_title(
                wrap(panel.title), y=1, pad=size * (0.5 + LEGEND_LINE * lines)
            )
        if title:
            heading = textwrap.fill(title, int(letters / 1.55))
            figure.suptitle(heading, x=0.012, ha="left", size=1.35 * size, weight="bold")
        notes = (text for text in (chart.credit, caption) if text)
        if foot := "\n".join(_wrap_between_settings(n, int(letters / 0.75 - 4)) for n in notes):
            figure.supxlabel(foot, x=0.012, ha="left", size=0.75 * size, color=LIGHT.muted)
        # Labels are placed by the panels' final sizes, so the layout is settled first.
        ConstrainedLayoutEngine(w_pad=pad, h_pad=pad).execute(figure)

    def draw_marks(self, chart: Chart) -> list[Artist]:
        return [
            artist
            for panel in chart.panels
            for artist in draw_marks(
                self.axes[panel.name], panel.marks, self._size, self._labels[panel.name]
            )
        ]

    def film(self, dpi: float) -> Callable[[Chart], NDArray[np.uint8]]:
        """What draws each picture of an animation, over axes that are painted only once."""
        self.figure.set_dpi(dpi)
        canvas = FigureCanvasAgg(self.figure)
        for title in self._titles.values():
            title.set_animated(True)
        canvas.draw()  # type: ignore[no-untyped-call]
        empty = canvas.copy_from_bbox(self.figure.bbox)  # type: ignore[no-untyped-call]

        def picture(chart: Chart) -> NDArray[np.uint8]:
            canvas.restore_region(empty)  # type: ignore[no-untyped-call]
            for artist in self.draw_marks(chart):
                self.figure.draw_artist(artist)
                artist.remove()
            for panel in chart.panels:
                self._titles[panel.name].set_text(self._wrap[panel.name](panel.title))
                self.figure.draw_artist(self._titles[panel.name])
            return np.asarray(canvas.buffer_rgba())[..., :3].copy()  # type: ignore[no-untyped-call]

        return picture


def _wrap_between_settings(caption: str, width: int) -> str:
    parts = re.split(r"(?<=[;.]) ", caption)
    joined = " ".join(part.replace(" ", "\xa0") if len(part) <= width else part for part in parts)
    return textwrap.fill(joined, width, break_on_hyphens=False).replace("\xa0", " ")


def _draw_axes(axes: Axes, panel: Panel, width: float, height: float, alone: bool) -> None:
    """`width` and `height` are in letters."""
    x, y = panel.x, panel.y
    across = ticks(x, x.low, x.high, width)
    every_name = y.names and (alone or len(y.names) <= FEW_ROWS)
    up = ticks(y, y.low, y.high, math.inf if every_name else 1.9 * height)
    for axis, found in ((axes.xaxis, across), (axes.yaxis, up)):
        axis.set_ticks([place for place, _ in found], [label for _, label in found])
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    axes.set_xlabel(textwrap.fill(x.label, max(int(width), 12)))
    axes.set_ylabel(textwrap.fill(y.label, max(int(height), 16)))
    axes.spines.left.set_visible(y.style != "bare")
    axes.spines.bottom.set_visible(x.style != "bare")
    if y.names:  # in type that fits
        style = {
            "length": 0,
            "labelsize": mpl.rcParams["font.size"] * min(0.88, 0.5 * height / len(up)),
        }
        axes.tick_params("y", **style)
        if y.notes:
            far = axes.secondary_yaxis("right")
            far.set_ticks([row for row, _ in up], [y.notes[int(row)] for row, _ in up])
            far.tick_params("y", **style)
            far.spines.right.set_visible(False)


def _legend(axes: Axes, keys: Sequence[Key], size: float, letters: float) -> int:
    """Under the title, read across, in as few rows as fit. Gives the number of rows."""
    if not keys:
        return 0

    def width(columns: int) -> float:
        longest = (max(len(key.label) for key in keys[first::columns]) for first in range(columns))
        return sum(0.82 * (length + 5.5) for length in longest)

    columns = next((count for count in range(len(keys), 1, -1) if width(count) <= letters), 1)
    ordered = [key for first in range(columns) for key in keys[first::columns]]
    legend = axes.legend(
        [symbol(key, size) for key in ordered],
        [key.label for key in ordered],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
    )
    legend.set_in_layout(False)  # the title's padding makes its room
    return math.ceil(len(keys) / columns)
