"""From a result as a paper prints it to an estimate and its SE on the scale of analysis.

The calculator and the table reader both come through here. The conversions are those of the
Cochrane Handbook (Higgins et al. 2019, section 6.3).
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from engine.arrays import Bools, Floats
from engine.errors import InputError

# Squares and reciprocal squares of anything in this range can be summed without overflow.
SMALLEST_SE, LARGEST = 1e-100, 1e100


class Scale(StrEnum):
    """What kind of number is printed. Ratios are analysed as logs, correlations as Fisher's z."""

    PLAIN = "plain"
    RATIO = "ratio"
    CORRELATION = "correlation"

    def shown(self, values: ArrayLike) -> Floats:
        """From the scale of analysis to the printed one."""
        return self._apply(values, np.exp, np.tanh)

    def analysed(self, values: ArrayLike) -> Floats:
        """From the printed scale to that of analysis. Not finite where a value is impossible."""
        return self._apply(values, np.log, np.arctanh)

    def _apply(self, values: ArrayLike, to_ratio: np.ufunc, to_correlation: np.ufunc) -> Floats:
        function = {Scale.RATIO: to_ratio, Scale.CORRELATION: to_correlation}.get(self, np.positive)
        with np.errstate(all="ignore"):
            result: Floats = function(np.asarray(values, dtype=np.float64))
        return result


class Uncertainty(StrEnum):
    """How a report states its uncertainty. A ratio's SE or variance is that of its log."""

    SE = "se"
    VARIANCE = "variance"
    INTERVAL = "ci"
    N = "n"  # for a correlation
    T = "t"
    P = "p"


class Fault(NamedTuple):
    """Why a report cannot be used. `problem` continues a sentence that starts with `field`."""

    field: str
    problem: str
    maybe_ratio: bool = False


@dataclass(frozen=True)
class Converted:
    """Reports on the scale of analysis. Where an index has a fault, the SE is NaN."""

    estimate: Floats
    se: Floats
    faults: dict[int, Fault]


def from_report(
    estimate: float,
    *,
    se: float | None = None,
    ci: tuple[float, float] | None = None,
    level: float = 0.95,
    p: float | None = None,
    one_sided_p: bool = False,
    t: float | None = None,
    df: float | None = None,
    scale: Scale = Scale.PLAIN,
) -> tuple[float, float]:
    """One result's (estimate, se), on the scale of analysis."""
    offered = {Uncertainty.SE: se, Uncertainty.INTERVAL: ci, Uncertainty.P: p, Uncertainty.T: t}
    given = [form for form, value in offered.items() if value is not None]
    if not given:
        raise InputError("is needed, or else `ci`, `p` or `t`", "se")
    form = given[0]
    if len(given) > 1:
        raise InputError(f"cannot be given together with `{form}`: choose one", given[1].value)
    result = convert(
        np.array([estimate], dtype=np.float64),
        form,
        np.array(offered[form], dtype=np.float64).reshape(-1, 1),
        scale=scale,
        level=level,
        one_sided_p=one_sided_p,
        df=np.nan if df is None else df,
    )
    fault = result.faults.get(0)
    if fault and not fault.maybe_ratio:
        raise InputError(fault.problem, fault.field)
    plain = scale is Scale.PLAIN
    if fault or (plain and ci and lean_like_ratios(np.array([[ci[0]], [estimate], [ci[1]]]))):
        raise InputError(
            f"is lopsided around {estimate:.10g}, so the estimate is probably a ratio. If so,"
            " switch on `ratio`; if not, give `se` or `p`",
            "ci",
        )
    return float(result.estimate[0]), float(result.se[0])


def convert(
    printed: Floats,
    form: Uncertainty,
    values: Floats,
    *,
    scale: Scale,
    level: float = 0.95,
    one_sided_p: bool = False,
    df: Floats | float = np.nan,
) -> Converted:
    """Many reports of one form. `values` has one row, or two for an interval's limits.

    Where `df` is NaN, intervals and p-values follow the normal distribution.
    """
    estimate = scale.analysed(printed)
    value = values[0]
    df = np.broadcast_to(df, printed.shape)
    faults: dict[int, Fault] = {}

    def require(holds: Bools, field: str, problem: str, maybe_ratio: bool = False) -> None:
        """Keep each report's first fault. In `problem`, {0} is the estimate and {1}, {2} values."""
        for index in np.flatnonzero(~holds).tolist():
            if index not in faults:
                numbers = (f"{number:.10g}" for number in (printed[index], *values[:, index]))
                faults[index] = Fault(str(field), problem.format(*numbers), maybe_ratio)

    with np.errstate(all="ignore"):
        require(abs(estimate) < LARGEST, "estimate", _IMPOSSIBLE[scale])
        require(np.isfinite(values.sum(axis=0)), form, "must be finite")
        if form in (Uncertainty.INTERVAL, Uncertainty.P):
            require(~(df <= 0), form, "needs degrees of freedom above 0")
        if form in (Uncertainty.T, Uncertainty.P):
            require(estimate != 0, "estimate", "of {0} means no effect, so p or t gives no SE")
        match form:
            case Uncertainty.SE | Uncertainty.VARIANCE:
                require(value > 0, form, "must be above 0, not {1}")
                se = value if form is Uncertainty.SE else np.sqrt(value)
            case Uncertainty.N:
                require(value > 3, form, "must be above 3, not {1}")
                se = 1 / np.sqrt(value - 3)  # Fisher (1921)
            case Uncertainty.T:
                require(value != 0, form, "must not be 0")
                se = abs(estimate / value)  # papers often print t without its sign
            case Uncertainty.P:
                tail = value if one_sided_p else value / 2
                require((value > 0) & (value < 1), form, "must be above 0 and below 1, not {1}")
                require(tail != 0.5, form, "of 0.5, one-sided, means no effect, so it gives no SE")
                se = abs(estimate / _critical(tail, df))
            case Uncertainty.INTERVAL:
                lower, upper = values
                low, high = scale.analysed(values)
                require(lower < upper, form, _BACKWARDS)
                require(np.isfinite(high - low), form, _IMPOSSIBLE_LIMITS[scale])
                inside = (lower <= printed) & (printed <= upper)
                require(inside, "estimate", "of {0} lies outside its own interval ({1} to {2})")
                lopsided, like_ratio = _lopsided(np.vstack([lower, printed, upper]), scale)
                require(~like_ratio, form, _LIKE_A_RATIO, maybe_ratio=True)
                require(~lopsided, form, _LOPSIDED[scale])
                se = (high - low) / (2 * _critical(np.full_like(low, (1 - level) / 2), df))
        require((se > SMALLEST_SE) & (se < LARGEST), form, "gives an SE too extreme to work with")
    se = se.copy()
    se[list(faults)] = np.nan
    return Converted(estimate, se, faults)


def near_one(printed: Floats) -> bool:
    """Whether columns of (lower, estimate, upper) make far more sense against 1 than against 0."""
    lower, estimate, _ = printed
    return bool((lower > 0).all() and np.median(abs(np.log(estimate))) < 0.5)


def lean_like_ratios(printed: Floats) -> bool:
    """Near 1, rounding could explain a ratio's lean. So ask which scale centres these better."""
    if not near_one(printed):
        return False
    lower, estimate, upper = printed
    plain, logs = (lower + upper) / 2 - estimate, np.sqrt(lower * upper) - estimate
    return bool(logs @ logs < plain @ plain)


def rounding_error(printed: Floats) -> Floats:
    """How far rounding may have moved each number, if each column was printed alike.

    Trailing zeros are lost, so the neighbours tell: 0.6 beside 0.75 was 0.60. "Alike" may mean to
    the same decimals or to the same significant digits, and the coarser reading counts.
    """
    known = np.isfinite(printed) & (printed != 0)
    size = np.where(known, abs(printed), 1.0)
    first = np.floor(np.log10(size))
    digits = np.full(printed.shape, 9.0)
    with np.errstate(all="ignore"):
        for count in range(8, 0, -1):
            units = size / 10 ** (first + 1 - count)
            digits[abs(units - np.rint(units)) < 1e-13 * units] = count
    last_by_decimals = np.where(known, first + 1 - digits, 0).min(axis=0, initial=0)
    last_by_digits = np.where(known, first + 1 - digits.max(axis=0), -np.inf)
    error: Floats = 0.5 * 10 ** np.maximum(last_by_decimals, np.minimum(last_by_digits, 0))
    return error


_IMPOSSIBLE = {
    Scale.PLAIN: "must be a finite number of ordinary size, not {0}",
    Scale.RATIO: "must be above 0 for a ratio, not {0}",
    Scale.CORRELATION: "must be between −1 and 1 for a correlation, not {0}",
}
_IMPOSSIBLE_LIMITS = {
    Scale.PLAIN: "({1} to {2}) needs finite limits of ordinary size",
    Scale.RATIO: "({1} to {2}) needs limits above 0 for a ratio",
    Scale.CORRELATION: "({1} to {2}) needs limits between −1 and 1 for a correlation",
}
_BACKWARDS = "({1} to {2}) must run from a lower limit to a higher one"
_LIKE_A_RATIO = "({1} to {2}) is lopsided around {0}, so the estimate is probably a ratio"
_LOPSIDED = {
    Scale.PLAIN: "({1} to {2}) is lopsided around {0}, so it gives no SE. Check the numbers, or"
    " give the SE or p",
    Scale.RATIO: "({1} to {2}) is lopsided around {0} on the log scale, where a ratio's interval"
    " is symmetric. Check that it is a ratio, or give its p",
    Scale.CORRELATION: "({1} to {2}) is lopsided around {0} on Fisher's z scale. Check the"
    " numbers, or give n",
}


def _critical(tail: Floats, df: Floats) -> Floats:
    """The t, or without degrees of freedom the z, that leaves `tail` above it."""
    critical: Floats = -ndtri(tail)
    finite = np.isfinite(df)
    critical[finite] = -stdtrit(df[finite], tail[finite])
    return critical


def _lopsided(printed: Floats, scale: Scale) -> tuple[Bools, Bools]:
    """Which of (lower, estimate, upper) rounding cannot centre, and which look like ratios."""

    def lean(points: Floats, on: Scale = scale) -> Floats:
        """The upper arm less the lower arm."""
        low, middle, high = np.vsplit(on.analysed(points), 3)
        return (high + low - 2 * middle).ravel()

    error = rounding_error(printed)
    # Limits are often cut to two decimals beside an estimate with more.
    error[::2] = np.maximum(error[::2], np.minimum(rounding_error(printed[::2]), 0.005))
    nudge = error * np.array([[1], [-1], [1]])
    width = scale.analysed(printed[2]) - scale.analysed(printed[0])
    # Exact and profile-likelihood intervals, common for ratios, lean a little by construction.
    slack = width * (0.01 if scale is Scale.PLAIN else 0.05)
    lopsided = (lean(printed - nudge) > slack) | (lean(printed + nudge) < -slack)
    if scale is not Scale.PLAIN:
        return lopsided, np.zeros_like(lopsided)
    # 2.0 (1.0 to 4.0) arrives as 2 (1 to 4), where rounding would excuse nearly anything.
    log_width = np.log(printed[2] / printed[0])
    blatant = (lean(printed) > width / 4) & (abs(lean(printed, on=Scale.RATIO)) < log_width / 8)
    like_ratio = (printed[0] > 0) & (lean(printed) > 0) & (lopsided | blatant)
    return lopsided | like_ratio, like_ratio
