"""A report as plain data. The HTML file and the PDF are both made from this."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gui.presentation.commentary import Table


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    prominent: bool = False


@dataclass(frozen=True)
class Items:
    """A list of notes or references."""

    texts: Sequence[str]


@dataclass(frozen=True)
class CaptionedTable:
    caption: str
    table: Table


@dataclass(frozen=True)
class CaptionedFigure:
    """`draw` is given "svg" or "png", and returns such a file, as wide as a journal's page."""

    caption: str
    draw: Callable[[str], bytes]


Block = Heading | Paragraph | Items | CaptionedTable | CaptionedFigure


@dataclass(frozen=True)
class Report:
    """No text in it is ever read as markup."""

    title: str
    byline: str
    blocks: Sequence[Block]

    def texts(self) -> Iterator[str]:
        """All that is written outside its figures."""
        yield from (self.title, self.byline)
        for block in self.blocks:
            match block:
                case Heading(text) | Paragraph(text) | CaptionedFigure(text):
                    yield text
                case Items(texts):
                    yield from texts
                case CaptionedTable(caption, table):
                    yield from (caption, table.text())
