"""The small plot in the form: a study's chance of publication, by its p-value."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.special import stdtrit

from engine.effects.reported import Scale
from engine.world.field import Field
from gui.presentation.chart import Axis, Dash, Level, Line, Mark, Panel, Rule
from gui.presentation.levels import level_name


def panel(field: Field) -> Panel:
    """For a study of the median size whose s equals σ, and whose sign is the expected one."""
    gate, group = field.gate, int(np.argsort(field.sample_sizes)[len(field.sample_sizes) // 2])
    cuts = np.array([field.alpha, *(field.step_p if field.rule == "steps" else ())])
    least = min(cuts.min() / 5, 0.001)
    p = np.sort(np.concatenate([np.geomspace(least, 0.9999, 120), cuts * 0.9999, cuts * 1.0001]))
    t = -gate.sign * stdtrit(gate.df[group], p / 2)
    effect = t * field.plan.se[group]
    risk = gate.risk(effect, t, group, gate.insignificant(t, group))
    unregistered = 1 - field.registered
    marks: list[Mark] = [
        Line(np.log(p), 1 - rho * risk * unregistered, Level(rho), width=0.8, name=level_name(rho))
        for rho in field.rho
    ]
    if field.rule == "steps":
        marks += _handles(field, least)
    x, y = Axis("p-value", np.log(least), 0.1, Scale.RATIO), Axis("", -0.06, 1.08, style="share")
    return Panel("rule", "Chance of publication", x, y, marks)


def _handles(field: Field, least: float) -> Iterator[Rule]:
    """On the line of the strongest level."""
    rho, level = float(field.overall_rho.max()), Level(max(field.rho))
    edges = least, *field.step_p, 1.0

    def move_cut(index: int, position: float) -> dict[str, Any]:
        p = float(f"{np.exp(min(position, 0)):.2g}")
        fits = edges[index] < p < edges[index + 2]
        return {"step_p": _with(field.step_p, index, p)} if fits else {}

    def move_step(index: int, chance: float) -> dict[str, Any]:
        risk = round(min(max((1 - chance) / rho, 0), 1), 2)
        return {"step_risk": _with(field.step_risk, index, risk)}

    for index, p in enumerate(field.step_p):
        yield Rule(np.log(p), True, "muted", Dash.DOTTED, drag=partial(move_cut, index))
    for index, risk in enumerate(field.step_risk if rho else ()):
        span = np.log(edges[index]), np.log(edges[index + 1])
        drag = partial(move_step, index)
        yield Rule(1 - rho * risk, False, level, Dash.SOLID, 1.2, span, drag)


def _with(values: tuple[float, ...], index: int, value: float) -> tuple[float, ...]:
    return (*values[:index], value, *values[index + 1 :])
