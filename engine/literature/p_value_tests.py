"""The tests of p-values, for one literature. Each study gives one result to them."""

import numpy as np
from scipy.special import ndtri, stdtr

from engine.arrays import Bools, Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.p_curve import PCurve, p_curve
from engine.literature.pooled import Z_CRITICAL
from engine.literature.pooling import RANDOM
from engine.literature.too_good import TooAlike, TooMany, too_alike, too_many


def p_curve_of(literature: Literatures, degrees: Floats | float = np.nan) -> PCurve | None:
    """Of each study's first result that is significant in the favoured direction."""
    z = _as_z(literature.z[0], degrees)
    return p_curve(z[_firsts(literature, z >= Z_CRITICAL)])


def too_many_of(literature: Literatures, degrees: Floats | float = np.nan) -> TooMany | None:
    """With each study's power at the random-effects mean and τ²."""
    random, se = RANDOM.answer(literature), literature.se[0]
    if random.reason(0):
        return None
    rows, z = _firsts(literature), _as_z(literature.z[0], degrees)
    true_z = literature.direction * random.estimate / se
    return too_many(z[rows], true_z[rows], np.sqrt(1 + random.details["tau2"] / se[rows] ** 2))


def too_alike_of(literature: Literatures, degrees: Floats | float = np.nan) -> TooAlike | None:
    z = _as_z(literature.z[0], degrees)
    return None if literature.extreme[0] else too_alike(z[_firsts(literature)])


def _as_z(t: Floats, degrees: Floats | float) -> Floats:
    """The z with the same p-value. Where the degrees of freedom are NaN, that is t itself."""
    tail = np.maximum(stdtr(degrees, -np.abs(t)), np.finfo(np.float64).tiny)
    return np.where(np.isnan(degrees), t, np.copysign(ndtri(tail), t))


def _firsts(literature: Literatures, among: Bools | None = None) -> Ints:
    rows = np.arange(literature.k) if among is None else np.flatnonzero(among)
    if literature.clusters is None:
        return rows
    return rows[np.unique(literature.clusters[0, rows], return_index=True)[1]]
