"""What the headers and cells of a sheet offer, and which uncertainty belongs to which estimate."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.effects.reported import Scale
from engine.errors import InputError, quote
from engine.tables.cells import is_numeric
from engine.tables.extracting.number_columns import (
    holds_estimates_with_intervals,
    holds_intervals,
    is_dummy,
    is_whole,
)
from engine.tables.headers.meanings import (
    Meaning,
    is_estimate,
    is_repeated,
    letters,
    level_named,
    meaning_of,
    names_only_interval,
    own_name,
)
from engine.tables.headers.two_groups import Columns, raw_columns, size_columns
from engine.tables.headers.two_in_a_cell import joined_roles
from engine.tables.reading import USUAL_LEVEL, Wishes
from engine.tables.roles import ESTIMATES, SIZES, SPREADS, UNCERTAINTIES, Role
from engine.tables.sheets import Sheet


class Claim(IntEnum):
    """How far the headers say that an uncertainty is an estimate's."""

    NONE = 0
    OPEN = 1  # "se", which any estimate may have
    NAMED = 2  # "se_beta", for "beta"


class Inventory:
    def __init__(self, sheet: Sheet, wishes: Wishes, kind: Meaning) -> None:
        """`kind` is the kind of effect that a column of text says the rows are, if one does."""
        self.sheet, self.wishes, self.kind = sheet, wishes, kind
        sample = sheet.body[:: len(sheet.body) // 500 + 1]
        self.numeric = [
            header
            for at, header in enumerate(sheet.headers)
            if joined_roles(header) or any(row[at] != "" and is_numeric(row[at]) for row in sample)
        ] or list(sheet.headers)
        self.raw = list(raw_columns(self.numeric))
        sized = {role: wishes.column[role] for role in SIZES if role in wishes.column}
        self.sizes: Columns = size_columns(self.numeric) | sized
        of_groups = {header for columns in (*self.raw, self.sizes) for header in columns.values()}
        self.meanings = {h: self._meaning(h) for h in self.numeric if h not in of_groups}
        self.estimates = [h for h, meaning in self.meanings.items() if is_estimate(meaning)]
        self.unknown = [h for h, meaning in self.meanings.items() if meaning.role is None]
        self.uncertainties = [h for h, m in self.meanings.items() if m.role in UNCERTAINTIES]

    def headed(self, role: Role) -> Columns:
        """The column that plainly has this role, if there is one."""
        found = (h for h, meaning in self.meanings.items() if meaning == Meaning(role))
        header = self.wishes.column.get(role) or next(found, None)
        return {role: header} if header else {}

    def possible_estimates(self) -> list[str]:
        """Those headed as estimates, or as means, and any column that an uncertainty names."""
        named = {self.meanings[header].tag.replace(" ", "") for header in self.uncertainties}
        return [
            header
            for header in self.meanings
            if header in self.estimates
            or letters(header) in ("mean", "givmean")
            or (own_name(header) in named - {""} and self.meanings[header].role not in SPREADS)
            if header in self.estimates or not self.is_empty(header)
        ]

    def owned_by(self, estimate: str) -> Iterator[tuple[str, Claim]]:
        for header in self.uncertainties:
            if header != estimate and (claim := self.claim(estimate, header)):
                yield header, claim

    def claim(self, estimate: str, uncertainty: str) -> Claim:
        tag = self.meanings.get(uncertainty, Meaning()).tag
        if is_repeated(uncertainty) and not tag:  # CMA puts a "Std Err" after each effect
            before = self.sheet.headers[: self.sheet.headers.index(uncertainty)]
            owners = [header for header in before if header in (*self.estimates, estimate)]
            return Claim.OPEN if owners[-1:] in ([], [estimate]) else Claim.NONE
        if not tag:
            return Claim.OPEN
        mine, named, joined = meaning_of(estimate), meaning_of(tag), tag.replace(" ", "")
        if joined in self._own_names:
            exact = joined == own_name(estimate)
            return Claim.NAMED if exact else Claim.NONE
        if tag == mine.tag or (tag, letters(estimate)) == ("giv", "givmean"):  # Cochrane's
            return Claim.NAMED
        if self.is_of_logs(uncertainty):
            return Claim.OPEN if mine.vague or _family(mine) is Scale.RATIO else Claim.NONE
        if tag == "z":
            return Claim.OPEN if _family(mine) is Scale.CORRELATION else Claim.NONE
        if not is_estimate(named) and meaning_of(uncertainty.partition("(")[0]) == Meaning(Role.SE):
            return Claim.OPEN  # "SE (bootstrap)"
        if not is_estimate(named) or named.tag != mine.tag or not is_estimate(mine):
            return Claim.NONE
        alike = _family(named) is _family(mine) and named.measure in (None, mine.measure)
        return Claim.OPEN if named.vague or mine.vague or alike else Claim.NONE

    def is_of_logs(self, uncertainty: str) -> bool:
        """As "se_log" and Stata's "_selogES" are, without saying of which ratio."""
        tag = self.meanings.get(uncertainty, Meaning()).tag
        return bool(re.fullmatch("(?:log|ln) ?(?:es)?", tag))

    def names(self, uncertainty: str, estimate: str) -> bool:
        return self.claim(estimate, uncertainty) is Claim.NAMED

    def unexplained(self, used: set[str]) -> list[str]:
        """Likely SEs and variances that are not in use, and that name no other column."""
        return [
            header
            for header in self.uncertainties
            if self.meanings[header].role in SPREADS
            and header not in used
            and not any(self.names(header, other) for other in self.possible_estimates())
            and not self._has_a_mean(header)
            and not is_whole(values := self.sheet.numbers(header)[0])
            and (values > 0).any()
            and not (values < 0).any()
        ]

    @cached_property
    def level(self) -> float:
        """That of the intervals, which a column may state."""
        wished = self.wishes.level
        for header in self.numeric:
            if not re.fullmatch("(?:ci|conf|confidence)?level|conf|confidence", letters(header)):
                continue
            values = self.sheet.numbers(header)[0]
            texts = {*self.sheet.texts(header), *(f"{100 * v:g}" for v in values[values < 1])}
            levels = {level_named(text) for text in texts if not text.startswith(("0", "."))} - {
                None
            }
            if len(levels) > 1 or (wished and levels - {wished}):
                raise InputError(
                    f"The column {quote(header)} gives another level than that of the other"
                    " intervals, or of `level`. All intervals must have the same level."
                )
            wished = wished or next(iter(levels), None)
        return wished or USUAL_LEVEL

    def is_empty(self, header: str) -> bool:
        """RevMan and Cochrane fill the columns that do not apply with zeros."""
        values = self.sheet.numbers(header)[0]
        return len(values) > 1 and bool(np.all(values == 0))

    def _has_a_mean(self, uncertainty: str) -> bool:
        """As "Age SE" has in "Age mean"."""
        tag = self.meanings[uncertainty].tag.replace(" ", "")
        return bool(tag and self._own_names & {f"{tag}mean", f"mean{tag}"})

    @cached_property
    def _own_names(self) -> set[str]:
        return {own_name(header) for header in self.numeric}

    @cached_property
    def _split_intervals(self) -> dict[str, str]:
        """A "95% CI" that spans its two limits, with the column that it leaves without a header."""
        return {
            left: right
            for left, right in pairwise(self.numeric)
            if meaning_of(left).role is Role.INTERVAL and re.fullmatch(r"Column \d+", right)
            if not holds_intervals(self.sheet, left)
        }

    def _meaning(self, header: str) -> Meaning:
        meaning = meaning_of(header)
        if (meaning.role is None or is_estimate(meaning)) and holds_intervals(self.sheet, header):
            return Meaning(Role.INTERVAL, own_name(header)) if meaning.role else Meaning()
        if names_only_interval(header) and holds_estimates_with_intervals(self.sheet, header):
            return Meaning(Role.ESTIMATE, vague=True)
        if is_estimate(meaning) and is_dummy(self.sheet.numbers(header)[0]):
            return Meaning()
        if meaning.role is Role.INTERVAL and not holds_intervals(self.sheet, header):
            return Meaning(Role.LOWER) if header in self._split_intervals else Meaning()
        if header in self._split_intervals.values():
            return Meaning(Role.UPPER)
        if letters(header) == "se2" and not self._own_names & {"se", "se1"}:
            return Meaning(Role.VARIANCE)
        may_be_code = is_estimate(meaning) and (meaning.tag or letters(header) in ("b", "y"))
        if may_be_code and is_whole(self.sheet.numbers(header)[0]):
            return Meaning()
        # A name joined to that of another column, as in "vars1" beside "s1".
        joined = re.fullmatch("(se|var)(.+)", letters(header))
        if not meaning.role and joined and len(joined[2]) > 1 and joined[2] in self._own_names:
            return Meaning(Role.SE if joined[1] == "se" else Role.VARIANCE, joined[2])
        return meaning


def _family(meaning: Meaning) -> Scale | None:
    return ESTIMATES.get(meaning.role) if meaning.role else None
