"""Giving each of a sheet's columns a role."""

from collections.abc import Sequence
from itertools import chain

from engine.errors import InputError
from engine.tables.cells import count_numbers, is_numeric, quoted
from engine.tables.roles import ESTIMATES, UNCERTAINTIES, Role, letters, role_named
from engine.tables.sheets import Sheet


def guess_roles(sheet: Sheet) -> tuple[Role, ...]:
    """Roles from the headers alone: numbers cannot tell an SE from a variance."""
    roles = [role_named(header) for header in sheet.headers]
    return _without_strays(sheet, roles)


def choose_roles(sheet: Sheet, estimate: str | None, se: str | None) -> tuple[Role, ...]:
    """The guessed roles, but a named column wins and its rivals are ignored.

    A header still says what kind of column it is, so naming `vi` as the SE reads a variance.
    """
    roles = [role_named(header) for header in sheet.headers]
    if se is not None:
        se_index = _find(sheet, se, "se")
        kind = roles[se_index] if roles[se_index] in UNCERTAINTIES else Role.SE
        partner = {Role.LOWER: Role.UPPER, Role.UPPER: Role.LOWER}.get(kind)
        roles = [Role.IGNORE if r in UNCERTAINTIES and r is not partner else r for r in roles]
        roles[se_index] = kind
        if estimate is None:
            estimate = _owner(sheet, roles, sheet.headers[se_index])
    if estimate is not None:
        index = _find(sheet, estimate, "estimate")
        if se is not None and index == se_index:
            raise InputError("must name another column than `estimate`", "se")
        kind = roles[index] if roles[index] in ESTIMATES else Role.ESTIMATE
        roles = [Role.IGNORE if role in ESTIMATES else role for role in roles]
        roles[index] = kind
    return _without_strays(sheet, roles)


def first_usable(sheets: Sequence[Sheet]) -> int:
    """The first sheet with an estimate and its uncertainty, or else the likeliest."""

    def promise(sheet: Sheet) -> tuple[int, int]:
        roles = set(guess_roles(sheet))
        found = sum(not roles.isdisjoint(kind) for kind in (ESTIMATES, UNCERTAINTIES))
        return found, 0 if found == 2 else sum(map(count_numbers, sheet.body[:100]))

    return max(range(len(sheets)), key=lambda index: promise(sheets[index]))


def _without_strays(sheet: Sheet, roles: list[Role]) -> tuple[Role, ...]:
    """Drop roles that the contents or the other columns rule out, and settle on one label."""
    label = _label_column(sheet, roles)
    correlations = Role.CORRELATION in roles or Role.FISHER_Z in roles

    def settled(index: int, role: Role) -> Role:
        if index == label:
            return Role.LABEL
        stray = (
            role is Role.LABEL
            or (role is Role.N and not correlations)
            # Beside correlations, a bare z is as likely Fisher's as a test's.
            or (role is Role.T and correlations and letters(sheet.headers[index]) == "z")
            or (role in ESTIMATES and not any(is_numeric(row[index]) for row in sheet.body))
        )
        return Role.IGNORE if stray else role

    return tuple(settled(index, role) for index, role in enumerate(roles))


def _label_column(sheet: Sheet, roles: list[Role]) -> int | None:
    """Names before serial numbers, and a known header before any column of varied words."""

    def holds_names(index: int) -> bool:
        cells = [row[index] for row in sheet.body[:100]]
        words = [cell for cell in cells if cell != "" and not is_numeric(cell)]
        return len(words if roles[index] is Role.LABEL else set(words)) > len(cells) / 2

    named = [index for index, role in enumerate(roles) if role is Role.LABEL]
    unnamed = [index for index, role in enumerate(roles) if role is Role.IGNORE]
    return next(chain(filter(holds_names, named), named, filter(holds_names, unnamed)), None)


def _find(sheet: Sheet, name: str, field: str) -> int:
    for spelling in (str, str.casefold):
        headers = [spelling(header) for header in sheet.headers]
        if headers.count(wanted := spelling(" ".join(name.split()))) == 1:
            return headers.index(wanted)
    choices = ", ".join(map(quoted, sheet.headers[:30]))
    raise InputError(f"must name one column, not {quoted(name)}. The columns are {choices}", field)


def _owner(sheet: Sheet, roles: list[Role], se: str) -> str | None:
    """The estimate that an SE's header names, as "sed" and "var_g" do."""
    for header, role in zip(sheet.headers, roles, strict=True):
        name = letters(header)
        spellings = (s for word in ("se", "v", "var") for s in (word + name, name + word))
        if role in ESTIMATES and letters(se) in spellings:
            return header
    return None
