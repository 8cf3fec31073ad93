"""Tables that must not be pooled whole: several outcomes, networks, and single arms."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engine.errors import InputError, quote
from engine.tables.cells import count_numbers, is_numeric
from engine.tables.extracting.routes_to_se import listed
from engine.tables.extracting.study_ids import cluster_codes
from engine.tables.headers.meanings import Meaning, is_estimate, meaning_of
from engine.tables.headers.two_groups import raw_columns
from engine.tables.reading import MOST_CANDIDATES, Candidate, UnclearTable, Wishes
from engine.tables.sheets import Sheet

_ANALYSIS = "(?:comparison|outcome|analysis)(?:number|group|no)|analysisname"  # RevMan, Cochrane
_OUTCOME = "(?:outcome|endpoint)s?(?:name|measure|type|variable)?|var(?:iable)?[12]"
_KIND = "(?:effect(?:size)?|es|summary)?(?:measure|metric|type)|typeof(?:effect|es)|sm"
_TREATMENT = "treat(?:ment)?|trt|arm|intervention"
_CONTROL = re.compile("placebo|control|wait.?(?:ing)? ?list|usual care|no treatment", re.IGNORECASE)


def kinds_named(sheet: Sheet) -> tuple[str, list[Meaning]]:
    """The column that says what kind of effect each row is, and the kinds that it names."""
    for header in sheet.headed(_KIND):
        meanings = [meaning_of(text) for text in dict.fromkeys(sheet.texts(header)) if text]
        if meanings and all(is_estimate(each) and not each.tag for each in meanings):
            return header, list(dict.fromkeys(meanings))
    return "", []


def check_one_outcome(whole: Sheet, studies: Sheet, labels: Sequence[str], wishes: Wishes) -> None:
    """`whole` has the `labels`, and the summary rows that `studies` lacks."""
    if analyses := studies.headed(_ANALYSIS):
        _ask(
            _with_data(studies, analyses), analyses, wishes, titles=_titles(whole, analyses, labels)
        )
    header, kinds = kinds_named(whole)
    if len(kinds) > 1:
        _ask(studies, [header], wishes)
        raise InputError(
            f"The column {quote(header)} names several measures, which cannot be pooled. Keep the"
            " rows of one."
        )
    if wishes.all_outcomes or wishes.cluster:
        return
    by = studies.header_named(wishes.by, "by") if wishes.by else None
    outcomes = [
        header
        for header in studies.headed(_OUTCOME)
        if header != by and not all(map(is_numeric, set(studies.texts(header)) - {""}))
    ]
    if any(raw_columns(studies.headers)):  # a review's counts, table by table
        outcomes += [h for h in studies.headed("table|analysis") if h != by]
    _ask(studies, [h for h in outcomes if _has_few_values(studies, h)], wishes, may_pool=True)


def check_no_network(sheet: Sheet) -> None:
    arms = sheet.headed(f"(?:t|{_TREATMENT})[1-3]")
    names = [{text for text in sheet.texts(h) if text not in ("", "NA")} for h in arms]
    names = [each for each in names if not all(map(is_numeric, each))]
    if len(names) > 1 and (len(names) > 2 or names[0] & names[1]) and len(set().union(*names)) > 2:
        raise InputError(
            f"The columns {listed(arms)} compare a network of treatments, which is out of scope."
            " Keep the rows of one pair of treatments, in the same order, with `only`."
        )


def check_no_arms(sheet: Sheet, cluster: Sequence[str], has_effects: bool) -> None:
    """Rows with effects may be treatments against one control, unless one is the control."""
    for header in sheet.headed(_TREATMENT if has_effects else f"{_TREATMENT}|group|condition|int"):
        treatments, studies = sheet.texts(header), cluster_codes(sheet, cluster).tolist()
        per_study = len(set(zip(studies, treatments, strict=True))) / max(len(set(studies)), 1)
        named = sheet.headed("arms") or any(map(_CONTROL.fullmatch, set(treatments)))
        if (named and per_study > 1) or (not has_effects and per_study > 1.5):
            raise InputError(
                f"Each row is one arm of a study, named in {quote(header)}, and not a comparison."
                " Networks and single arms are out of scope. For one pair of treatments, put each"
                " study's two arms side by side in one row."
            )


def _has_few_values(sheet: Sheet, header: str) -> bool:
    """Where most rows have their own, the column describes one outcome in many words."""
    return len(set(sheet.texts(header))) <= len(sheet.body) / 2


def _keys(sheet: Sheet, headers: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*map(sheet.texts, headers), strict=True))


def _with_data(sheet: Sheet, headers: Sequence[str]) -> Sheet:
    """Without the rows that only give a comparison its title."""
    rest = [at for at, header in enumerate(sheet.headers) if header not in headers]
    filled = [count_numbers(row[at] for at in rest) >= 2 for row in sheet.body]
    return sheet.with_only(np.array(filled, dtype=np.bool_))


def _titles(
    whole: Sheet, headers: Sequence[str], labels: Sequence[str]
) -> dict[tuple[str, ...], str]:
    """An analysis is named in a column, or else by its first row."""
    names = next((whole.texts(header) for header in whole.headed("analysisname")), labels)
    return dict(reversed(list(zip(_keys(whole, headers), names, strict=True))))


def _ask(
    sheet: Sheet,
    headers: Sequence[str],
    wishes: Wishes,
    titles: Mapping[tuple[str, ...], str] | None = None,
    may_pool: bool = False,
) -> None:
    """Offer each set of rows that these columns tell apart, if there is more than one."""
    sizes = Counter(key for key in _keys(sheet, headers) if any(key))
    asked = {sheet.header_named(name, "only") for name, _ in wishes.only}
    if len(sizes) < 2 or (may_pool and asked >= set(headers)):
        return
    needed = list(range(len(headers)))
    for spare in reversed(range(len(headers))):
        others = [at for at in needed if at != spare]
        if len({tuple(key[at] for at in others) for key in sizes}) == len(sizes):
            needed = others
    telling = [headers[at] for at in needed]
    kept = tuple(pair for pair in wishes.only if sheet.header_named(pair[0], "only") not in telling)
    candidates = [
        Candidate(
            f"Only {quote((titles or {}).get(key) or ', '.join(key))} ({size:,} of the rows)",
            replace(wishes, only=(*kept, *((headers[at], key[at]) for at in needed))),
        )
        for key, size in list(sizes.items())[:MOST_CANDIDATES]
    ]
    if may_pool:
        if len(telling) == 1 and not wishes.by:
            candidates.append(Candidate("Each outcome as a group", replace(wishes, by=telling[0])))
        together = replace(wishes, all_outcomes=True)
        candidates.append(Candidate("All together, if they measure the same thing", together))
    raise UnclearTable(
        f"The table holds {len(sizes):,} outcomes or measures, told apart by {listed(telling)},"
        " which should not be pooled as one.",
        candidates,
    )
