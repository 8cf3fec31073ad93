"""The running sums from which every learner's belief follows, whatever the number of studies."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.learners import aware, naive
from engine.learners.likelihood import GroupSums
from engine.world.expectation import Moments
from engine.world.studies import Block, Source

LEARNERS = {
    "naive": "Naive",
    "fixed-n": "Fixed n",
    "random-effects": "Random effects",
    "aware": "Aware",
}
FITTED = frozenset({"random-effects", "aware"})
COUNT, NULLS, ERROR, PRECISION, WEIGHTED_ERROR = range(5)
TERMS = 5  # of the plain sums; the fitted learners add as many again for each group
ENDLESS = 1e9  # studies


class RunningSums:
    """Adds up any stretch of the current block, as one row of sums for each bias level."""

    def __init__(self, source: Source, grouped: bool, block_size: int) -> None:
        self._field = field = source.field
        self._grouped, self._groups = grouped, len(source.design)
        self.width = TERMS * (1 + grouped * self._groups)
        self._terms = np.ones((TERMS, block_size))  # what each study adds, if it is published
        self._kept = np.empty((len(field.rho), block_size))
        self._rank = np.argsort(np.argsort(field.rho))

    def open(self, block: Block, published: Bools) -> None:
        terms = self._terms
        terms[NULLS], terms[ERROR], terms[PRECISION] = (
            block.insignificant,
            block.error,
            block.precision,
        )
        np.multiply(block.precision, block.error, out=terms[WEIGHTED_ERROR])
        self._kept[:] = published
        if self._grouped:
            # A study that survives one level survives all milder ones, so a count names the set.
            self._cell = published.sum(axis=0) * self._groups + block.group
            disfavoured = self._field.gate.disfavoured(block.t, block.insignificant)
            self._by_group = 1.0 * disfavoured, block.error, block.error**2, block.variance

    def total(self, start: int, stop: int) -> Floats:
        sums: Floats = np.vecdot(self._kept[:, None, start:stop], self._terms[:, start:stop])
        if not self._grouped:
            return sums
        cell, tiers = self._cell[start:stop], len(sums) + 1
        weights = (None, *(term[start:stop] for term in self._by_group))
        counted = [np.bincount(cell, weight, tiers * self._groups) for weight in weights]
        by_tier = np.hstack([each.reshape(tiers, -1) for each in counted])
        at_least = by_tier[:0:-1].cumsum(axis=0)[::-1]
        return np.hstack([sums, at_least[self._rank]])


def expected_sums(moments: Moments) -> Floats:
    """The sums of an endless run."""
    m = moments
    plain = [m.count, m.insignificant, m.error, m.precision, m.weighted_error]
    by_group = [m.count, m.disfavoured, m.error, m.error2, m.variance]
    return ENDLESS * np.hstack([np.stack(plain, axis=-1).sum(axis=1), *by_group])


@dataclass(frozen=True)
class Opinion(naive.Belief):
    """A belief about μ in the user's units, with those about ρ and τ where the learner has any."""

    rho: Floats
    tau: Floats


def opinion(learner: str, sums: Floats, source: Source) -> Opinion:
    """What a learner makes of each row of sums."""
    field, shape = source.field, sums.shape[:-1]
    rho = tau = np.full(shape, np.nan)
    if learner in FITTED:
        terms = sums[..., TERMS:].reshape(-1, TERMS, len(source.design)).swapaxes(0, 1)
        fit = _fit_groups(GroupSums(source.design, *terms), source, selection=learner == "aware")
        belief = fit.of(np.arange(len(fit.mean)).reshape(shape))
        tau = field.sigma * fit.tau.reshape(shape)
        rho = fit.rho.reshape(shape) if learner == "aware" else rho
    elif learner == "fixed-n":
        precision = field.typical.precision.item()
        belief = naive.pool(precision * sums[..., COUNT], precision * sums[..., ERROR])
    else:
        belief = naive.pool(sums[..., PRECISION], sums[..., WEIGHTED_ERROR])
    lean = np.broadcast_to(belief.lean, shape)
    return Opinion(source.estimates(belief.mean), field.sigma * belief.sd, rho, tau, lean=lean)


def aware_beliefs(
    source: Source, group: Ints, disfavoured: Floats, error: Floats, variance: Floats
) -> naive.Belief:
    """In units of σ and from the truth, for each row of published studies."""
    shape = len(error), len(source.design)
    cell = (np.arange(shape[0])[:, None] * shape[1] + group).ravel()
    terms = np.ones_like(error), disfavoured, error, error**2, variance
    sums = [np.bincount(cell, term.ravel(), shape[0] * shape[1]).reshape(shape) for term in terms]
    return _fit_groups(
        GroupSums(source.design, *np.array(sums, np.float64)), source, selection=True
    )


def _fit_groups(sums: GroupSums, source: Source, selection: bool) -> aware.Fit:
    field = source.field
    return aware.fit(
        sums,
        mu0=-source.distance,
        alpha=field.alpha,
        expected_sign=field.wanted_sign,
        selection=selection,
    )
