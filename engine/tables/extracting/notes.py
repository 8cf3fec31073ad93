"""Saying how a table was read, so that a wrong guess is seen."""

from collections.abc import Iterator, Mapping

import numpy as np

from engine.effects.raw import OF_COUNTS, Measure
from engine.effects.reported import Scale
from engine.errors import quote
from engine.tables.extracting.routes_to_se import Route, listed
from engine.tables.reading import Reading
from engine.tables.roles import ESTIMATES, Role
from engine.tables.sheets import Sheet
from engine.tables.studies import Studies

ABSURD = 100  # times larger or smaller than the median SE

_READ_AS = {
    Role.ESTIMATE: "Read {name} as the estimates.",
    Role.RATIO: "Read {name} as ratios, which are analysed as logs.",
    Role.LOG_RATIO: "Read {name} as logs of ratios.",
    Role.CORRELATION: "Read {name} as correlations, which are analysed as Fisher's z.",
    Role.FISHER_Z: "Read {name} as correlations in the form of Fisher's z.",
    Role.SE: "Read {name} as standard errors.",
    Role.RATIO_SE: "Read {name} as standard errors of the ratios themselves, not of their logs.",
    Role.VARIANCE: "Read {name} as variances, whose square roots are the standard errors.",
    Role.LOWER: "Read {name} as {level:.4g}% intervals.",
    Role.N: "Read {name} as sample sizes.",
    Role.N_1: "Read {name} as the two groups' sizes.",
    Role.T: "Read {name} as t or z statistics.",
    Role.P: "Read {name} as two-sided p-values.",
}
_TITLES = {
    Role.ESTIMATE: "{name} as plain estimates, with {source} ({count:,} of the rows)",
    Role.RATIO: "{name} as ratios, with {source} ({count:,} of the rows)",
    Role.LOG_RATIO: "{name} as logs of ratios, with {source} ({count:,} of the rows)",
    Role.CORRELATION: "{name} as correlations, with {source} ({count:,} of the rows)",
    Role.FISHER_Z: "{name} as Fisher's z, with {source} ({count:,} of the rows)",
}
_TITLES_OF_RATIOS = {
    Role.SE: "{name} as ratios, with {source} as the SE of their logs ({count:,} of the rows)",
    Role.RATIO_SE: "{name} as ratios, with {source} as their own SE ({count:,} of the rows)",
}
_MORE_EVENTS = "An effect above {none} means more events in the group of {first} than of {second}."
_HIGHER_MEAN = "An effect above {none} means that {first} is higher than {second}."


def title_of(reading: Reading, route: Route, count: int) -> str:
    """A reading in one line, to choose it by."""
    role = reading.estimate_role
    if role is None:
        measure = reading.measure or reading.measures[0]
        return f"The {measure.label} from {route.name} ({count:,} of the rows)"
    title = (
        _TITLES_OF_RATIOS.get(route.role, _TITLES[role]) if role is Role.RATIO else _TITLES[role]
    )
    return title.format(name=quote(reading.columns[role]), source=route.name, count=count)


def comparison(reading: Reading, measure: Measure | None) -> str:
    """Which group is compared with which, where the table has the two groups' results."""
    if not (measure and reading.raw_form):
        return ""
    first, second = (quote(reading.columns[role]) for role in reading.raw_form[:2])
    sentence = _MORE_EVENTS if measure in OF_COUNTS else _HIGHER_MEAN
    return sentence.format(none=1 if measure.is_ratio else 0, first=first, second=second)


def on_columns(
    reading: Reading, used: Mapping[Route, int], measure: Measure | None
) -> Iterator[str]:
    """`used` says how many studies each route gave."""
    role = reading.estimate_role
    if role is None:
        assert measure is not None
        (route,) = used
        if measure is Measure.SMD:
            yield f"Worked out Hedges' g from {route.name}."
        else:
            yield f"Worked out the {measure.label} from {route.name}."
        return
    yield _READ_AS[role].format(name=quote(reading.columns[role]))
    total = sum(used.values())
    for route, count in used.items():
        if route.role is Role.N and measure is Measure.SMD:
            yield f"Read {route.name} as the total size of two equal groups."
        else:
            yield _READ_AS[route.role].format(name=route.name, level=100 * route.level)
        if count < total:
            yield f"Used {route.name} for {count:,} of the {total:,} studies."
        if ESTIMATES[role] is Scale.RATIO and route.role in (Role.SE, Role.VARIANCE):
            yield f"Took {route.name} to describe the log of the ratio, not the ratio itself."
    if Role.DF in reading.columns and any(route.role in (Role.LOWER, Role.P) for route in used):
        name = quote(reading.columns[Role.DF])
        yield f"Used the t distribution, with degrees of freedom from {name}."


def on_rows(sheet: Sheet, reading: Reading, studies: Studies) -> Iterator[str]:
    if sheet.titles:
        yield f"Passed over the title, which ends at row {sheet.titles[-1]}."
    if filled := sheet.filled_down.intersection(studies.rows.tolist()):
        yield (
            f"Filled in blank names from the row above, in {len(filled):,} of the rows. The first"
            f" is row {min(filled)}."
        )
    if studies.cluster_count < len(studies.se):
        yield f"Rows with the same {listed(list(reading.cluster))} were taken to be from one study."
    if hidden := len(sheet.hidden.intersection(studies.rows.tolist())):
        yield f"Used {hidden:,} of the workbook's hidden rows."
    if not reading.estimate_role:
        yield from _empty_cells(studies)
    yield from _absurd(studies)
    yield from _repeats(studies)


def _empty_cells(studies: Studies) -> Iterator[str]:
    sizes = np.array([studies.sizes.first, studies.sizes.second])
    if count := ((studies.events == 0) | (studies.events == sizes)).any(axis=0).sum():
        yield f"Added 0.5 to all four counts where one of them is 0, in {count:,} of the rows."


def _absurd(studies: Studies) -> Iterator[str]:
    usual = np.median(studies.se)
    oddness = abs(np.log(studies.se / usual))
    odd = np.flatnonzero(oddness > np.log(ABSURD))
    for at in odd[np.argsort(-oddness[odd])][:5]:
        yield (
            f"Check row {studies.rows[at]} ({quote(studies.labels[at])}): its SE of"
            f" {studies.se[at]:.3g} is far from the usual {usual:.3g}."
        )


def _repeats(studies: Studies) -> Iterator[str]:
    """Two experiments of one paper can have the same numbers, so neither is dropped."""
    first: dict[tuple[str, float, float], int] = {}
    each = zip(studies.labels, studies.estimate.tolist(), studies.se.tolist(), strict=True)
    pairs = [
        (row, earlier)
        for row, study in zip(studies.rows.tolist(), each, strict=True)
        if (earlier := first.setdefault(study, row)) != row
    ]
    for row, earlier in pairs[:3]:
        yield f"Row {row} repeats row {earlier}. Both are used."
    if len(pairs) > 3:
        yield f"In all, {len(pairs):,} rows repeat others."
