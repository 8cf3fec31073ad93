"""Choosing how to read a sheet: the clearly best reading, or else a question with its answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.effects.raw import Measure
from engine.errors import InputError, quote
from engine.tables import scope
from engine.tables.cells import Checkpoint, count_numbers, paced
from engine.tables.columns import is_whole
from engine.tables.groups import Columns
from engine.tables.headers import Meaning, meaning_of
from engine.tables.identity import find_cluster, label_and_year
from engine.tables.notes import title_of
from engine.tables.proposals import Naming, Proposal, sources, stated_proposals
from engine.tables.ranking import ranked
from engine.tables.reading import Candidate, Reading, UnclearTable, Wishes
from engine.tables.roles import SPREADS, TESTS, Role
from engine.tables.routes import listed
from engine.tables.rows import labels_and_years, not_studies
from engine.tables.sheets import Sheet
from engine.tables.survey import Survey
from engine.tables.wished import proposals_for, spelled_out, with_true_headers

_WHOSE = "The headers do not say which estimates go with which uncertainty."


@np.errstate(all="ignore")  # missing and impossible values travel as NaN
def find_reading(
    sheet: Sheet, wishes: Wishes | None = None, checkpoint: Checkpoint | None = None
) -> Reading:
    """Raises `UnclearTable` if the user must choose, and `InputError` if nothing would help."""
    wishes = with_true_headers(sheet, wishes or Wishes())
    names = label_and_year(sheet)
    names |= {role: h for role, h in wishes.column.items() if role in (Role.LABEL, Role.YEAR)}
    survey = _survey(sheet, wishes, names)
    cluster = (wishes.cluster,) if wishes.cluster else find_cluster(survey.sheet, names, wishes.by)
    if reading := spelled_out(survey):
        if Role.LABEL in wishes.column:  # then nothing was left to the headers
            names = {role: h for role, h in names.items() if role in wishes.column}
    else:
        reading = _choose(survey, cluster, checkpoint).reading
    columns = {**names, **reading.columns}
    return replace(reading, columns=columns, cluster=() if wishes.independent else cluster)


def first_usable(sheets: Sequence[Sheet]) -> int:
    """The first sheet that holds studies, or else the one with most numbers."""
    for index, sheet in enumerate(sheets if len(sheets) > 1 else ()):
        with suppress(InputError):
            with suppress(UnclearTable):
                find_reading(sheet.with_only(np.arange(len(sheet.body)) < 200))
            return index
    return max(range(len(sheets)), key=lambda at: sum(map(count_numbers, sheets[at].body[:100])))


def _survey(sheet: Sheet, wishes: Wishes, names: Columns) -> Survey:
    """Of just the rows that are wanted and are studies, which must be of one outcome."""
    wanted = sheet.with_only(sheet.rows_where(wishes.only))
    if sheet.body and not wanted.body:
        name = wishes.only[0][0]
        values = listed(list(dict.fromkeys(sheet.texts(name)))[:12])
        raise InputError(f"leaves no rows. The column {quote(name)} holds {values}", "only")
    labels, years = labels_and_years(wanted, names)
    counted = np.ones(len(labels), dtype=np.bool_)
    counted[list(not_studies(wanted, labels, years))] = False
    if len(labels) > 5 and all(labels[:-3]):  # a total's columns need not agree
        counted[-3:] &= [bool(label) for label in labels[-3:]]
    studies = wanted.with_only(counted)
    scope.check_one_outcome(wanted, studies, labels, wishes)
    scope.check_no_network(studies)
    return Survey(studies, wishes, next(iter(scope.kinds_named(wanted)[1]), Meaning()))


def _choose(survey: Survey, cluster: Sequence[str], checkpoint: Checkpoint | None) -> Proposal:
    proposals, rivals = ranked(survey, list(paced(proposals_for(survey), checkpoint, every=1)))
    wishes = survey.wishes
    if not (wishes.estimate or wishes.column):
        found = any(each.count and each.naming > Naming.GUESS for each in proposals)
        if not any(each.count and each.reading.measure for each in proposals):
            scope.check_no_arms(survey.sheet, cluster, found)
        if not found:
            scope.check_design(survey.sheet)
    question, guesses = _question(survey, proposals, rivals)
    if not question:
        return proposals[0]
    most = max((each.count for each in proposals), default=0)
    likely = [each for at, each in enumerate(proposals) if at < rivals or each.count >= most / 2]
    offered = islice((each for each in (*guesses, *likely) if each.count), scope.MOST_CANDIDATES)
    candidates = {title_of(each.reading, each.main, each.count): each for each in offered}
    if not candidates:
        raise InputError(question)
    raise UnclearTable(
        question,
        [Candidate(title, _wishes_for(survey, each)) for title, each in candidates.items()],
    )


def _question(
    survey: Survey, proposals: Sequence[Proposal], rivals: int
) -> tuple[str, list[Proposal]]:
    """Why the first proposal cannot simply be used, and other readings that the user may mean."""
    wishes = survey.wishes
    if not proposals:
        stated = [h for h in survey.uncertainties if survey.meanings[h].role not in TESTS]
        guesses = [each for each in _guesses(survey, sources(survey, stated)) if each.count]
        return _WHOSE if guesses else _not_found(survey), guesses
    best = proposals[0]
    if best.question:
        return best.question, []
    if rivals != 1:
        names = listed([each.main.needed[0].header for each in proposals[: rivals or None][:6]])
        return f"The table can be read in more than one way, from {names}.", []
    if best.naming is Naming.GUESS and not (wishes.estimate or wishes.column):
        return f"The header {quote(best.header)} does not say that it holds the estimates.", []
    if not (best.header or wishes.column) and (spare_events := survey.spare_events()):
        return (
            f"The table also counts other events, such as {quote(spare_events[0])}. For those, use"
            " `column` once for each of events1=COLUMN, n1=COLUMN, events2=COLUMN and n2=COLUMN."
        ), []
    if best.header and best.directness < 3 and not (wishes.se or wishes.variance):
        spare = survey.unexplained(set(best.reading.columns.values()))
        spare = [header for header in spare if not _is_se_of_r(survey, header, best)]
        if spare and best.count:
            why = f"{quote(spare[0])} looks like an SE or a variance, but it is not clear of what."
            return why, _guesses(survey, sources(survey, spare))
    return "", []


def _is_se_of_r(survey: Survey, header: str, proposal: Proposal) -> bool:
    """Whether the column is about the size that a correlation's n implies."""
    if proposal.main.role is not Role.N:
        return False
    values = survey.sheet.numbers(header)[0]
    se = values**0.5 if survey.meanings[header].role is Role.VARIANCE else values
    ratios = (se / proposal.main.se)[proposal.main.works & (se > 0)]
    return not ratios.size or bool(0.3 < np.median(ratios) < 1.25)


def _guesses(survey: Survey, uncertainties: Sequence[Columns]) -> list[Proposal]:
    """Each uncertainty with the estimates that it might be of, the nearest on its left first."""
    headers, wished = survey.sheet.headers, survey.wishes.estimate
    unknown = [h for h in survey.unknown if not is_whole(survey.sheet.numbers(h)[0])]
    known = [h for h in survey.estimates if survey.meanings[h].role is not Role.CORRELATION]
    guesses: list[Proposal] = []
    for source in sorted(uncertainties, key=lambda each: each.keys().isdisjoint(SPREADS))[:4]:
        header = next(iter(source.values()))
        place, others = headers.index(header), survey.possible_estimates()
        estimates = [wished] if wished else known or [*unknown, *survey.estimates]
        for estimate in sorted(estimates, key=lambda h: (place - headers.index(h)) % len(headers))[
            :3
        ]:
            if not any(survey.names(header, other) for other in others if other != estimate):
                guesses += stated_proposals(survey, estimate, picked=source)
    if survey.sizes and not survey.wishes.measure:
        as_d = Survey(survey.sheet, replace(survey.wishes, measure=Measure.SMD), survey.kind)
        vague = [h for h in ([wished] if wished else known) if meaning_of(h).vague or wished]
        guesses += [
            each for h in vague for each in stated_proposals(as_d, h) if each.reading.measure
        ]
    return guesses


def _not_found(survey: Survey) -> str:
    columns = listed(list(survey.sheet.headers[:30]) or [""])
    if estimate := survey.wishes.estimate or next(iter(survey.estimates), None):
        return (
            f"No column is known to hold the uncertainty of {quote(estimate)}: an SE, a variance,"
            " both limits of an interval, t, p, a correlation's n, or both groups' sizes for a d."
            f" An SD is not an SE. The columns are {columns}. Name one with `se` or `variance`. Or"
            " use `column` twice: for lower=COLUMN and upper=COLUMN, or for the groups' sizes,"
            " n1=COLUMN and n2=COLUMN."
        )
    return (
        "No column is known to hold the estimates, or the counts or means of two groups. The"
        f" columns are {columns}. Name the estimates with `estimate`, and their uncertainty with"
        " `se` or `variance`. For counts, use `column` once for each of events1=COLUMN, n1=COLUMN,"
        " events2=COLUMN and n2=COLUMN, with the treated as group 1; nonevents1 and nonevents2 may"
        " stand for the sizes. For means, use mean1, sd1, n1, mean2, sd2 and n2."
    )


def _wishes_for(survey: Survey, proposal: Proposal) -> Wishes:
    """The shortest wishes that, when tried, give this very reading with no further question."""
    for wishes in _shorthands(survey.wishes, proposal):
        trial = Survey(survey.sheet, wishes, survey.kind)
        with suppress(InputError):
            found, rivals = ranked(trial, list(proposals_for(trial)))
            if not _question(trial, found, rivals)[0] and _same_studies(found[0], proposal):
                return wishes
    reading = proposal.reading
    plain = replace(survey.wishes, estimate=None, se=None, variance=None)
    return replace(plain, column={**plain.column, **reading.columns}, measure=reading.measure)


def _shorthands(wishes: Wishes, proposal: Proposal) -> Iterator[Wishes]:
    role, route = proposal.reading.estimate_role, proposal.main
    if role is None:
        yield replace(wishes, measure=proposal.reading.measure)
        return
    header = route.columns[0].header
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


def _same_studies(one: Proposal, other: Proposal) -> bool:
    return (
        one.reading.estimate_role is other.reading.estimate_role
        and np.array_equal(one.covered, other.covered)
        and np.array_equal(one.main.estimate, other.main.estimate, equal_nan=True)
        and np.array_equal(one.main.se, other.main.se, equal_nan=True)
    )
