"""A real literature, how to read it, and which of its studies to use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from engine.arrays import Bools
from engine.errors import InputError
from engine.parameters import Choice, Number, Section, Settings, Switch, Text, declare
from engine.tables import Measure, Reading, Role, Studies, UnclearTable, Wishes, read_studies
from engine.tables.document import Document
from engine.tables.sheets import MAX_ROWS
from engine.tools.analyse.kinds import ColumnName, Filters, MeasureName, Panels, StudyNames
from engine.tools.analyse.selection import Group, LeftOut, grouped, rows_named
from engine.tools.analyse.stored import TableKind

WISHED = "measure", "cluster", "independent", "by", "only"  # parameters that the reader heeds


@dataclass(frozen=True, kw_only=True)
class Analysis(Settings):
    """A table may be empty or unclear and still be kept, so the studies are derived when asked for.

    That, and all that follows from it, may raise an InputError.
    """

    table: Document = declare("passive_smoking", "Table", TableKind(), "The studies to analyse.")
    measure: Measure | None = declare(
        None, "Measure", MeasureName(), "The effect to work out from counts or from means.",
        blank="the usual one", in_form=False,
    )  # fmt: skip
    by: str | None = declare(
        None, "Compare groups by", ColumnName(),
        "Also analyse the studies that share each value of this column on their own.",
        blank="no groups", in_form=False,
    )  # fmt: skip
    only: tuple[tuple[str, str], ...] | None = declare(
        None, "Use only", Filters(), "Use only the rows that have this value in this column.",
        blank="all rows", in_form=False,
    )  # fmt: skip
    without: tuple[str | int, ...] | None = declare(
        None, "Left out", StudyNames(), "Leave out the studies with these labels.",
        blank="none", in_form=False,
    )  # fmt: skip
    direction: str = declare(
        "auto", "Journals favour",
        Choice({"auto": "Automatic", "positive": "Positive effects",
                "negative": "Negative effects"}),
        "The sign that is easier to publish; a ratio below 1 is negative. auto takes that of most"
        " significant results.",
    )  # fmt: skip
    first: int | None = declare(
        None, "Only the first", Number(least=1, most=MAX_ROWS, whole=True),
        "Use only this many results, in order of publication.", blank="all results",
        slider=(1, 40),
    )  # fmt: skip
    rho: float = declare(
        0.0, "Suppose nulls hidden", Number(least=0, most=1),
        "The share of null results to suppose unpublished. Above 0, the what-if panel comes into"
        " view and marks it.", display=True, slider=(0, 1),
    )  # fmt: skip
    cluster: str | None = declare(
        None, "Rows of one study", ColumnName(),
        "Rows with the same value in this column are results from one study.",
        blank="judged from the table", in_form=False, section=Section.TABLE,
    )  # fmt: skip
    independent: bool = declare(
        False, "Every row is its own study", Switch(),
        "Take every row as a study of its own, even where labels repeat.",
        in_form=False, section=Section.TABLE,
    )  # fmt: skip
    axis: str | None = declare(
        None, "Name of the effect", Text(most=80), "What the figures call the effect.",
        blank="from the table", section=Section.PICTURE, display=True, captioned=False,
    )  # fmt: skip
    panels: tuple[str, ...] | None = declare(
        None, "Panels", Panels(), "Up to four panels to draw, in this order.", blank="automatic",
        section=Section.PICTURE, display=True, captioned=False, in_form=False,
    )  # fmt: skip

    def check(self) -> None:
        if self.cluster and self.independent:
            raise InputError("cannot be given together with `independent`: choose one", "cluster")

    @property
    def credit(self) -> str:
        """Where an example's data were published."""
        return self.table.credit

    @cached_property
    def filtered_table(self) -> Document:
        """With what is known of its columns for the rows that `only` chooses."""
        return self.table.under(self.only or ())

    @property
    def wishes(self) -> Wishes:
        known = self.filtered_table.wishes
        own: dict[str, Any] = {name: getattr(self, name) for name in WISHED}
        own |= {"only": self.only or (), "measure": self.measure or known.measure}
        return replace(known, **own)

    @property
    def reading(self) -> Reading:
        if self._ready:
            return Reading(self.table.wishes.column)
        with self._naming_the_table():
            return self.filtered_table.reading(self.wishes)

    def settled(self) -> Self:
        """With the table's columns fixed as they are now read."""
        if self.filtered_table.settled:
            return self
        with self._naming_the_table():
            return self.changed(table=self.filtered_table.settle(self.wishes))

    def granting(self, wishes: Wishes) -> Self:
        """With one of the reader's candidates chosen."""
        table, own = self.filtered_table, {name: getattr(wishes, name) for name in WISHED}
        if not table.settled or _of_columns(wishes) != _of_columns(table.wishes):
            own["table"] = replace(table.wishing(_of_columns(wishes)), settled=False)
        return self.changed(**own)

    @cached_property
    def ticked_out(self) -> frozenset[int]:
        """The numbers of the rows that `without` names."""
        table = self.filtered_table
        by_label = any(isinstance(name, str) for name in self.without or ())
        columns = self.reading.columns if by_label and not table.settled else table.wishes.column
        return rows_named(table.sheet, columns, self.without or ())

    @cached_property
    def matching(self) -> Bools:
        """Which of the table's rows `only` lets through."""
        return self.table.sheet.rows_where(self.only or ())

    @cached_property
    def studies(self) -> Studies:
        """Those in use."""
        table = self.table
        if not table.sheet.body:
            raise InputError("The table is empty. Type a study into its first row.")
        reading = self.reading
        use = self.matching & ~np.isin(table.sheet.rows, list(self.ticked_out))
        if not use.any():
            raise InputError("Every study is left out. Put at least one back.")
        if ready := self._ready:
            return ready if use.all() else ready.take(use)
        with self._naming_the_table():
            return _read(table, reading, use.tobytes())

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        if not self.by:
            return ()
        sheet = self.table.sheet
        values = sheet.texts(sheet.headers[sheet.find(self.by, "by")])
        return grouped([values[at] for at in np.searchsorted(sheet.rows, self.studies.rows)])

    @cached_property
    def left_out(self) -> LeftOut:
        if not self.without:
            return LeftOut.of(self.table.sheet, None, self.matching, ())
        label = self.reading.columns.get(Role.LABEL)
        return LeftOut.of(self.table.sheet, label, self.matching, self.ticked_out)

    @property
    def _ready(self) -> Studies | None:
        return None if self.cluster or self.measure else self.table.ready

    @contextmanager
    def _naming_the_table(self) -> Iterator[None]:
        place = self.table.place.replace("`", "'")  # backticks name parameters
        try:
            yield
        except UnclearTable as error:
            raise UnclearTable(
                f"{place}: {error.problem}", error.candidates, error.advice
            ) from None
        except InputError as error:
            if error.field:
                raise
            raise InputError(f"{place}: {error.problem}") from None


def _of_columns(wishes: Wishes) -> Wishes:
    return replace(wishes, **{name: getattr(Wishes(), name) for name in WISHED})


@lru_cache(maxsize=1)  # most changes to the settings leave the studies as they are
def _read(table: Document, reading: Reading, use: bytes) -> Studies:
    studies = read_studies(table.sheet, reading, np.frombuffer(use, np.bool_).copy())
    return replace(studies, source=table.title, notes=(*table.notes, *studies.notes))
