"""Whole readings to choose from: each is an effect, with the uncertainty that belongs to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from engine.arrays import Bools
from engine.effects.raw import Measure
from engine.effects.reported import Scale
from engine.errors import quote
from engine.tables.choosing import cross_checks
from engine.tables.choosing.agreement import is_direct, overlap
from engine.tables.choosing.column_inventory import Claim, Inventory
from engine.tables.choosing.cross_checks import Estimate
from engine.tables.extracting.routes_to_se import Route, read_numbers_of, routes_of
from engine.tables.headers.meanings import (
    Meaning,
    is_estimate,
    letters,
    meaning_of,
    names_only_interval,
)
from engine.tables.headers.two_groups import Columns
from engine.tables.reading import USUAL_LEVEL, Reading
from engine.tables.roles import ESTIMATES, LIMITS, SPREADS, TESTS, Role

_WORKED_OUT = re.compile("calc(?:ulated)?|computed|adj(?:usted)?|corrected|obs(?:erved)?")


class Naming(IntEnum):
    """How surely a header names the effect."""

    GUESS = 0
    FAINT = 1  # "corr", which may be the design's; or any name that an SE repeats
    FAIR = 2  # "r", "mean"
    PLAIN = 3  # "d", "OR", "beta_adj" with its own SE; two groups' counts or means
    FINAL = 4  # "yi", "TE": what someone has already worked out in order to pool it


@dataclass(frozen=True, eq=False)
class Proposal:
    reading: Reading
    routes: Sequence[Route]  # the most exact first
    naming: Naming
    confirmed: bool = False  # by numbers or names that would not suit another estimate
    question: str = ""  # why it cannot be used without asking

    @cached_property
    def covered(self) -> Bools:
        covered: Bools = np.any([route.works for route in self.routes], axis=0)
        return covered

    @cached_property
    def count(self) -> int:
        return int(self.covered.sum())

    @cached_property
    def main(self) -> Route:
        return max(self.routes, key=lambda route: route.works.sum() >= self.count / 2)

    @property
    def header(self) -> str | None:
        """That of the estimates, unless they are to be worked out."""
        return self.main.stated.header if self.main.stated else None

    @property
    def directness(self) -> int:
        if is_direct(self.main):
            return 3
        return {Role.N_1: 2, Role.T: 0, Role.P: 0}.get(self.main.role, 1)

    def gives_the_same_as(self, other: "Proposal") -> bool:
        return (
            self.reading.estimate_role is other.reading.estimate_role
            and np.array_equal(self.covered, other.covered)
            and np.array_equal(self.main.estimate, other.main.estimate, equal_nan=True)
            and np.array_equal(self.main.se, other.main.se, equal_nan=True)
        )


def raw_proposal(inventory: Inventory, columns: Columns, measure: Measure | None) -> Proposal:
    reading = Reading(columns, measure)
    reading = replace(reading, measure=measure or reading.measures[0])
    return Proposal(
        reading, routes_of(reading, read_numbers_of(inventory.sheet, reading)), Naming.PLAIN
    )


def stated_proposals(
    inventory: Inventory, header: str, role: Role | None = None, picked: Columns | None = None
) -> Iterator[Proposal]:
    """One, or several if its scale is unclear or its uncertainties contradict each other.

    `role` and `picked` are the kind of estimate and its uncertainty, if they are settled.
    """
    meaning = meaning_of(header)
    if not is_estimate(meaning):
        meaning = Meaning(Role.ESTIMATE, vague=True)
    claims = dict(inventory.owned_by(header))
    owned = sources(inventory, list(claims))
    everything = [picked, *owned] if picked else owned
    roles, question = (
        ([role], "")
        if role
        else cross_checks.possible_roles(inventory, header, meaning, everything)
    )
    said = inventory.kind.measure if meaning.vague else None
    for each in roles:
        estimate = Estimate(
            header, each, suited(meaning.measure or inventory.wishes.measure or said, each)
        )
        routes = cross_checks.routes_from(inventory, estimate, owned)
        if not picked:
            for team, dispute in cross_checks.teams(
                inventory, cross_checks.plausible(inventory, routes, claims)
            ):
                proposal = _proposal(inventory, estimate, team, claims)
                if cross_checks.may_be_of_ratio(team):
                    dispute = (
                        f"{team[0].name} may be the SE of the ratio, as in Stata, or of its log."
                    )
                    unlogged = {Role.RATIO_SE: team[0].columns[0].header}
                    for other in stated_proposals(inventory, header, each, unlogged):
                        yield replace(other, question=dispute)
                yield replace(
                    proposal, question=question or dispute or _borrowed(inventory, proposal)
                )
        elif route := cross_checks.route_from(inventory, estimate, picked):
            team = [cross_checks.on_its_own_scale(inventory, estimate, route, routes)]
            yield replace(_proposal(inventory, estimate, team, claims), question=question)


def with_sizes(inventory: Inventory, columns: Columns, measure: Measure | None) -> Columns:
    """With the sample sizes and df, except any that would give the SE in place of a chosen test."""
    total, groups = inventory.headed(Role.N), inventory.sizes
    if any(role in columns for role in TESTS) and columns.keys().isdisjoint((*SPREADS, *LIMITS)):
        groups = {} if measure is Measure.SMD else groups
        total = total if columns.keys().isdisjoint((Role.CORRELATION, Role.FISHER_Z)) else {}
    return inventory.headed(Role.DF) | total | groups | columns


def suited(measure: Measure | None, role: Role) -> Measure | None:
    """The measure, if an estimate of this kind can be one."""
    scale = Scale.RATIO if measure and measure.is_ratio else Scale.PLAIN
    return measure if ESTIMATES[role] is scale else None


def on_scale(reading: Reading, scale: Scale, measure: Measure | None) -> Reading:
    """The reading, once a plain estimate is known to be a log ratio or Fisher's z."""
    logged = {Scale.RATIO: Role.LOG_RATIO, Scale.CORRELATION: Role.FISHER_Z}.get(scale)
    columns = {
        logged if logged and role is Role.ESTIMATE else role: header
        for role, header in reading.columns.items()
    }
    return replace(reading, columns=columns, measure=reading.measure or measure)


def sources(inventory: Inventory, headers: list[str]) -> list[Columns]:
    """The columns one by one, but limits in pairs."""
    roles = {header: inventory.meanings[header].role for header in headers}
    limits = ([h for h in headers if roles[h] is role] for role in (Role.LOWER, Role.UPPER))
    single: list[Columns] = [{role: header} for header, role in roles.items() if role]
    pairs = [{Role.LOWER: low, Role.UPPER: high} for low, high in zip(*limits, strict=False)]
    return [each for each in single if each.keys().isdisjoint((Role.LOWER, Role.UPPER))] + pairs


def _columns_of(route: Route) -> Columns:
    first, last = route.columns[0], route.columns[-1]
    if route.role is Role.LOWER and first.header == last.header:
        in_estimate = route.stated and route.stated.header == first.header
        return {} if in_estimate else {Role.INTERVAL: first.header}
    return {column.role: column.header for column in route.columns}


def _proposal(
    inventory: Inventory, estimate: Estimate, team: list[Route], claims: dict[str, Claim]
) -> Proposal:
    first = team[0]
    if (
        estimate.role is Role.CORRELATION
        and first.role in SPREADS
        and not cross_checks.is_of_z(first)
    ):
        estimate = estimate._replace(role=Role.ESTIMATE)  # with only its own SE, r stands as it is
        team = [cross_checks.route_from(inventory, estimate, _columns_of(first)) or first]
    columns = {estimate.role: estimate.header}
    for route in team:
        columns = _columns_of(route) | columns
    named = any(claims.get(header) is Claim.NAMED for header in columns.values())
    confirmed = any(
        overlap(team[0], other) and (named or other.role not in SPREADS) for other in team[1:]
    )
    columns = with_sizes(inventory, columns, estimate.measure)
    level = inventory.level if any(route.role is Role.LOWER for route in team) else USUAL_LEVEL
    reading = Reading(columns, estimate.measure, level)
    proposal = Proposal(reading, team, _naming(estimate.header, named, team[0]), confirmed)
    raw = cross_checks.matching_raw(inventory, proposal.main)
    if raw and raw.measure and estimate.measure in (None, raw.measure):
        scale = Scale.RATIO if raw.measure.is_ratio else Scale.PLAIN
        reading = on_scale(replace(reading, columns={**columns, **raw.columns}), scale, raw.measure)
    return replace(proposal, reading=reading)


def _borrowed(inventory: Inventory, proposal: Proposal) -> str:
    """A bare "se" beside "beta" and "beta_adj" is more likely beta's."""
    plain = [header for header in inventory.estimates if not inventory.meanings[header].tag]
    plain = [header for header in plain if inventory.meanings[header].role is not Role.CORRELATION]
    route, header = proposal.main, proposal.header or ""
    is_open = (
        route.role in SPREADS and inventory.claim(header, route.columns[0].header) is Claim.OPEN
    )
    if plain and meaning_of(header).tag and is_open and not proposal.confirmed:
        return f"{route.name} may belong to {quote(plain[0])} and not to {quote(header)}."
    return ""


def _naming(header: str, named: bool, route: Route) -> Naming:
    meaning, name = meaning_of(header), letters(header)
    if name in ("yi", "te"):
        return Naming.FINAL
    if not is_estimate(meaning):
        if names_only_interval(header):
            return Naming.PLAIN
        if name in ("mean", "givmean"):
            return Naming.FAIR
        # A value inside its own range, such as a band of ages, is no estimate with an interval.
        fits = route.role in SPREADS or route.works.sum() >= 0.9 * np.isfinite(route.estimate).sum()
        return Naming.FAINT if named and fits and is_direct(route) else Naming.GUESS
    if named:
        return Naming.PLAIN
    if meaning.tag and not is_direct(route) and not _WORKED_OUT.fullmatch(meaning.tag):
        return Naming.GUESS  # "d_start" may be a day
    if meaning.role is Role.CORRELATION:
        return Naming.FAINT if meaning.tag or name in ("cor", "corr") else Naming.FAIR
    return Naming.FAIR if meaning.tag else Naming.PLAIN
