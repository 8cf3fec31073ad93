"""The size and contents of an exported figure."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.parameters import Choice, Number, Settings, Switch, declare
from gui.presentation.chart import Chart

FORMATS = ("png", "svg", "pdf")
MOST_PIXELS = 100_000_000
MM_PER_INCH = 25.4
NARROW = 125  # mm: below this, panels are stacked
LENGTH = Number(least=40, most=2000)
# Width in mm, height as a share of it for a dashboard and for one panel, and dpi.
_PRESETS = {
    "slide": (338.7, 9 / 16, 9 / 16, 150),
    "page": (180.0, 0.75, 0.6, 300),
    "column": (85.0, 0.75, 0.85, 300),
}


@dataclass(frozen=True, kw_only=True)
class Page(Settings):
    page: str = declare(
        "slide", "Made for",
        Choice({"slide": "A slide (16:9)", "page": "A journal page", "column": "A journal column"}),
        "The figure's size, unless you give your own. Text is sized to match.",
    )  # fmt: skip
    width: float | None = declare(None, "Width (mm)", LENGTH, "In millimetres.", blank="preset")
    height: float | None = declare(None, "Height (mm)", LENGTH, "In millimetres.", blank="preset")
    dpi: int | None = declare(
        None, "Resolution (dpi)", Number(least=30, most=2400, whole=True),
        "Dots per inch of a PNG.", blank="preset",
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


def lay_out(chart: Chart, page: Page, panel: str | None, file_format: str) -> Layout:
    names = [each.name for each in chart.panels]
    if panel not in (None, *names):
        raise InputError(f"must be one of {', '.join(names)}", "panel")
    width, dashboard, single, dpi = _PRESETS[page.page]
    width, dpi = page.width or width, page.dpi or dpi
    shape = single if panel else dashboard
    if panel or width < NARROW:
        chart = chart.stacked(panel)
        shape = single if panel else 0.2 + 0.6 * len(names)
    width, height = width / MM_PER_INCH, (page.height or width * shape) / MM_PER_INCH
    if file_format == "png" and width * height * dpi**2 > MOST_PIXELS:
        raise InputError("makes this figure larger than the limit of 100 megapixels", "dpi")
    return Layout(chart, width, height, dpi)
