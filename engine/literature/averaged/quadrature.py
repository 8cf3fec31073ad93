"""The posterior, summed over stories and a grid of μ and τ that a first, coarse pass places."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.priors import Priors
from engine.literature.averaged.table import Singles, Table

_SCOUTING, _SUMMING = (18, 8), (28, 12)  # nodes of μ and of τ
_SCOUTED_STUDIES = 12  # the coarse pass blurs a literature to this many, so it misses no peak
_NEGLIGIBLE = 1e-3  # of the highest density
_FINER = 6  # points reported for each step of μ
_MU_RANGE, _TAU_RANGE = np.array([-9, 7]), np.array([0, 5])  # in the literature's unit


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

    def narrowed(self, mass: Singles) -> "_Axis":
        """Out to the first negligible node on each side."""
        count, held = mass.shape[1], mass > _NEGLIGIBLE * mass.max(axis=1, keepdims=True)
        ends = np.stack([held.argmax(axis=1) - 0.5, count + 0.5 - held[:, ::-1].argmax(axis=1)], 1)
        return _Axis(self.centre, self.scale, self._even(np.clip(ends / count, 0, 1)))

    def _even(self, shares: Floats) -> Floats:
        return self.ends[:, :1] + np.diff(self.ends) * shares


def integrate(evidence: Evidence, table: Table, priors: Priors) -> tuple[Floats, Floats, Floats]:
    """For each literature: rising values of μ, the mass around each, and each story's mass."""
    studies = evidence.weight.sum(axis=1)
    trust = priors.trust(studies)
    loadings = evidence.counts.astype("f4") @ table.loadings.reshape(len(table.loadings), -1)
    loadings = loadings.reshape(len(studies), -1, table.loadings.shape[-1])
    story_prior = priors.log_story(table.stories)

    def masses(mu_axis: _Axis, tau_axis: _Axis, shape: tuple[int, int], blur: Floats) -> Singles:
        """Axes: literature, μ, τ, story."""
        (mu, mu_width), (tau, tau_width) = mu_axis.nodes(shape[0]), tau_axis.nodes(shape[1])
        mean, precision, height = _honest(evidence, tau)
        honest = height[:, None] - precision[:, None] / 2 * (mu[..., None] - mean[:, None]) ** 2
        plain = trust[:, None, None] * honest
        plain += (priors.log_mu(mu, evidence) + mu_width)[..., None]
        plain += (priors.log_tau(tau) + tau_width)[:, None]
        plain -= plain.max(axis=(1, 2), keepdims=True)
        se = evidence.knots[:, None, None]
        shapes = table.at(
            (mu[:, :, None, None] / se).astype("f4"),
            (np.log1p((tau[:, None, :, None] / se) ** 2) / 2).astype("f4"),
        )
        scaled = loadings * (trust * blur).astype("f4")[:, None, None]
        log = shapes.reshape(len(mu), -1, loadings.shape[1]) @ scaled
        log += (blur[:, None] * np.maximum(plain, -1e30).reshape(len(mu), -1)).astype("f4")[
            ..., None
        ]
        log += story_prior.astype("f4")
        log -= log.max(axis=(1, 2), keepdims=True)
        np.maximum(log, -60, out=log)  # smaller numbers lose precision, which is slow
        mass: Singles = np.exp(log, out=log)
        return mass.reshape(len(mu), *shape, -1)

    mu_axis, tau_axis = _whole_range(evidence, trust)
    blur = np.minimum(1, _SCOUTED_STUDIES / (trust * studies))
    rough = masses(mu_axis, tau_axis, _SCOUTING, blur) @ np.ones(len(story_prior), "f4")
    mu_axis, tau_axis = mu_axis.narrowed(rough.sum(axis=2)), tau_axis.narrowed(rough.sum(axis=1))
    mass = np.ones(_SUMMING[1], "f4") @ masses(mu_axis, tau_axis, _SUMMING, np.ones_like(blur))
    fine = np.exp(np.log(mass.sum(axis=2)) @ _REFINING)
    return mu_axis.nodes(fine.shape[1])[0], _shares(fine), _shares(mass.sum(axis=1, dtype=float))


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


def _refining(count: int) -> Floats:
    """The matrix that takes values at midpoints to finer ones, by the cubic through four."""
    fine = (np.arange(count * _FINER) + 0.5) / _FINER - 0.5
    matrix = np.zeros((count, len(fine)))
    first = np.clip(np.floor(fine).astype(int) - 1, 0, count - 4)
    cubics = np.vander(fine - first, 4) @ np.linalg.inv(np.vander(np.arange(4)))
    np.put_along_axis(matrix, first + np.arange(4)[:, None], cubics.T, axis=0)
    return matrix


_REFINING = _refining(_SUMMING[0])
