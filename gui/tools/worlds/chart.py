"""How each method fares over many worlds."""

import numpy as np

from engine.arrays import Floats
from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import METHODS, Worlds
from gui.presentation.axes import ceiling, covering
from gui.presentation.chart import (
    Axis,
    Chart,
    Dash,
    Key,
    Label,
    Mark,
    Panel,
    Rule,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import TRUTH, level_keys, shown_level

RUNGS = 100
NAMES = tuple(METHODS.values())
NOMINAL = Key("Nominal rate", "ink", dash=Dash.DOTTED)
SHARES = Axis("± 2 Monte Carlo errors", -0.05, 1.07, style="share")


def rejection_name(settings: Worlds) -> str:
    return "False positives" if settings.mu == settings.mu0 else "Power"


def chart(frame: Frame[Worlds, Snapshot]) -> Chart:
    settings, now = frame.settings, frame.now
    top = ceiling(now.scores["rmse"].value, least=0 if now.done else settings.sigma)
    null = 0.05 if settings.mu == settings.mu0 else None
    scores = (
        _spread(settings, now),
        _score(settings, now, "rmse", "RMSE", Axis(SHARES.label, 0, top), None),
        _score(settings, now, "coverage", "95% coverage", SHARES, 0.95),
        _score(settings, now, "rejects", rejection_name(settings), SHARES, null),
    )
    upper = ("spread", *(panel.name for panel in scores))
    return Chart((*scores, _ladder(settings, now)), (upper,) * 5 + (("ladder",) * len(upper),) * 3)


def _rows(settings: Worlds, level: int) -> Floats:
    """Each method's row holds a line for each level."""
    count = len(settings.rho)
    return np.arange(len(METHODS), dtype=np.float64) + (level - (count - 1) / 2) * 0.72 / max(
        count, 2
    )


def _methods_axis(shared: bool) -> Axis:
    return Axis("", len(METHODS) - 0.5, -0.5, names=NAMES, shared=shared)


def _dividers() -> list[Mark]:
    rows = range(len(METHODS) - 1)
    return [Rule(row + 0.5, colour="muted", dash=Dash.SOLID, width=0.08) for row in rows]


def _names(rho: float) -> list[str]:
    return [f"{name}, ρ = {rho:g}" for name in NAMES]


def _spread(settings: Worlds, now: Snapshot) -> Panel:
    quantiles = _quantiles(now.estimates, np.array([0.05, 0.25, 0.75, 0.95]))
    mean, marks = now.truth + now.scores["bias"].value, _dividers()
    for level, rho in enumerate(settings.rho):
        y, (q05, q25, q75, q95) = _rows(settings, level), quantiles[:, level]
        marks += [
            segments((q05, q95), (y, y), level, 0.5),
            segments((q25, q75), (y, y), level, 1.5),
            points(mean[level], y, level, names=_names(rho)),
        ]
    marks.append(Rule(now.truth, True))
    x = Axis("Mean, middle 50% and 90%", *covering(quantiles, mean, now.truth))
    keys = [*level_keys(settings.rho), TRUTH]
    return Panel("spread", "Estimates and their bias", x, _methods_axis(False), marks, keys)


def _quantiles(values: Floats, shares: Floats) -> Floats:
    """Along the first axis, leaving out NaN. np.nanquantile is slow, and warns if all are NaN."""
    ordered = np.sort(np.concatenate([values, np.full((1, *values.shape[1:]), np.nan)]), axis=0)
    last = np.maximum(np.isfinite(ordered).sum(axis=0) - 1, 0)
    return np.take_along_axis(ordered, np.rint(shares[:, None, None] * last).astype(int), axis=0)


def _score(
    settings: Worlds, now: Snapshot, name: str, title: str, x: Axis, nominal: float | None
) -> Panel:
    score, marks, keys = now.scores[name], _dividers(), level_keys(settings.rho)
    if nominal is not None:
        marks.append(Rule(nominal, True, dash=Dash.DOTTED, width=0.8))
        keys.append(NOMINAL)
    for level, rho in enumerate(settings.rho):
        y, value, reach = _rows(settings, level), score.value[level], 2 * score.error[level]
        marks.append(segments((value - reach, value + reach), (y, y), level, 0.7))
        marks.append(points(value, y, level, names=_names(rho)))
    return Panel(name, title, x, _methods_axis(True), marks, keys)


def _ladder(settings: Worlds, now: Snapshot) -> Panel:
    level = shown_level(settings.rho, settings.shown_rho)
    chosen = slice(RUNGS), level, list(METHODS).index(settings.method)
    estimate, reach = now.estimates[chosen], now.reaches[chosen]
    world, failed = np.arange(1.0, len(estimate) + 1), np.isnan(estimate)
    low, high = estimate - reach, estimate + reach
    missed = (low > now.truth) | (high < now.truth)
    marks: list[Mark] = [
        segments((world[~missed],) * 2, (low[~missed], high[~missed]), "muted", 0.7),
        segments((world[missed],) * 2, (low[missed], high[missed]), level, 1.2),
        points(world[missed], estimate[missed], level),
        points(world[failed], now.truth, "ink", hollow=True),
        Rule(now.truth),
    ]
    if not now.done:
        marks.append(Label(0.5, 0.75, "No worlds yet"))
    title = (
        f"{METHODS[settings.method]} at ρ = {settings.rho[level]:g}:"
        f" {missed.sum()} of {len(world)} intervals miss"
    )
    x = Axis("World", 0, min(now.total, RUNGS) + 1, style="count")
    y = Axis("Estimate", *covering(low, high, now.truth))
    keys = [TRUTH, Key("Holds the truth", "muted"), Key("Misses it", level, "dot")]
    keys += [Key("Fit failed", "ink", "ring")] * bool(failed.any())
    return Panel("ladder", title, x, y, marks, keys)
