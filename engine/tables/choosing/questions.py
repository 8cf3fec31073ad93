"""When to ask the user, what else to offer, and the wishes that lead to each answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.effects.raw import Measure
from engine.errors import InputError, quote
from engine.tables.choosing.column_inventory import Inventory
from engine.tables.choosing.named_by_user import proposals_for
from engine.tables.choosing.other_designs import likely_design
from engine.tables.choosing.proposals import (
    Naming,
    Proposal,
    raw_proposal,
    sources,
    stated_proposals,
)
from engine.tables.choosing.ranking import ranked
from engine.tables.extracting.notes import title_of
from engine.tables.extracting.number_columns import is_whole
from engine.tables.extracting.routes_to_se import listed
from engine.tables.headers.meanings import meaning_of, words
from engine.tables.headers.two_groups import has_group_means, other_events
from engine.tables.reading import MOST_CANDIDATES, Candidate, UnclearTable, Wishes
from engine.tables.roles import EVENTS, SIZES, TESTS, Role

_FOR_COUNTS = (
    "For counts, use `column` once for each of events1=COLUMN, n1=COLUMN, events2=COLUMN and"
    " n2=COLUMN, with the treated as group 1; nonevents1 and nonevents2 may stand for the sizes."
)
_FOR_ANYTHING = (
    "Name the estimates with `estimate`, and their uncertainty with `se` or `variance`."
    f" {_FOR_COUNTS} For means, use mean1, sd1, n1, mean2, sd2 and n2."
)
_FOR_MEANS = (
    "To compare two groups, use `column` once for each of mean1=COLUMN, sd1=COLUMN, n1=COLUMN,"
    " mean2=COLUMN, sd2=COLUMN and n2=COLUMN, with the treated as group 1."
)
_FOR_OTHERS = "If other columns hold effects, counts or means, name each with `column`."
_FOR_UNCERTAINTY = (
    "Name the column with `se` or `variance`. Or use `column` twice: for lower=COLUMN and"
    " upper=COLUMN, or for the groups' sizes, n1=COLUMN and n2=COLUMN."
)


class Question(NamedTuple):
    problem: str
    guesses: Sequence[Proposal] = ()  # readings that the headers alone would not give
    advice: str = ""


def question_about(
    inventory: Inventory, proposals: Sequence[Proposal], rivals: int
) -> Question | None:
    """Why the first proposal cannot simply be used."""
    if not proposals:
        return _nothing_found(inventory)
    best, wishes = proposals[0], inventory.wishes
    if best.question:
        return Question(best.question)
    if rivals != 1:
        names = listed([each.main.needed[0].header for each in proposals[: rivals or None][:6]])
        return Question(f"The table can be read in more than one way, from {names}.")
    if best.naming is Naming.GUESS and not (wishes.estimate or wishes.column):
        problem = f"The header {quote(best.header)} does not say that it holds the estimates."
        return Question(problem, advice=_FOR_ANYTHING)
    if not (best.header or wishes.column) and (others := _other_outcomes(inventory, best)):
        name = quote(others[0].reading.columns[Role.EVENTS_1])
        problem = f"The table also counts other events, such as {name}."
        # "pre.nti" goes with "pre.xti", and may not be the size for any other outcome.
        own = set.intersection(*(set(words(best.reading.columns[r])) for r in (*EVENTS, *SIZES)))
        return Question(problem, [best] if own else [best, *others], _FOR_COUNTS)
    is_picked = wishes.se or wishes.variance or best.main.role in wishes.column
    if best.header and best.count and best.directness < 3 and not is_picked:
        unused = inventory.unexplained(set(best.reading.columns.values()))
        if spare := [header for header in unused if not _is_se_of_r(inventory, header, best)]:
            problem = f"{quote(spare[0])} looks like an SE or a variance, but does not say of what."
            return Question(problem, _guesses(inventory, spare))
    return None


def as_error(
    inventory: Inventory, question: Question, proposals: Sequence[Proposal], rivals: int
) -> UnclearTable:
    most = max((each.count for each in proposals), default=0)
    likely = [each for at, each in enumerate(proposals) if at < rivals or each.count >= most / 2]
    offered = [each for each in (*question.guesses, *likely) if each.count][:MOST_CANDIDATES]
    titled = {title_of(each.reading, each.main, each.count): each for each in offered}
    candidates = [Candidate(title, _wishes_for(inventory, each)) for title, each in titled.items()]
    return UnclearTable(question.problem, candidates, question.advice)


def _nothing_found(inventory: Inventory) -> Question:
    if has_group_means(inventory.numeric) and not (
        inventory.estimates or inventory.wishes.estimate
    ):
        problem = (
            "The table holds several means, but not plainly those of two groups with their SDs and"
            " sizes. A variance is not an SD, and the same people before and after are not two"
            " groups."
        )
        return Question(problem, advice=_FOR_MEANS)
    stated = [
        header for header in inventory.uncertainties if inventory.meanings[header].role not in TESTS
    ]
    if guesses := _guesses(inventory, stated):
        problem = "The headers do not say which estimates go with which uncertainty."
        return Question(problem, guesses)
    if guesses := _by_total_size(inventory):
        problem = (
            f"{guesses[0].main.name} gives the SE of {quote(guesses[0].header)} only if it is the"
            " total of two equal groups of different people. For paired or unequal groups, add a"
            " column of SEs, or of each group's size."
        )
        return Question(problem, guesses)
    columns = listed(list(inventory.sheet.headers[:30]) or [""])
    if estimate := inventory.wishes.estimate or next(iter(inventory.estimates), None):
        problem = (
            f"No column is known to hold the uncertainty of {quote(estimate)}: an SE, a variance,"
            " both limits of an interval, t, p, a correlation's n, or both groups' sizes for a d."
            f" An SD is not an SE, nor is a weight or 1 / SE. The columns are {columns}."
        )
        return Question(problem, advice=_FOR_UNCERTAINTY)
    if reason := likely_design(inventory.sheet):
        return Question(reason, advice=_FOR_OTHERS)
    problem = (
        "No column is known to hold the estimates, or the counts or means of two groups. Results"
        f" of single groups are out of scope. The columns are {columns}."
    )
    return Question(problem, advice=_FOR_ANYTHING)


def _by_total_size(inventory: Inventory) -> list[Proposal]:
    total, wished = inventory.headed(Role.N), inventory.wishes.estimate
    estimates = ([wished] if wished else inventory.estimates) if total else []
    guesses = (each for h in estimates for each in stated_proposals(inventory, h, picked=total))
    return [each for each in guesses if each.count]


def _other_outcomes(inventory: Inventory, best: Proposal) -> list[Proposal]:
    others = other_events(inventory.numeric, dict(best.reading.columns))
    proposals = (raw_proposal(inventory, columns, best.reading.measure) for columns in others)
    return [each for each in proposals if each.count >= each.main.given.sum() / 2 > 0]


def _is_se_of_r(inventory: Inventory, header: str, proposal: Proposal) -> bool:
    """Whether the column is about the size that a correlation's n implies."""
    if proposal.main.role is not Role.N:
        return False
    values = inventory.sheet.numbers(header)[0]
    se = values**0.5 if inventory.meanings[header].role is Role.VARIANCE else values
    ratios = (se / proposal.main.se)[proposal.main.works & (se > 0)]
    return not ratios.size or bool(0.3 < np.median(ratios) < 1.25)


def _guesses(inventory: Inventory, uncertainties: list[str]) -> list[Proposal]:
    """Each uncertainty with the estimates that it might be of, the nearest on its left first."""
    headers, wished = inventory.sheet.headers, inventory.wishes.estimate
    unknown = [h for h in inventory.unknown if not is_whole(inventory.sheet.numbers(h)[0])]
    known = [h for h in inventory.estimates if inventory.meanings[h].role is not Role.CORRELATION]
    estimates = [wished] if wished else known or [*unknown, *inventory.estimates]
    guesses: list[Proposal] = []
    for source in sources(inventory, uncertainties)[:4]:
        header = next(iter(source.values()))
        owners = {each for each in inventory.possible_estimates() if inventory.names(header, each)}
        place = headers.index(header)
        nearest = sorted(estimates, key=lambda each: (place - headers.index(each)) % len(headers))
        for estimate in (each for each in nearest[:3] if each != header and owners <= {each}):
            guesses += stated_proposals(inventory, estimate, picked=source)
    if inventory.sizes and not inventory.wishes.measure:  # an "effect size" may be a d
        as_d = Inventory(
            inventory.sheet, replace(inventory.wishes, measure=Measure.SMD), inventory.kind
        )
        for estimate in (each for each in estimates if each == wished or meaning_of(each).vague):
            guesses += (each for each in stated_proposals(as_d, estimate) if each.reading.measure)
    return [each for each in guesses if each.count]


def _wishes_for(inventory: Inventory, proposal: Proposal) -> Wishes:
    """The shortest wishes that, when tried, give this very reading with no further question."""
    for wishes in _shorthands(inventory.wishes, proposal):
        trial = Inventory(inventory.sheet, wishes, inventory.kind)
        with suppress(InputError):
            found, rivals = ranked(trial, list(proposals_for(trial)))
            if not question_about(trial, found, rivals) and found[0].gives_the_same_as(proposal):
                return wishes
    reading = proposal.reading
    plain = replace(inventory.wishes, estimate=None, se=None, variance=None)
    return replace(plain, column={**plain.column, **reading.columns}, measure=reading.measure)


def _shorthands(wishes: Wishes, proposal: Proposal) -> Iterator[Wishes]:
    role, route = proposal.reading.estimate_role, proposal.main
    if role is None:
        yield replace(wishes, measure=proposal.reading.measure)
        return
    header = route.columns[0].header
    if route.role is Role.RATIO_SE or (route.role, role) == (Role.N, Role.ESTIMATE):
        yield replace(wishes, column={**wishes.column, route.role: header})
    named = replace(wishes, estimate=proposal.header)
    typed = replace(wishes, estimate=None, column={**wishes.column, role: proposal.header or ""})
    for each in (named, typed):
        if route.role is Role.VARIANCE:
            yield replace(each, se=None, variance=header)
        elif route.role not in (Role.N, Role.N_1, Role.LOWER):
            yield replace(each, se=header, variance=None)
        yield each
        yield replace(each, se=header, variance=None)
    yield replace(named, measure=proposal.reading.measure)
