"""The random-effects mean without each study in turn, and the study that alone decides it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from engine.arrays import Bools, Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.pooling import RANDOM
from engine.literature.random_effects import StudyMeans, study_means

_MOST_CELLS = 100_000  # studies left out × rows. Beyond this, only the likeliest are tried
_FEWEST_TRIED = 2
_FALSE_ALARMS = 0.01  # the share of sound literatures in which a row may be called an outlier


@dataclass(frozen=True)
class Influence:
    rows: Ints  # the first row of each study that was left out
    estimate: Floats
    low: Floats
    high: Floats
    changes: Bools  # the interval moves onto or off zero, or no longer holds the full estimate
    decisive: int | None  # of those that change it, the place of the one that does so most
    outlier: int | None  # the row, if any, that lies far beyond what the other studies allow


def influence(literature: Literatures) -> Influence | None:
    """For one literature of three studies or more."""
    full = RANDOM.answer(literature)
    if literature.studies < 3 or full.reason(0):
        return None
    means = literature.shared(study_means)
    study = np.arange(literature.k) if literature.clusters is None else literature.clusters[0]
    tried = _likeliest(means, max(_FEWEST_TRIED, _MOST_CELLS // literature.k))
    left_out = study == tried[:, None]
    shape = left_out.shape
    without = StudyMeans.of(
        np.broadcast_to(literature.estimate, shape),
        np.where(left_out, np.inf, literature.se**2),
        None if literature.clusters is None else np.broadcast_to(study, shape),
        near=np.array([means.between, means.within]),
    )
    estimate, reach = without.pooled[0], without.reach()
    low, high, shift = estimate - reach, estimate + reach, np.abs(estimate - full.estimate) / reach
    changes = ((low > 0) != (full.low > 0)) | ((high < 0) != (full.high < 0)) | (shift > 1)
    decisive = int(np.where(changes, shift, -1).argmax()) if changes.any() else None
    rows = np.unique(study, return_index=True)[1][tried]
    outlier = _outlier(literature, without, left_out)
    return Influence(rows, estimate, low, high, changes, decisive, outlier)


def _outlier(literature: Literatures, without: StudyMeans, left_out: Bools) -> int | None:
    """By the deleted residual (Viechtbauer & Cheung 2010), with Bonferroni's bound."""
    fit, row = np.nonzero(left_out)
    mean, se = without.pooled
    doubt = (without.between + without.within + se**2)[fit] + literature.se[0, row] ** 2
    residual = np.abs(literature.estimate[0, row] - mean[fit]) / np.sqrt(doubt)
    bound = -stdtrit(literature.studies - 2, _FALSE_ALARMS / 2 / literature.k)
    return int(row[residual.argmax()]) if residual.max() > bound else None


def _likeliest(means: StudyMeans, most: int) -> Ints:
    """The studies that pull hardest on the mean, or on τ², taking each kind in turn."""
    weight = 1 / (means.variance[0] + means.between[0])
    if len(weight) <= most:
        return np.arange(len(weight))
    miss = np.abs(means.estimate[0] - means.pooled[0])
    ranked = (np.argsort(-pull)[:most] for pull in (miss * weight, miss * np.sqrt(weight)))
    in_turn = np.column_stack(tuple(ranked)).ravel().tolist()
    return np.sort(list(dict.fromkeys(in_turn))[:most])
