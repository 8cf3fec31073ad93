"""What the model believes before it sees the results, in the literature's own unit."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.stories import Stories


@dataclass(frozen=True)
class Priors:
    families: tuple[float, float, float] = (0.2, 0.3, 0.5)  # in the order of Family
    favoured: float = 1.5  # the scale of μ in the favoured direction, in typical estimates
    contrary: float = 0.15  # and in the other
    tau: float = 1.0
    ceiling: float = 200  # no literature counts for more studies than this

    def log_story(self, stories: Stories) -> Floats:
        each: Floats = np.log(np.array(self.families) / np.bincount(stories.family))
        return each[stories.family]

    def log_mu(self, mu: Floats, evidence: Evidence) -> Floats:
        """Two halves of a t with 3 degrees of freedom, which gives way to data that disagree."""
        mean = np.average(evidence.estimate, axis=1, weights=evidence.weight, keepdims=True)
        scale = np.hypot(mean, 1) * np.where(mu < 0, self.contrary, self.favoured)
        log: Floats = -2 * np.log1p((mu / scale) ** 2 / 3)
        return log

    def log_tau(self, tau: Floats) -> Floats:
        return -((tau / self.tau) ** 2) / 2

    def trust(self, studies: Floats) -> Floats:
        """The power of the likelihood. No story is exactly true, so sureness must have a limit."""
        return 1 / (1 + studies / self.ceiling)
