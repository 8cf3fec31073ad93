"""The posterior, summed over stories and a grid of μ and τ that a first, coarse pass places."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.literature.averaged.cubic import cubic
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.priors import Priors
from engine.literature.averaged.stories import Family
from engine.literature.averaged.table import Singles, Table

_SCOUTING, _SUMMING = (18, 10), (22, 12)  # nodes of μ and of τ
_SCOUTS = slice(None, None, 4)  # the stories that the coarse pass tries
_SCOUTED_STUDIES = 24  # the coarse pass blurs a literature to this many, so it misses no peak
_NEGLIGIBLE = 1e-3  # of the highest density
_FINER = 20  # points reported for each step of μ
_REFINING = cubic(_SUMMING[0], (np.arange(_SUMMING[0] * _FINER) + 0.5) / _FINER - 0.5)
_MU_RANGE, _TAU_RANGE = np.array([-14, 12]), np.array([0, 14])  # in the literature's unit


@dataclass(frozen=True)
class _Axis:
    """Nodes evenly spaced in asinh((value − centre) / scale): close together near the centre."""

    centre: Floats
    scale: Floats
    ends: Floats  # of that asinh. Axes: literature, end

    def nodes(self, count: int) -> tuple[Floats, Floats]:
        """The midpoints of so many cells, and the log of their widths but for a constant."""
        even = self._even((np.arange(count) + 0.5) / count)
        return self.centre + self.scale * np.sinh(even), np.log(np.cosh(even))

    def edges(self, count: int) -> Floats:
        return self.centre + self.scale * np.sinh(self._even(np.linspace(0, 1, count + 1)))

    def narrowed(self, mass: Floats) -> "_Axis":
        """Out to the first negligible node on each side."""
        count, held = mass.shape[1], mass > _NEGLIGIBLE * mass.max(axis=1, keepdims=True)
        ends = np.stack([held.argmax(axis=1) - 0.5, count + 0.5 - held[:, ::-1].argmax(axis=1)], 1)
        return _Axis(self.centre, self.scale, self._even(np.clip(ends / count, 0, 1)))

    def _even(self, shares: Floats) -> Floats:
        return self.ends[:, :1] + np.diff(self.ends) * shares


def integrate(evidence: Evidence, table: Table, priors: Priors) -> tuple[Floats, Floats, Floats]:
    """For each literature: rising values of μ, the mass around each, and each family's mass."""
    studies = evidence.weight.sum(axis=1)
    trust = priors.trust(studies)
    loadings = table.summed(evidence.counts * trust[:, None, None])
    in_family = np.eye(len(Family))[table.stories.family]
    chance = (priors.of_stories(table.stories)[:, None] * in_family).astype("f4")

    def logs(mu_axis: _Axis, tau_axis: _Axis, counts: tuple[int, int], stories: slice) -> Singles:
        """The log mass but for the priors of μ and the story. Axes: literature, μ, τ, story."""
        (mu, _), (tau, tau_width) = mu_axis.nodes(counts[0]), tau_axis.nodes(counts[1])
        mean, precision, height = (each[:, None] for each in _honest(evidence, tau))
        honest = trust[:, None, None] * (height - precision / 2 * (mu[..., None] - mean) ** 2)
        honest += (priors.log_tau(tau / evidence.median_se[:, None]) + tau_width)[:, None]
        honest -= honest.max(axis=(1, 2), keepdims=True)
        se = evidence.knots[:, None, None]
        shapes = table.at(
            (mu[:, :, None, None] / se).astype("f4"),
            (np.log1p((tau[:, None, :, None] / se) ** 2) / 2).astype("f4"),
        )
        ratios = shapes.reshape(len(mu), -1, loadings.shape[1]) @ loadings[..., stories].copy()
        log: Singles = ratios.reshape(*honest.shape, -1)
        log += np.maximum(honest, -1e30).astype("f4")[..., None]
        return log

    def prior_mass(mu_axis: _Axis, count: int) -> Floats:
        return priors.of_mu(mu_axis.edges(count) / evidence.typical[:, None])[..., None]

    mu_axis, tau_axis = _whole_range(evidence, trust)
    blurred = logs(mu_axis, tau_axis, _SCOUTING, _SCOUTS)
    blurred *= np.minimum(1, _SCOUTED_STUDIES / (trust * studies)).astype("f4")[:, None, None, None]
    rough = (_exponential(blurred) @ chance[_SCOUTS].sum(axis=1)).astype(np.float64)
    rough *= prior_mass(mu_axis, _SCOUTING[0])
    mu_axis, tau_axis = mu_axis.narrowed(rough.sum(axis=2)), tau_axis.narrowed(rough.sum(axis=1))

    over_tau = np.ones(_SUMMING[1], "f4")
    by_family = over_tau @ _exponential(logs(mu_axis, tau_axis, _SUMMING, slice(None))) @ chance
    # The likelihood is smooth in μ but the prior is not, so the prior waits for the finer grid.
    mass = np.exp(_REFINING @ np.log(by_family)) * prior_mass(mu_axis, len(_REFINING))
    return mu_axis.nodes(len(_REFINING))[0], _shares(mass.sum(axis=2)), _shares(mass.sum(axis=1))


def _exponential(log: Singles) -> Singles:
    """In place, and scaled so that each literature's largest is 1."""
    log -= log.max(axis=(1, 2, 3), keepdims=True)
    np.maximum(log, -60, out=log)  # numbers too small for full precision are very slow
    return np.exp(log, out=log)


def _honest(evidence: Evidence, tau: Floats) -> tuple[Floats, Floats, Floats]:
    """At each τ, the random-effects log likelihood is a parabola in μ: its top, bend and height."""
    estimate, weight = evidence.estimate[:, None], evidence.weight[:, None]
    variance = evidence.se[:, None] ** 2 + tau[..., None] ** 2
    pull = weight / variance
    precision = pull.sum(axis=2)
    mean = np.vecdot(pull, estimate) / precision
    misfit = np.vecdot(pull, (estimate - mean[..., None]) ** 2)
    return mean, precision, -(misfit + np.vecdot(weight, np.log(variance))) / 2


def _whole_range(evidence: Evidence, trust: Floats) -> tuple[_Axis, _Axis]:
    """μ's nodes crowd around the face value, since the honest story has the narrowest peak."""
    fine = evidence.knots[:, :1] / 2
    tau_axis = _Axis(np.zeros_like(fine), fine, np.arcsinh(_TAU_RANGE / fine))
    mean, precision, height = _honest(evidence, tau_axis.nodes(_SCOUTING[1])[0])
    share = _shares(np.exp(height - height.max(axis=1, keepdims=True)))
    centre = np.vecdot(share, mean)[:, None]
    scale = 3 / np.sqrt(trust * np.vecdot(share, precision))[:, None]
    return _Axis(centre, scale, np.arcsinh(_MU_RANGE / scale)), tau_axis


def _shares(mass: Floats) -> Floats:
    shares: Floats = mass / mass.sum(axis=1, keepdims=True)
    return shares
