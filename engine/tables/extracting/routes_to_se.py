"""The ways in which a reading's columns lead to an estimate and its SE."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats
from engine.effects import raw
from engine.effects.raw import Measure
from engine.effects.reported import LARGEST, SMALLEST_SE, Scale, Uncertainty, convert
from engine.errors import quote
from engine.tables.cells import Checkpoint, paced
from engine.tables.extracting.number_columns import NumberColumn, read_column
from engine.tables.headers.meanings import level_named
from engine.tables.reading import Reading
from engine.tables.roles import (
    ESTIMATES,
    EVENTS,
    MEAN_SES,
    MEANS,
    NON_EVENTS,
    SDS,
    SIZES,
    TESTS,
    UNCERTAINTIES,
    Role,
)
from engine.tables.sheets import Sheet

Numbers = Mapping[Role, NumberColumn]

# The most exact first. A route goes by the role of its first column.
_FORMS = {
    Role.SE: Uncertainty.SE,
    Role.RATIO_SE: Uncertainty.SE,
    Role.VARIANCE: Uncertainty.VARIANCE,
    Role.LOWER: Uncertainty.INTERVAL,
    Role.N: Uncertainty.N,
    Role.N_1: None,
    Role.T: Uncertainty.T,
    Role.P: Uncertainty.P,
}
ORDER = tuple(_FORMS)
_SOMEBODY = "each group must have at least one member"
_SUBJECTS = {"se": "the SE", "variance": "the variance", "ci": "the interval"}


@dataclass(frozen=True, eq=False)
class Route:
    """Estimates and SEs on the scale of analysis. The SE is NaN in the rows that give none."""

    stated: NumberColumn | None  # the estimates, unless they are worked out too
    columns: tuple[NumberColumn, ...]
    estimate: Floats
    se: Floats
    fault: Callable[[int], str]  # what is wrong with a row that has all its numbers
    level: float = np.nan

    @property
    def role(self) -> Role:
        return self.columns[0].role

    @property
    def needed(self) -> tuple[NumberColumn, ...]:
        return (self.stated, *self.columns) if self.stated else self.columns

    @cached_property
    def name(self) -> str:
        return listed([column.header for column in self.columns])

    @cached_property
    def given(self) -> Bools:
        """The rows that have all the numbers for this route."""
        total: Floats = np.sum([column.values for column in self.needed], axis=0)
        return ~np.isnan(total)

    @cached_property
    def works(self) -> Bools:
        return ~np.isnan(self.se)

    @cached_property
    def impossible(self) -> Bools:
        """The rows with a fault that no other column can make good, such as a negative SE."""
        faulty = self.given & ~self.works
        if self.stated and self.role is Role.LOWER:  # a lopsided interval is no mistake
            lower, upper = (column.values for column in self.columns)
            return faulty & ((self.stated.values < lower) | (self.stated.values > upper))
        return faulty & (self.role not in (*TESTS, Role.N, Role.N_1))

    def why_not(self, index: int) -> str:
        """Why a row gets no SE this way."""
        missing = (column for column in self.needed if np.isnan(column.values[index]))
        return column.why_missing(index) if (column := next(missing, None)) else self.fault(index)


def listed(headers: list[str]) -> str:
    *others, last = map(quote, dict.fromkeys(headers))
    return f"{', '.join(others)} and {last}" if others else last


def read_numbers_of(
    sheet: Sheet, reading: Reading, checkpoint: Checkpoint | None = None
) -> dict[Role, NumberColumn]:
    numbers: dict[Role, NumberColumn] = {}
    for role, header in paced(reading.columns.items(), checkpoint, every=1):
        if role not in (Role.LABEL, Role.YEAR):
            numbers |= read_column(sheet, header, role)
    return numbers


def routes_of(reading: Reading, numbers: Numbers) -> list[Route]:
    """Every route that a reading offers, the most exact first."""
    if reading.estimate_role:
        return list(stated_routes(numbers, reading.measure, reading.level))
    if not reading.measures:
        return []
    measure = reading.measure if reading.measure in reading.measures else reading.measures[0]
    return [raw_route(numbers, reading.raw_form, measure)]


def printed_scale(role: Role) -> Scale:
    return ESTIMATES[role] if role in (Role.RATIO, Role.CORRELATION) else Scale.PLAIN


def stated_routes(numbers: Numbers, measure: Measure | None, level: float) -> Iterator[Route]:
    stated = next(numbers[role] for role in ESTIMATES if role in numbers)
    df = numbers[Role.DF].values if Role.DF in numbers else np.nan
    for role, form in _FORMS.items():
        roles = {Role.LOWER: (Role.LOWER, Role.UPPER), Role.N_1: SIZES}.get(role, (role,))
        if not all(each in numbers for each in roles):
            continue
        columns = tuple(numbers[each] for each in roles)
        if form is None:
            if measure is Measure.SMD:
                yield _from_sizes(stated, columns)
        elif role is Role.N and measure is Measure.SMD:
            if numbers.keys().isdisjoint((*UNCERTAINTIES, *SIZES)):
                yield _from_sizes(stated, columns)
        elif role is not Role.N or ESTIMATES[stated.role] is Scale.CORRELATION:
            named = level_named(" ".join(column.header for column in columns))
            yield _converted(stated, columns, form, named or level, df)


def group_sizes(numbers: Numbers) -> Floats | None:
    if all(role in numbers for role in (*EVENTS, *NON_EVENTS)):
        return _pair(numbers, EVENTS) + _pair(numbers, NON_EVENTS)
    return _pair(numbers, SIZES) if all(role in numbers for role in SIZES) else None


@np.errstate(all="ignore")
def raw_route(numbers: Numbers, form: tuple[Role, ...], measure: Measure) -> Route:
    columns = tuple(numbers[role] for role in form)
    sizes = group_sizes({column.role: column for column in columns})
    assert sizes is not None
    needs = {_SOMEBODY: sizes >= 1}
    if Role.EVENTS_1 in form:
        events = _pair(numbers, EVENTS)
        needs["events must be whole numbers"] = events == np.rint(events)
        needs["events must be from 0 to the size of their group"] = (events >= 0) & (
            events <= sizes
        )
        estimate, variance = raw.from_counts(measure, events, sizes)
    else:
        means = _pair(numbers, MEANS)
        sds = _pair(numbers, SDS) if Role.SD_1 in form else _pair(numbers, MEAN_SES) * sizes**0.5
        needs["an SD or SE cannot be negative, nor both 0"] = (sds >= 0) & (sds.sum(axis=0) > 0)
        if measure is Measure.ROM:
            needs["a ratio of means needs two means of the same sign"] = means * means[::-1] > 0
        estimate, variance = raw.from_means(measure, means, sds, sizes)
    return _checked(None, columns, estimate, variance, needs)


def _pair(numbers: Numbers, roles: tuple[Role, Role]) -> Floats:
    return np.array([numbers[role].values for role in roles])


@np.errstate(all="ignore")
def _from_sizes(d: NumberColumn, columns: tuple[NumberColumn, ...]) -> Route:
    """From the two groups' sizes, or from their total if they are equal."""
    sizes = np.array([column.values for column in columns])
    if len(columns) == 1:
        sizes = np.tile(sizes / 2, (2, 1))
    needs = {_SOMEBODY: sizes >= 1}
    return _checked(d, columns, d.values, raw.variance_of_d(d.values, sizes), needs)


def _checked(
    stated: NumberColumn | None,
    columns: tuple[NumberColumn, ...],
    estimate: Floats,
    variance: Floats,
    needs: Mapping[str, Bools],
) -> Route:
    """`needs` says, for each group and row, whether each condition is met."""
    se = np.sqrt(variance)
    met = {need: each[0] & each[1] for need, each in needs.items()}
    ordinary = (abs(estimate) < LARGEST) & (se > SMALLEST_SE) & (se < LARGEST)
    met["the numbers must give a finite effect and SE"] = ordinary

    def fault(index: int) -> str:
        need = next(need for need, rows in met.items() if not rows[index])
        return f"{need} (columns {listed([column.header for column in columns])})"

    usable = np.all(list(met.values()), axis=0)
    return Route(stated, columns, estimate, np.where(usable, se, np.nan), fault)


@np.errstate(all="ignore")
def _converted(
    stated: NumberColumn,
    columns: tuple[NumberColumn, ...],
    form: Uncertainty,
    level: float,
    df: Floats | float,
) -> Route:
    values = np.array([column.values for column in columns])
    given = np.flatnonzero(~np.isnan(stated.values + values.sum(axis=0)))
    scale, df = printed_scale(stated.role), np.broadcast_to(df, stated.values.shape)[given]
    result = convert(stated.values[given], form, values[:, given], scale=scale, level=level, df=df)
    se = np.full_like(stated.values, np.nan)
    se[given] = result.se

    def fault(index: int) -> str:
        found = result.faults[int(np.searchsorted(given, index))]
        if found.field == "estimate":
            return f"the estimate {found.problem} (column {quote(stated.header)})"
        return f"{_SUBJECTS.get(form, form)} {found.problem} (column {route.name})"

    route = Route(stated, columns, scale.analysed(stated.values), se, fault, level)
    # Stata prints a ratio's SE as that of its log times the ratio.
    return replace(route, se=se / stated.values) if route.role is Role.RATIO_SE else route
