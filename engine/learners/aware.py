"""The learners that model heterogeneity and selection: maximum likelihood, many fits at a time."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.learners.gate import Gate
from engine.learners.likelihood import Fit, GroupSums, Published, Surface
from engine.numerics.newton import Ground, climb

__all__ = ["Fit", "fit"]

FEWEST_STUDIES = 10
BLOCK = 1024  # fits × groups at a time: more would fall out of the cache
FAR = 100.0  # times the gate and a study's sd: this far off, μ0 has no more influence
WIDEST_SD = 1.5  # in standard deviations of one published study: a vaguer fit is a gap


def fit(sums: GroupSums, *, mu0: float, alpha: float, expected_sign: int, selection: bool) -> Fit:
    """Estimate μ, τ, σ and, under `selection`, ρ from each row of the sums.

    An `expected_sign` of 0 means that any significant result is safe from the file drawer;
    +1 or −1 means that only those of that sign are.
    """
    gate = Gate(sums.design, alpha, tails=1 if expected_sign else 2) if selection else None
    found = np.full((5, len(sums.count)), np.nan)
    ready = np.flatnonzero(sums.count.sum(axis=-1) >= FEWEST_STUDIES)
    block = BLOCK // len(sums.design)
    # A search may stray to where the arithmetic overflows. That step is refused, or ends as a gap.
    with np.errstate(all="ignore"):
        for first in range(0, len(ready), block):
            rows = ready[first : first + block]
            found[:, rows] = _fit_rows(sums, rows, gate, mu0, expected_sign or 1)
    return Fit(*found)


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

    best = Surface(studies, gate, _highest_peak(studies, gate)).fit()
    mean = origin + sign * unit * best.mean
    found = [mean, unit * best.sd, best.rho, unit * best.tau, unit * best.sigma]
    return np.where(best.sd < WIDEST_SD * study_sd, found, np.nan)


def _starts(studies: Published) -> list[Floats]:
    """The studies at face value, and their rival: the lucky tail of varied effects around μ0."""
    # DerSimonian & Laird's (1986) estimate of τ².
    count, precision, mean = studies.count, studies.design.precision, studies.mean
    weight = count * precision
    total = weight.sum(axis=-1)
    pooled = np.vecdot(weight, mean) / total
    q = np.vecdot(studies.scatter + count * (mean - pooled[:, None]) ** 2, precision)
    excess = np.maximum(q - count.sum(axis=-1) + 1, 0)
    tau2 = excess / (total - np.vecdot(weight, precision) / total)
    weight = count / (tau2[:, None] + 1 / precision)
    effect = np.vecdot(weight, mean) / weight.sum(axis=-1)
    spread = np.log1p(studies.most_precise * tau2)
    return [np.array([effect, spread]), np.array([np.zeros_like(effect), spread + 0.5])]


def _highest_peak(studies: Published, gate: Gate | None) -> Floats:
    """The best point reached from any start, for each fit; NaN if none was reached."""
    fits = len(studies.count)

    def survey(rows: Ints, points: Floats) -> Ground:
        return Surface(studies.of_rows(rows % fits), gate, points).ground()

    peaks, heights = climb(survey, np.hstack(_starts(studies)))
    best = heights.reshape(-1, fits).argmax(axis=0) * fits + np.arange(fits)
    return np.where(np.isfinite(heights[best]), peaks[:, best], np.nan)
