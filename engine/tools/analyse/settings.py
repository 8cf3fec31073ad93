"""A real literature, and how to read it."""

from dataclasses import dataclass

from engine.parameters import Choice, Number, Settings, declare
from engine.tables import Studies
from engine.tables.sheets import MAX_ROWS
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
