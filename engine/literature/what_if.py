"""What if a share ρ of the null results were hidden? (Mathur & VanderWeele 2020)

Each result that is not significant in the favoured direction then stands for 1/(1 − ρ) of them.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.blocks import in_blocks
from engine.literature.citation import Citation
from engine.literature.pooled import Z_CRITICAL, t_critical
from engine.literature.pooling import RANDOM
from engine.literature.random_effects import row_weights
from engine.literature.robust import cluster_sums, robust_mean
from engine.numerics.false_position import false_position

SOURCE = Citation(
    "Mathur & VanderWeele",
    2020,
    "Mathur, M. B., & VanderWeele, T. J. (2020). Sensitivity analysis for publication bias in"
    " meta-analyses. Journal of the Royal Statistical Society C, 69, 1091–1119.",
)

# Closer together towards 1, where the curve is steepest.
_RHO = np.append(np.arange(0, 80, 5), [80, 82, 84, 86, 88, *range(90, 101)]) / 100


@dataclass(frozen=True)
class WhatIf:
    rho: Floats
    estimate: Floats
    low: Floats
    high: Floats
    vanishes_at: float | None  # the ρ at which the estimate reaches zero, if any does
    unclear_at: float | None  # the least ρ at which the interval reaches zero, if any does


def what_if(literature: Literatures) -> WhatIf | None:
    """For one literature. It takes null results from two studies to stand for the hidden ones."""
    random = RANDOM.answer(literature)
    if random.reason(0):
        return None
    weight, null = literature.shared(row_weights), literature.z < Z_CRITICAL
    effect = literature.direction[0] * literature.estimate
    terms = np.array([weight, weight * effect])
    by_kind = np.array([terms * null, terms * ~null])
    if literature.clusters is not None:
        by_kind = cluster_sums(by_kind, literature.clusters)
    nulls, significant = by_kind[:, :, 0]
    if np.count_nonzero(nulls[0]) < 2:
        return None
    face_reach = float(random.high[0] - random.estimate[0])

    def curve(rho: Floats) -> Floats:
        """The favoured side up: a row of (estimate, reach) for each ρ."""
        sums = nulls[:, None] + (1 - rho)[:, None] * significant[:, None]
        mean, se, degrees = robust_mean(*sums)
        # Supposing that studies are missing cannot make the answer surer.
        return np.array([mean, np.maximum(t_critical(degrees) * se, face_reach)]).T

    def margin(_: Ints, rho: Floats) -> Floats:
        mean, reach = curve(rho).T
        return np.asarray(mean - reach)

    mean, reach = in_blocks(lambda at: curve(_RHO[at]), len(_RHO), nulls.shape[1]).T
    unclear_at = None
    if len(unclear := np.flatnonzero(mean <= reach)):
        ends = ((_RHO[[at]], (mean - reach)[[at]]) for at in (unclear[0] - 1, unclear[0]))
        unclear_at = float(false_position(margin, *ends)[0]) if unclear[0] else 0.0
    against, support = -nulls[1].sum(), significant[1].sum()
    vanishes_at = None if against < 0 else float(1 - against / support if support > against else 0)
    estimate = literature.direction[0] * mean
    return WhatIf(_RHO, estimate, estimate - reach, estimate + reach, vanishes_at, unclear_at)
