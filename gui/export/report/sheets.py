"""Setting type on A4 sheets with matplotlib's fonts. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from numpy.typing import NDArray

from gui.presentation.theme import LIGHT

WIDTH, HEIGHT, MARGIN = 595.0, 842.0, 54.0
MEASURE = WIDTH - 2 * MARGIN
DEPTH = HEIGHT - 2 * MARGIN


@dataclass(frozen=True)
class Typeface:
    size: float
    bold: bool = False
    colour: str = LIGHT.ink

    @property
    def leading(self) -> float:
        return 1.45 * self.size

    @property
    def font(self) -> FontProperties:
        return _font(tuple(rcParams["font.family"]), self.size, self.bold)

    def width(self, text: str) -> float:
        return self.size * sum(_advance(letter, self.bold) for letter in text)

    def wrapped(self, text: str, room: float) -> list[str]:
        lines = [""]
        for word in (piece for whole in text.split() for piece in self._pieces(whole, room)):
            longer = f"{lines[-1]} {word}".lstrip()
            if self.width(longer) <= room:
                lines[-1] = longer
            else:
                lines.append(word)
        return lines

    def _pieces(self, word: str, room: float) -> Iterator[str]:
        """A word that is longer than a line is broken."""
        step = len(word) if self.width(word) <= room else max(int(room / self.size), 1)
        return (word[first : first + step] for first in range(0, len(word), step))


@cache
def _font(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    return FontProperties(family=families, weight=700 if bold else 400, size=size)


@cache
def _advance(letter: str, bold: bool) -> float:
    """In text sizes. It is measured between bars, since a space has no ink."""
    font = Typeface(100, bold).font
    around, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return float(around - bars) / 100


class _Words(Artist):
    """All the text of a sheet. An artist for each cell of a table would be ten times as slow."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[tuple[float, float, str, Typeface]] = []

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        for x, y, text, face in self.runs:
            pen.set_foreground(face.colour)
            renderer.draw_text(pen, x, y, text, face.font, 0)
        pen.restore()


class Sheets:
    """Filled from the top down. Positions across are from the left margin."""

    def __init__(self) -> None:
        self.figures: list[Figure] = []
        self.turn()

    def turn(self) -> None:
        self._words, self._y = _Words(), HEIGHT - MARGIN
        self.figures.append(Figure((WIDTH / 72, HEIGHT / 72), dpi=72))
        self.figures[-1].add_artist(self._words)
        folio, face = str(len(self.figures)), Typeface(8, colour=LIGHT.muted)
        self._words.runs.append(((WIDTH - face.width(folio)) / 2, MARGIN / 2, folio, face))

    def make_room(self, height: float) -> bool:
        """Whether that took a new sheet."""
        full = self._y - height < MARGIN and self._y < HEIGHT - MARGIN
        if full:
            self.turn()
        return full

    def skip(self, height: float) -> None:
        self._y -= height

    def line(self, face: Typeface, *runs: tuple[float, str]) -> None:
        self.make_room(face.leading)
        baseline = self._y - 1.08 * face.size
        self._words.runs += [(MARGIN + x, baseline, text, face) for x, text in runs if text]
        self.skip(face.leading)

    def rule(self, thickness: float) -> None:
        ends = np.array([MARGIN, WIDTH - MARGIN]) / WIDTH, [self._y / HEIGHT] * 2
        self.figures[-1].add_artist(Line2D(*ends, color=LIGHT.ink, lw=thickness))

    def picture(self, pixels: NDArray[Any], width: float, height: float) -> None:
        self.skip(height)
        box = (1 - width / WIDTH) / 2, self._y / HEIGHT, width / WIDTH, height / HEIGHT
        axes = self.figures[-1].add_axes(box)
        axes.imshow(pixels, interpolation="none", aspect="auto")
        axes.set_axis_off()
