"""Where grids of cells come from: workbooks, delimited text and the clipboard."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from engine.errors import InputError
from engine.files.text import MAX_FILE_BYTES, decode, read_bytes
from engine.tables.cells import Checkpoint, count_numbers
from engine.tables.loading.layout import HEAD_ROWS, Line, make_sheet
from engine.tables.sheets import Sheet

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *_WORKBOOKS)
_SEPARATORS = "\t;|, "  # the least likely to turn up inside a cell comes first


def read_sheets(path: Path, checkpoint: Checkpoint | None = None) -> tuple[Sheet, ...]:
    """The file's sheets that are not empty, hidden ones last. There is at least one."""
    if path.suffix.lower() in _WORKBOOKS:
        sheets = _workbook(path, checkpoint)
    else:
        sheets = [_text_sheet(path.name, decode(read_bytes(path)), checkpoint)]
    if not any(sheet.body for sheet in sheets):
        raise InputError(f"{path.name} has no rows of data.")
    return tuple(sheet for sheet in sheets if sheet.body)


def shows_hidden_rows(path: Path) -> bool:
    """Whether a row that the file hides can be told from the others."""
    return path.suffix.lower() != ".xls"


def paste_sheet(text: str, checkpoint: Checkpoint | None = None) -> Sheet:
    if len(text) > MAX_FILE_BYTES:
        raise InputError("The pasted text is larger than the limit of 50 MB.")
    sheet = _text_sheet("The pasted table", text, checkpoint)
    if not sheet.body:
        raise InputError("The pasted text has no rows of data. Copy the cells with their header.")
    return sheet


def _workbook(path: Path, checkpoint: Checkpoint | None) -> list[Sheet]:
    from engine.tables.loading.workbooks import workbook_sheets  # zip and XML are slow to import

    return workbook_sheets(path.name, read_bytes(path), checkpoint)


def _text_sheet(name: str, text: str, checkpoint: Checkpoint | None) -> Sheet:
    text = text.removeprefix("\ufeff")
    if declared := re.match(r'"?sep=([^\r\n"])[^\r\n]*', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text)
    return make_sheet(name, _records(text, separator), checkpoint, separator)


def _find_separator(text: str) -> str:
    """The one that sets numbers apart. csv.Sniffer would split 0,435;0,1 at its commas."""
    lines = [line[:2000] for line in text[:200_000].splitlines() if line.strip()][:HEAD_ROWS]

    def data_lines(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator)) for line in lines)
        return sum(len(row) > 1 and count_numbers(row) >= 2 for row in rows)

    scores = {separator: data_lines(separator) for separator in _SEPARATORS}
    if any(all(other in line for line in lines) for other in _SEPARATORS[:-1]):
        scores[" "] = 0  # the spaces are inside cells, as in "0.6 (0.3)"
    if not (best := max(scores.values())):
        return max(_SEPARATORS[:-1], key="".join(lines).count)
    return next(separator for separator, score in scores.items() if score >= best / 2)


def _records(text: str, separator: str) -> Iterator[Line]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(
        map(str.strip, lines) if separator == " " else lines,
        delimiter=separator,
        skipinitialspace=True,
    )
    unclosed = "Row {} has a quotation mark that is not closed. Remove it, or close it."
    row = line = 0
    try:
        for row, cells in enumerate(reader, 1):
            if reader.line_num > line + 1:
                inner = (part for cell in cells if "\n" in cell for part in cell.splitlines())
                if any(count_numbers(part.split(separator)[1:]) >= 2 for part in inner):
                    raise InputError(unclosed.format(row))
            line = reader.line_num
            yield row, tuple(map(str.strip, cells))
    except csv.Error as error:  # one endless cell, or the rest of the file inside a quotation
        limit = csv.field_size_limit()
        lines.seek(0)
        if any(len(each) > limit for each in islice(lines, line, reader.line_num)):
            raise InputError(
                f"Row {row + 1} has a cell longer than the limit of {limit:,} characters."
            ) from error
        raise InputError(unclosed.format(row + 1)) from error
