"""Finding the peaks of the selection likelihood, and the ends of its profile interval."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.literature.heterogeneity import largest_stretch, weighted_mean
from engine.literature.selection_likelihood import Likelihood
from engine.numerics.newton import Ground, climb, newton_step

_RUNGS = np.linspace(0, 1, 6)[:, None]  # evenly spaced along τ²'s stretch
_ROUGH_GAIN, _FINE_GAIN = 0.1, 1e-6
_ALL = slice(None)
_MOST_ROUNDS = 60
_CLOSE = 3e-3  # in the root of the likelihood ratio. One more step then leaves about its square


@dataclass(frozen=True)
class Places:
    """Points on the likelihoods. The last two axes are place and literature."""

    point: Floats
    height: Floats  # −inf where there is no such place
    mu_variance: Floats  # were τ² known


def search(likelihood: Likelihood, unselected_tau2: Floats) -> tuple[Places, Places]:
    """The best points at a ladder of τ², roughly; then the peaks between its rungs, exactly."""
    effect, variance, smallest = likelihood.effect, likelihood.variance, likelihood.smallest
    far = largest_stretch(effect, variance) + 0.5
    stretch = np.sort(np.vstack([np.log1p(unselected_tau2 / smallest), _RUNGS * far]), axis=0)
    tau2 = smallest * np.expm1(stretch)
    mu = np.array([weighted_mean(effect, variance + each[:, None])[0] for each in tau2])
    owners = np.tile(np.arange(len(effect)), len(stretch))
    start = np.array([mu, np.zeros_like(mu), stretch]).reshape(3, -1)
    point, there = _climb_holding(likelihood, owners, start, 2, _ROUGH_GAIN)
    shape = stretch.shape
    height, slope = there.height.reshape(shape), there.gradient[2].reshape(shape)
    rungs = Places(point.reshape(3, *shape), height, _mu_variance(there).reshape(shape))

    # A peak lies beside a rung if its neighbour uphill is lower, or slopes back towards it.
    wall = np.full((1, len(effect)), -np.inf)
    above, below = np.vstack([height[1:], wall]), np.vstack([wall, height[:-1]])
    promising = np.where(slope > 0, above, below) <= height
    (chosen,) = np.nonzero(promising.ravel())
    found, heights = climb(
        lambda rows, at: likelihood.ground(owners[chosen[rows]], at),
        point[:, chosen],
        last_gain=_FINE_GAIN,
    )
    there = likelihood.ground(owners[chosen], found)
    peak, top, spread = point.copy(), np.full(height.size, -np.inf), np.ones(height.size)
    peak[:, chosen], spread[chosen] = found, _mu_variance(there)
    top[chosen] = np.where(np.isfinite(heights), there.height, -np.inf)
    return rungs, Places(peak.reshape(3, *shape), top.reshape(shape), spread.reshape(shape))


def profile_interval(
    likelihood: Likelihood, rungs: Places, peaks: Places, critical: Floats
) -> Floats:
    """The least and the greatest μ whose signed root likelihood ratio is within `critical`.

    Each end is sought from the τ² that promises to reach furthest; with several peaks, from all.
    """
    top, side = peaks.height.max(axis=0), np.array([-1.0, 1.0])[:, None, None]
    point = np.concatenate([rungs.point, peaks.point], axis=1)
    room = np.vstack([rungs.height, peaks.height]) - (top - critical**2 / 2)
    reach = np.sqrt(2 * np.maximum(room, 0) * np.vstack([rungs.mu_variance, peaks.mu_variance]))
    promise = np.where(room > 0, side * point[0] + reach, -np.inf)
    several = np.isfinite(peaks.height).sum(axis=0) > 1
    tried = (room > 0) & (several | (promise == promise.max(axis=1, keepdims=True)))
    end, place, owners = np.nonzero(tried)
    outwards = side[end, 0, 0]
    start, move = point[:, place, owners], outwards * reach[place, owners]
    found = _walk_out(likelihood, owners, start, move, (top[owners], critical[owners]))
    furthest = np.full((2, len(top)), np.nan)
    np.fmax.at(furthest, (end, owners), outwards * found)
    return np.array([-furthest[0], furthest[1]])


def _walk_out(
    likelihood: Likelihood, owners: Ints, point: Floats, move: Floats, goal: tuple[Floats, Floats]
) -> Floats:
    """Newton's method on the root of the ratio, from points inside and a first move outwards."""
    (top, critical), side = goal, np.sign(move)
    inside, outside = side * point[0], np.full(len(side), np.inf)  # measured outwards
    ends, rows = np.full(len(side), np.nan), np.arange(len(side))
    there = likelihood.ground(owners, point)
    for _ in range(_MOST_ROUNDS):
        start = _following(there, point, move)
        point, there = _climb_holding(likelihood, owners[rows], start, 0, _CLOSE**2 * 100)
        here, fall = side[rows] * point[0], -side[rows] * there.gradient[0]
        root = np.sqrt(2 * np.maximum(top[rows] - there.height, 0))
        short = critical[rows] - root
        inside[rows], outside[rows] = np.where(
            short > 0, [here, outside[rows]], [inside[rows], here]
        )
        # Where the profile is flat or rises again, double the last move; never leave the bracket.
        with np.errstate(divide="ignore", invalid="ignore"):
            newton = np.where(fall > 0, short * root / fall, np.copysign(np.inf, short))
        onward = here + np.minimum(newton, 2 * np.abs(move))
        lost = (onward < inside[rows]) | (onward > outside[rows])
        onward = np.where(lost, (inside[rows] + outside[rows]) / 2, onward)
        going = np.abs(short) > _CLOSE
        ends[rows[~going]] = onward[~going]
        if not going.any():
            break
        rows, point, move = rows[going], point[:, going], (side[rows] * (onward - here))[going]
        there = _part(there, [0, 1, 2], going)
    return np.asarray(side * ends)


def _following(there: Ground, point: Floats, move: Floats) -> Floats:
    """The point after μ moves, with the others where the curvature expects their best to be."""
    pulled = replace(there, gradient=there.gradient - there.information[0] * move)
    room = np.array([np.full_like(move, np.inf), point[2]])
    others, _ = newton_step(_part(pulled, [1, 2]), room)
    return np.vstack([point[0] + move, point[1:] + others])


def _climb_holding(
    likelihood: Likelihood, owners: Ints, start: Floats, held: int, last_gain: float
) -> tuple[Floats, Ground]:
    """The best points with one coordinate held, and the ground that the last look expects there."""
    free = [axis for axis in range(3) if axis != held]
    seen, count = start.copy(), len(owners)
    height, gradient = np.empty(count), np.empty((3, count))
    information, stride = np.empty((3, 3, count)), np.empty((3, count))

    def survey(rows: Ints, at: Floats) -> Ground:
        seen[np.array(free)[:, None], rows] = at
        ground = likelihood.ground(owners[rows], seen[:, rows])
        height[rows], gradient[:, rows] = ground.height, ground.gradient
        information[..., rows], stride[:, rows] = ground.information, ground.stride
        return _part(ground, free)

    best = start.copy()
    best[free], _ = climb(survey, start[free], bounded=int(2 in free), last_gain=last_gain)
    step = best - seen
    expected = gradient - (information * step).sum(axis=1)
    rise = ((gradient + expected) * step).sum(axis=0) / 2
    return best, Ground(height + rise, expected, information, stride)


def _part(ground: Ground, axes: list[int], which: Bools | slice = _ALL) -> Ground:
    return Ground(
        ground.height[which],
        ground.gradient[axes][:, which],
        ground.information[axes][:, axes][..., which],
        ground.stride[axes][:, which],
    )


def _mu_variance(ground: Ground) -> Floats:
    (mm, mw, _), (_, ww, _), _ = ground.information
    variance: Floats = 1 / np.maximum(mm - mw * mw / np.maximum(ww, 1e-300), 1e-9 * np.abs(mm))
    return variance
