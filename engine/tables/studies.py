"""From a sheet and its columns' roles to studies, with an account of every row."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.effects.raw import Measure
from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tables.cells import Checkpoint, paced, quoted
from engine.tables.doubts import refuse_doubts
from engine.tables.fields import CellColumn, read_fields
from engine.tables.hints import refuse_hints
from engine.tables.notes import describe, repeats
from engine.tables.roles import ESTIMATES, Role
from engine.tables.routes import Route, find_routes, is_se_of_r, on_its_own_scale, outvoted
from engine.tables.rows import labels_and_years, not_studies, unlabelled_total
from engine.tables.sheets import Sheet

_SCALES = {
    Role.RATIO: Scale.RATIO,
    Role.LOG_RATIO: Scale.RATIO,
    Role.CORRELATION: Scale.CORRELATION,
    Role.FISHER_Z: Scale.CORRELATION,
}


class Skipped(NamedTuple):
    row: int
    reason: str


class Sizes(NamedTuple):
    """How many took part in each study: in all, and in each group. NaN where unknown."""

    total: Floats
    first: Floats
    second: Floats


_UNKNOWN: Any = None  # stands for a value that depends on the number of studies


@dataclass(frozen=True, eq=False)
class Studies:
    """Estimates and SEs are on the scale of analysis; `scale.shown` turns them back."""

    labels: tuple[str, ...]
    years: Floats  # NaN where unknown
    estimate: Floats
    se: Floats
    scale: Scale
    rows: Ints  # numbers in the file, from 1
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    source: str
    clusters: Ints = _UNKNOWN  # rows of one study share a code: 0, 1, 2… by first appearance
    sizes: Sizes = _UNKNOWN
    events: Floats = _UNKNOWN  # a row for each of the two groups; NaN without counts
    measure: Measure | None = None
    comparison: str = ""  # a sentence on which group is compared with which

    def __post_init__(self) -> None:
        unknown = np.full((3, len(self.se)), np.nan)
        defaults = {
            "clusters": np.arange(len(self.se)),
            "sizes": Sizes(*unknown),
            "events": unknown[:2],
        }
        for name, default in defaults.items():
            if getattr(self, name) is _UNKNOWN:
                object.__setattr__(self, name, default)

    @property
    def cluster_count(self) -> int:
        return int(self.clusters.max(initial=-1)) + 1

    @property
    def se_depends_on_effect(self) -> bool:
        """Whether the SE is worked out from the effect, which misleads Egger's test."""
        return self.measure not in (None, Measure.MD)

    def take(self, which: Bools | Ints) -> "Studies":
        """Some of the studies, with their clusters numbered afresh."""
        indices = np.arange(len(self.se))[which]
        return replace(
            self,
            labels=tuple(self.labels[index] for index in indices.tolist()),
            years=self.years[indices],
            estimate=self.estimate[indices],
            se=self.se[indices],
            rows=self.rows[indices],
            clusters=numbered(self.clusters[indices].tolist()),
            sizes=Sizes(*(size[indices] for size in self.sizes)),
            events=self.events[:, indices],
        )


def numbered(keys: Iterable[Hashable]) -> Ints:
    """0, 1, 2… for each distinct key, in the order of first appearance."""
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(key, len(codes)) for key in keys], dtype=np.int64)


@np.errstate(all="ignore")  # missing and impossible values travel as NaN until they get a reason
def read_studies(
    sheet: Sheet, roles: Sequence[Role], level: float = 0.95, checkpoint: Checkpoint | None = None
) -> Studies:
    """Each body row becomes a study or is skipped with a reason. Doubt about a column is refused.

    `level` is that of the intervals, unless their headers state one.
    """
    fields = read_fields(sheet, roles, checkpoint)
    estimates = _estimates(sheet, fields)
    scale = next((_SCALES[e.role] for e in estimates if e.role in _SCALES), Scale.PLAIN)
    routes = _routes(sheet, estimates, fields, scale, level)
    labels, years = labels_and_years(sheet, roles, checkpoint)
    reasons = dict(not_studies(sheet, labels, years, estimates[0], checkpoint))
    counted = np.ones(len(labels), dtype=np.bool_)
    counted[list(reasons)] = False
    taken, estimate, se = _take(routes, counted)
    for index in np.flatnonzero(taken >= 0)[-3:].tolist():  # fixed and random may both be there
        upto = np.flatnonzero(counted[: index + 1])
        if reason := unlabelled_total(upto, labels, routes[taken[index]], estimate, se):
            reasons[index], counted[index] = reason, False

    refuse_doubts(sheet.rows, estimates, routes, counted)
    refuse_hints(sheet, roles, routes, counted)

    for index in paced(np.flatnonzero(counted & (taken < 0)).tolist(), checkpoint):
        reasons[index] = _why_skipped(routes, index)
    kept = counted & (taken >= 0)
    skipped = tuple(Skipped(sheet.rows[index], reasons[index]) for index in sorted(reasons))
    if not kept.any():
        first = "".join(f" Row {row}: {reason}." for row, reason in skipped[:3])
        raise InputError(f"No row can be read as a study.{first}")
    rows, estimate, se = np.array(sheet.rows, dtype=np.int64)[kept], estimate[kept], se[kept]
    names = [labels[index] for index in np.flatnonzero(kept)]
    return Studies(
        tuple(name or f"Row {row}" for name, row in zip(names, rows, strict=True)),
        years[kept],
        estimate,
        se,
        scale,
        rows,
        skipped,
        (*describe(sheet, fields, routes, taken[kept], scale), *repeats(rows, names, estimate, se)),
        sheet.name,
    )


def _estimates(sheet: Sheet, fields: list[CellColumn]) -> list[CellColumn]:
    estimates = [field for role in ESTIMATES for field in fields if field.role is role]
    if not estimates:
        raise _not_found(sheet, "the estimates", "estimate", "estimate")
    roles = {field.role for field in fields}
    if roles.isdisjoint((Role.N, Role.LOWER)) and any(is_se_of_r(f, estimates) for f in fields):
        return [replace(field, role=Role.ESTIMATE) for field in estimates]
    return estimates


def _routes(
    sheet: Sheet, estimates: list[CellColumn], fields: list[CellColumn], scale: Scale, level: float
) -> list[Route]:
    routes = list(find_routes(estimates, fields, scale, level))
    if not routes:
        what = "an SE, a variance, both limits of an interval, t, p, or a correlation's n"
        raise _not_found(sheet, what, "se", "se")
    routes = [on_its_own_scale(route, routes) for route in routes]
    return [route for route in routes if not outvoted(route, routes)]


def _not_found(sheet: Sheet, what: str, header: str, parameter: str) -> InputError:
    return InputError(
        f"No column is known to hold {what}. The columns are"
        f" {', '.join(map(quoted, sheet.headers[:30]))}. Head one {quoted(header)} or set its role"
        f" in the preview, or name it with `{parameter}`."
    )


def _take(routes: list[Route], counted: Bools) -> tuple[Ints, Floats, Floats]:
    """For each row the first route that works (or -1), and the estimate and SE that it gives."""
    works = np.array([~np.isnan(route.result.se) for route in routes])
    works &= counted & ~np.any([route.impossible for route in routes], axis=0)
    first = works.argmax(axis=0)
    results = np.array([(route.result.estimate, route.result.se) for route in routes])
    estimate, se = np.where(works.any(axis=0), results[first, :, np.arange(len(first))].T, np.nan)
    return np.where(works.any(axis=0), first, -1), estimate, se


def _why_skipped(routes: list[Route], index: int) -> str:
    """An impossible value if there is one, or else what each route lacks."""
    telling = [route for route in routes if route.impossible[index]][:1] or routes
    return "; ".join(dict.fromkeys(route.why_not(index) for route in telling))
