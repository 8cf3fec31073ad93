"""The tests of p-values, for one literature. Each study gives one result to them."""

import numpy as np

from engine.arrays import Bools, Ints
from engine.literature.batch import Literatures
from engine.literature.p_curve import PCurve, p_curve
from engine.literature.pooled import Z_CRITICAL
from engine.literature.pooling import RANDOM
from engine.literature.too_good import TooAlike, TooMany, too_alike, too_many


def p_curve_of(literature: Literatures) -> PCurve | None:
    """Of each study's first result that is significant in the favoured direction."""
    z = literature.z[0]
    return p_curve(z[_firsts(literature, z >= Z_CRITICAL)])


def too_many_of(literature: Literatures) -> TooMany | None:
    """With each study's power at the random-effects mean and τ²."""
    random = RANDOM.answer(literature)
    if random.reason(0):
        return None
    rows = _firsts(literature)
    se = literature.se[0, rows]
    true_z = literature.direction * random.estimate / se
    return too_many(literature.z[0, rows], true_z, np.sqrt(1 + random.details["tau2"] / se**2))


def too_alike_of(literature: Literatures) -> TooAlike | None:
    return None if literature.extreme[0] else too_alike(literature.z[0, _firsts(literature)])


def _firsts(literature: Literatures, among: Bools | None = None) -> Ints:
    rows = np.arange(literature.k) if among is None else np.flatnonzero(among)
    if literature.clusters is None:
        return rows
    return rows[np.unique(literature.clusters[0, rows], return_index=True)[1]]
