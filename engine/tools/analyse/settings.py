"""A real literature, and how to read it."""

from dataclasses import dataclass

from engine.parameters import Choice, Number, Section, Settings, declare
from engine.tables import Studies
from engine.tables.sheets import MAX_ROWS
from engine.tools.analyse.kinds import Panels, Words
from engine.tools.analyse.selection import Group, LeftOut
from engine.tools.analyse.stored import StudiesKind


@dataclass(frozen=True, kw_only=True)
class Analysis(Settings):
    table: Studies = declare("passive_smoking", "Table", StudiesKind(), "The studies to analyse.")
    direction: str = declare(
        "auto", "Journals favour",
        Choice({"auto": "Judge from data", "positive": "Positive effects",
                "negative": "Negative effects"}),
        "The sign that is easier to publish; a ratio below 1 is negative. auto takes that of most"
        " significant results.",
    )  # fmt: skip
    first: int | None = declare(
        None, "Only the first", Number(least=1, most=MAX_ROWS, whole=True),
        "Use only this many studies, in order of publication.", blank="all studies",
    )  # fmt: skip
    by: str | None = declare(
        None, "Compare groups by", Words(),
        "Analyse the studies that share each value of this column on their own, too.",
        blank="no groups", section=Section.WHAT_IF,
    )  # fmt: skip
    only: str | None = declare(
        None, "Only", Words(), "Use only the rows that have this value in this column.",
        blank="all rows", section=Section.WHAT_IF,
    )  # fmt: skip
    axis: str | None = declare(
        None, "Name of the effect", Words(), "What the figures call the effect.",
        blank="from the table", section=Section.WHAT_IF, display=True, captioned=False,
    )  # fmt: skip
    panels: tuple[str, ...] | None = declare(
        None, "Panels", Panels(), "Up to four panels to draw, in this order.",
        blank="automatic", section=Section.WHAT_IF, display=True, captioned=False,
    )  # fmt: skip

    @property
    def studies(self) -> Studies:
        """Those in use."""
        return self.table

    @property
    def groups(self) -> tuple[Group, ...]:
        return ()

    @property
    def left_out(self) -> LeftOut:
        return LeftOut()

    @property
    def credit(self) -> str:
        """Where an example's data were published."""
        return ""
