"""How a sheet is read, what the user asked for, and the question to put when that is unclear."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from engine.effects.raw import Measure
from engine.errors import InputError
from engine.files.documents import check_keys, typed
from engine.parameters import Choice, Number
from engine.parameters.settings import blaming
from engine.tables.roles import Role

USUAL_LEVEL = 0.95
_LEVEL = Number(above=0, below=1)


@dataclass(frozen=True)
class Reading:
    """The columns that make the studies, each by its header. No other column matters."""

    columns: Mapping[Role, str] = field(default_factory=dict)
    measure: Measure | None = None  # to work out from counts or means, or that an estimate is
    level: float = USUAL_LEVEL  # of the intervals
    cluster: tuple[str, ...] = ()  # rows alike in all these columns are one study

    def stored(self) -> dict[str, Any]:
        return {
            "columns": {role.value: header for role, header in self.columns.items()},
            **({"measure": self.measure.value} if self.measure else {}),
            "level": self.level,
            "cluster": list(self.cluster),
        }

    @classmethod
    def restored(cls, table: Mapping[str, Any]) -> Self:
        check_keys(table, ("columns", "measure", "level", "cluster"))
        columns = typed(table, "columns", dict, {})
        check_keys(columns, tuple(role.value for role in Role))
        with blaming("measure"):
            measures = Choice({measure.value: measure.label for measure in Measure})
            measure = Measure(measures.accept(table["measure"])) if "measure" in table else None
        with blaming("level"):
            level = _LEVEL.accept(table.get("level", USUAL_LEVEL))
        return cls(
            {Role(role): typed(columns, role, str) for role in columns},
            measure,
            level,
            tuple(map(str, typed(table, "cluster", list, []))),
        )


@dataclass(frozen=True)
class Wishes:
    """What the user has said about a table. Each field is the flag of the same name."""

    estimate: str | None = None  # these two leave it to the header what kind of column it is
    se: str | None = None
    variance: str | None = None
    column: Mapping[Role, str] = field(default_factory=dict)
    measure: Measure | None = None
    level: float | None = None
    cluster: str | None = None
    independent: bool = False
    only: tuple[tuple[str, str], ...] = ()  # (column, value)
    by: str | None = None
    all_outcomes: bool = False

    def arguments(self) -> Iterator[str]:
        """The words of a command line that makes these wishes."""
        for name in ("estimate", "se", "variance", "measure", "level", "cluster", "by"):
            if (value := getattr(self, name)) is not None:
                yield from (f"--{name}", str(value))
        for name, pairs in (("column", self.column.items()), ("only", self.only)):
            for key, value in pairs:
                yield from (f"--{name}", f"{key}={value}")
        if self.independent:
            yield "--independent"
        if self.all_outcomes:
            yield "--all-outcomes"


class Candidate(NamedTuple):
    """One way to go on: in words, and as the wishes that lead to it, the user's own included."""

    title: str
    wishes: Wishes


class UnclearTable(InputError):
    """The table can be read in more than one way. The likeliest candidate comes first."""

    def __init__(self, problem: str, candidates: Sequence[Candidate]) -> None:
        super().__init__(problem)
        self.candidates = tuple(candidates)
