"""Telling a total or pooled row from a study."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Floats
from engine.effects.reported import rounding_error
from engine.literature.heterogeneity import fit_tau2, weighted_mean

YEAR = re.compile(r"(?<![\d=])(?<!= )(?:1[89]|20)\d\d(?!\d)")
_TOTAL = (
    "(?:sub|grand)?total[es]?|overall|pooled|summary|combined|mean|average|avg|median|sum|all"
    "|fixed|random|common|[rf]e|meta|sd|min|max|count|prediction|gesamt|summe|mittelwert|totaal"
    "|moyenne|somme|media|suma|promedio|razem|итого|всего|合计|总计|合計|總計|합계"
)
_FILLER = (
    "sub|grand|group|subgroup|(?:un)?weighted|effects?|size|model|estimate|results?|studies|trials"
    "|analysis|analytic|interval|of|for|the|ci|or|rr|hr|s?md|es|[dgrkniv]|iv|mh|dl|reml|ml"
)
_STATA_METHOD = r"(?:D\+L|M-H|I-V) "
_SURNAMES = ("Overall", "Min", "Sum", "Re")
_STARTS_AS_TOTAL = re.compile(
    rf"\W*(?:{_STATA_METHOD})?(?:(?:{_FILLER})\W+)*(?:{_TOTAL})\b", re.IGNORECASE
)
_TOTAL_WORD = re.compile(f"{_TOTAL}|{_FILLER}", re.IGNORECASE)


def may_name_total(label: str) -> bool:
    """True of "Pooled across labs", but not of "Totaro" or "Overall & Smith 1999"."""
    return bool(_STARTS_AS_TOTAL.match(label[:200])) and not YEAR.search(label)


def names_total(label: str, dated: bool) -> bool:
    """Whether the label says nothing but "total". With a year beside it, Overall is a surname."""
    if not may_name_total(label) or (dated and label in _SURNAMES):
        return False
    before_remarks = re.split(r"(?<=\w)\s*[(\[:]", re.sub(_STATA_METHOD, "", label))[0]
    words = re.findall(r"[^\W\d_]+", before_remarks)
    return all(_TOTAL_WORD.fullmatch(word) for word in words)


def summary_kind(
    printed: Sequence[Floats], estimate: Floats, se: Floats, stands_out: bool
) -> str | None:
    """What the last row evidently is of those above it, if it is not one more study.

    A row that `stands_out`, as by lacking the label that the others have, needs less evidence.
    """
    # Three columns that add up exactly are no chance, even of two rows or with a gap in a fourth.
    whole = [column for column in printed if np.isfinite(column).all()]
    if len(se) > 2 and len(whole) > 2 and all(each[-1] == each[:-1].sum() for each in whole):
        return "sum"
    if np.isfinite(se[:-1]).sum() < (2 if stands_out else 3):
        return None
    errors = [rounding_error(column[-4:])[-1] + 1e-6 * abs(column[-1]) for column in printed]
    # Among coarsely rounded numbers a study often equals the mean by chance.
    fine = stands_out or errors[0] < np.nanstd(printed[0][:-1]) / 100
    for kind, summary in (("sum", np.nansum), ("mean", np.nanmean)):
        gaps = [abs(column[-1] - summary(column[:-1])) for column in printed]
        if np.less_equal(gaps, errors).all() and (fine or kind == "sum"):
            return kind
    usable = np.isfinite(se[:-1])
    pooled = _pooled(estimate[:-1][usable], se[:-1][usable] ** 2)
    if stands_out:
        reach, share = errors[0] + se[-1] / 4, 0.25
    else:
        reach = min(errors[0], se[-1] / 4) + se[-1] / 50
        share = min(errors[-1] / se[-1], 0.1) + 0.01
    if any(abs(estimate[-1] - m) <= reach and abs(se[-1] / s - 1) <= share for m, s in pooled):
        return "pooled estimate"
    return None


def _pooled(estimate: Floats, variance: Floats) -> Iterator[tuple[float, float]]:
    """The mean and SE that the usual programs print: fixed, DerSimonian-Laird (1986) and REML."""
    batch = estimate[np.newaxis], variance[np.newaxis]
    weight = 1 / variance
    q = weight @ (estimate - weighted_mean(*batch)[0]) ** 2
    moments = (q - len(weight) + 1) / (weight.sum() - weight @ weight / weight.sum())
    for tau2 in (0, max(0, moments), fit_tau2(*batch)[0]):
        mean, se = weighted_mean(batch[0], batch[1] + tau2)
        yield mean[0], se[0]
