"""Telling the user what a table holds, when that is neither effects nor two groups' results."""

from collections.abc import Mapping

from engine.tables.headers.meanings import SHARE, SQUARED
from engine.tables.sheets import Sheet

Signs = Mapping[tuple[str, ...], str]  # headers that together give a design away, and what to say

_NEEDS = "File Drawer needs an effect with its uncertainty, or the counts or means of two groups."
_EVENTS = ".*(?:event|death|cases|respon).*"
_RATES = (
    "The table holds events over person-time. Work out each study's rate ratio with its interval,"
    " and give those."
)
# Whole headers, which leave no doubt.
_CERTAIN: Signs = {
    ("x1i?|events?[1e]", "t1i?|time[1e]"): _RATES,
    ("om?e|ominuse", "v|var(?:iance)?"): (
        "The table holds O − E and its variance V. Give (O − E) / V as the log ratio, with 1 / V as"
        " its variance."
    ),
    ("tp", "tn"): (
        f"The table holds the accuracy of a diagnostic test, which is out of scope. {_NEEDS}"
    ),
    ("xi?|events?|cases|resp|prop(?:ortion)?|prevalence", "ni?|total|samplesize"): (
        f"The table holds proportions in single groups, which are out of scope. {_NEEDS}"
    ),
    ("mi?|mean", "sdi?", "ni?"): (
        f"The table holds the means of single groups, which are out of scope. {_NEEDS}"
    ),
}
# Parts of headers, which may only describe the studies.
_LIKELY: Signs = {
    (_EVENTS, ".*(?:person|patient)(?:years|months|days|time).*"): _RATES,
    (f".*(?:{SQUARED}).*",): (
        "A squared effect, such as η² or R², has no sign and cannot be pooled. Give each study's r"
        " or d, with the sign of its result."
    ),
    (".*median.*", ".*(?:iqr|quartile).*"): (
        "The table holds medians and quartiles, which are not means and SDs. Estimate those first,"
        " and give them."
    ),
    ("[tf](?:val|value|stat|statistic)?", "n[12]?|df|samplesize"): (
        "A test statistic is not an effect. Work each into an r or a d, with the sign of its"
        " result, and give those."
    ),
}


def certain_design(sheet: Sheet) -> str | None:
    return _first_shown(sheet, _CERTAIN)


def likely_design(sheet: Sheet) -> str | None:
    """For when there is nothing else to offer."""
    if sum(bool(SHARE.search(header)) for header in sheet.headed(_EVENTS)) > 1:
        return (
            "The table holds events as percentages or rates. Give the number of people with the"
            " event in a column of its own."
        )
    return _first_shown(sheet, _LIKELY)


def _first_shown(sheet: Sheet, signs: Signs) -> str | None:
    return next((said for heads, said in signs.items() if all(map(sheet.headed, heads))), None)
