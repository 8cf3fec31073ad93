"""A report as a PDF."""

import io
from collections.abc import Sequence
from itertools import accumulate, zip_longest

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from gui.export.figure import styled
from gui.export.report.document import (
    Block,
    CaptionedFigure,
    CaptionedTable,
    Heading,
    Items,
    Paragraph,
    Report,
)
from gui.export.report.sheets import DEPTH, MEASURE, Sheets, Typeface
from gui.presentation.commentary import Table
from gui.presentation.theme import LIGHT

TITLE, HEADING, PROMINENT = Typeface(17, True), Typeface(11.5, True), Typeface(10, True)
BODY, SMALL, BYLINE = Typeface(9.2), Typeface(8.2), Typeface(8.5, colour=LIGHT.muted)
CELL, COLUMN_TITLE = Typeface(7.4), Typeface(7.4, True)
GAP, GUTTER, INDENT = 8.0, 9.0, 12.0


def as_pdf(report: Report) -> bytes:
    buffer = io.BytesIO()
    with styled(BODY.size, " ".join(report.texts())):
        sheets = Sheets()
        _paragraph(sheets, report.title, TITLE, after=0)
        _paragraph(sheets, report.byline, BYLINE)
        for block in report.blocks:
            _block(sheets, block)
        with PdfPages(buffer, metadata={"Title": report.title}) as pages:
            for figure in sheets.figures:
                pages.savefig(figure)
    return buffer.getvalue()


def _block(sheets: Sheets, block: Block) -> None:
    match block:
        case Heading(text):
            sheets.skip(GAP)
            sheets.make_room(HEADING.leading + 6 * BODY.leading)
            _paragraph(sheets, text, HEADING, after=3)
        case Paragraph(text, prominent):
            _paragraph(sheets, text, PROMINENT if prominent else BODY)
        case Items(texts):
            for text in texts:
                for number, line in enumerate(SMALL.wrapped(text, MEASURE - INDENT)):
                    sheets.line(SMALL, (2, "" if number else "•"), (INDENT, line))
                sheets.skip(2)
            sheets.skip(GAP)
        case CaptionedTable(caption, table):
            sheets.make_room(3 * SMALL.leading + (min(len(table), 8) + 2) * CELL.leading)
            _paragraph(sheets, caption, SMALL, after=3)
            _table(sheets, table)
        case CaptionedFigure(caption, draw):
            _figure(sheets, draw("png"), caption)


def _paragraph(sheets: Sheets, text: str, face: Typeface, after: float = GAP) -> None:
    for line in face.wrapped(text, MEASURE):
        sheets.line(face, (0, line))
    sheets.skip(after)


def _figure(sheets: Sheets, png: bytes, caption: str) -> None:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    words = len(SMALL.wrapped(caption, MEASURE)) * SMALL.leading
    height = min(MEASURE * image.height / image.width, DEPTH - words - 1)
    sheets.make_room(height + words)
    sheets.picture(np.asarray(image), height * image.width / image.height, height)
    _paragraph(sheets, caption, SMALL, after=2 * GAP)


def _table(sheets: Sheets, table: Table) -> None:
    cells = [[column.show(value) for value in column.values] for column in table.columns]
    widths = _column_widths(table, cells)
    lefts = list(accumulate(widths[:-1], lambda left, width: left + width + GUTTER, initial=0.0))

    def row(texts: Sequence[str], face: Typeface) -> None:
        wrapped = [face.wrapped(text, width) for text, width in zip(texts, widths, strict=True)]
        if sheets.make_room(max(map(len, wrapped)) * face.leading + 2) and face is CELL:
            head()
        for line in zip_longest(*wrapped, fillvalue=""):
            runs = [
                (left if column.prose else left + width - face.width(text), text)
                for column, left, width, text in zip(
                    table.columns, lefts, widths, line, strict=True
                )
            ]
            sheets.line(face, *runs)
        sheets.skip(2)

    def head() -> None:
        sheets.rule(0.9)
        sheets.skip(2)
        row([column.title for column in table.columns], COLUMN_TITLE)
        sheets.rule(0.4)
        sheets.skip(2)

    head()
    for texts in zip(*cells, strict=True):
        row(texts, CELL)
    sheets.rule(0.9)
    sheets.skip(2 * GAP)


def _column_widths(table: Table, cells: list[list[str]]) -> list[float]:
    """Narrow columns get all that they need, and the widest share what is left."""
    wanted = [
        1 + max([COLUMN_TITLE.width(column.title), *map(CELL.width, texts)])
        for column, texts in zip(table.columns, cells, strict=True)
    ]
    room, widths = MEASURE - GUTTER * (len(wanted) - 1), wanted.copy()
    for served, index in enumerate(np.argsort(wanted)):
        widths[index] = min(wanted[index], room / (len(wanted) - served))
        room -= widths[index]
    return [width + room / len(widths) for width in widths]
