"""REML for estimates within studies (Konstantopoulos 2011): a variance between, and one within.

A point is (between, within), each as its stretch, log(1 + variance/smallest sampling variance).
Given the variance within, a study is as good as one estimate: its weighted mean. A row with
infinite variance has no weight.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.heterogeneity import largest_stretch
from engine.literature.robust import cluster_sums
from engine.numerics.newton import Ground, climb

# The likelihood can peak along either edge or inside. These are shares of the largest stretch.
_STARTS = np.array([[0, 0.7, 0, 0.7], [0, 0, 0.7, 0.7]])
_LAST_GAIN = 1e-8


@dataclass(frozen=True)
class Nested:
    estimate: Floats
    variance: Floats
    clusters: Ints

    def fit(self, near: Floats | None = None) -> Floats:
        """The variances between and within studies. `near` is a guess at them to start from."""
        count, smallest = len(self.estimate), self.variance.min(axis=1)
        if near is None:
            reach = largest_stretch(self.estimate, self.variance)
            start = (_STARTS[..., None] * reach).reshape(2, -1)
        else:
            start = np.log1p(near / smallest)

        def survey(rows: Ints, point: Floats) -> Ground:
            rows = rows % count
            return Nested(self.estimate[rows], self.variance[rows], self.clusters[rows])._at(point)

        peaks, heights = climb(survey, start, bounded=2, last_gain=_LAST_GAIN)
        best = heights.reshape(-1, count).argmax(axis=0) * count + np.arange(count)
        variances: Floats = smallest * np.expm1(peaks[:, best])
        return variances

    def means(self, within: Floats) -> tuple[Floats, Floats]:
        """Each study's mean, and its variance about that study's own true effect."""
        weight = 1 / (self.variance + within[:, None])
        total, weighted = cluster_sums(np.array([weight, weight * self.estimate]), self.clusters)
        variance = np.divide(1, total, out=np.full_like(total, np.inf), where=total > 0)
        return weighted * np.where(total > 0, variance, 0), variance

    def _at(self, point: Floats) -> Ground:
        smallest = self.variance.min(axis=1)
        between, within = smallest * np.expm1(point)
        twice, slope, bend = self._deviance(between, within)
        chain = smallest * np.exp(point)
        gradient = -slope * chain / 2
        information = bend * chain * chain[:, None] / 2 - np.eye(2)[..., None] * gradient
        return Ground(-twice / 2, gradient, information, np.ones_like(point))

    def _deviance(self, between: Floats, within: Floats) -> tuple[Floats, Floats, Floats]:
        """−2 log-likelihood up to a constant, and its derivatives in the two variances."""
        w = 1 / (self.variance + within[:, None])
        w2 = w * w
        w1, weighted, s2, s3 = cluster_sums(
            np.array([w, w * self.estimate, w2, w2 * w]), self.clusters
        )
        present = w1 > 0
        v = 1 / np.where(present, w1, 1)
        mean = weighted * v
        miss = self.estimate - np.take_along_axis(mean, self.clusters, axis=1)
        pull = w * miss
        d2, d3 = cluster_sums(np.array([w * pull, w2 * pull]), self.clusters)
        # How a study's mean and its variance move with the variance within: first, then second.
        mean_1, v_1 = -d2 * v, s2 * v * v
        mean_2, v_2 = 2 * v * (d3 + s2 * mean_1), 2 * v * (s2 * v_1 - s3 * v)

        # The estimates about their own study's mean.
        value = np.vecdot(pull, miss) - np.log(w + (w == 0)).sum(axis=1) - np.log(v).sum(axis=1)
        own_slope = (w1 - s2 * v).sum(axis=1) - np.vecdot(pull, pull)
        own_bend = (2 * (s3 * v + d2 * mean_1) - s2 * (1 + v_1)).sum(axis=1)
        own_bend += 2 * np.vecdot(w * pull, pull)

        # The studies' means about the grand mean.
        p = present / (v + between[:, None])
        total = p.sum(axis=1)
        share = p / total[:, None]
        gap = mean - np.vecdot(share, mean)[:, None]
        r = p * gap
        value += np.vecdot(r, gap) - np.log(p + ~present).sum(axis=1) + np.log(total)
        by_v = p * (1 - share) - r * r
        dv, dm = np.array([np.ones_like(v), v_1]), np.array([np.zeros_like(v), mean_1])
        slope = np.vecdot(dv, by_v) + 2 * np.vecdot(dm, r)
        shift = dm - r * dv
        drift, thinning = np.vecdot(shift, p), np.vecdot(dv, p * share)
        bend = (
            2 * np.vecdot(p * shift, shift[:, None])
            - np.vecdot(p * p * (1 - 2 * share) * dv, dv[:, None])
            - thinning * thinning[:, None]
            - 2 * drift * drift[:, None] / total
        )
        slope[1] += own_slope
        bend[1, 1] += own_bend + np.vecdot(by_v, v_2) + 2 * np.vecdot(r, mean_2)
        return value, slope, bend
