"""What the model believes before it sees the results, in the literature's own unit."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.literature.averaged.stories import Stories


@dataclass(frozen=True)
class Priors:
    families: tuple[float, float, float] = (0.2, 0.4, 0.4)  # in the order of Family
    negligible: float = 0.08  # the chance that μ is next to nothing
    contrary: float = 0.025  # the chance that it is real, but against the favoured direction
    negligible_scale: float = 0.04  # in typical estimates
    real_scale: float = 1.0
    tau_scale: float = 3.0  # in median SEs
    ceiling: float = 250  # no literature counts for more studies than this

    def of_stories(self, stories: Stories) -> Floats:
        each: Floats = np.array(self.families) / np.bincount(stories.family)
        return each[stories.family]

    def of_mu(self, edges: Floats) -> Floats:
        """The chance between each two edges, given in typical estimates."""
        favoured = 1 - self.negligible - self.contrary
        real: Floats = (
            2 * np.where(edges < 0, self.contrary, favoured) * _from_0(edges / self.real_scale)
        )
        chances: Floats = np.diff(real + self.negligible * _from_0(edges / self.negligible_scale))
        return chances

    def log_tau(self, tau: Floats) -> Floats:
        """For τ in median SEs. Its tail is 1/τ, which gives a t interval where τ dwarfs the SEs."""
        beyond = np.hypot(1, tau / self.tau_scale)
        log: Floats = np.log(beyond**-3 + 0.1 / beyond)
        return log

    def trust(self, studies: Floats) -> Floats:
        """The power of the likelihood.

        One study's worth is spent on scaling the priors. And since no story is exactly true,
        sureness must have a limit.
        """
        return (1 - 1 / studies) / (1 + studies / self.ceiling)


def _from_0(t: Floats) -> Floats:
    """The mass from 0 of a t on 3 degrees of freedom, whose long tails give way to the data."""
    x = t / np.sqrt(3)
    mass: Floats = (np.arctan(x) + x / (1 + x**2)) / np.pi
    return mass
