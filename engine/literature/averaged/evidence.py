"""What the model reads from a batch of literatures."""

from dataclasses import dataclass, fields

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.averaged.band_table import terms
from engine.literature.averaged.stories import EDGES, FARTHEST, WINS
from engine.literature.batch import Literatures
from engine.literature.pooled import Z_CRITICAL

_KNOTS = 6
_KNOT_REACH = 2.2  # in sds of log SE
# Both in sds of the noise of a log variance.
_MOST_MODERATION = 2.5  # an SE that is further from the rest really is different
_LEAST_SCATTER = 0.3  # sampling alone puts the median SE 0.67 from the middle
_DOUBTING_CLUSTERS = 4  # the weight, in clusters, of the guess that rows of a cluster are copies


@dataclass(frozen=True)
class Evidence:
    """A literature in each row, in its own unit and with the favoured direction positive."""

    unit: Floats  # signed: the larger of the estimates' sd and their median SE
    estimate: Floats
    se: Floats
    median_se: Floats
    weight: Floats  # how much of an independent study each row is
    knots: Floats  # SEs that span those of the literature
    counts: Floats  # the band table's terms, summed at each knot
    wins_x: Floats  # the log of SE / median SE, summed over the wins

    @classmethod
    def of(cls, literatures: Literatures) -> "Evidence":
        estimate, se = literatures.estimate * literatures.direction[:, None], literatures.se
        z = estimate / se
        if literatures.sizes is not None:
            se, z = _moderated(
                estimate, _steadied(estimate, se, literatures.sizes), z, literatures.sizes
            )
        band = np.searchsorted(EDGES, z, side="right")
        median_se = np.median(se, axis=1)
        unit = np.maximum(estimate.std(axis=1), median_se)
        estimate, se = estimate / unit[:, None], se / unit[:, None]
        weight = _weights(estimate, se, literatures.clusters)
        median_se /= unit
        x = np.clip(np.log(se / median_se[:, None]), -FARTHEST, FARTHEST)
        knots, shares = _knots(se)
        counts = (weight[:, None] * shares) @ terms(band, x)
        wins_x = np.vecdot(weight * (band >= WINS.start), x)
        signed = unit * literatures.direction
        return cls(signed, estimate, se, median_se, weight, knots, counts, wins_x)

    @property
    def typical(self) -> Floats:
        """The size of a typical estimate."""
        return np.hypot(np.average(self.estimate, axis=1, weights=self.weight), 1)

    def __getitem__(self, rows: slice) -> "Evidence":
        return Evidence(*(getattr(self, each.name)[rows] for each in fields(self)))


def _steadied(estimate: Floats, se: Floats, sizes: Floats) -> Floats:
    """The variance of Cohen's d holds d²/2n, so a lucky study looks imprecise. Undo that.

    A literature is taken to be of d if n · SE² is steadier without that term.
    """
    with np.errstate(invalid="ignore", divide="ignore"):  # a missing size gives NaN, and so no
        stated = sizes * se**2
        design = stated - estimate**2 / 2
        of_d = (np.log(design).var(axis=1) < np.log(stated).var(axis=1))[:, None]
        typical = np.average(estimate, axis=1, weights=sizes, keepdims=True)
        steady = np.sqrt((design + typical**2 / 2) / sizes)
    return np.where(of_d, steady, se)


def _moderated(estimate: Floats, se: Floats, t: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """An SE from a small sample is itself noisy, and selection favours those that came out low.

    So each log(n · SE²) is drawn toward their mean, by the share of their scatter that is noise,
    after Smyth (2004). Such studies faced a t-test, so each also gets the z with the same p-value
    (Wallace 1959). SEs too steady to have come from samples are left alone.
    """
    degrees = np.maximum(sizes - 1, 2)
    log, noise = np.log(sizes * se**2) + 1 / degrees, 2 / (degrees - 1)
    real = np.maximum(log.var(axis=1, keepdims=True) - noise.mean(axis=1, keepdims=True), 0)
    centre = np.average(log, axis=1, weights=1 / (real + noise), keepdims=True)
    most = _MOST_MODERATION * np.sqrt(noise)
    shift = np.clip((centre - log) * noise / (real + noise), -most, most)
    apart = np.abs(log - np.median(log, axis=1, keepdims=True)) / np.sqrt(noise)
    sampled = np.median(apart, axis=1, keepdims=True) > _LEAST_SCATTER
    z = np.sign(t) * np.sqrt((degrees - 0.5) * np.log1p(t**2 / degrees))
    # A significant result must stay so, or it would be an impossible one under strict selection.
    largest = np.where(z >= Z_CRITICAL, estimate / Z_CRITICAL, np.inf)
    moderated = np.minimum(np.sqrt(np.exp(log + shift) / sizes), largest)
    return np.where(sampled, moderated, se), np.where(sampled, z, t)


def _weights(estimate: Floats, se: Floats, clusters: Ints | None) -> Floats:
    if clusters is None:
        return np.ones_like(se)
    return np.array([_cluster_weights(*each) for each in zip(estimate, se, clusters, strict=True)])


def _cluster_weights(estimate: Floats, se: Floats, cluster: Ints) -> Floats:
    """One over the design effect (Kish 1965), from how alike the rows of a cluster are."""
    rows = np.bincount(cluster)
    precision = 1 / (se**2 + max(estimate.var() - np.mean(se**2), 0))
    centre = np.average(estimate, weights=precision / rows[cluster])
    residual = (estimate - centre) * np.sqrt(precision)
    within = residual - (np.bincount(cluster, residual) / rows)[cluster]
    unlike = within @ within / max(len(se) - len(rows), 1) / max(residual.var(), 1)
    alike = 1 - min(float(unlike), 1.0) * len(rows) / (len(rows) + _DOUBTING_CLUSTERS)
    weights: Floats = 1 / (1 + (rows[cluster] - 1) * alike)
    return weights


def _knots(se: Floats) -> tuple[Floats, Floats]:
    """The knots, and how rows are shared between the nearest two. Axes: literature, knot, row."""
    log = np.log(se)
    middle, reach = log.mean(axis=1), _KNOT_REACH * log.std(axis=1)
    low = np.maximum(log.min(axis=1), middle - reach)[:, None]
    high = np.minimum(log.max(axis=1), middle + reach)[:, None]
    step = np.maximum(high - low, 1e-6) / (_KNOTS - 1)
    position = np.clip((log - low) / step, 0, _KNOTS - 1)
    shares = np.maximum(1 - np.abs(position[:, None] - np.arange(_KNOTS)[:, None]), 0)
    return np.exp(low + step * np.arange(_KNOTS)), shares
