"""The likelihood of published t-tests, when results that fail the test are dropped with chance ρ.

It is the step-function selection model of Iyengar & Greenhouse (1988) and Hedges (1992), for the
joint distribution of each study's mean and variance. Means are measured from μ0, and a point is

    effect = μ/σ        spread = log(1 + τ²/se²), at the smallest se published.

The chance of passing the test is then free of σ, so the best σ and ρ at any point are cheap to find
and only two dimensions are left to search. Arrays end in the axes (fits, groups).
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.arrays import Floats, Ints
from engine.learners.gate import Gate
from engine.learners.suppression import Suppression, best_suppression, no_suppression
from engine.numerics.newton import Ground
from engine.world.design import Design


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
    """The likelihood around one point per fit, with ρ at its best. Without a gate, ρ is 0.

    σ is at its best too, unless it is given.
    """

    def __init__(
        self, studies: Published, gate: Gate | None, point: Floats, sigma: Floats | None = None
    ) -> None:
        self._studies = studies
        self.effect, self.spread = point
        effect, count = self.effect[:, None], studies.count
        self._tau2 = np.expm1(self.spread) / studies.most_precise
        self._variance = variance = self._tau2[:, None] + 1 / studies.design.precision
        # How each group's log variance moves with the point's spread.
        self._share = (self._tau2 + 1 / studies.most_precise)[:, None] / variance
        self._df = np.vecdot(count, studies.design.df)
        self.sigma = self._best_sigma() if sigma is None else sigma

        # Σ(m − μ)/v and Σ(m − μ)²/v, which is all that the derivatives need of the means.
        inverse_sigma = 1 / self.sigma[:, None]
        miss = inverse_sigma * studies.mean - effect
        self._misses = count * miss / variance
        self._squares = (inverse_sigma**2 * studies.scatter + count * miss**2) / variance

        self._suppression: Suppression = (
            best_suppression(gate.chance(effect, variance), count, studies.suppressible)
            if gate
            else no_suppression(count)
        )

    @classmethod
    def at_mean(cls, studies: Published, gate: Gate | None, mean: Floats, rest: Floats) -> Self:
        """`rest` is the point in the two dimensions that μ leaves free: log σ and the spread."""
        sigma = np.exp(rest[0])
        return cls(studies, gate, np.array([mean / sigma, rest[1]]), sigma)

    @property
    def mean(self) -> Floats:
        return np.asarray(self.sigma * self.effect)

    @property
    def tau(self) -> Floats:
        return np.asarray(self.sigma * np.sqrt(self._tau2))

    @property
    def rho(self) -> Floats:
        """NaN where no study was likely to fail its test."""
        return np.where(self._suppression.tested, self._suppression.rho, np.nan)

    def _best_sigma(self) -> Floats:
        """Its reciprocal is the positive root of a·x² − b·x − c."""
        studies, count = self._studies, self._studies.count
        a = self._df + ((studies.scatter + count * studies.mean**2) / self._variance).sum(axis=-1)
        b = self.effect * (count * studies.mean / self._variance).sum(axis=-1)
        c = self._df + count.sum(axis=-1)
        return np.asarray(2 * a / (b + np.sqrt(b * b + 4 * a * c)))

    def height(self) -> Floats:
        """The log-likelihood, up to a constant."""
        x = 1 / self.sigma
        log_x = np.log(x)
        log_variance = np.log(self._variance) - 2 * log_x[:, None]
        of_means = -(self._studies.count * log_variance + self._squares).sum(axis=-1) / 2
        # Written to vanish at x = 1, since the degrees of freedom can reach 1e17.
        of_variances = self._df * (log_x - (x - 1) * (x + 1) / 2)
        return np.asarray(of_means + of_variances + self._suppression.height)

    def ground(self) -> Ground:
        """The height with its derivatives by the point, as σ follows it."""
        gradient, information = self._derivatives()
        with_sigma = information[2, :2]
        left = information[:2, :2] - with_sigma[:, None] * with_sigma / information[2, 2]
        # The standard error of one standardised mean (Hedges 1981).
        stride = np.sqrt(self._tau2 + (1 + self.effect**2 / 2) / self._studies.most_precise)
        return Ground(self.height(), gradient[:2], left, stride)

    def by_mean(self) -> tuple[Floats, Floats]:
        """The gradient and the information in μ, log σ and the spread."""
        (e, s, g), ((ee, es, eg), (_, ss, sg), (_, _, gg)) = self._derivatives()
        effect, x = self.effect, 1 / self.sigma
        mm, mg, ms = x * x * ee, x * (eg - effect * ee + e), x * es
        gg, gs = gg - effect * (2 * eg - effect * ee + e), sg - effect * es
        information = np.array([[mm, mg, ms], [mg, gg, gs], [ms, gs, ss]])
        return np.array([x * e, g - effect * e, s]), information

    def _derivatives(self) -> tuple[Floats, Floats]:
        """The gradient and the information in the effect, the spread and log σ."""
        effect, share, suppression = self.effect[:, None], self._share, self._suppression
        count, misses, squares = self._studies.count, self._misses, self._squares
        weight, df, x2 = count / self._variance, self._df, self.sigma**-2

        by_log_variance = (squares - count) / 2 + suppression.slope[1]
        cross_e, cross_s = misses + effect * weight, squares + effect * misses
        gradient = [
            (misses + suppression.slope[0]).sum(axis=-1),
            np.vecdot(by_log_variance, share),
            df * (x2 - 1) + (cross_s - count).sum(axis=-1),
        ]

        # ρ follows the point and takes its Schur complement away, unless it is held at 0.
        free, curvature = suppression.rho > 0, suppression.curvature
        rho_e = np.where(free, suppression.with_rho[0].sum(axis=-1), 0)
        rho_s = np.where(free, np.vecdot(suppression.with_rho[1], share), 0)
        ee = (weight - curvature[0, 0]).sum(axis=-1) - rho_e**2
        es = np.vecdot(misses - curvature[0, 1], share) - rho_e * rho_s
        bend = (squares / 2 - curvature[1, 1]) * share - by_log_variance * (1 - share)
        ss = np.vecdot(bend, share) - rho_s**2
        eg, sg = cross_e.sum(axis=-1), np.vecdot(cross_s, share)
        gg = 2 * df * x2 + (2 * cross_s + effect * cross_e).sum(axis=-1)
        return np.array(gradient), np.array([[ee, es, eg], [es, ss, sg], [eg, sg, gg]])
