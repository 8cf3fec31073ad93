"""A literature's report: paragraphs for a paper, the figures, every number, and the sources."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine import __version__
from engine.literature.methods import METHODS
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.export.report import ENDINGS, save_report
from gui.export.report.document import (
    Block,
    CaptionedFigure,
    CaptionedTable,
    Heading,
    Items,
    Paragraph,
    Report,
)
from gui.presentation.commentary import Column, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import effect, interval, number, percent
from gui.tools.analyse.report import paragraphs
from gui.tools.analyse.report.paragraphs import References
from gui.tools.analyse.review import EFFECT, Review
from gui.tools.analyse.text import reading, selection, sentences, tables

__all__ = ["ENDINGS", "report", "write_report"]

MOST_ROWS = 2000  # of a table


def write_report(path: Path, frame: Frame[Analysis, Snapshot]) -> None:
    save_report(path, report(frame))


def report(frame: Frame[Analysis, Snapshot]) -> Report:
    from gui.tools.analyse.report import figures  # matplotlib is slow to load

    review, references = Review(frame.settings, frame.now), References()
    source = review.settings.studies.source
    advice = " ".join(sentences.what_would_help(review))
    blocks: list[Block] = [
        Paragraph(sentences.headline(review), prominent=True),
        *([Paragraph(advice)] if advice else []),
        Heading("Methods"),
        Paragraph(paragraphs.methods(review, references)),
        Heading("Results"),
        Paragraph(paragraphs.results(review)),
        Heading("What was read"),
        Items(_what_was_read(review)),
        Heading("Figures"),
        *(
            CaptionedFigure(f"Figure {count}. {caption}", draw)
            for count, (caption, draw) in enumerate(figures.captioned(review), 1)
        ),
        Heading("Tables"),
        *_numbered(_tables(review, references)),
        Heading("References"),
        Items(references.listed()),
    ]
    byline = f"A check for publication bias, made with File Drawer {__version__}."
    return Report(source or "Your studies", byline, blocks)


def _what_was_read(review: Review) -> list[str]:
    studies = review.settings.studies
    omitted = [*reading.skipped(review), *reading.left_out(review, MOST_ROWS)]
    notes = (
        f"Used {review.extent}.",
        studies.comparison,
        *reading.as_read(review),
        *sentences.outlier(review),
        *(omitted or ["No row was skipped or left out."]),
    )
    return [note for note in notes if note]


def _tables(review: Review, references: References) -> dict[str, Table]:
    """By caption."""
    return {
        "Each method's estimate. τ is on the scale of analysis.": tables.methods(review),
        "Tests for selection, and the p-curve's tests.": selection.tests_table(review),
        f"The groups by “{review.settings.by}”, each analysed on its own.": tables.groups(review),
        "The pooled effect, if a share of the null results were hidden.": _what_if(review),
        "What each method does.": _meanings(references),
        "Every number from each method, on the scale of analysis.": _details(review),
        "The results that were used, in order of publication.": _studies(review),
        "The rows that were skipped.": tables.skipped(review.settings.studies),
    }


def _numbered(captioned: dict[str, Table]) -> Iterator[Block]:
    filled = ((caption, table) for caption, table in captioned.items() if len(table))
    for count, (caption, table) in enumerate(filled, 1):
        first = [replace(column, values=column.values[:MOST_ROWS]) for column in table.columns]
        yield CaptionedTable(f"Table {count}. {caption}", Table(first))
        if len(table) > MOST_ROWS:
            yield Paragraph(f"Table {count} shows the first {MOST_ROWS:,} of {len(table):,} rows.")


def _studies(review: Review) -> Table:
    weights = Column("Weight", review.now.weights, partial(percent, decimals=1))
    return Table([*tables.studies(review).columns, weights])


def _what_if(review: Review) -> Table:
    rows, scale = [], review.scale
    if curve := review.now.what_if:
        for share in (0, 0.5, 0.8, 0.9, 0.95, 1):
            at = abs(curve.rho - share).argmin()
            low, high = curve.low[at], curve.high[at]
            estimate = effect(curve.estimate[at], scale, (high - low) / 4)
            ends = interval(low, high, scale, (high - low) / 4)
            rows.append((percent(curve.rho[at]), estimate, ends))
    titles = "Nulls hidden", EFFECT[scale], "95% interval"
    return Table.of_rows(titles, rows, prose=titles)


def _meanings(references: References) -> Table:
    rows = [
        (method.title, method.meaning, references.cite(*method.sources) or "File Drawer's own")
        for method in METHODS.values()
    ]
    titles = "Method", "Meaning", "Source"
    return Table.of_rows(titles, rows, prose=titles)


def _details(review: Review) -> Table:
    rows = []
    for answer in review.answers.given.values():
        titles = answer.method.details
        numbers = {
            "Estimate": answer.estimate,
            "Standard error": answer.se,
            "Lower 95% limit": answer.low,
            "Upper 95% limit": answer.high,
            **{
                titles[key]: answer.details[key] for key in titles if answer.detail(key) is not None
            },
        }
        rows += [
            ("" if place else answer.method.title, title, _in_full(value))
            for place, (title, value) in enumerate(numbers.items())
        ]
    return Table.of_rows(("Method", "Quantity", "Value"), rows, prose=("Method", "Quantity"))


def _in_full(value: float) -> str:
    return number(value, 10 if value.is_integer() else abs(value) / 1000)
