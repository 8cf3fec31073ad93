"""Which whole readings are better than which."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.effects.raw import Measure
from engine.tables.choosing.agreement import roughly_agree, same_estimates
from engine.tables.choosing.column_inventory import Inventory
from engine.tables.choosing.proposals import Naming, Proposal, on_scale, raw_proposal
from engine.tables.roles import ESTIMATES, EVENTS, Role


def ranked(inventory: Inventory, proposals: Sequence[Proposal]) -> tuple[list[Proposal], int]:
    """The distinct readings, likeliest first, and how many of them no other clearly beats."""
    usable = [each for each in proposals if each.count] or list(proposals[:1])
    usable.sort(key=lambda each: (-each.naming, -each.count, -each.directness))
    distinct = _merged(_without_sources(inventory, usable))
    distinct = [one for one in distinct if not any(_takes_from(other, one) for other in distinct)]
    best = [one for one in distinct if not any(_beats(other, one) for other in distinct)]
    return best + [each for each in distinct if each not in best], len(best)


def _beats(one: Proposal, other: Proposal) -> bool:
    """Better in its name or in how directly it states its uncertainty, and worse in nothing."""
    if one.naming < other.naming:
        return False
    if other.naming is Naming.GUESS and other.directness < 3:
        return one.naming > Naming.GUESS
    as_good = (one.naming, one.directness) == (other.naming, other.directness)
    if other.count < one.count / 3:  # unless it is a smaller set of rows with its own effect
        return not as_good or other.count < 3
    return not as_good and one.directness >= other.directness and one.count >= 0.8 * other.count


def _takes_from(one: Proposal, other: Proposal) -> bool:
    """Whether the numbers show that the other's uncertainty is really this one's."""
    shared = other.directness == 3 and other.main.name in {route.name for route in one.routes}
    return shared and one.header != other.header and one.confirmed and not other.confirmed


def _without_sources(inventory: Inventory, proposals: list[Proposal]) -> list[Proposal]:
    """Estimates and the counts or means that they came from are one reading, not two."""
    kept = list(proposals)
    for raw in (each for each in proposals if not each.header):
        columns = raw.reading.columns
        for stated in [
            p for p in kept if p.header and columns.items() <= p.reading.columns.items()
        ]:
            # RevMan leaves out the studies with no events at all.
            events = [column.values for column in raw.main.columns if column.role in EVENTS]
            informative = np.any(events, axis=0) if events else True
            if (raw.covered & ~stated.covered & informative).any():
                kept[kept.index(stated)] = raw_proposal(
                    inventory, dict(columns), stated.reading.measure
                )
            if raw in kept:
                kept.remove(raw)
    return kept


def _merged(proposals: list[Proposal]) -> list[Proposal]:
    """One effect in two forms, such as a ratio and its log, is one reading."""
    kept: list[Proposal] = []
    for proposal in proposals:
        twin = next((each for each in kept if _are_twins(each, proposal)), None)
        if twin is None:
            kept.append(proposal)
            continue
        fuller, other = sorted((twin, proposal), key=lambda each: (-each.count, -each.directness))
        scale = ESTIMATES[other.reading.estimate_role or Role.ESTIMATE]
        reading = on_scale(fuller.reading, scale, other.reading.measure)
        kept[kept.index(twin)] = replace(fuller, reading=reading, naming=twin.naming)
    return kept


def _are_twins(one: Proposal, other: Proposal) -> bool:
    if not (one.header and other.header):
        return not (one.header or other.header) and one.gives_the_same_as(other)
    scales = {ESTIMATES[each.reading.estimate_role or Role.ESTIMATE] for each in (one, other)}
    if len(scales) > 1 and Measure.SMD in (one.reading.measure, other.reading.measure):
        return False
    if one.question or other.question or not roughly_agree(one.main, other.main):
        return False
    roles = [each.main.stated.role for each in (one, other) if each.main.stated]
    if roles[0] is roles[1]:  # d and g are close, but the user should say which
        return np.array_equal(one.main.estimate, other.main.estimate, equal_nan=True)
    return same_estimates(one.main, other.main)
