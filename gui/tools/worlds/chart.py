"""How each method fares over many worlds."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import CONTESTANTS, Worlds
from gui.presentation.axes import ceiling, covering
from gui.presentation.chart import (
    Axis,
    Chart,
    Dash,
    Key,
    Label,
    Level,
    Mark,
    Panel,
    Rule,
    points,
    segments,
)
from gui.presentation.frame import Frame
from gui.presentation.levels import level_name, shown_level

RUNGS = 100
ABOVE, BESIDE = 0.9, 0.07  # room for the truth's label: in rows, and as a share of the ladder
NAMES = tuple(CONTESTANTS.values())
SHARES = Axis("Share of worlds", -0.05, 1.07, style="share")
ABOUT = {
    "rho": "The share of null results that are hidden, ρ.",
    "bias": "How far the estimate is above the truth, on average.",
    "rmse": "How far the estimate typically is from the truth: the root mean squared error (RMSE).",
    "coverage": "Coverage: how often the 95% interval holds the truth. It should be 95%.",
    "failed": "The share of worlds in which the method gave no answer.",
}
_ABOUT_SPREAD = (
    "The dot is a method's mean estimate. The thick line holds its estimates in half of the worlds,"
    " and the thin line in nine tenths."
)
_ABOUT_LADDER = "Each upright line is one world's 95% interval. About 5 in 100 should miss."
_LADDER = "{method}: {missed} of {count} intervals miss ({level})"


def rejection(settings: Worlds) -> tuple[str, str]:
    """What to call the share of intervals that leave out μ₀, and what it means."""
    if settings.mu == settings.mu0:
        return "False positives", "How often an effect is found, though there is none."
    return "Power", "How often the 95% interval shows that there is an effect."


def chart(frame: Frame[Worlds, Snapshot]) -> Chart:
    settings, now = frame.settings, frame.now
    top = ceiling(now.scores["rmse"].value, least=0 if now.done else settings.sigma)
    errors, null = Axis("RMSE", 0, top), 0.05 if settings.mu == settings.mu0 else None
    scores = (
        _spread(settings, now),
        _score(settings, now, "rmse", ("Typical error", ABOUT["rmse"]), errors, None),
        _score(settings, now, "coverage", ("Holds the truth", ABOUT["coverage"]), SHARES, 0.95),
        _score(settings, now, "rejects", rejection(settings), SHARES, null),
    )
    upper = ("spread", *(panel.name for panel in scores))
    return Chart((*scores, _ladder(settings, now)), (upper,) * 5 + (("ladder",) * len(upper),) * 3)


def _rows(settings: Worlds, level: int) -> Floats:
    """Each method's row holds a line for each level."""
    count = len(settings.rho)
    shift = (level - (count - 1) / 2) * 0.72 / max(count, 2)
    return np.arange(len(NAMES), dtype=np.float64) + shift


def _methods_axis(shared: bool) -> Axis:
    return Axis("", len(NAMES) - 0.5, -0.5 - ABOVE, names=NAMES, shared=shared)


def _dividers() -> list[Mark]:
    rows = range(len(NAMES) - 1)
    return [Rule(row + 0.5, colour="muted", dash=Dash.SOLID, width=0.08) for row in rows]


def _names(rho: float) -> list[str]:
    return [f"{name} ({level_name(rho)})" for name in NAMES]


def _spread(settings: Worlds, now: Snapshot) -> Panel:
    quantiles = _quantiles(now.estimates, np.array([0.05, 0.25, 0.75, 0.95]))
    mean, marks = now.truth + now.scores["bias"].value, _dividers()
    for level, rho in enumerate(settings.rho):
        y, (q05, q25, q75, q95) = _rows(settings, level), quantiles[:, level]
        marks += [
            segments((q05, q95), (y, y), Level(rho), 0.5),
            segments((q25, q75), (y, y), Level(rho), 1.5),
            points(mean[level], y, Level(rho), names=_names(rho)),
        ]
    marks.append(Rule(now.truth, True, label="Truth"))
    x = Axis("Estimate", *covering(quantiles, mean, now.truth))
    keys = [Key(level_name(rho), Level(rho), "dot") for rho in settings.rho]
    y_axis = _methods_axis(False)
    return Panel("spread", "What each method says", x, y_axis, marks, keys, _ABOUT_SPREAD)


def _quantiles(values: Floats, shares: Floats) -> Floats:
    """Along the first axis, leaving out NaN. np.nanquantile is slow, and warns if all are NaN."""
    ordered = np.sort(np.concatenate([values, np.full((1, *values.shape[1:]), np.nan)]), axis=0)
    last = np.maximum(np.isfinite(ordered).sum(axis=0) - 1, 0)
    return np.take_along_axis(ordered, np.rint(shares[:, None, None] * last).astype(int), axis=0)


def _score(
    settings: Worlds,
    now: Snapshot,
    name: str,
    words: tuple[str, str],
    x: Axis,
    promised: float | None,
) -> Panel:
    """A dot for each method and level, on a line of two Monte Carlo errors either way."""
    score, marks, (title, about) = now.scores[name], _dividers(), words
    if promised is not None:
        marks.append(Rule(promised, True, dash=Dash.DOTTED, width=0.8))
        x = replace(x, label=f"Should be {promised:.0%}")
    for level, rho in enumerate(settings.rho):
        y, value, reach = _rows(settings, level), score.value[level], 2 * score.error[level]
        marks.append(segments((value - reach, value + reach), (y, y), Level(rho), 0.7))
        marks.append(points(value, y, Level(rho), names=_names(rho)))
    return Panel(name, title, x, _methods_axis(True), marks, about=about)


def _ladder(settings: Worlds, now: Snapshot) -> Panel:
    level = shown_level(settings.rho, settings.shown_rho)
    chosen = slice(RUNGS), level, list(CONTESTANTS).index(settings.method)
    estimate, low, high = now.estimates[chosen], now.lows[chosen], now.highs[chosen]
    world, failed = np.arange(1.0, len(estimate) + 1), np.isnan(estimate)
    missed = (low > now.truth) | (high < now.truth)
    marks: list[Mark] = [
        segments((world[~missed],) * 2, (low[~missed], high[~missed]), "muted", 0.7),
        segments((world[missed],) * 2, (low[missed], high[missed]), "wrong", 1.2),
        points(world[missed], estimate[missed], "wrong"),
        points(world[failed], now.truth, "ink", hollow=True),
        Rule(now.truth, label="Truth"),
    ]
    if not now.done:
        marks.append(Label(0.5, 0.75, "No worlds yet"))
    title = _LADDER.format(
        method=CONTESTANTS[settings.method],
        level=level_name(settings.rho[level]),
        missed=missed.sum(),
        count=(~failed).sum(),
    )
    x = Axis("World", 0, min(now.total, RUNGS) * (1 + BESIDE) + 1, style="count")
    y = Axis("Estimate", *covering(low, high, now.truth))
    keys = [Key("Holds the truth", "muted"), Key("Misses it", "wrong", "dot")]
    if failed.any():
        keys.append(Key("No answer", "ink", "ring"))
    return Panel("ladder", title, x, y, marks, keys, _ABOUT_LADDER)
