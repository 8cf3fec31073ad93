"""Where a method or a test was published."""

from typing import NamedTuple


class Citation(NamedTuple):
    authors: str  # as in running text
    year: int
    full: str  # as in a list of references

    @property
    def short(self) -> str:
        return f"{self.authors} ({self.year})"
