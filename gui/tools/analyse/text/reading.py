"""What was read, skipped and left out."""

from collections.abc import Iterator

from gui.presentation.numbers import counted, listed
from gui.tools.analyse.review import Review

NAMED = 3  # rows in a sentence, before the rest are only counted


def skipped(review: Review) -> Iterator[str]:
    rows = review.settings.studies.skipped
    if len(rows) > NAMED:
        yield f"Skipped {len(rows):,} rows, beginning with these."
    elif rows:
        yield f"Skipped {_rows(len(rows))}."
    yield from (f"Row {row}: {reason.removesuffix('.')}." for row, reason in rows[:NAMED])


def left_out(review: Review, most_named: int = NAMED) -> Iterator[str]:
    settings, now = review.settings, review.now
    ticked_out, filtered, hidden = settings.left_out
    if len(ticked_out) > most_named:
        yield f"Left out {_rows(len(ticked_out))} by choice."
    elif ticked_out:
        yield f"Left out by choice: {listed(f'“{label}”' for label in ticked_out)}."
    if settings.only:
        wanted = "; ".join(f"{column} = {value}" for column, value in settings.only)
        yield f"Kept only the rows with {wanted}, which leaves out {_rows(filtered)}."
    if hidden:
        yield f"Left out {_rows(hidden)} hidden in the workbook."
    if now.done < (available := len(settings.studies.se)):
        yield f"Used only the first {now.done:,} of {available:,} rows."


def as_read(review: Review) -> list[str]:
    studies = review.settings.studies
    notes = (*studies.notes, review.settings.credit)
    return [note for note in notes if note and note != studies.comparison]


def _rows(count: int) -> str:
    return counted(count, "row", "rows")
