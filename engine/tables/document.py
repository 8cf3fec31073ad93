"""A table as the user's document: its cells, and what is settled about how to read them."""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from engine.effects.reported import Scale
from engine.errors import InputError, quote
from engine.files.atomic import replacing
from engine.files.spreadsheet import as_text
from engine.tables.cells import Cell, is_numeric
from engine.tables.choosing.best_reading import find_reading
from engine.tables.extracting.rows_to_studies import unlabelled_totals
from engine.tables.headers.two_in_a_cell import roles_with
from engine.tables.loading.files import shows_hidden_rows
from engine.tables.reading import Reading, Wishes
from engine.tables.roles import ESTIMATES, Role
from engine.tables.sheets import MAX_ROWS, Sheet
from engine.tables.studies import Studies

Only = tuple[tuple[str, str], ...]
NEW = "New table"
_EFFECTS = {
    Scale.PLAIN: (Role.ESTIMATE, "estimate"),
    Scale.RATIO: (Role.LOG_RATIO, "log ratio"),
    Scale.CORRELATION: (Role.FISHER_Z, "Fisher z"),
}


@dataclass(frozen=True, eq=False)
class Document:
    """An edit gives a new document, which shares what it can with the old one."""

    sheet: Sheet
    source: str  # a file's name, or a title
    wishes: Wishes = field(default_factory=Wishes)
    settled: bool = False  # `wishes.column` is then the whole reading, so no edit can change it
    notes: tuple[str, ...] = ()
    credit: str = ""  # where the data were published
    edited: bool = False
    path: Path | None = None  # of the file that it came from, which is never written
    example: str = ""  # its name, while it is an example as shipped
    ready: Studies | None = None  # while the cells only show studies that were given as such
    _readings: list[tuple[Wishes, Reading]] = field(default_factory=list, init=False, repr=False)

    @classmethod
    def blank(cls, columns: Mapping[Role, str]) -> Self:
        return cls(Sheet.of(NEW, list(columns.values())), NEW, Wishes(column=columns), True)

    @classmethod
    def from_file(cls, path: Path, sheets: Sequence[Sheet], index: int) -> Self:
        sheet, names = sheets[index], ", ".join(quote(each.name) for each in sheets)
        notes = [f"Of the sheets {names}, read {quote(sheet.name)}."] if len(sheets) > 1 else []
        if not shows_hidden_rows(path):
            notes.append(
                "Any rows that this .xls file hides are used. As .xlsx, they are told apart."
            )
        return cls(sheet, path.name, notes=tuple(notes), path=path.absolute())

    @classmethod
    def of(cls, studies: Studies) -> Self:
        """They stand as they are, with none of the reader's doubts, until a cell is edited."""
        role, effect = _EFFECTS[studies.scale]
        columns = {Role.LABEL: "study", Role.YEAR: "year", role: effect, Role.SE: "se"}
        years = [year if year == year else "" for year in studies.years.tolist()]
        body = zip(
            studies.labels, years, studies.estimate.tolist(), studies.se.tolist(), strict=True
        )
        rows = tuple(studies.rows.tolist())
        sheet = Sheet(studies.source, tuple(columns.values()), tuple(body), rows)
        wishes = Wishes(column=columns)
        return cls(sheet, studies.source, wishes, True, studies.notes, ready=studies)

    @property
    def title(self) -> str:
        return f"{self.source} (edited)" if self.edited else self.source

    @property
    def place(self) -> str:
        """For a message."""
        in_workbook = self.sheet.name != self.source
        return f"{self.source}, sheet {quote(self.sheet.name)}" if in_workbook else self.source

    def reading(self, wishes: Wishes) -> Reading:
        """The last is remembered: ticking a row out need not judge every column again."""
        for known, reading in self._readings:
            if known == wishes:
                return reading
        reading = find_reading(self.sheet, wishes)
        if self.settled:
            reading = replace(reading, columns=wishes.column)
        self._readings[:] = [(wishes, reading)]
        return reading

    def settle(self, wishes: Wishes) -> Self:
        """With the columns that these wishes lead to, or an InputError."""
        reading = self.reading(wishes)
        pinned = replace(wishes, estimate=None, se=None, variance=None)
        pinned = replace(
            pinned, column=reading.columns, measure=reading.measure, level=reading.level
        )
        about_columns = replace(pinned, cluster=None, independent=False, by=None)
        settled = replace(self, wishes=about_columns, settled=True)
        settled._readings.append((pinned, reading))
        return settled

    def under(self, only: Only) -> Self:
        """Itself, unless it was settled for one outcome and these rows are of another kind.

        One file may hold odds ratios and mean differences under the same header.
        """
        before = self.wishes.only
        if not before or only == before or self._unaided(only) == self._unaided(before):
            return self
        return replace(self, wishes=Wishes(all_outcomes=self.wishes.all_outcomes), settled=False)

    def wishing(self, wishes: Wishes) -> Self:
        return replace(self, wishes=wishes, example="", ready=None)

    def with_role(self, header: str, role: Role | None) -> Self:
        """None leaves the column unused."""
        wishes = self.wishes
        columns = {each: name for each, name in wishes.column.items() if name != header}
        if role in ESTIMATES:  # there is one effect, and it is no longer known of which measure
            columns = {each: name for each, name in columns.items() if each not in ESTIMATES}
            wishes = replace(wishes, measure=None)
        given = dict.fromkeys(roles_with(role, header) if role else (), header)
        return self.wishing(replace(wishes, column=columns | given))

    def with_cells(self, top: int, columns: Sequence[int], block: Sequence[Sequence[Cell]]) -> Self:
        """The block's cells go into these columns, from the body's row `top`, adding any rows."""
        sheet, width = self.sheet, len(self.sheet.headers)
        if top + len(block) > MAX_ROWS:
            raise InputError(f"A table cannot have more than the limit of {MAX_ROWS:,} rows.")
        if max(map(len, block)) > len(columns):
            raise InputError("Those cells would run past the last column. Add a column first.")
        added = max(top + len(block) - len(sheet.body), 0)
        last = sheet.rows[-1] if sheet.rows else 1
        rows = sheet.rows + tuple(range(last + 1, last + 1 + added))
        body = [*sheet.body, *[("",) * width] * added]
        for at, cells in enumerate(block, top):
            typed = dict(zip(columns, cells, strict=False))
            body[at] = tuple(typed.get(column, cell) for column, cell in enumerate(body[at]))
        edited = replace(sheet, body=tuple(body), rows=rows)
        return self._with_sheet(edited, retyped=rows[top : top + len(block)])

    def without_rows(self, numbers: Collection[int]) -> Self:
        """The others keep their numbers, which are those in the file."""
        sheet = self.sheet.with_only(~np.isin(self.sheet.rows, list(numbers)))
        return self._with_sheet(replace(sheet, hidden=sheet.hidden.difference(numbers)), numbers)

    def with_column(self, name: str) -> Self:
        sheet, header = self.sheet, " ".join(name.split())
        if not header or header.casefold() in map(str.casefold, sheet.headers):
            raise InputError("A new column needs a name that no other column has.")
        body = tuple((*row, "") for row in sheet.body)
        return self._with_sheet(replace(sheet, headers=(*sheet.headers, header), body=body))

    def check_not_source(self, path: Path) -> None:
        if path.exists() and self._came_from(path):
            raise InputError(
                f"{path.name} is the file that this table came from, and File Drawer never changes"
                " that. Choose another name."
            )

    def write_csv(self, path: Path) -> None:
        sheet, text = self.sheet, io.StringIO()
        writer = csv.writer(text, delimiter=";" if sheet.decimal_comma else ",")
        writer.writerow(map(as_text, sheet.headers))
        for number, row in zip(sheet.rows, sheet.body, strict=True):
            # One cell too many keeps a row that never lined up from passing for a study.
            extra = ["check this row"] if number in sheet.misaligned else []
            writer.writerow([*map(_written, row), *extra])
        with replacing(path) as file:
            file.write(text.getvalue().encode("utf-8-sig"))

    def _unaided(self, only: Only) -> Reading | None:
        with suppress(InputError):
            wishes = Wishes(only=only, independent=True, all_outcomes=self.wishes.all_outcomes)
            return find_reading(self.sheet, wishes)
        return None

    def _last_reading(self) -> Reading:
        return self._readings[-1][1] if self._readings else self.reading(self.wishes)

    def _came_from(self, path: Path) -> bool:
        """A scenario or a recovered table knows its file by name alone."""
        if self.path and self.path.exists():
            return path.samefile(self.path)
        return path.name == self.source

    def _with_sheet(self, sheet: Sheet, retyped: Collection[int] = ()) -> Self:
        """What was known of the `retyped` rows no longer holds."""
        edited, totals = self.source != NEW, sheet.totals
        if edited and not (self.edited or self.ready):  # after this, a total no longer adds up
            with suppress(InputError):
                totals = unlabelled_totals(self.sheet, self._last_reading())
        sheet = replace(
            sheet,
            misaligned=sheet.misaligned.difference(retyped),
            filled_down=sheet.filled_down.difference(retyped),
            totals=totals.difference(retyped),
        )
        return replace(self, sheet=sheet, edited=edited, example="", ready=None)


def _written(cell: Cell) -> str:
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    return cell if cell.startswith(("+", "-")) and is_numeric(cell) else as_text(cell)
