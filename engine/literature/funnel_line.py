"""A weighted straight line through each funnel."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from engine.arrays import Floats, Ints
from engine.literature.batch import Literatures
from engine.literature.pooled import t_critical
from engine.literature.random_effects import row_weights
from engine.literature.robust import robust_errors

FEWEST_FOR_A_LINE = 10  # studies, as Sterne et al. (2011) ask
LEAST_RATIO = 1.1  # of the largest standard error to the smallest, to leave a range to fit along
LARGEST_WEIGHT_SHARE = 0.999
ROUNDING = 1e-6  # a residual sd that leaves nothing to test against


@dataclass(frozen=True)
class Coefficient:
    value: Floats
    se: Floats
    degrees: Floats

    @property
    def t(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.value / self.se

    @property
    def p(self) -> Floats:
        return np.asarray(2 * stdtr(self.degrees, -np.abs(self.t)))


@dataclass(frozen=True)
class FunnelLine:
    intercept: Coefficient
    slope: Coefficient
    scale: Floats  # the residuals' sd, in units of each row's own


@np.errstate(divide="ignore", invalid="ignore")  # callers withhold what has no range or scatter
def fit_line(estimate: Floats, predictor: Floats, sd: Floats, clusters: Ints | None) -> FunnelLine:
    """Least squares with weights 1/sd². Errors come from the residuals, by cluster if given."""
    count, k = estimate.shape
    weight = sd**-2
    total = weight.sum(axis=1)
    mean_x, mean_y = np.vecdot(weight, predictor) / total, np.vecdot(weight, estimate) / total
    x, y = (predictor - mean_x[:, None]) / sd, (estimate - mean_y[:, None]) / sd
    length = np.sqrt(np.vecdot(x, x))
    slope = np.vecdot(x, y) / length**2
    residual = y - slope[:, None] * x
    scale = np.sqrt(np.vecdot(residual, residual) / (k - 2))

    # The intercept and the slope, as contrasts of the coefficients on two orthonormal predictors.
    contrasts = np.array([[total**-0.5, np.zeros(count)], [-mean_x / length, 1 / length]])
    se, degrees = scale * np.hypot(*contrasts), np.full((2, count), k - 2.0)
    if clusters is not None:
        basis = np.nan_to_num(np.array([np.sqrt(weight / total[:, None]), x / length[:, None]]))
        found = robust_errors(basis, residual, clusters, np.moveaxis(contrasts, 2, 0))
        robust, its_degrees = (each.T for each in found)
        # Learning that rows belong together must not make the intercept surer.
        kept = t_critical(its_degrees) * robust < t_critical(degrees) * se
        kept[1] = False
        se, degrees = np.where(kept, se, robust), np.where(kept, degrees, its_degrees)
    return FunnelLine(
        Coefficient(mean_y - slope * mean_x, se[0], degrees[0]),
        Coefficient(slope, se[1], degrees[1]),
        scale,
    )


def funnel_slope(literatures: Literatures, predictor: Floats, sd: Floats) -> Coefficient:
    """The slope to test for asymmetry.

    With clusters it takes the three-level weights (Rodgers & Pustejovsky 2021): under fixed ones
    a few large studies carry the line, and the test rejects too often.
    """
    if literatures.clusters is not None:
        sd = row_weights(literatures, sd**2) ** -0.5
    return fit_line(literatures.estimate, predictor, sd, literatures.clusters).slope
