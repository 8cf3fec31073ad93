"""The tables of methods, groups and studies."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from engine.effects.reported import Scale
from engine.literature.averaged import AVERAGED
from engine.tables import Studies
from gui.presentation.commentary import Column, Table
from gui.presentation.numbers import MISSING, counted, in_column, interval, number, p_value
from gui.tools.analyse.review import EFFECT, ERROR, IN_ORDER, Review
from gui.tools.analyse.verdict import Answers, MethodAnswer

_BIAS = {Scale.PLAIN: "Expected bias", Scale.RATIO: "Bias factor", Scale.CORRELATION: "Bias in z"}


def methods(review: Review) -> Table:
    rows, shown = [], IN_ORDER if review.now.done else ()
    withheld_first: dict[str, str] = {}  # the first method to give each reason
    for method in shown:
        if answer := review.answers.given.get(method.key):
            remarks = "; ".join(_remarks(review, answer))
            rows.append((method.title, *_pair(review, answer), *_spread(answer), remarks))
        else:
            reason = review.now.fits[method.key].reason(0) or ""
            said = withheld_first.setdefault(reason, method.title)
            why = reason if said == method.title else f"Withheld for the same reason as {said}."
            rows.append((method.title, MISSING, MISSING, "", "", why))
    titles = "Method", EFFECT[review.scale], "95% interval", "τ", "I²", "Remarks"
    names, *others = Table.of_rows(titles, rows, prose=("Method", "Remarks")).columns
    return Table([replace(names, tips=[method.meaning for method in shown]), *others])


def _pair(review: Review, answer: MethodAnswer | None) -> tuple[str, str]:
    return (review.value(answer), review.interval(answer)) if answer else (MISSING, MISSING)


def _spread(answer: MethodAnswer) -> tuple[str, str]:
    tau2, i2 = answer.detail("tau2"), answer.detail("i2")
    return "" if tau2 is None else number(tau2**0.5, answer.se), "" if i2 is None else f"{i2:.0f}%"


def _remarks(review: Review, answer: MethodAnswer) -> Iterator[str]:
    """On whichever of these details a method reports."""
    detail = answer.detail
    if (p := detail("q_p")) is not None:
        yield f"Q's {p_value(p)}"
    if detail("prediction_low") is not None:
        yield f"predicts {prediction(review, answer)}"
    if (p := detail("egger_p")) is not None:
        yield f"Egger's test: t = {number(answer.details['egger_t'], 0.1)}, {p_value(p)}"
    if (used_peese := detail("used_peese")) is not None:
        yield "Uses PEESE" if used_peese else "Uses PET"
    if (filled := detail("filled")) is not None:
        yield f"Fills in {counted(int(filled))}"
    if (weight := detail("weight")) is not None:
        yield f"Nulls are published {number(weight, weight)} times as often"
    if (p := detail("p")) is not None:
        yield p_value(p)


def prediction(review: Review, answer: MethodAnswer) -> str:
    """The range for a new study's true effect."""
    low, high = answer.details["prediction_low"], answer.details["prediction_high"]
    return interval(low, high, review.scale, (high - low) / 4)


def groups(review: Review) -> Table:
    rows = []
    for group in review.now.groups:
        answers = Answers.of(group.fits)
        counts = f"{group.k:,}", f"{group.clusters:,}"
        pairs = *_pair(review, answers.face_value), *_pair(review, answers.averaged)
        rows.append((group.name, *counts, *pairs))
    titles = "Group", "Results", "Studies", "Face value", "95% interval"
    return Table.of_rows((*titles, AVERAGED.title, "95% interval"), rows, prose=("Group",))


def studies(review: Review) -> Table:
    table, now, scale = review.settings.studies, review.now, review.scale
    literature, seen = now.literature, slice(now.done)
    order, error = literature.order[seen], float(np.median(literature.se)) / 10
    shown = partial(in_column, scale=scale, error=error)
    columns = [
        Column("Study", np.array(table.labels, dtype=object)[order], prose=True),
        Column("Year", table.years[order], lambda year: "" if math.isnan(year) else f"{year:g}"),
        Column(EFFECT[scale], review.estimate, shown),
        Column(ERROR[scale], review.se, number),
        Column("z", review.estimate / review.se, partial(number, error=0.1)),
        Column(
            _BIAS[scale],
            literature.expected_bias[seen],
            shown if scale is Scale.RATIO else partial(number, error=error),
        ),
        Column("Shrunk", literature.shrunk[seen], shown),
    ]
    return Table(columns, sortable=True)


def skipped(studies: Studies) -> Table:
    rows = studies.skipped
    numbers, reasons = [each.row for each in rows], [each.reason for each in rows]
    return Table([Column("Row", numbers), Column("Why", reasons, prose=True)])
