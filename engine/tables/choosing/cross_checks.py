"""What the numbers say about one estimate: its scale, and which uncertainties are its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.effects.raw import Measure
from engine.effects.reported import lean_like_ratios
from engine.errors import quote
from engine.tables.choosing.agreement import (
    clash,
    is_direct,
    overlap,
    roughly_agree,
    same_estimates,
    tracks,
    typical_distance,
)
from engine.tables.choosing.column_inventory import Claim, Inventory
from engine.tables.extracting.number_columns import is_whole, read_column
from engine.tables.extracting.routes_to_se import (
    ORDER,
    Route,
    raw_route,
    read_numbers_of,
    stated_routes,
)
from engine.tables.headers.meanings import Meaning, letters
from engine.tables.headers.two_groups import Columns
from engine.tables.reading import USUAL_LEVEL, Reading
from engine.tables.roles import SPREADS, TESTS, Role


class Estimate(NamedTuple):
    header: str
    role: Role
    measure: Measure | None = None


def route_from(inventory: Inventory, estimate: Estimate, source: Columns) -> Route | None:
    """With no source, from the intervals in the estimate's own cells."""
    numbers = read_column(inventory.sheet, estimate.header, estimate.role)
    if source:
        numbers = {estimate.role: numbers[estimate.role]}
    numbers |= read_numbers_of(inventory.sheet, Reading(source | inventory.headed(Role.DF)))
    level = inventory.level if Role.LOWER in numbers else USUAL_LEVEL
    return next(stated_routes(numbers, estimate.measure, level), None)


def routes_from(
    inventory: Inventory, estimate: Estimate, sources: Sequence[Columns]
) -> list[Route]:
    """One from each source, from the estimate's own cells and from the sizes, the best first."""
    # A d's total size gives an SE only if the design is known, so the user must name it.
    is_d = estimate.measure is Measure.SMD
    total = {} if is_d and Role.N not in inventory.wishes.column else inventory.headed(Role.N)
    sizes = filter(None, (total, inventory.sizes))
    found = (route_from(inventory, estimate, source) for source in (*sources, {}, *sizes))
    routes = sorted(filter(None, found), key=lambda route: ORDER.index(route.role))
    return [on_its_own_scale(inventory, estimate, route, routes) for route in routes]


def on_its_own_scale(
    inventory: Inventory, estimate: Estimate, route: Route, others: Sequence[Route]
) -> Route:
    """Stata prints a ratio's SE as that of its log times the ratio. Another column can tell."""
    witness = next(
        (r for r in others if r.role in (Role.LOWER, *TESTS) and overlap(r, route)), None
    )
    if not (witness and route.role is Role.SE and estimate.role is Role.RATIO):
        return route
    unlogged = route_from(inventory, estimate, {Role.RATIO_SE: route.columns[0].header}) or route
    fits_better = typical_distance(unlogged, witness) < typical_distance(route, witness) / 2
    return unlogged if fits_better else route


def may_be_of_ratio(team: Sequence[Route]) -> bool:
    """Whether it is headed as Stata heads the SE of the ratio itself, and nothing else can tell."""
    route = team[0]
    is_of_ratio = route.stated and route.stated.role is Role.RATIO and route.role is Role.SE
    is_statas = re.search(r"std\. ?err\.", route.columns[0].header, re.IGNORECASE)
    return bool(is_of_ratio and is_statas and len(team) == 1)


def matching_raw(inventory: Inventory, route: Route) -> Reading | None:
    """The counts or means, and the measure, that these estimates were worked out from."""
    for columns in inventory.raw:
        raw = Reading(columns)
        numbers = read_numbers_of(inventory.sheet, raw)
        for measure in raw.measures:
            if same_estimates(route, raw_route(numbers, raw.raw_form, measure)):
                return Reading(columns, measure)
    return None


def possible_roles(
    inventory: Inventory, header: str, meaning: Meaning, sources: Sequence[Columns]
) -> tuple[list[Role], str]:
    """The kinds of estimate that a column may hold, and if there are several, why."""
    role, name = meaning.role or Role.ESTIMATE, quote(header)
    negative = read_column(inventory.sheet, header, role)[role].values < 0
    if role is Role.RATIO and negative.any():
        row = inventory.sheet.rows[negative.argmax()]
        why = f"Row {row}, column {name}: a ratio cannot be negative, so these may be logs."
        return [Role.LOG_RATIO, Role.RATIO], why
    said = inventory.kind.role if meaning.vague else None
    if said in (Role.LOG_RATIO, Role.FISHER_Z, Role.CORRELATION):
        return [said], ""
    if role is not Role.ESTIMATE:
        return [role], ""
    wished = inventory.wishes.measure
    of_ratios = said is Role.RATIO or bool(wished and wished.is_ratio and not meaning.measure)
    of_ratios |= meaning.vague and any(inventory.is_of_logs(h) for s in sources for h in s.values())
    as_it_stands = Role.LOG_RATIO if of_ratios else Role.ESTIMATE
    if negative.any():
        return [as_it_stands], ""
    routes = routes_from(inventory, Estimate(header, role), sources)
    interval = next((r for r in routes if r.role is Role.LOWER and r.given.any()), None)
    if interval and (lean := _lean(interval, meaning.vague)):
        if meaning.vague and (of_ratios or lean is _Lean.BLATANT):
            return [Role.RATIO], ""
        why = f"The intervals are lopsided, so {name} probably holds ratios."
        return [Role.RATIO, as_it_stands], why
    if meaning.vague and inventory.raw:
        as_ratio = routes_from(inventory, Estimate(header, Role.RATIO), sources)[:1]
        if any(
            (raw := matching_raw(inventory, r)) and raw.measure and raw.measure.is_ratio
            for r in as_ratio
        ):
            return [Role.RATIO], ""
    if of_ratios and meaning.vague and not interval and letters(header) not in ("yi", "te"):
        why = f"The effects are ratios, but {name} may hold the ratios or their logs."
        return [Role.RATIO, Role.LOG_RATIO], why
    return [as_it_stands], ""


class _Lean(IntEnum):
    NONE = 0
    SOME = 1
    BLATANT = 2


def _lean(interval: Route, vague: bool) -> _Lean:
    """Whether intervals lean as those of ratios do."""
    lower, upper = (column.values for column in interval.columns)
    rows = interval.given & ~interval.impossible & (lower < upper)
    printed = np.array([lower, interval.estimate, upper])[:, rows]
    lower, estimate, upper = printed
    if not rows.any() or (lower < 0).any():
        return _Lean.NONE
    plain, logs = (
        np.sum(((middle - estimate) / (upper - lower)) ** 2)
        for middle in ((lower + upper) / 2, np.sqrt(lower * upper))
    )
    lopsided = not interval.works[rows].all()
    if logs < plain and (lopsided or (vague and lean_like_ratios(printed))):
        return _Lean.BLATANT if rows.sum() > 2 and logs < plain / 20 else _Lean.SOME
    return _Lean.NONE


def is_of_z(route: Route) -> bool:
    return "z" in letters(route.columns[0].header)


def plausible(
    inventory: Inventory, routes: list[Route], claims: Mapping[str, Claim]
) -> list[Route]:
    """Without the routes that the numbers show to be something else, or another estimate's."""
    routes = [route for route in routes if not _is_something_else(inventory, route, routes)]
    direct = [route for route in routes if is_direct(route) and route.works.any()]
    own = [route for route in direct if claims.get(route.columns[0].header) is Claim.NAMED]

    def is_stray(route: Route) -> bool:
        if own and route not in own and len(inventory.estimates) > 1:
            return not roughly_agree(route, own[0])
        surer = next((r for r in routes[: routes.index(route)] if overlap(route, r)), None)
        if is_direct(route) or surer is None or roughly_agree(route, surer):
            return False
        return route.role not in TESTS or surer.role is Role.N_1 or not tracks(route, surer)

    return [route for route in routes if not is_stray(route)]


def _is_something_else(inventory: Inventory, route: Route, routes: Sequence[Route]) -> bool:
    column = route.columns[0]
    if route.stated and route.stated.role is Role.CORRELATION:
        if letters(column.header) == "z":  # as likely Fisher's as a test's
            return True
        if route.role in SPREADS and not is_of_z(route):  # of no use for Fisher's z
            better = any(r.role in (Role.LOWER, Role.N) and r.works.any() for r in routes)
            return better or bool((route.se >= 1).any())
    if route.role is Role.LOWER and len(routes) > 1:
        return bool(route.impossible.sum() > route.given.sum() / 2)
    is_periods = route.role is Role.T and is_whole(column.values)
    return is_periods or inventory.is_empty(column.header)


def teams(inventory: Inventory, routes: Sequence[Route]) -> Iterator[tuple[list[Route], str]]:
    """The routes that agree with each other, and the dispute if there are several such teams."""
    found: list[list[Route]] = []
    for route in routes:
        team = next((t for t in found if all(clash(each, route) is None for each in t)), None)
        if team is None:
            found.append(team := [])
        team.append(route)
    if found and sum(map(is_direct, found[0])) > 1:  # two stated columns outvote any test
        found = [team for team in found if team[0].role not in TESTS]
    dispute = ""
    if len(found) > 1:
        other = found[1][0]
        one, at = next((r, at) for r in found[0] if (at := clash(r, other)) is not None)
        dispute = (
            f"Row {inventory.sheet.rows[at]}: the columns contradict each other. The SE is"
            f" {one.se[at]:.4g} by {one.name} but {other.se[at]:.4g} by {other.name}."
        )
    return ((team, dispute) for team in found)
