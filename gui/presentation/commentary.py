"""What is said under a picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from gui.presentation.chart import Colour


@dataclass(frozen=True)
class Column:
    """Values are kept as they are, to sort by, and turned into text only when seen."""

    title: str
    values: Sequence[Any] | NDArray[Any]
    show: Callable[[Any], str] = str
    prose: bool = False  # words, not numbers
    about: str = ""  # for the pointer on its title
    tips: Sequence[str] = ()  # for the pointer on each row


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    colours: Sequence[Colour] = ()  # one for each row
    sortable: bool = False

    @classmethod
    def of_rows(
        cls,
        titles: Sequence[str],
        rows: Sequence[Sequence[str]],
        prose: Sequence[str] = (),
        colours: Sequence[Colour] = (),
    ) -> "Table":
        """`prose` names the columns that hold words."""
        columns = (
            Column(title, [row[index] for row in rows], prose=title in prose)
            for index, title in enumerate(titles)
        )
        return cls(tuple(columns), colours)

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def text(self) -> str:
        """In aligned columns, for a terminal."""
        lines = [""] * (len(self) + 1)
        for column in self.columns:
            cells = [column.title, *map(column.show, column.values)]
            width, pad = max(map(len, cells)), str.ljust if column.prose else str.rjust
            lines = [f"{line}{pad(cell, width)}  " for line, cell in zip(lines, cells, strict=True)]
        return "\n".join(line.rstrip() for line in lines)


@dataclass(frozen=True)
class Commentary:
    paragraphs: Sequence[str]
    tables: Mapping[str, Table]
    headline: str = ""
    quotable: str = ""  # what "Copy as text" gives, if not the text itself

    def text(self) -> str:
        parts = self.headline, *self.paragraphs
        return self.quotable or "\n\n".join(filter(None, parts))
