"""Finding the columns that describe two groups: their counts, means and sizes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.tables.headers.meanings import SHARE, is_repeated, letters, without, words
from engine.tables.headers.two_in_a_cell import Statistic, joined_roles
from engine.tables.roles import EVENTS, MEAN_SES, MEANS, NON_EVENTS, RAW_FORMS, SDS, SIZES, Role

Group = tuple[str, ...]  # the words that name it
Columns = dict[Role, str]

_EVENT = "(?:events?|cases?|deaths?|dead|success(?:es)?|resp(?:onders?)?)"
# In this order: "n events" counts events, not people.
_STATISTICS = {
    NON_EVENTS: "(?:n|no|num|number)?(?:of)?"
    f"(?:(?:non?|without){_EVENT}|neg(?:ative)?|fail(?:ures?)?|alive|survivors)",
    EVENTS: f"(?:n|num|number)?(?:of|with)?(?:{_EVENT}|pos(?:itive)?)|noof{_EVENT}|ev",
    SDS: "sd|(?:std?|standard)dev(?:iation)?|std",
    MEAN_SES: "sem?|(?:std?|standard)err(?:or)?",
    MEANS: "means?|average|avg",
    SIZES: "(?:total)?(?:n|(?:sample|group)?size)(?:total)?|tot(?:al)?|sample|participants"
    "|(?:n|no|num|number)?(?:patients|subjects|randomi[sz]ed)|num(?:ber)?",
}
_INITIALS = {"x": EVENTS, "e": EVENTS, "r": EVENTS, "m": MEANS, "y": MEANS, "s": SDS, "n": SIZES}
_FIRST = (
    "1|a|t|e|i|tx|tr|trt|treat(?:ed|ment)?|exp(?:erimental|osed)?|int(?:ervention)?|active|drug"
    "|ig|eg"
)
_SECOND = (
    "2|0|b|c|p|hc|co?n|cont|contr|ctr?l?|controls?|comp(?:arison|arator)?|placebo|plac|pbo|sham"
    "|usual|untreated|non?|cg|wlc?|wait(?:ing)?(?:list)?|tau|uc|soc|standard|reference"
    "|conventional|routine|ambient|healthy|normal|vehicle|saline|wildtype|without|not"
    "|(?:un|non)(?:vaccinated|vacc?|exposed|exp|infected|screened|supplemented|smokers?)"
)
_SHORT_GROUP = "([012tce]|trt|treat|exp|con|cont|ctrl|control)"
_FOUR_CELLS = {
    "a": (EVENTS, "1"),
    "b": (NON_EVENTS, "1"),
    "c": (EVENTS, "2"),
    "d": (NON_EVENTS, "2"),
}
_NO_NAME = ("group", "arm", "in", "of", "the")
_EACH_GROUP = "(?:n|(?:sample)?size|participants)(?:per|(?:in)?each)(?:group|arm|condition|cell)"
_EXPOSURES = {"exposed", "unexposed", "nonexposed"}
_RESULTS = {"post", "posttest", "change", "gain", "final", "endpoint", "outcome"}
_TIMES = {"pre", "post", "before", "after", "baseline"}


class GroupColumn(NamedTuple):
    statistic: Statistic
    group: Group


@lru_cache(maxsize=4096)
def group_column(header: str) -> GroupColumn | None:
    """As metafor, meta, RevMan, CMA and Stata name them: "m1i", "event.e", "Control SD", "tpos"."""
    if cell := _FOUR_CELLS.get(letters(header).removesuffix("i")):
        return GroupColumn(cell[0], (cell[1],))
    said = [word for word in words(header) if word not in _NO_NAME]
    if len(said) > 1 and said[-1] == "i" and said[-2].isdigit():
        said.pop()
    said = [word[0] if word in ("ti", "ci") else word for word in said]
    if len(said) == 2 and "controls" in said and (exposure := _EXPOSURES.intersection(said)):
        return GroupColumn(NON_EVENTS, tuple(exposure))  # of a case-control study
    if said == ["patients", "n"]:
        return GroupColumn(SIZES, ("patients",))
    for statistic, pattern in _STATISTICS.items():
        if (rest := without(pattern, said)) is not None:
            is_share = statistic in (EVENTS, NON_EVENTS) and SHARE.search(header)
            return None if is_share else GroupColumn(statistic, rest)
    for index, word in enumerate(said):
        others = (*said[:index], *said[index + 1 :])
        if word in _INITIALS and others:
            return GroupColumn(_INITIALS[word], others)
        for pattern, statistic in (*_INITIALS.items(), *((p, s) for s, p in _STATISTICS.items())):
            joined = f"(?:{pattern}){_SHORT_GROUP}i?|{_SHORT_GROUP}(?:{pattern})"
            if match := re.fullmatch(joined, word):
                return GroupColumn(statistic, (*others, match[1] or match[2]))
    return None


def raw_columns(headers: Sequence[str]) -> Iterator[Columns]:
    """Each set of columns that is enough to compare two groups."""
    groups = _groups(headers)
    for form in RAW_FORMS:
        needed = list(zip(form[::2], form[1::2], strict=True))
        whole = [group for group, known in groups.items() if all(each in known for each in needed)]
        for pair in combinations(whole[:20], 2):
            # The same people before and after are not two groups.
            twice = _TIMES.intersection(set(pair[0]) ^ set(pair[1]))
            if not twice and (len(whole) == 2 or _are_opposites(*pair)):
                yield _assigned(groups, pair, needed)


def has_group_means(headers: Sequence[str]) -> bool:
    """Whether several columns are means with a group's spread or size beside them."""
    return sum(MEANS in known and len(known) > 1 for known in _groups(headers).values()) > 1


def size_columns(headers: Sequence[str]) -> Columns:
    """The two groups' sizes, if it is plain which they are. "n_men" and "n_women" are not."""
    if each := [header for header in headers if re.fullmatch(_EACH_GROUP, letters(header))]:
        return dict.fromkeys(SIZES, each[0])
    groups = _groups(headers)
    sized = [group for group, known in groups.items() if SIZES in known and len(group) == 1]
    pairs = [pair for pair in combinations(sized[:20], 2) if _side(pair[0]) != _side(pair[1])]
    best = [pair for pair in pairs if _are_opposites(*pair)] or pairs
    return _assigned(groups, best[0], [SIZES]) if len(best) == 1 else {}


def other_events(headers: Sequence[str], columns: Columns) -> Iterator[Columns]:
    """Where events are headed by their outcome, as "drug.deaths" is, the pairs headed likewise."""
    if not all(role in columns for role in (*EVENTS, *SIZES)):
        return
    first, second = (words(columns[role]) for role in EVENTS)
    outcome = set(first) & set(second)
    if not outcome - {"event", "events", "cases", "x", "e", "r", "i", "group", "arm", "in", "n"}:
        return
    of_each = [
        {
            tuple(word for word in words(header) if word not in own): header
            for header in headers
            if own and own < set(words(header)) and header not in columns.values()
        }
        for own in (set(first) - outcome, set(second) - outcome)
    ]
    for name in (name for name in of_each[0] if name in of_each[1]):
        pair = [each[name] for each in of_each]
        if (column := group_column(" ".join((*name, "1")))) is None or column.statistic is EVENTS:
            yield columns | dict(zip(EVENTS, pair, strict=True))


def _groups(headers: Sequence[str]) -> dict[Group, dict[Statistic, str]]:
    groups: dict[Group, dict[Statistic, str]] = {}
    seen = Counter[Statistic]()
    has_sds = any(each.statistic is SDS for header in headers for each in statistics_in(header))
    for header in headers:
        for statistic, group in statistics_in(header):
            if not group and is_repeated(header):  # Events, Total, Events, Total
                seen[statistic] += 1
                group = (str(seen[statistic]),)
            if statistic is SIZES and not has_sds and _counts_events(header, headers):
                statistic = EVENTS
            if group:
                groups.setdefault(group, {}).setdefault(statistic, header)
    # meta's "Se", beside "Me" and "Sc", is the experimental group's SD.
    if SDS in groups.get(("c",), {}) and "Se" in headers:
        groups.setdefault(("e",), {}).setdefault(SDS, "Se")
    for known in groups.values():  # beside an SD, x is a mean
        has_spread = SDS in known or MEAN_SES in known
        if has_spread and MEANS not in known and letters(known.get(EVENTS, ""))[:1] == "x":
            known[MEANS] = known.pop(EVENTS)
    for group, known in groups.items():  # "post_mean_t" goes with "n_t"
        whose = tuple(word for word in group if word not in _RESULTS)
        if MEANS in known and (size := groups.get(whose, {}).get(SIZES)):
            known.setdefault(SIZES, size)
    return groups


def _counts_events(header: str, headers: Sequence[str]) -> bool:
    """As "Control n" does beside "Control N"."""
    total = re.sub(r"(?<![^\W_])n(?![^\W_])", "N", header)
    return total != header and total in headers


def statistics_in(header: str) -> list[GroupColumn]:
    """Two, under a header such as "Control n/N"."""
    if not (joined := joined_roles(header)):
        return [column] if (column := group_column(header)) else []
    group = tuple(word for word in words(joined.rest) if word not in _NO_NAME)
    return [GroupColumn(joined.first, group), GroupColumn(joined.second, group)]


def _assigned(
    groups: dict[Group, dict[Statistic, str]], pair: tuple[Group, Group], needed: list[Statistic]
) -> Columns:
    """The treated come first and the controls second, and otherwise the order is the table's."""
    shared = set(pair[0]) & set(pair[1])
    ordered = sorted(pair, key=lambda group: _side([w for w in group if w not in shared]))
    return {
        statistic[place]: groups[group][statistic]
        for place, group in enumerate(ordered)
        for statistic in needed
    }


def _side(group: Sequence[str]) -> int:
    """Below 0 for the treated, above it for the controls, and 0 if unsaid.

    Words count for more than initials, and "treatment as usual" is a control.
    """
    telling = [word for word in group if len(word) > 1 or len(group) == 1]  # not in "vitamin c"
    for names, sign in ((_SECOND, 1), (_FIRST, -1)):
        if word := next((word for word in telling if re.fullmatch(names, word)), None):
            return sign * min(len(word), 2)
    return 0


def _are_opposites(one: Group, other: Group) -> bool:
    """Whether the names differ only in which side they are on."""
    sides = [_side([word]) for word in set(one) ^ set(other)]
    return len(sides) == 2 and min(sides) < 0 < max(sides)
