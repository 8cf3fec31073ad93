"""A run as an animated GIF, for slides. The run is made again, and drawn on its final axes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from engine.files.atomic import replacing
from engine.tools.tool import N, S
from gui.export.figure import Drawing, styled, text_size
from gui.export.page import Page, lay_out
from gui.presentation.frame import Frame
from gui.presentation.pacing import eased_schedule, phase_at

PLAYING, HELD = 8400, 1600  # milliseconds: the run, and then its last picture
NEARLY_WHITE = 249
SMOOTH, PLAIN = 60, 100  # milliseconds a picture, for an animated view and for the others


def save_animation(
    path: Path,
    last: Frame[S, N],
    page: Page,
    panel: str | None = None,
    progress: Callable[[int], object] = int,
) -> None:
    """`progress` is told the per cent done, and may raise to cancel."""
    layout = lay_out(last.chart, page, panel, "gif")
    interval = SMOOTH if last.presenter.animated(last.settings) else PLAIN
    count, names = PLAYING // interval, [each.name for each in layout.chart.panels]
    with styled(text_size(layout), f"{layout.chart.text} {page.title} {last.caption}"):
        drawing = Drawing(layout, page.title, last.caption if page.caption else "")
        film = drawing.film(layout.dpi)
        ending = Image.fromarray(film(layout.chart))
        palette = _palette(ending)
        pictures: list[Image.Image] = []
        for frame in _replayed(last, count, lambda: progress(90 * len(pictures) // count)):
            shown = [name for name in names if name in frame.chart.titles]
            picture = Image.fromarray(film(frame.chart.only(*shown)))
            pictures.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    pictures.append(ending.quantize(palette=palette, dither=Image.Dither.NONE))

    def rest() -> Iterator[Image.Image]:
        for index, picture in enumerate(pictures[1:]):
            progress(90 + 10 * index // count)
            yield picture

    with replacing(path) as file:
        durations = [interval] * count + [HELD]
        pictures[0].save(
            file,
            "GIF",
            save_all=True,
            append_images=rest(),
            duration=durations,
            loop=0,
            optimize=False,
        )


def _palette(picture: Image.Image) -> Image.Image:
    """One for all pictures, or the colours would flicker. Its white is that of a slide."""
    palette = picture.quantize(255, Image.Quantize.MAXCOVERAGE)
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    colours[colours.min(axis=1) >= NEARLY_WHITE] = 255
    palette.putpalette(colours.ravel().tolist())
    return palette


def _replayed(last: Frame[S, N], count: int, pause: Callable[[], object]) -> Iterator[Frame[S, N]]:
    total, process = last.now.done, last.tool.start(last.settings)
    times = np.linspace(0, PLAYING / 1000, count + 1)
    if animated := last.presenter.animated(last.settings):
        positions, rates = eased_schedule(max(total, 1), times)
    else:
        positions, rates = np.linspace(1, total, count + 1), np.zeros(count + 1)
    for position, rate in zip(positions[:-1].tolist(), rates.tolist(), strict=False):
        pause()
        target = min(int(np.ceil(position)), total)
        while process.done < target:
            process.advance(target)
            pause()
        phase = phase_at(position, target) if animated else 1.0
        yield replace(last, now=process.snapshot(), close_up=False, phase=phase, rate=rate)
