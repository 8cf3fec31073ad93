"""What became of significant results in the social and behavioural sciences, when replicated.

Fitted to 239 pairs: the projects of the Open Science Collaboration (2015), Camerer et al. (2016,
2018) and Cova et al. (2021), as collected in the R package ReplicationSuccess, and the student
replications of Boyce, Mathur & Frank (2023). `python -m tests.benchmarks.replications PATH` refits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from engine.one_result.belief import MixtureBelief

PAIRS = 239
WEAKEST, STRONGEST = 1.96, 26.3  # the originals' z. Outside them the model holds its end values


class ReplicationModel(NamedTuple):
    """An effect is nothing, or else about some share of the published one. Only z matters."""

    log_odds: float  # that a just-significant effect is there at all
    log_odds_slope: float  # on log z
    share: float  # of a just-significant estimate, if the effect is there
    share_slope: float  # of its log, on log z
    spread: float  # the sd of that share

    def belief(self, z: ArrayLike) -> MixtureBelief:
        size = np.abs(np.asarray(z, dtype=np.float64))
        strength = np.log(np.clip(size, WEAKEST, STRONGEST) / WEAKEST)
        real = expit(self.log_odds + self.log_odds_slope * strength)
        mean = size * self.share * np.exp(self.share_slope * strength)
        sd, nothing = self.spread * np.maximum(size, WEAKEST), np.zeros_like(size)
        pairs = (real, 1 - real), (mean, nothing), (sd**2, nothing)
        return MixtureBelief(*(np.stack(pair, axis=-1) for pair in pairs))


FITTED = ReplicationModel(0.002, 2.479, 0.721, -0.112, 0.472)
