"""The size and contents of an exported figure."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.parameters import Choice, Number, Settings, Switch, Text, declare
from engine.tools.tool import AnyTool
from gui.presentation.chart import Chart

FORMATS = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF", "gif": "Animated GIF"}
GIF_WIDTH, MOST_GIF_PIXELS = 1120, 2_100_000  # pixels
MOST_PIXELS = 100_000_000
MM_PER_INCH = 25.4
NARROW = 125  # mm: below this, panels are stacked
FEW_ROWS = 14  # named ones: a panel with more, drawn alone, grows taller to hold them
LINES_A_ROW, ROW_SHARE = 1.25, 1 / 48  # the height of such a row, in text sizes and in page widths
LEAST_ROW = 3.0  # mm
LENGTH = Number(least=40, most=2000)
# Width in mm, height as a share of it for a dashboard and for one panel, and dpi.
_PRESETS = {
    "slide": (338.7, 9 / 16, 9 / 16, 150),
    "page": (180.0, 0.75, 0.6, 300),
    "column": (85.0, 0.75, 0.85, 300),
}


@dataclass(frozen=True, kw_only=True)
class Page(Settings):
    title: str | None = declare(None, "Title", Text(), "Your own title for it.", blank="none")
    page: str = declare(
        "slide", "Made for",
        Choice({"slide": "A slide (16:9)", "page": "A journal page", "column": "A journal column"}),
        "The figure's size, unless you give your own. Text is sized to match.",
    )  # fmt: skip
    width: float | None = declare(None, "Width (mm)", LENGTH, "In millimetres.", blank="preset")
    height: float | None = declare(None, "Height (mm)", LENGTH, "In millimetres.", blank="preset")
    dpi: int | None = declare(
        None, "Resolution (dpi)", Number(least=30, most=2400, whole=True),
        "Dots per inch of a PNG or a GIF.", blank="preset",
    )  # fmt: skip
    caption: bool = declare(
        False, "Caption with the settings", Switch(), "Print the parameters and seed underneath."
    )


@dataclass(frozen=True)
class Layout:
    """A chart arranged for a page. Lengths are in inches."""

    chart: Chart
    width: float
    height: float
    dpi: int


def formats_for(tool: AnyTool) -> list[str]:
    """Only what streams can be animated."""
    return [name for name in FORMATS if name != "gif" or tool.counts]


def most_rows(chart: Chart) -> int:
    """Those of a lone panel that is set like a table, as a forest plot is; otherwise 0."""
    y = chart.panels[0].y
    return len(y.names) if len(chart.panels) == 1 and (len(y.names) > FEW_ROWS or y.notes) else 0


def lay_out(chart: Chart, page: Page, panel: str | None, file_format: str) -> Layout:
    if panel not in (None, *chart.titles):
        raise InputError(f"must be one of {', '.join(chart.titles)}", "panel")
    width, dashboard, single, dpi = _PRESETS[page.page]
    width = page.width or width
    shape = single if panel else dashboard
    if panel:
        chart = chart.only(panel)
        if rows := most_rows(chart):
            height = min(max(ROW_SHARE * width, LEAST_ROW) * (rows + 7), LENGTH.most)
            shape = max(height / width, shape if page.page == "slide" else 0)
    elif width < NARROW and len(chart.panels) > 1:
        chart = chart.only(*(each.name for each in chart.panels))
        shape = 0.7 * len(chart.panels)
    width, height = width / MM_PER_INCH, (page.height or width * shape) / MM_PER_INCH
    if file_format == "gif":
        dpi = round(GIF_WIDTH / max(width, height))
    dpi = page.dpi or dpi
    if file_format == "gif" and width * height * dpi**2 > MOST_GIF_PIXELS:
        raise InputError("makes this animation larger than the limit of 2 megapixels", "dpi")
    if file_format == "png" and width * height * dpi**2 > MOST_PIXELS:
        raise InputError("makes this figure larger than the limit of 100 megapixels", "dpi")
    return Layout(chart, width, height, dpi)
