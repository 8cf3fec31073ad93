"""Effect sizes from two groups' counts or means, with the defaults of metafor's `escalc`.

Each function compares the first group with the second, and gives estimates and their variances.
Arguments have one row for each group, and one column for each study.
"""

from enum import StrEnum

import numpy as np
from scipy.special import gammaln

from engine.arrays import Floats


class Measure(StrEnum):
    OR = "OR"
    RR = "RR"
    RD = "RD"
    SMD = "SMD"
    MD = "MD"
    ROM = "ROM"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def is_ratio(self) -> bool:
        """Whether it is analysed as a log."""
        return self in (Measure.OR, Measure.RR, Measure.ROM)


OF_COUNTS = (Measure.OR, Measure.RR, Measure.RD)  # the default comes first
OF_MEANS = (Measure.SMD, Measure.MD, Measure.ROM)
_LABELS = {
    Measure.OR: "odds ratio",
    Measure.RR: "risk ratio",
    Measure.RD: "risk difference",
    Measure.SMD: "standardised mean difference",
    Measure.MD: "mean difference",
    Measure.ROM: "ratio of means",
}


def from_counts(measure: Measure, events: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """A study with an empty cell gets 0.5 added to all four (Gart & Zweifel 1967)."""
    added = 0.5 * ((events == 0) | (events == sizes)).any(axis=0)
    events, sizes = events + added, sizes + 2 * added
    risk = events / sizes
    if measure is Measure.OR:
        value, variance = np.log(risk / (1 - risk)), 1 / events + 1 / (sizes - events)
    elif measure is Measure.RR:
        value, variance = np.log(risk), 1 / events - 1 / sizes
    else:
        value, variance = risk, risk * (1 - risk) / sizes
    return value[0] - value[1], variance.sum(axis=0)


def from_means(
    measure: Measure, means: Floats, sds: Floats, sizes: Floats
) -> tuple[Floats, Floats]:
    if measure is Measure.MD:
        return means[0] - means[1], (sds**2 / sizes).sum(axis=0)
    if measure is Measure.ROM:  # Hedges, Gurevitch & Curtis (1999)
        return np.log(means[0] / means[1]), (sds**2 / (sizes * means**2)).sum(axis=0)
    df = sizes.sum(axis=0) - 2
    pooled_sd = np.sqrt(((sizes - 1) * sds**2).sum(axis=0) / df)
    unbiasing = np.exp(gammaln(df / 2) - gammaln((df - 1) / 2)) / np.sqrt(df / 2)  # Hedges (1981)
    g = unbiasing * (means[0] - means[1]) / pooled_sd
    return g, variance_of_d(g, sizes)


def variance_of_d(d: Floats, sizes: Floats) -> Floats:
    """The large-sample variance of Hedges & Olkin (1985)."""
    variance: Floats = (1 / sizes).sum(axis=0) + d**2 / (2 * sizes.sum(axis=0))
    return variance
