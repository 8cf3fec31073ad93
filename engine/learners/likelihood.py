"""The likelihood of published t-tests, when results that fail the test are dropped with chance ρ.

It is the step-function selection model of Iyengar & Greenhouse (1988) and Hedges (1992), for the
joint distribution of each study's mean and variance. Means are measured from μ0, and a point is

    effect = μ/σ        spread = log(1 + τ²/se²), at the smallest se published.

The chance of passing the test is then free of σ, so the best σ and ρ at any point are cheap to find
and only two dimensions are left to search. Arrays end in the axes (fits, groups).
"""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.learners.gate import Gate
from engine.learners.suppression import Suppression, best_suppression, no_suppression
from engine.numerics.newton import Ground
from engine.world.design import Design

Z_95 = 1.96
LOWEST_POINT = np.array([[-np.inf], [0.0]])


@dataclass(frozen=True)
class GroupSums:
    """Sums over published studies: a row for each fit, and a column for each sample size."""

    design: Design
    count: Floats
    suppressible: Floats  # how many of them the publication rule could have dropped
    sum_m: Floats
    sum_m2: Floats
    sum_s2: Floats


@dataclass(frozen=True)
class Fit:
    """One value for each row of the sums. A gap is NaN throughout."""

    mean: Floats
    sd: Floats
    rho: Floats  # also NaN on its own, where no study was likely to fail its test
    tau: Floats
    sigma: Floats


@dataclass(frozen=True)
class Published:
    """Published studies in units of their pooled s."""

    design: Design
    count: Floats
    mean: Floats
    scatter: Floats  # the sum of squares about the group's mean
    suppressible: Floats  # over all groups
    most_precise: Floats

    def of_rows(self, rows: Ints) -> "Published":
        return replace(
            self,
            count=self.count[rows],
            mean=self.mean[rows],
            scatter=self.scatter[rows],
            suppressible=self.suppressible[rows],
            most_precise=self.most_precise[rows],
        )


class Surface:
    """The likelihood around one point per fit, with σ and ρ at their best for that point.

    Without a gate, ρ is 0.
    """

    def __init__(self, studies: Published, gate: Gate | None, point: Floats) -> None:
        self._studies, self._gate = studies, gate
        self._effect, self._spread = point
        effect, count = self._effect[:, None], studies.count
        self._tau2 = np.expm1(self._spread) / studies.most_precise
        self._variance = variance = self._tau2[:, None] + 1 / studies.design.precision
        # How each group's (effect, log variance) moves with the point's (effect, spread).
        share = (self._tau2 + 1 / studies.most_precise)[:, None] / variance
        self._chain = np.array([np.ones_like(share), share])

        # The best 1/σ is the positive root of a·x² − b·x − (the number of observations).
        self._df = np.vecdot(count, studies.design.df)
        self._observations = self._df + count.sum(axis=-1)
        a = self._df + ((studies.scatter + count * studies.mean**2) / variance).sum(axis=-1)
        b = self._effect * (count * studies.mean / variance).sum(axis=-1)
        self._inverse_sigma = (b + np.sqrt(b * b + 4 * a * self._observations)) / (2 * a)

        # Σ(m − μ)/v and Σ(m − μ)²/v, which is all that the derivatives need of the means.
        inverse_sigma = self._inverse_sigma[:, None]
        miss = inverse_sigma * studies.mean - effect
        self._misses = count * miss / variance
        self._squares = (inverse_sigma**2 * studies.scatter + count * miss**2) / variance

        self._suppression: Suppression = (
            best_suppression(gate.chance(effect, variance), count, studies.suppressible)
            if gate
            else no_suppression(count)
        )

    def height(self) -> Floats:
        """The log-likelihood, up to a constant."""
        count, x = self._studies.count, self._inverse_sigma
        log_x = np.log(x)
        log_variance = np.log(self._variance) - 2 * log_x[:, None]
        of_means = -(count * log_variance + self._squares).sum(axis=-1) / 2
        # Written to vanish at x = 1, since the degrees of freedom can reach 1e17.
        of_variances = self._df * (log_x - (x - 1) * (x + 1) / 2)
        return np.asarray(of_means + of_variances + self._suppression.height)

    def ground(self) -> Ground:
        """The height with its derivatives."""
        count, suppression = self._studies.count, self._suppression
        scores = np.array([self._misses, (self._squares - count) / 2]) + suppression.slope
        # A ρ that is held at 0 cannot follow the point.
        information, _, _ = self._information(self._misses, self._squares, suppression.rho > 0)
        share = self._chain[1]
        information[1, 1] -= np.vecdot(scores[1], share * (1 - share))
        # The standard error of one standardised mean (Hedges 1981).
        stride = np.sqrt(self._tau2 + (1 + self._effect**2 / 2) / self._studies.most_precise)
        return Ground(self.height(), np.vecdot(scores, self._chain), information, stride)

    def fit(self) -> Fit:
        """The parameters at a peak, and a normal approximation to the doubt about μ."""
        effect, suppression = self._effect, self._suppression
        # The expected information, unlike the observed, stays positive where τ or ρ is at a bound,
        # so both count as unknown even there. Scores average zero, which gives the expected sums.
        misses, squares = -suppression.slope[0], self._studies.count - 2 * suppression.slope[1]
        ((ee, es), (_, ss)), drift, of_sigma = self._information(misses, squares, True)
        # The delta method for μ = effect·σ, where σ moves with the point and also on its own.
        by_point = np.array([1 + effect * drift[0], effect * drift[1]])
        with_mean = (np.array([[ss, -es], [-es, ee]]) * by_point).sum(axis=1) / (ee * ss - es**2)
        variance = (by_point * with_mean).sum(axis=0)
        variance *= self._flatness(with_mean / np.sqrt(variance))
        sigma = 1 / self._inverse_sigma
        return Fit(
            mean=sigma * effect,
            sd=sigma * np.sqrt(variance + effect**2 / of_sigma),
            rho=np.where(suppression.tested, suppression.rho, np.nan),
            tau=sigma * np.sqrt(self._tau2),
            sigma=sigma,
        )

    def _flatness(self, ridge: Floats) -> Floats:
        """How many times less than a parabola the likelihood falls on its flatter side; at least 1.

        Strong selection skews the likelihood, and curvature alone then gives too short an interval.
        So look at both ends of the 95% interval. `ridge` is the move of one standard error in μ.
        """
        peak = np.array([self._effect, self._spread])
        ends = (np.maximum(peak + z * ridge, LOWEST_POINT) for z in (-Z_95, Z_95))
        low, high = (Surface(self._studies, self._gate, end).height() for end in ends)
        return Z_95**2 / 2 / np.clip(self.height() - np.maximum(low, high), 0, Z_95**2 / 2)

    def _information(
        self, misses: Floats, squares: Floats, rho_is_free: Bools | bool
    ) -> tuple[Floats, Floats, Floats]:
        """That about the point; how the best log σ follows the point; and that about log σ."""
        effect, chain, suppression = self._effect[:, None], self._chain, self._suppression
        weight = self._studies.count / self._variance
        by_group = np.array([[weight, misses], [misses, squares / 2]]) - suppression.curvature
        information = np.vecdot(by_group, chain[:, None] * chain)

        # Each parameter that follows the point takes its Schur complement away.
        by_sigma = np.array([misses + effect * weight, squares + effect * misses])
        with_sigma = np.vecdot(by_sigma, chain)
        of_sigma = 2 * self._observations + self._effect * with_sigma[0]
        with_rho = np.where(rho_is_free, np.vecdot(suppression.with_rho, chain), 0)
        information -= with_sigma[:, None] * with_sigma / of_sigma + with_rho[:, None] * with_rho
        return information, -with_sigma / of_sigma, of_sigma
