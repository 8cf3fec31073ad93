"""Cells that hold two of a group's numbers, as papers print them: "12/100" and "5.2 (1.1)"."""

import re
from typing import NamedTuple

from engine.tables.cells import Cell, tidy
from engine.tables.roles import EVENTS, MEAN_SES, MEANS, SDS, SIZES, Role

Statistic = tuple[Role, Role]

_MEAN_WITH = r"(?:means?|m) ?(?:[(\[]|±|\+/-) ?(?:±)?(?:{})\b[)\]]?"
_HEADERS = {
    r"(?:n|events?|cases|deaths|no\.?(?: of events)?) ?/ ?(?:n|total(?: no)?)\b": (EVENTS, SIZES),
    _MEAN_WITH.format("sd"): (MEANS, SDS),
    _MEAN_WITH.format("sem?"): (MEANS, MEAN_SES),
}
_NUMBER = r"([-+]?[\d.,]+)"
_CELLS = {
    EVENTS: re.compile(rf"{_NUMBER} ?/ ?{_NUMBER}(?: ?\([\d.,]+ ?%?\))?"),
    MEANS: re.compile(rf"{_NUMBER} ?(?:[(\[]|±|\+/-) ?{_NUMBER}[)\]]?"),
}


class Joined(NamedTuple):
    first: Statistic
    second: Statistic
    rest: str  # of the header


def joined_roles(header: str) -> Joined | None:
    for pattern, (first, second) in _HEADERS.items():
        if match := re.search(rf"(?<![^\W_]){pattern}", header, re.IGNORECASE):
            return Joined(first, second, f"{header[: match.start()]} {header[match.end() :]}")
    return None


def roles_with(role: Role, header: str) -> tuple[Role, ...]:
    """The role, and that of the other number in the column's cells if there is one."""
    joined = joined_roles(header)
    pairs = zip(joined.first, joined.second, strict=True) if joined else ()
    return next((pair for pair in pairs if role in pair), (role,))


def part_for(role: Role, header: str, cells: list[Cell]) -> list[Cell] | None:
    """This role's half of each cell, if the header says that the cells hold it and another."""
    joined = joined_roles(header)
    if not joined or role not in (*joined.first, *joined.second):
        return None
    half, pattern = (1 if role in joined.first else 2), _CELLS[joined.first]
    matches = (pattern.fullmatch(tidy(cell)) if isinstance(cell, str) else None for cell in cells)
    # A lone number may be either half, or the date that a spreadsheet made of 3/12.
    return [match[half] if match else "" for match in matches]
