"""Where each learner ends up: what it makes of the sums of an endless run."""

import numpy as np

from engine.arrays import Floats
from engine.learners.running_sums import expected_sums, opinion
from engine.world.expectation import Moments, published_moments
from engine.world.studies import Source

NEARLY_NORMAL = 10_000  # members from which a population passes for the normal it came from
RAREST = 1e-9  # a smaller share published is lost in rounding


def _moments(source: Source) -> Moments:
    field, sizes = source.field, source.design.n
    se2 = sampling = 1 / source.design.precision
    if population := source.population:
        members = len(population.members)
        se2 = population.variance * se2
        sampling = se2 if field.replace else se2 * (members - sizes + 1e-9) / (members - 1)
    sd = np.sqrt(sampling + (field.tau / field.sigma) ** 2)
    return published_moments(field.gate, field.overall_rho, source.distance, sd, np.sqrt(se2))


def limits(source: Source, learners: tuple[str, ...]) -> dict[str, Floats]:
    """For each learner, a value for each bias level; NaN where there is none to be sure of."""
    field = source.field
    found = {learner: np.full(len(field.rho), np.nan) for learner in learners}
    is_normal = (field.population or NEARLY_NORMAL) >= NEARLY_NORMAL
    if field.fade_from is not None or field.share_hacking or not is_normal:
        return found
    moments = _moments(source)
    seen = moments.count.mean(axis=1) > RAREST
    for learner in learners:
        if learner != "naive" or source.design.df.min() > 2:  # or else E[1/s²] is infinite
            found[learner][seen] = opinion(learner, expected_sums(moments)[seen], source).mean
    return found
