"""The ways in which a table's columns lead to an SE."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats
from engine.effects.reported import Converted, Scale, Uncertainty, convert
from engine.tables.cells import quoted
from engine.tables.fields import CellColumn
from engine.tables.roles import Role, letters, level_named

TESTS = (Uncertainty.T, Uncertainty.P)
_FORMS = {
    Role.SE: Uncertainty.SE,
    Role.VARIANCE: Uncertainty.VARIANCE,
    Role.LOWER: Uncertainty.INTERVAL,
    Role.N: Uncertainty.N,
    Role.T: Uncertainty.T,
    Role.P: Uncertainty.P,
}  # the most exact first


@dataclass(frozen=True, eq=False)
class Route:
    """An estimate and the field, or pair of limits, that gives its SE."""

    estimate: CellColumn
    fields: tuple[CellColumn, ...]
    form: Uncertainty
    level: float
    result: Converted
    of_ratio: bool = False  # an SE that is the ratio's own, not its log's

    @cached_property
    def name(self) -> str:
        return " and ".join(dict.fromkeys(quoted(field.header) for field in self.fields))

    @cached_property
    def given(self) -> Bools:
        """The rows that have all the numbers for this route."""
        return ~np.isnan(self.estimate.values + self.fields[0].values + self.fields[-1].values)

    @cached_property
    def impossible(self) -> Bools:
        """The rows with a fault that no other column can make good, such as a negative SE."""
        if self.form in TESTS:
            return np.zeros_like(self.given)
        faulty = self.given & np.isnan(self.result.se)
        if (
            self.form is Uncertainty.INTERVAL
        ):  # a lopsided interval, as from a bootstrap, is no mistake
            lower, upper = (field.values for field in self.fields)
            faulty &= (self.estimate.values < lower) | (self.estimate.values > upper)
        return faulty

    @property
    def meaning(self) -> str:
        return {
            Uncertainty.SE: "standard errors",
            Uncertainty.VARIANCE: "variances, whose square roots are the standard errors",
            Uncertainty.INTERVAL: f"{self.level * 100:.4g}% intervals",
            Uncertainty.N: "sample sizes",
            Uncertainty.T: "t or z statistics",
            Uncertainty.P: "two-sided p-values",
        }[self.form]

    def why_not(self, index: int) -> str:
        """Why a row gets no SE this way."""
        for field in (self.estimate, *self.fields):
            if np.isnan(field.values[index]):
                return field.why_missing(index)
        fault = self.result.faults[index]
        if fault.field == "estimate":
            return f"the estimate {fault.problem} (column {quoted(self.estimate.header)})"
        subject = {
            Uncertainty.SE: "the SE",
            Uncertainty.VARIANCE: "the variance",
            Uncertainty.INTERVAL: "the interval",
        }
        return f"{subject.get(self.form, self.form)} {fault.problem} (column {self.name})"


def printed_scale(field: CellColumn) -> Scale:
    scales = {Role.RATIO: Scale.RATIO, Role.CORRELATION: Scale.CORRELATION}
    return scales.get(field.role, Scale.PLAIN)


def find_routes(
    estimates: Sequence[CellColumn], fields: Sequence[CellColumn], scale: Scale, level: float
) -> Iterator[Route]:
    """Every route that the fields offer, the most exact first."""
    df: Floats | float = next((f.values for f in fields if f.role is Role.DF), np.nan)
    uppers = [field for field in fields if field.role is Role.UPPER]
    for role, form in _FORMS.items():
        if form is Uncertainty.N and scale is not Scale.CORRELATION:
            continue
        groups: list[tuple[CellColumn, ...]] = [(field,) for field in fields if field.role is role]
        if form is Uncertainty.INTERVAL:
            groups = [(*lower, upper) for lower, upper in zip(groups, uppers, strict=False)]
        for group in groups:
            if is_se_of_r(group[0], estimates):
                continue
            named = level_named(" ".join(field.header for field in group)) or level
            values = np.array([field.values for field in group])
            # Limits may belong to the ratio or to its log: take the estimate that they fit.
            results = {
                e: convert(e.values, form, values, scale=printed_scale(e), level=named, df=df)
                for e in estimates
            }
            best = min(results, key=lambda estimate: len(results[estimate].faults))
            yield Route(best, group, form, named, results[best])


def distance(one: Route, other: Route) -> Floats:
    """How far apart each row's two SEs are, as a log."""
    return abs(np.log(one.result.se / other.result.se))


def typical_distance(one: Route, other: Route) -> float:
    apart = distance(one, other)
    return 0.0 if np.isnan(apart).all() else float(np.nanmedian(apart))


def roughly_agree(one: Route, other: Route) -> bool:
    """For t and p, which are rounded or capped too often to hold to each row."""
    return typical_distance(one, other) < 0.2


def outvoted(route: Route, routes: Sequence[Route]) -> bool:
    """A t or p that two direct columns contradict. One against one, neither can be preferred."""
    against = sum(r.form not in TESTS and not roughly_agree(route, r) for r in routes)
    return route.form in TESTS and against >= 2


def on_its_own_scale(route: Route, routes: Sequence[Route]) -> Route:
    """Stata prints a ratio's SE as that of its log times the ratio. Another column can tell."""
    witness = next((r for r in routes if r.form in (Uncertainty.INTERVAL, *TESTS)), None)
    if not (witness and route.form is Uncertainty.SE and route.estimate.role is Role.RATIO):
        return route
    result = replace(route.result, se=route.result.se / route.estimate.values)
    rescaled = replace(route, result=result, of_ratio=True)
    fits_better = typical_distance(rescaled, witness) < typical_distance(route, witness) / 2
    return rescaled if fits_better else route


def is_se_of_r(field: CellColumn, estimates: Sequence[CellColumn]) -> bool:
    """Beside bare correlations an SE is theirs, and so of no use for Fisher's z, unless it says."""
    return (
        field.role in (Role.SE, Role.VARIANCE)
        and all(estimate.role is Role.CORRELATION for estimate in estimates)
        and "z" not in letters(field.header)
    )
