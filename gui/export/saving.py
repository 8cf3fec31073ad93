"""Saving a frame's picture in whichever format a path names."""

from collections.abc import Callable
from pathlib import Path

from engine.files.atomic import replacing
from gui.export.animation import save_animation
from gui.export.figure import render
from gui.export.page import Page
from gui.presentation.frame import AnyFrame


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
