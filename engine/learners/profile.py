"""How far μ can move from its best value before the likelihood has fallen by a given amount.

μ and the other parameters are moved together, by Newton's method (Venzon & Moolgavkar 1988).
"""

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.learners.gate import Gate
from engine.learners.likelihood import Published, Surface
from engine.numerics.newton import Ground, newton_step

MOST_STEPS = 25
SIGMA_STRIDE = 0.2  # in log σ
ON_THE_RIDGE = 0.5  # what the other parameters may still have to gain, for μ to move on
NEAR = 0.05  # from here, in that gain and as a share of z, one more step is all but exact
GROWTH = 2.5  # of the distance, in one step


def reaches(
    studies: Published, gate: Gate | None, peak: Surface, fits: Ints, z: Floats, farthest: Floats
) -> Floats:
    """For each of `fits`, the distance at which the profile log-likelihood is z²/2 below its peak.

    The search is upwards for a positive z. It gives NaN past `farthest`.
    """
    side, z = np.sign(z), np.abs(z)
    top, centre = peak.height()[fits], peak.mean[fits]
    gradient, information = (each[..., fits] for each in peak.by_mean())
    rest = np.array([np.log(peak.sigma), peak.spread])[:, fits]
    distance = np.fmin(z * _rough_sd(information, rest[1] > 0), farthest / 2)
    rest += _follow(gradient, information, rest, side * distance)[0]

    found, rows = np.full(len(fits), np.nan), np.arange(len(fits))
    for _ in range(MOST_STEPS):
        here, sign, wanted = distance[rows], side[rows], z[rows]
        mean = centre[rows] + sign * here
        surface = Surface.at_mean(studies.of_rows(fits[rows]), gate, mean, rest[:, rows])
        gradient, information = surface.by_mean()

        # The profile and its slope, as they would be with the other parameters at their best.
        step, gain = _follow(gradient, information, rest[:, rows], 0.0)
        root = np.sqrt(2 * np.maximum(top[rows] - surface.height() - gain / 2, 1e-9))
        slope = -sign * (gradient[0] - (information[0, 1:] * step).sum(axis=0)) / root
        move = (wanted - root) / np.maximum(slope, 1e-300) * (gain < ON_THE_RIDGE)
        onward = np.clip(here + move, here / GROWTH, np.minimum(here * GROWTH, farthest[rows]))

        settled = gain < NEAR
        arrived = settled & (np.abs(wanted - root) < NEAR * wanted) & (np.abs(move) < here / 5)
        lost = np.isnan(onward) | (settled & (here == farthest[rows]) & (root < wanted))
        found[rows[arrived & ~lost]] = onward[arrived & ~lost]
        distance[rows] = onward
        rest[:, rows] += _follow(gradient, information, rest[:, rows], sign * (onward - here))[0]
        if not len(rows := rows[~(arrived | lost)]):
            break
    return found


def _rough_sd(information: Floats, spread_is_free: Bools) -> Floats:
    """From the curvature at the peak."""
    left = information - information[1, :, None] * information[1] / information[1, 1]
    lost = np.where(spread_is_free, left[0, 2] ** 2 / left[2, 2], 0)
    return np.asarray(np.abs(left[0, 0] - lost) ** -0.5)


def _follow(
    gradient: Floats, information: Floats, rest: Floats, move: Floats | float
) -> tuple[Floats, Floats]:
    """The step that log σ and the spread should take when μ makes this move, and its promise."""
    pull = gradient[1:] - information[0, 1:] * move
    stride = np.full(rest.shape[1], SIGMA_STRIDE)
    room = np.array([np.full_like(stride, np.inf), rest[1]])
    return newton_step(Ground(np.zeros_like(stride), pull, information[1:, 1:], stride), room)
