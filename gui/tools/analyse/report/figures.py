"""The report's figures, each with its caption."""

from collections.abc import Callable, Iterator
from functools import partial

from gui.export.figure import render_chart
from gui.export.page import Page, most_rows
from gui.presentation.chart import Chart, Panel
from gui.tools.analyse.chart import PANELS, forest
from gui.tools.analyse.review import Review

FOREST_ROWS = 52  # on a page
PAIR_HEIGHT, ALONE_HEIGHT = 72.0, 58.0  # mm, for type of about 8 points

Draw = Callable[[str], bytes]


def captioned(review: Review) -> Iterator[tuple[str, Draw]]:
    now = review.now
    wanted = {
        "posterior": now.posterior,
        "stories": now.posterior,
        "funnel": True,
        "methods": True,
        "p_curve": now.p_curve,
        "what_if": now.what_if,
        "path": now.done > 1,
        "z": now.done > 1,
        "influence": now.influence,
    }
    panels = [_panel(review, name) for name, has_data in wanted.items() if has_data]
    for first in range(0, len(panels), 2):
        yield _side_by_side(panels[first : first + 2])
    if now.groups:
        yield _alone(_panel(review, "groups"))
    yield from _forest(review)


def _panel(review: Review, name: str) -> Panel:
    title, build = PANELS[name]
    return build(review, name, title)


def _side_by_side(panels: list[Panel]) -> tuple[str, Draw]:
    if len(panels) == 1:
        return _alone(panels[0])
    left, right = panels
    page = Page.of(page="page", height=PAIR_HEIGHT)
    caption = f"Left: {left.about} Right: {right.about}"
    return caption, partial(render_chart, Chart.of(left, right), page, None)


def _alone(panel: Panel) -> tuple[str, Draw]:
    chart = Chart.of(panel)
    page = Page.of(page="page", height=None if most_rows(chart) else ALONE_HEIGHT)
    return panel.about, partial(render_chart, chart, page, panel.name)


def _forest(review: Review) -> Iterator[tuple[str, Draw]]:
    rows = len(forest.rows(review))
    pages = -(-rows // FOREST_ROWS)
    for page in range(pages):
        title = PANELS["forest"][0] if pages == 1 else f"Forest plot, part {page + 1} of {pages}"
        part = slice(page * rows // pages, (page + 1) * rows // pages)
        yield _alone(forest.forest(review, "forest", title, part))
