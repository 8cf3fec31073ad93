"""Columns that mark some rows as left out, as reversed, or as holding SEs in place of SDs."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.errors import quote
from engine.tables.headers.meanings import meaning_of
from engine.tables.reading import Candidate, Reading, UnclearTable, Wishes
from engine.tables.roles import Role
from engine.tables.sheets import Sheet

_YES, _NO = "yes|y|true|1|x", "no|n|false|0|"
_CONTRARY = re.compile("neg(?:ative)?|[-−]1?|opposite|reversed?|favou?rs control", re.IGNORECASE)
_WHY_EXCLUDED = "exclu(?:de|ded|sion)reasons?|reasons?(?:for|of)?exclu(?:sion|ding|ded)"
_DIRECTION = "(?:effect|es|scale)?(?:direction|sign)(?:of(?:the)?effect)?"
_REVERSED = "(?:reversed?|flip(?:ped)?|invert(?:ed)?)(?:sign|scale|scored|scoring|coded)?"
_SPREAD_KIND = "(?:error|variance|var|dispersion|variability|spread)(?:type|measure)|sd(?:or)?se"


def check_included(sheet: Sheet, wishes: Wishes) -> None:
    """The studies that a review left out often stay in its sheet, with a mark."""
    named = {sheet.header_named(name, "only") for name, _ in wishes.only} | {wishes.by}
    for pattern, kept in (("included?", _YES), ("excluded?", _NO), (_WHY_EXCLUDED, "")):
        for header in sheet.headed(f"(?:{pattern})(?:in(?:meta)?(?:analysis|ma))?"):
            marks = Counter(sheet.texts(header))
            are_marks = not kept or all(re.fullmatch(f"(?i){_YES}|{_NO}", mark) for mark in marks)
            wanted = [mark for mark in marks if re.fullmatch(f"(?i){kept}", mark)]
            if are_marks and header not in named and len(wanted) == 1 < len(marks):
                only = replace(wishes, only=(*wishes.only, (header, wanted[0])))
                raise UnclearTable(
                    f"The column {quote(header)} marks some rows as left out.",
                    [
                        Candidate(f"Only the others ({marks[wanted[0]]:,} of the rows)", only),
                        Candidate("Every row, as two groups", replace(wishes, by=header)),
                    ],
                )


def check_signs(sheet: Sheet, header: str, estimates: Floats) -> None:
    """An effect's size may be in one column, and its sign in another."""
    for signs in sheet.headed(_DIRECTION):
        contrary = np.array([bool(_CONTRARY.fullmatch(text)) for text in sheet.texts(signs)])
        if not (estimates < 0).any() and not contrary.all() and (estimates[contrary] > 0).any():
            raise UnclearTable(
                f"Every value of {quote(header)} runs one way, but {quote(signs)} says that row"
                f" {sheet.rows[contrary.argmax()]} runs the other. Reverse such effects.",
                [],
                "If the effects are right as they stand, name their column with `estimate`.",
            )


def check_groups(sheet: Sheet, reading: Reading, estimates: Floats, wishes: Wishes) -> None:
    """A column may say that some rows' counts or means are not what their headers say."""
    as_they_stand = replace(wishes, column=reading.columns, measure=reading.measure)
    done = Candidate("That is done, so every row as it stands", as_they_stand)
    known = np.isfinite(estimates) & (estimates != 0)
    for pattern, mark in ((_DIRECTION, _CONTRARY.pattern), (_REVERSED, _YES)):
        for header in sheet.headed(pattern):
            marked = np.array([bool(re.fullmatch(f"(?i){mark}", t)) for t in sheet.texts(header)])
            # Marks that follow the signs only describe the results.
            if np.ptp(marked * 1) and len(set((marked == (estimates < 0))[known])) > 1:
                raise UnclearTable(
                    f"The column {quote(header)} says that row {sheet.rows[marked.argmax()]} runs"
                    " the other way. Exchange the two groups' numbers in such rows.",
                    [done],
                )
    for header in sheet.headed(_SPREAD_KIND) if Role.SD_1 in reading.columns else ():
        for row, text in zip(sheet.rows, sheet.texts(header), strict=True):
            if meaning_of(text).role in (Role.SE, Role.INTERVAL):
                raise UnclearTable(
                    f"The column {quote(header)} says that row {row} gives {quote(text)} in place"
                    " of SDs. Work out the SDs in such rows: an SD is the SE times √n.",
                    [done],
                )
