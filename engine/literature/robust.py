"""Errors that allow for any dependence within a cluster.

They are the CR2 estimator with Satterthwaite's degrees of freedom (Bell & McCaffrey 2002; Tipton
2015), for a regression whose rows are divided by their standard errors.
"""

import numpy as np

from engine.arrays import Floats, Ints

_LEAST_ROOM = 1e-12  # a cluster with more leverage than 1 less this fits itself exactly


def cluster_sums(values: Floats, clusters: Ints) -> Floats:
    """Sum the last axis by cluster. The last two axes of `values` are literature and row."""
    count, width = len(clusters), int(clusters.max()) + 1
    cell = (clusters + width * np.arange(count)[:, None]).ravel()
    sums = [np.bincount(cell, each, count * width) for each in values.reshape(-1, cell.size)]
    return np.array(sums, dtype=np.float64).reshape(*values.shape[:-1], width)


def cautious_se(se: Floats, clusters: Ints) -> Floats:
    """That of the fixed-effect mean after each row, if a cluster's errors all move as one."""
    order = np.argsort(clusters, kind="stable")
    own, sorted_clusters = 1 / se[order], clusters[order]
    before = np.cumsum(own) - own
    before -= before[np.searchsorted(sorted_clusters, sorted_clusters)]
    growth = np.empty_like(se)
    growth[order] = own * (own + 2 * before)
    return np.sqrt(np.cumsum(growth)) / np.cumsum(se**-2)


def robust_mean(weight: Floats, weighted: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean, its error and degrees of freedom, from each cluster's Σw and Σw·estimate."""
    total = weight.sum(axis=-1, keepdims=True)
    mean = weighted.sum(axis=-1, keepdims=True) / total
    leverage, pull = weight / total, (weighted - weight * mean) / total
    room = np.maximum(1 - leverage, _LEAST_ROOM)
    odds = leverage * leverage / room
    # The largest cluster is held apart, or its square would swamp the sum over pairs.
    largest = odds.max(axis=-1)
    np.put_along_axis(odds, odds.argmax(axis=-1, keepdims=True), 0, axis=-1)
    rest = odds.sum(axis=-1)
    pairs = rest * (2 * largest + rest) - np.vecdot(odds, odds)
    degrees = 1 / (np.vecdot(leverage, leverage) + pairs)
    return mean[..., 0], np.sqrt(np.vecdot(pull, pull / room)), np.maximum(degrees, 1)


def robust_errors(
    basis: Floats, residual: Floats, clusters: Ints, contrasts: Floats
) -> tuple[Floats, Floats]:
    """The standard error and degrees of freedom of each contrast of a regression's coefficients.

    `basis` holds orthonormal predictors (predictor, literature, row), and `contrasts` the weights
    on their coefficients (literature, predictor, contrast). Results are (literature, contrast).
    """
    leverage = np.moveaxis(cluster_sums(basis * basis[:, None], clusters), (0, 1), (2, 3))
    pull = np.moveaxis(cluster_sums(basis * residual, clusters), 0, 2)
    sizes, axes = np.linalg.eigh(leverage)
    stretch = np.where(1 - sizes > _LEAST_ROOM, np.maximum(1 - sizes, _LEAST_ROOM) ** -0.5, 0)
    adjusted = axes * stretch[..., None, :] @ axes.mT @ contrasts[:, None]
    variance = (np.einsum("lcp,lcpj->lcj", pull, adjusted) ** 2).sum(axis=1)

    # The covariance of the clusters' contributions is diag(own) less the products of `shared`.
    shared = leverage @ adjusted
    own, overlap = (adjusted * shared).sum(axis=2), (shared * shared).sum(axis=2)
    products = (np.einsum("lcpj,lcqj->lpqj", shared, shared) ** 2).sum(axis=(1, 2))
    squares = (own * (own - 2 * overlap)).sum(axis=1) + products
    degrees = (own - overlap).sum(axis=1) ** 2 / squares
    return np.sqrt(variance), degrees.clip(1, leverage.shape[1])
