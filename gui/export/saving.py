"""Saving a frame's picture in whichever format a path names."""

from collections.abc import Callable
from pathlib import Path

from engine.files.atomic import replacing
from gui.export.animation import save_animation
from gui.export.figure import render, render_chart
from gui.export.page import Page
from gui.presentation.chart import Axis, Chart, Panel
from gui.presentation.frame import AnyFrame


def blank_figure() -> bytes:
    blank = Panel("blank", "Blank", Axis("x", 0, 1), Axis("y", 0, 1), ())
    return render_chart(Chart.of(blank), Page.of(dpi=30), None, "png")


def save_figure(
    path: Path,
    frame: AnyFrame,
    page: Page,
    panel: str | None = None,
    progress: Callable[[int], object] = int,
) -> None:
    """An animation tells `progress` the per cent done, which may raise to cancel."""
    if (file_format := path.suffix[1:].lower()) == "gif":
        save_animation(path, frame, page, panel, progress)
        return
    data = render(frame, page, panel, file_format)
    with replacing(path) as file:
        file.write(data)
