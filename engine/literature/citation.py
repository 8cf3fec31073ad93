"""Where a method or a test was published."""

from typing import NamedTuple


class Citation(NamedTuple):
    short: str  # as in running text
    full: str  # as in a list of references
