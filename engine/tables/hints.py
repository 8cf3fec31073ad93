"""What a table says in passing that would make a plain reading of it wrong."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Bools
from engine.effects.reported import Uncertainty, lean_like_ratios
from engine.errors import InputError
from engine.tables.cells import cell_text, quoted
from engine.tables.roles import Role, letters, level_named, role_named
from engine.tables.routes import Route
from engine.tables.sheets import Sheet

_VAGUE = re.compile(r"yi?|te|es|est|.*estimate|effect.*|column\d+")
_LEVEL = re.compile(r"(?:ci|conf|confidence)level|level|conf|confidence")


def refuse_hints(
    sheet: Sheet, roles: Sequence[Role], routes: Sequence[Route], counted: Bools
) -> None:
    for route in routes:
        if not (given := counted & route.given).any():
            continue
        if route.estimate.role is Role.ESTIMATE and _VAGUE.fullmatch(
            letters(route.estimate.header)
        ):
            _check_not_ratios(sheet, roles, route, given)
        if route.form is Uncertainty.INTERVAL:
            _check_level(sheet, roles, route, given)


def _spare_columns(
    sheet: Sheet, roles: Sequence[Role], given: Bools
) -> Iterator[tuple[str, set[str]]]:
    """Each ignored column, with what it holds in the first rows that count."""
    body = [sheet.body[index] for index in np.flatnonzero(given)[:100]]
    for index, role in enumerate(roles):
        if role is Role.IGNORE:
            yield sheet.headers[index], {cell_text(row[index]) for row in body} - {""}


def _check_not_ratios(sheet: Sheet, roles: Sequence[Role], route: Route, given: Bools) -> None:
    estimates, name = route.estimate.values[given], quoted(route.estimate.header)
    if route.form is Uncertainty.INTERVAL:
        lower, upper = (field.values[given] for field in route.fields)
        if (estimates > 0).all() and lean_like_ratios(np.array([lower, estimates, upper.clip(0)])):
            raise InputError(
                f"The intervals lie near 1 and are lopsided, so {name} probably holds ratios. If"
                " so, head the column “ratio” or give it that role; if not, head it “MD”."
            )
    for header, texts in _spare_columns(sheet, roles, given) if (estimates > 0).all() else ():
        if texts and all(role_named(text) is Role.RATIO for text in texts):
            raise InputError(
                f"The column {quoted(header)} says {quoted(min(texts))}, so {name} may hold ratios"
                " or their logs. Head it “ratio” or “log ratio”, or give it that role."
            )


def _check_level(sheet: Sheet, roles: Sequence[Role], route: Route, given: Bools) -> None:
    for header, texts in _spare_columns(sheet, roles, given):
        for text in sorted(texts) if _LEVEL.fullmatch(letters(header)) else ():
            level = level_named(re.sub(r"^0?[.,](\d\d?)$", lambda m: m[1].ljust(2, "0"), text))
            if level and abs(level - route.level) > 1e-9:
                raise InputError(
                    f"is {route.level:g}, but the column {quoted(header)} says {quoted(text)}. All"
                    " intervals must have the level that is set",
                    "level",
                )
