"""The posterior, summed over stories and a grid of μ and τ that a first, coarse pass places."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from engine.arrays import Floats
from engine.literature.averaged.band_table import BandTable, Singles
from engine.literature.averaged.cubic import cubic
from engine.literature.averaged.evidence import Evidence
from engine.literature.averaged.priors import Priors
from engine.literature.averaged.stories import Family

_SCOUTING, _SUMMING = (18, 10), (22, 12)  # nodes of μ and of τ
_SCOUTS = slice(None, None, 4)  # the stories that the coarse pass tries
_SCOUTED_STUDIES = 24  # the coarse pass blurs a literature to this many, so it misses no peak
_NEGLIGIBLE = 1e-3  # of the highest density
_FINER = 20  # points reported for each step of μ
_POINTS = (np.arange(_SUMMING[0] * _FINER) + 0.5) / _FINER - 0.5
_REFINING = cubic(_SUMMING[0], _POINTS.clip(0, _SUMMING[0] - 1))  # a cubic runs wild past its ends
_MU_RANGE, _TAU_RANGE = np.array([-14, 12]), np.array([0, 14])  # in the literature's unit


@dataclass(frozen=True)
class _Axis:
    """Nodes evenly spaced in asinh((value − centre) / scale): close together near the centre."""

    centre: Floats
    scale: Floats
    ends: Floats  # of that asinh. Axes: literature, end

    def nodes(self, count: int) -> Floats:
        """The middles of so many cells."""
        return self.centre + self.scale * np.sinh(self._even((np.arange(count) + 0.5) / count))

    def edges(self, count: int) -> Floats:
        return self.centre + self.scale * np.sinh(self._even(np.linspace(0, 1, count + 1)))

    def narrowed(self, mass: Floats) -> "_Axis":
        """Out to the first negligible node on each side."""
        count, held = mass.shape[1], mass > _NEGLIGIBLE * mass.max(axis=1, keepdims=True)
        ends = np.stack([held.argmax(axis=1) - 0.5, count + 0.5 - held[:, ::-1].argmax(axis=1)], 1)
        return _Axis(self.centre, self.scale, self._even(np.clip(ends / count, 0, 1)))

    def _even(self, shares: Floats) -> Floats:
        return self.ends[:, :1] + np.diff(self.ends) * shares


class Integral(NamedTuple):
    """A literature in each row."""

    edges: Floats  # of cells of μ
    mass: Floats  # prior times likelihood. Axes: literature, cell, family
    log_scale: Floats  # what the mass has been divided by


def integrate(evidence: Evidence, table: BandTable, priors: Priors) -> Integral:
    model = _Model(evidence, table, priors)
    mu_axis, tau_axis = _whole_range(evidence, model.trust)

    log, _ = model.log_mass(mu_axis.nodes(_SCOUTING[0]), tau_axis, _SCOUTING[1], _SCOUTS)
    blur = np.minimum(1, _SCOUTED_STUDIES / (model.trust * model.studies)).astype("f4")
    log *= blur[:, None, None, None]
    _exponentiate(log)
    rough = model.mu_prior(mu_axis.edges(_SCOUTING[0])) * (log @ model.chance[_SCOUTS].sum(axis=1))
    mu_axis, tau_axis = mu_axis.narrowed(rough.sum(axis=2)), tau_axis.narrowed(rough.sum(axis=1))

    log, scale = model.log_mass(mu_axis.nodes(_SUMMING[0]), tau_axis, _SUMMING[1], slice(None))
    scale += _exponentiate(log)
    by_family = np.ones(_SUMMING[1], "f4") @ log @ model.chance
    # The likelihood is smooth in μ but the prior is not, so the prior waits for the finer grid.
    edges = mu_axis.edges(len(_REFINING))
    return Integral(edges, np.exp(_REFINING @ np.log(by_family)) * model.mu_prior(edges), scale)


class _Model:
    def __init__(self, evidence: Evidence, table: BandTable, priors: Priors) -> None:
        self._evidence, self._table, self._priors = evidence, table, priors
        self.studies = evidence.weight.sum(axis=1)
        self.trust = priors.trust(self.studies)
        summed = table.summed(evidence.counts * self.trust[:, None, None])
        leaning = np.outer(self.trust * evidence.wins_x, table.stories.lean)[:, None]
        # Two more rows let the one product add what depends only on the story, or only on μ and τ.
        self._loadings = np.concatenate([summed, leaning, np.ones_like(leaning)], 1, dtype="f4")
        in_family = np.eye(len(Family))[table.stories.family]
        self.chance = (priors.of_stories(table.stories)[:, None] * in_family).astype("f4")

    def mu_prior(self, edges: Floats) -> Floats:
        return self._priors.of_mu(edges / self._evidence.typical[:, None])[..., None]

    def log_mass(
        self, mu: Floats, tau_axis: _Axis, taus: int, stories: slice
    ) -> tuple[Singles, Floats]:
        """Of likelihood times τ's prior, and what was taken off to keep it in single precision.

        Axes: literature, μ, τ, story.
        """
        evidence, tau = self._evidence, tau_axis.nodes(taus)
        mean, precision, height = (each[:, None] for each in _honest(evidence, tau))
        honest = self.trust[:, None, None] * (height - precision / 2 * (mu[..., None] - mean) ** 2)
        density = self._priors.log_tau(tau / evidence.median_se[:, None])
        honest += (density + np.log(np.diff(tau_axis.edges(taus))))[:, None]
        top = honest.max(axis=(1, 2))

        se = evidence.knots[:, None, None]
        shapes = self._table.at(
            (mu[:, :, None, None] / se).astype("f4"),
            (np.log1p((tau[:, None, :, None] / se) ** 2) / 2).astype("f4"),
        )
        honest = np.maximum(honest - top[:, None, None], -1e30).reshape(len(mu), -1, 1)
        columns = shapes.reshape(*honest.shape[:2], -1), np.ones_like(honest), honest
        loadings = np.ascontiguousarray(self._loadings[..., stories])
        log = np.concatenate(columns, axis=2, dtype="f4") @ loadings
        return log.reshape(*mu.shape, taus, -1), top


def _exponentiate(log: Singles) -> Singles:
    """In place, after taking off each literature's largest value, which is returned."""
    top: Singles = log.max(axis=(1, 2, 3))
    log -= top[:, None, None, None]
    log.clip(-60, 0, out=log)  # numbers too small for full precision are very slow
    np.exp(log, out=log)
    return top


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
    mean, precision, height = _honest(evidence, tau_axis.nodes(_SCOUTING[1]))
    share = softmax(height, axis=1)
    centre = np.vecdot(share, mean)[:, None]
    scale = 3 / np.sqrt(trust * np.vecdot(share, precision))[:, None]
    return _Axis(centre, scale, np.arcsinh(_MU_RANGE / scale)), tau_axis
