"""The readings that a user's wishes leave open."""

from collections.abc import Iterator
from dataclasses import replace

from engine.errors import InputError, quote
from engine.tables.choosing.column_inventory import Inventory
from engine.tables.choosing.proposals import (
    Proposal,
    raw_proposal,
    sources,
    stated_proposals,
    suited,
    with_sizes,
)
from engine.tables.headers.meanings import is_inverse, meaning_of
from engine.tables.headers.two_groups import Columns
from engine.tables.reading import Reading, Wishes
from engine.tables.roles import RAW_FORMS, SIZES, UNCERTAINTIES, Role
from engine.tables.sheets import Sheet

_RAW = {role for form in RAW_FORMS for role in form} - set(SIZES)


def with_true_headers(sheet: Sheet, wishes: Wishes) -> Wishes:
    """The wishes with each column as the sheet spells it. Refuses those that make no sense."""

    def true(name: str | None, field: str) -> str | None:
        return None if name is None else sheet.header_named(name, field)

    wishes = replace(
        wishes,
        estimate=true(wishes.estimate, "estimate"),
        se=true(wishes.se, "se"),
        variance=true(wishes.variance, "variance"),
        cluster=true(wishes.cluster, "cluster"),
        by=true(wishes.by, "by"),
        column={role: sheet.header_named(h, "column") for role, h in wishes.column.items()},
    )
    if wishes.se and wishes.variance:
        raise InputError("cannot be given together with `se`: choose one", "variance")
    for field, header in (("se", wishes.se), ("variance", wishes.variance)):
        if header and is_inverse(header):
            raise InputError(
                f"cannot be {quote(header)}, which is a weight or a precision. Add a column of SEs",
                field,
            )
    if wishes.cluster and wishes.independent:
        raise InputError("cannot be given together with `cluster`: choose one", "independent")
    if wishes.estimate and wishes.estimate in (wishes.se, wishes.variance):
        raise InputError(
            "must name another column than `estimate`", "se" if wishes.se else "variance"
        )
    return wishes


def spelled_out(inventory: Inventory) -> Reading | None:
    """The reading, if `column` gives all of one. It is taken as it stands."""
    wishes = inventory.wishes
    reading = Reading(wishes.column, wishes.measure, inventory.level)
    role, given = reading.estimate_role, wishes.column.keys()
    if wishes.estimate or wishes.se or wishes.variance:
        return None
    if role is None:
        return _with_measure(reading) if reading.raw_form else None
    if given.isdisjoint(UNCERTAINTIES) and Role.LABEL not in given:
        return None
    measure = suited(wishes.measure or meaning_of(wishes.column[role]).measure, role)
    columns = dict(wishes.column)
    if Role.LABEL not in given:
        columns = with_sizes(inventory, columns, measure)
    return replace(reading, columns=columns, measure=measure)


def proposals_for(inventory: Inventory) -> Iterator[Proposal]:
    wishes = inventory.wishes
    role = Reading(wishes.column).estimate_role
    estimate = wishes.estimate or (wishes.column[role] if role else None)
    picked = _picked(inventory)
    if not estimate and not _RAW.isdisjoint(wishes.column):
        yield _picked_raw(inventory)
        return
    raw = [] if estimate or picked else list(_raw_proposals(inventory))
    yield from raw
    if wishes.measure and any(each.count for each in raw):
        return
    headers = [estimate] if estimate else _owners(inventory, picked)
    stated = [p for header in headers for p in stated_proposals(inventory, header, role, picked)]
    fitting = [each for each in stated if wishes.measure in (None, each.reading.measure)]
    if (stated or inventory.raw) and not (fitting or raw) and wishes.measure:
        raise InputError(
            f"cannot be {wishes.measure}: the table has neither such estimates nor the counts (for"
            " OR, RR and RD) or means (for SMD, MD and ROM) to work them out from",
            "measure",
        )
    yield from fitting


def _with_measure(reading: Reading) -> Reading:
    if reading.measure and reading.measure not in reading.measures:
        choices = ", ".join(reading.measures)
        raise InputError(
            f"must be one of {choices} for these columns, not {reading.measure}", "measure"
        )
    return replace(reading, measure=reading.measure or reading.measures[0])


def _raw_proposals(inventory: Inventory) -> Iterator[Proposal]:
    for columns in inventory.raw:
        measures, said = Reading(columns).measures, inventory.kind.measure
        measure = inventory.wishes.measure or (said if said in measures else None)
        if measure in (None, *measures):
            yield raw_proposal(inventory, columns, measure)


def _picked_raw(inventory: Inventory) -> Proposal:
    """The headers fill in what the user left out, but never reuse a column that the user placed."""
    wished = dict(inventory.wishes.column)
    for known in (inventory.sizes, *inventory.raw):
        rest = {role: header for role, header in known.items() if header not in wished.values()}
        reading = Reading(rest | wished, inventory.wishes.measure)
        if _RAW & wished.keys() <= set(reading.raw_form):
            return raw_proposal(inventory, dict(reading.columns), _with_measure(reading).measure)
    raise InputError(
        "must name events1, n1, events2 and n2 for counts (or nonevents1 and nonevents2 for the"
        " sizes), or mean1, sd1, n1, mean2, sd2 and n2 for means",
        "column",
    )


def _picked(inventory: Inventory) -> Columns:
    """The uncertainty that the user named. Its header still counts: a variance is never an SE."""
    wishes = inventory.wishes
    if wishes.variance:
        return {Role.VARIANCE: wishes.variance}
    if not wishes.se:
        return {role: header for role, header in wishes.column.items() if role in UNCERTAINTIES}
    meaning = inventory.meanings.get(wishes.se) or meaning_of(wishes.se)
    if meaning.role in (Role.LOWER, Role.UPPER):
        alike = [h for h in inventory.uncertainties if inventory.meanings[h].tag == meaning.tag]
        pair = next(
            (each for each in sources(inventory, alike) if wishes.se in each.values()), None
        )
        if pair is None:
            raise InputError(
                f"names one limit of an interval, {quote(wishes.se)}, without the other", "se"
            )
        return pair
    return {meaning.role if meaning.role in (*UNCERTAINTIES, Role.N) else Role.SE: wishes.se}


def _owners(inventory: Inventory, picked: Columns) -> list[str]:
    """The estimates that the picked uncertainty may belong to, or all if none was picked."""
    estimates = [h for h in inventory.possible_estimates() if h not in picked.values()]
    if not picked:
        return estimates
    claims = {header: inventory.claim(header, next(iter(picked.values()))) for header in estimates}
    return [header for header, claim in claims.items() if claim is max(claims.values())]
