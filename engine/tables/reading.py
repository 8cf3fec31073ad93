"""How a sheet is read, what the user asked for, and the question to put when that is unclear."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.effects.raw import OF_COUNTS, OF_MEANS, Measure
from engine.errors import InputError
from engine.tables.roles import ESTIMATES, RAW_FORMS, Role

USUAL_LEVEL = 0.95
MOST_CANDIDATES = 12


@dataclass(frozen=True)
class Reading:
    """The columns that make the studies, each by its header. No other column matters."""

    columns: Mapping[Role, str] = field(default_factory=dict)
    measure: Measure | None = None  # to work out from counts or means, or that an estimate is
    level: float = USUAL_LEVEL  # of the intervals
    cluster: tuple[str, ...] = ()  # rows alike in all these columns are one study

    def __hash__(self) -> int:
        columns = frozenset(self.columns.items())
        return hash((columns, self.measure, self.level, self.cluster))

    @property
    def estimate_role(self) -> Role | None:
        """None if the effects are to be worked out from counts or means."""
        return next((role for role in ESTIMATES if role in self.columns), None)

    @property
    def raw_form(self) -> tuple[Role, ...]:
        """The roles that give the two groups' counts or means, if all of them have a column."""
        return next((form for form in RAW_FORMS if set(form) <= set(self.columns)), ())

    @property
    def measures(self) -> tuple[Measure, ...]:
        """Those that can be worked out, the default first. None where the estimates are given."""
        if self.estimate_role or not self.raw_form:
            return ()
        return OF_COUNTS if Role.EVENTS_1 in self.raw_form else OF_MEANS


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

    def __init__(self, problem: str, candidates: Sequence[Candidate], advice: str = "") -> None:
        """`advice` says which flags to use if no candidate is right. There may then be none."""
        super().__init__(problem)
        self.candidates = tuple(candidates)
        self.advice = advice
