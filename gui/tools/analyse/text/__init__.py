"""What a literature says, and how far to trust it: one answer first, and then the evidence."""

from collections.abc import Iterable, Iterator

from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.presentation.commentary import Commentary
from gui.presentation.frame import Frame
from gui.tools.analyse.review import Review
from gui.tools.analyse.text import reading, selection, sentences, tables

STUDIES = "Studies"


def commentary(frame: Frame[Analysis, Snapshot]) -> Commentary:
    review = Review(frame.settings, frame.now)
    pages = {
        "Groups": tables.groups(review),
        "Methods": tables.methods(review),
        "Tests": selection.tests_table(review),
        STUDIES: tables.studies(review),
        "Skipped rows": tables.skipped(review.settings.studies),
    }
    paragraphs = (" ".join(filter(None, each)) for each in _paragraphs(review))
    return Commentary(
        [paragraph for paragraph in paragraphs if paragraph],
        {name: page for name, page in pages.items() if len(page) or name in ("Methods", STUDIES)},
        sentences.headline(review),
    )


def _paragraphs(review: Review) -> Iterator[Iterable[str]]:
    """Whatever might make the answer wrong comes first."""
    yield *reading.skipped(review), *reading.left_out(review)
    yield selection.supposed(review)
    yield *sentences.decisive_study(review), *sentences.outlier(review)
    yield review.settings.studies.comparison, *sentences.group_difference(review)
    if review.now.done:
        yield *sentences.stories(review), *sentences.what_would_help(review)
    if review.answers.face_value:
        yield sentences.significant(review), *selection.signs(review), *selection.p_curve(review)
        yield selection.what_if(review)
        yield *sentences.other_corrections(review), *sentences.second_peak(review)
    yield reading.as_read(review)
