"""What a student can do to a study, and the analysis that those moves lead to."""

from dataclasses import dataclass, replace
from typing import Any

from engine.errors import InputError, quote
from engine.parameters import Choice
from engine.parameters.kinds import PublicKind

PLANNED = 20  # participants in each group
ADDED = 10
MOST_ADDITIONS = 6
MOST_MOVES = 10_000

OUTCOMES = "outcome-1", "outcome-2", "outcome-3"
PARTS = "everyone", "subgroup-1", "subgroup-2"
DROP, KEEP, ADD = "drop-outliers", "keep-outliers", "add-participants"
PUBLISH, FILE_AWAY = ENDINGS = "publish", "file-away"
_MOVE = Choice(dict.fromkeys((*OUTCOMES, *PARTS, DROP, KEEP, ADD, *ENDINGS), ""))


@dataclass(frozen=True)
class Specification:
    """The defaults are the planned one."""

    outcome: int = 0
    part: int = 0
    drop_outliers: bool = False
    additions: int = 0

    @property
    def n(self) -> int:
        """Recruited to each group."""
        return PLANNED + self.additions * ADDED

    def after(self, move: str) -> "Specification":
        if move in OUTCOMES:
            return replace(self, outcome=OUTCOMES.index(move))
        if move in PARTS:
            return replace(self, part=PARTS.index(move))
        if move in (DROP, KEEP):
            return replace(self, drop_outliers=move == DROP)
        return replace(self, additions=self.additions + 1) if move == ADD else self


class Moves(PublicKind):
    def accept(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise InputError(f"must be a list in square brackets, not {quote(value)}")
        if len(value) > MOST_MOVES:
            raise InputError(f"is past the limit of {MOST_MOVES:,} moves")
        moves = tuple(map(_MOVE.accept, value))
        if moves.count(ADD) > MOST_ADDITIONS:
            raise InputError(f"may hold {ADD} at most {MOST_ADDITIONS} times")
        if not set(ENDINGS).isdisjoint(moves[:-1]):
            raise InputError(f"must stop at {PUBLISH} or {FILE_AWAY}")
        return moves

    def stored(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def show(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"
