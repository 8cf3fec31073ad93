"""The learners that model heterogeneity and selection: maximum likelihood, many fits at a time."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from engine.arrays import Bools, Floats, Ints
from engine.learners.gate import Gate
from engine.learners.likelihood import GroupSums, Published, Surface
from engine.learners.naive import Belief
from engine.learners.profile import reaches
from engine.numerics.newton import Ground, climb

FEWEST_STUDIES = 10
BLOCK = 2048  # fits × groups at a time: more would fall out of the cache
FAR = 100.0  # times the gate and a study's sd: this far off, μ0 has no more influence
WIDEST = 5.0  # standard deviations of one published study: an interval that reaches past is a gap
VARIED = 3.0  # the ratio of two sample sizes from which their difference tells of the bias
Z_95, Z_999 = 1.959964, 3.290527


@dataclass(frozen=True)
class Fit(Belief):
    """One value for each row of the sums. A gap is NaN throughout."""

    rho: Floats  # also NaN on its own, where no study was likely to fail its test
    tau: Floats
    sigma: Floats


def fit(sums: GroupSums, *, mu0: float, alpha: float, expected_sign: int, selection: bool) -> Fit:
    """Estimate μ, τ, σ and, under `selection`, ρ from each row of the sums.

    An `expected_sign` of 0 means that any significant result is safe from the file drawer;
    +1 or −1 means that only those of that sign are.
    """
    gate = Gate(sums.design, alpha, tails=1 if expected_sign else 2) if selection else None
    found = np.full((6, len(sums.count)), np.nan)
    ready = np.flatnonzero(sums.count.sum(axis=-1) >= FEWEST_STUDIES)
    block = max(BLOCK // len(sums.design), 16)
    # A search may stray to where the arithmetic overflows. That step is refused, or ends as a gap.
    with np.errstate(all="ignore"):
        for first in range(0, len(ready), block):
            rows = ready[first : first + block]
            found[:, rows] = _fit_rows(sums, rows, gate, mu0, expected_sign or 1)
    return Fit(*found[:-1], lean=found[-1])


def _fit_rows(sums: GroupSums, rows: Ints, gate: Gate | None, mu0: float, sign: int) -> Floats:
    """The fields of a `Fit`, found in units of the pooled s with the expected sign positive."""
    count, sum_m, sum_m2 = sums.count[rows], sums.sum_m[rows], sums.sum_m2[rows]
    df, precision = sums.design.df, sums.design.precision
    total = count.sum(axis=-1)
    unit = np.sqrt(np.vecdot(sums.sum_s2[rows], df) / np.vecdot(count, df))
    centre = sum_m.sum(axis=-1) / total
    observed = (sum_m2.sum(axis=-1) / total - centre**2) / unit**2
    study_sd = np.sqrt(np.maximum(observed, np.vecdot(count, 1 / precision) / total))

    # A μ0 that is out of reach is brought nearer, or its distance would swamp the digits of μ.
    reach = unit * FAR * (study_sd + gate.threshold.max()) if gate else 0
    origin = np.clip(mu0, centre - reach, centre + reach)
    group_mean = np.where(count > 0, sum_m / count, centre[:, None])
    studies = Published(
        design=sums.design,
        count=count,
        mean=sign * (group_mean - origin[:, None]) / unit[:, None],
        scatter=np.maximum(sum_m2 - sum_m * group_mean, 0) / unit[:, None] ** 2,
        suppressible=sums.suppressible[rows].sum(axis=-1),
        most_precise=np.where(count > 0, precision, 0.0).max(axis=-1),
    )

    best = Surface(studies, gate, _peak(studies, gate))
    below, above = _interval(studies, gate, best, WIDEST * study_sd)
    mean, sd = origin + sign * unit * best.mean, unit * (below + above) / (2 * Z_95)
    lean = sign * (above - below) / (above + below)
    found = [mean, sd, best.rho, unit * best.tau, unit * best.sigma, lean]
    return np.where(np.isfinite(sd), found, np.nan)


def _interval(studies: Published, gate: Gate | None, best: Surface, widest: Floats) -> Floats:
    """How far the 95% profile-likelihood interval reaches below each peak, and above; or NaN."""
    count = len(widest)
    # The fall that would be exact for a normal mean with an unknown variance.
    k, every = studies.count.sum(axis=-1), np.arange(count)
    z = np.sqrt(k * np.log1p(stdtrit(k - 1, ndtr(Z_95)) ** 2 / (k - 1)))
    bare = np.flatnonzero(_is_bare_tail(studies)) if gate and gate.one_sided else every[:0]
    fits = np.concatenate([every, every, bare])
    falls = np.concatenate([-z, z, np.full(len(bare), -Z_999)])
    found = reaches(studies, gate, best, fits, falls, widest[fits])
    ends = found[: 2 * count].reshape(2, count)
    ends[0, bare[np.isnan(found[2 * count :])]] = np.nan
    return ends


def _is_bare_tail(studies: Published) -> Bools:
    """Whether there are only successes, from studies of much the same size.

    They may be the thin tail of any effect, however negative. The few such literatures that seem
    to say otherwise at 95% are mostly flukes, so they must say it at 99.9%.
    """
    least_precise = np.where(studies.count > 0, studies.design.precision, np.inf).min(axis=-1)
    return np.asarray((studies.suppressible == 0) & (studies.most_precise < VARIED * least_precise))


def _face_value(studies: Published) -> Floats:
    """The point of DerSimonian & Laird's (1986) random-effects estimate."""
    count, precision, mean = studies.count, studies.design.precision, studies.mean
    weight = count * precision
    total = weight.sum(axis=-1)
    pooled = np.vecdot(weight, mean) / total
    q = np.vecdot(studies.scatter + count * (mean - pooled[:, None]) ** 2, precision)
    excess = np.maximum(q - count.sum(axis=-1) + 1, 0)
    tau2 = excess / (total - np.vecdot(weight, precision) / total)
    weight = count / (tau2[:, None] + 1 / precision)
    effect = np.vecdot(weight, mean) / weight.sum(axis=-1)
    return np.array([effect, np.log1p(studies.most_precise * tau2)])


def _peak(studies: Published, gate: Gate | None) -> Floats:
    """The best point for each fit; NaN if none was reached."""

    def survey(rows: Ints, points: Floats) -> Ground:
        return Surface(studies.of_rows(rows), gate, points).ground()

    peaks, heights = climb(survey, _face_value(studies))
    return np.where(np.isfinite(heights), peaks, np.nan)
