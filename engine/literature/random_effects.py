"""The random-effects model, with two levels or three, on which several methods build."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.heterogeneity import fit_tau2, weighted_mean
from engine.literature.pooled import Z_CRITICAL, t_critical
from engine.literature.robust import cluster_sums
from engine.literature.three_level import Nested


@dataclass(frozen=True)
class StudyMeans:
    """Literatures with one estimate for each study, and their variance components by REML."""

    estimate: Floats
    variance: Floats  # about the study's own true effect; infinite if the study is left out
    between: Floats
    within: Floats

    @classmethod
    def of(
        cls, estimate: Floats, variance: Floats, clusters: Ints | None, near: Floats | None = None
    ) -> "StudyMeans":
        if clusters is None:
            return cls(estimate, variance, fit_tau2(estimate, variance), np.zeros(len(estimate)))
        nested = Nested(estimate, variance, clusters)
        between, within = nested.fit(near)
        return cls(*nested.means(within), between, within)

    @cached_property
    def pooled(self) -> tuple[Floats, Floats]:
        """The mean, and its standard error if the variances were known."""
        return weighted_mean(self.estimate, self.variance + self.between[:, None])

    @cached_property
    def degrees(self) -> Floats:
        degrees: Floats = np.isfinite(self.variance).sum(axis=1) - 1.0
        return degrees

    @cached_property
    def scatter_se(self) -> Floats:
        """The standard error that the studies' own scatter gives (Hartung & Knapp 2001)."""
        mean, se = self.pooled
        squares = (self.estimate - mean[:, None]) ** 2 / (self.variance + self.between[:, None])
        scaled: Floats = se * np.sqrt(squares.sum(axis=1) / self.degrees)
        return scaled

    def reach(self) -> Floats:
        """Half the Hartung–Knapp interval, or half the normal one if that is wider."""
        return np.maximum(t_critical(self.degrees) * self.scatter_se, Z_CRITICAL * self.pooled[1])


def study_means(literatures: Literatures) -> StudyMeans:
    """For `Literatures.shared`. It takes two studies."""
    return StudyMeans.of(literatures.estimate, literatures.se**2, literatures.clusters)


def row_weights(literatures: Literatures, variance: Floats | None = None) -> Floats:
    """Each row's share of the random-effects mean, with `variance` in place of se² if given."""
    variance = literatures.se**2 if variance is None else variance
    weight, clusters = 1 / variance, literatures.clusters
    if literatures.studies > 1:
        means = literatures.shared(study_means)
        weight = 1 / (variance + means.within[:, None])
        of_study = weight
        if clusters is not None:
            of_study = np.take_along_axis(cluster_sums(weight, clusters), clusters, axis=1)
        weight = weight / (1 + means.between[:, None] * of_study)
    shares: Floats = weight / weight.sum(axis=1, keepdims=True)
    return shares
