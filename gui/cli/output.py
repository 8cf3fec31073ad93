"""What a command prints."""

import math
import sys
import textwrap
import time
from typing import Any

import orjson

from gui.presentation.frame import AnyFrame

WIDTH = 100


def strict_json(value: Any) -> str:
    """A value that does not exist is null."""
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_INDENT_2).decode()


def readable(frame: AnyFrame) -> str:
    commentary = frame.commentary
    paragraphs = frame.caption, commentary.headline, *commentary.paragraphs
    tables = [table.text() for table in commentary.tables.values() if not table.sortable]
    return "\n\n".join([*(textwrap.fill(text, WIDTH) for text in paragraphs if text), *tables])


class ProgressLine:
    """One line on standard error, if that is a terminal and the wait is long enough to notice."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.3 if sys.stderr.isatty() else math.inf
        self._line = ""

    def show(self, line: str) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            print(f"\r{line:<{len(self._line)}}", end="", file=sys.stderr, flush=True)
            self._line = line

    def clear(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)
