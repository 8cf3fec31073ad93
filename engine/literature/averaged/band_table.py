"""How each story changes the chance of each band, tabulated once for all literatures.

The change depends only on μ/SE and τ/SE. Its log is smooth, so a few shapes carry it for every
band and story, and a likelihood is then one matrix product.

A story's lean also depends on x, the log of SE / median SE. It adds lean · x to each win's log
chance, and takes from every result what keeps the chances summing to 1. That last is tabulated as
a polynomial in x. So a result's *terms* are its band, and the powers of its x.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.literature.averaged.cubic import cubic
from engine.literature.averaged.stories import BANDS, FARTHEST, WINS, Stories, band_chances, between
from engine.literature.pooled import Z_CRITICAL

Singles = NDArray[np.float32]

# The axes: how many sds an honest z lies above the line, and the log of that sd.
_LEADS, _LOG_SDS = np.linspace(-6, 5, 136), np.linspace(0, 3.6, 46)
_EVERY = 5  # only these nodes are worked out, and the rest interpolated
_STRENGTHS = np.arange(-7, 9.1, 0.2)
_LEAST_TAU = 0.12  # in SEs. Any less would fall between two strengths
_SHAPES = 40
_EXACT_AT = FARTHEST * np.array([-0.95, -0.59, 0.59, 0.95])  # with 0, Chebyshev's nodes


@dataclass(frozen=True)
class BandTable:
    stories: Stories
    shapes: Singles  # axes: place in the table, shape
    loadings: Singles  # axes: term, shape, story

    @classmethod
    def of(cls, stories: Stories) -> "BandTable":
        leads, log_sds = _LEADS[::_EVERY], _LOG_SDS[::_EVERY]
        ratios = _log_ratios(stories, leads, log_sds)
        # The shapes are the leading singular vectors, with most care where most studies fall.
        care = np.repeat(1 / (1 + (leads / 2) ** 4), len(log_sds))[:, None]
        sample = care * ratios[:, ::_EVERY]
        mixes = care * np.linalg.eigh(sample @ sample.T).eigenvectors[:, -_SHAPES:]
        basis = np.linalg.qr(ratios.T @ mixes.astype("f4")).Q
        shapes, loadings = ratios @ basis, basis.T.reshape(_SHAPES, -1, len(stories.family))
        down = cubic(len(leads), np.arange(len(_LEADS)) / _EVERY)
        across = cubic(len(log_sds), np.arange(len(_LOG_SDS)) / _EVERY)
        filled = across @ np.tensordot(down, shapes.reshape(len(leads), len(log_sds), -1), 1)
        return cls(
            stories, filled.reshape(-1, _SHAPES).astype("f4"), loadings.swapaxes(0, 1).copy()
        )

    def summed(self, counts: Floats) -> Singles:
        """The loadings of results so counted. Axes: literature, knot with shape, story."""
        loadings: Singles = counts.astype("f4") @ self.loadings.reshape(len(self.loadings), -1)
        return loadings.reshape(len(counts), -1, self.loadings.shape[-1])

    def at(self, mean: Singles, log_sd: Singles) -> Singles:
        """The shapes, along a new last axis, where an honest z has this mean and log sd."""
        row, down = _place((mean - Z_CRITICAL) * np.exp(-log_sd), _LEADS)
        column, across = _place(log_sd, _LOG_SDS)
        corner = row * len(_LOG_SDS) + column
        corners = corner[..., None] + np.array([0, 1, len(_LOG_SDS), len(_LOG_SDS) + 1])
        up, back = 1 - down, 1 - across
        shares = np.stack([up * back, up * across, down * back, down * across], axis=-1)
        shapes: Singles = (shares[..., None, :] @ self.shapes.take(corners, axis=0))[..., 0, :]
        return shapes


def terms(band: Ints, x: Floats) -> Floats:
    """What each result adds to the counts, along a new last axis."""
    return np.concatenate([np.eye(BANDS)[band], _powers(x)], axis=-1)


def _powers(x: Floats) -> Floats:
    """Scaled to reach 1, so that the shapes spend no more care on them than on the bands."""
    scaled = np.broadcast_to(x[..., None] / FARTHEST, (*x.shape, len(_EXACT_AT)))
    return scaled.cumprod(axis=-1)


def _place(values: Singles, axis: Floats) -> tuple[NDArray[np.intp], Singles]:
    """The node at or below each value, and how far it is to the next."""
    position = (values - float(axis[0])) / float(axis[1] - axis[0])
    position = np.clip(position, 0, len(axis) - 1.001)
    below = np.floor(position)
    return below.astype(np.intp), position - below


def _log_ratios(stories: Stories, leads: Floats, log_sds: Floats) -> Singles:
    """Log of published over honest chance. Axes: lead with log sd, term with story."""
    sd = np.exp(log_sds)
    mean = Z_CRITICAL + leads[:, None] * sd
    tau = np.maximum(np.sqrt(sd**2 - 1), _LEAST_TAU)
    borders = (_STRENGTHS[1:] + _STRENGTHS[:-1]) / 2
    mass = _single(between((borders - mean[..., None]) / tau[:, None]).reshape(-1, len(_STRENGTHS)))
    honest = (mass @ _single(band_chances(_STRENGTHS, np.ones_like(_STRENGTHS))))[..., None]
    outcomes = _single(stories.outcomes(_STRENGTHS))
    ratios = (mass @ outcomes.reshape(len(_STRENGTHS), -1)).reshape(len(mass), BANDS, -1)
    repeated, stopped = stories.repeated.astype("f4"), stories.stopped.astype("f4")
    ratios *= (1 - stopped) * (1 - repeated) / ratios.sum(axis=1, keepdims=True)
    fresh = honest[:, WINS] / honest[:, WINS].sum(axis=1, keepdims=True)
    ratios[:, WINS] += (1 - stopped) * repeated * fresh + stopped * stories.landing.astype("f4")
    wins = ratios[:, WINS].sum(axis=1, keepdims=True)
    totals = np.log1p(wins * np.expm1(_EXACT_AT[:, None] * stories.lean).astype("f4"))
    polynomial = np.linalg.inv(_powers(_EXACT_AT)).astype("f4") @ -totals
    ratios /= honest
    logs: Singles = np.concatenate([np.log(ratios, out=ratios), polynomial], axis=1)
    return logs.reshape(mean.size, -1)


def _single(chances: Floats) -> Singles:
    """Kept off zero, since products too small for full precision are very slow."""
    return np.maximum(chances, 1e-18).astype("f4")
