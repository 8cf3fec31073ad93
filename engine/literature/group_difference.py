"""Do the random-effects means of several groups of studies differ?"""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from engine.arrays import Floats
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.random_effects import study_means

SOURCE = Citation(
    "Welch",
    1951,
    "Welch, B. L. (1951). On the comparison of several mean values: An alternative approach."
    " Biometrika, 38, 330–336.",
)


@dataclass(frozen=True)
class Difference:
    f: float
    degrees: tuple[int, float]  # the first is one less than the number of groups compared
    p: float


def group_means(literatures: Literatures) -> Floats:
    """A row of (mean, standard error, degrees of freedom) for each group that can be compared."""
    if literatures.studies < 2:
        return np.empty((0, 3))
    means = literatures.shared(study_means)
    mean, se = means.pooled
    rows: Floats = np.array([mean, np.maximum(se, means.scatter_se), means.degrees]).T
    return rows[~literatures.extreme]


def difference(groups: Floats) -> Difference | None:
    """Welch's test on the rows from `group_means`, which lets each group have its own τ²."""
    count = len(groups)
    if count < 2:
        return None
    mean, se, degrees = groups.T
    weight = se**-2
    share = weight / weight.sum()
    scatter = np.vecdot(weight, (mean - np.vecdot(share, mean)) ** 2) / (count - 1)
    doubt = float(((1 - share) ** 2 / degrees).sum()) / (count**2 - 1)
    f, below = float(scatter / (1 + 2 * (count - 2) * doubt)), 1 / (3 * doubt)
    return Difference(f, (count - 1, below), float(fdtrc(count - 1, below, f)))
