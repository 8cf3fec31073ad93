"""A row with no name cannot be read, so names give way only when there are far too many."""

import pytest
from PySide6.QtGui import QPainter

from gui.presentation.chart import Axis, Panel
from gui.widgets.plots.panel import Plot


@pytest.mark.parametrize(("pitch", "every"), [(2, True), (0.75, True), (0.3, False)])
def test_close_rows_keep_their_names(qtbot, pitch, every):
    """`pitch` is a row's height, in lines of the usual type."""
    names = tuple(f"Row {row}" for row in range(20))
    qtbot.addWidget(plot := Plot())
    plot.show_panel(Panel("a", "", Axis("", 0, 1), Axis("", 19.5, -0.5, names=names), []))
    plot.resize(400, round((20 * pitch + 2) * plot.fontMetrics().height()))
    plot.show()
    picture = plot.grab()
    with QPainter(picture) as painter:
        *_, labels = plot.centralWidget.getItem(0, 0).generateDrawSpecs(painter)
    assert labels
    assert (tuple(text for *_, text in labels) == names) is every
