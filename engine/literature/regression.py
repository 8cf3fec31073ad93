"""PET and PEESE (Stanley & Doucouliagos 2014): what a study with no error would have found."""

from dataclasses import replace

import numpy as np
from scipy.special import stdtr, stdtrit

from engine.arrays import Floats
from engine.literature.batch import Literatures
from engine.literature.method import A_PATTERN, Citation, Method, Stance
from engine.literature.pooled import UPPER_QUANTILE, Z_CRITICAL, Pooled, with_interval

_LEAST_SE_RATIO = 1.1
_ROUNDING = 1e-6  # a residual sd that leaves nothing to test against
_LEAST_RESIDUAL_SD = 0.25  # sampling error alone makes it 1
_LARGEST_WEIGHT_SHARE = 0.999
_FEWEST_TO_REVERSE = 10  # Sterne et al. (2011) ask as many for any regression on a funnel
_SWITCH_ALPHA = 0.05

_NO_SPREAD = (
    "The standard errors are all within 10% of each other, so these studies cannot show how "
    "results change with precision."
)
_ONE_STUDY = (
    "One study carries over 99.9% of the weight, so the line would only repeat its estimate. "
    "Check that study's standard error."
)
_NO_SCATTER = (
    "The studies lie on a line far more closely than their standard errors allow, so the "
    "interval would be falsely narrow. Check that they are independent studies."
)
_THIN_REVERSAL = (
    "The line would confidently reverse the sign of the effect, but on the strength of fewer than "
    f"{_FEWEST_TO_REVERSE} studies. That is too few to trust."
)


def _pet(literatures: Literatures) -> Pooled:
    """Regress on the standard error. The t-test of the slope is that of Egger et al. (1997)."""
    return _extrapolate(literatures.estimate, literatures.se, literatures.se, test_slope=True)


def _peese(literatures: Literatures) -> Pooled:
    """Regress on the variance."""
    return _extrapolate(literatures.estimate, literatures.se, literatures.se**2, test_slope=False)


def _pet_peese(literatures: Literatures) -> Pooled:
    """PEESE where PET finds an effect in the favoured direction, else PET."""
    pet, peese = PET.answer(literatures), PEESE.answer(literatures)
    critical = stdtrit(literatures.k - 2, 1 - _SWITCH_ALPHA)
    switch = literatures.direction * pet.estimate > critical * pet.se
    return Pooled(
        np.where(switch, peese.estimate, pet.estimate),
        np.where(switch, peese.se, pet.se),
        np.where(switch, peese.low, pet.low),
        np.where(switch, peese.high, pet.high),
        {"used_peese": switch.astype(np.float64)},
    ).unless(
        *pet.objections,
        *((applies & switch, why) for applies, why in peese.objections),
    )


def _extrapolate(estimate: Floats, se: Floats, predictor: Floats, *, test_slope: bool) -> Pooled:
    """The intercept of a weighted least-squares line, with the residual scale estimated."""
    degrees = estimate.shape[1] - 2
    weight = se**-2
    total = weight.sum(axis=1)
    mean_x, mean_y = np.vecdot(weight, predictor) / total, np.vecdot(weight, estimate) / total
    x, y = (predictor - mean_x[:, None]) / se, (estimate - mean_y[:, None]) / se
    sxx = np.vecdot(x, x)
    # Equal standard errors and perfect fits divide by zero. Both are withheld below.
    with np.errstate(divide="ignore", invalid="ignore"):
        slope = np.vecdot(x, y) / sxx
        residual = y - slope[:, None] * x
        scale = np.sqrt(np.vecdot(residual, residual) / degrees)
        t = slope * np.sqrt(sxx) / scale
        egger = {"slope": slope, "egger_t": t, "egger_p": 2 * stdtr(degrees, -np.abs(t))}
        line = with_interval(
            mean_y - slope * mean_x,
            scale * np.sqrt(1 / total + mean_x**2 / sxx),
            egger if test_slope else {},
            float(stdtrit(degrees, UPPER_QUANTILE)),
        )
    line = line.unless(
        (se.max(axis=1) < _LEAST_SE_RATIO * se.min(axis=1), _NO_SPREAD),
        (weight.max(axis=1) > _LARGEST_WEIGHT_SHARE * total, _ONE_STUDY),
        (scale < _ROUNDING, _NO_SCATTER),
    )
    pooled_z = mean_y * np.sqrt(total)
    reverses = (np.abs(pooled_z) > Z_CRITICAL) & np.where(pooled_z > 0, line.high < 0, line.low > 0)
    trusted = line.unless(
        (scale < _LEAST_RESIDUAL_SD, _NO_SCATTER),
        (reverses & (estimate.shape[1] < _FEWEST_TO_REVERSE), _THIN_REVERSAL),
    )
    # Hugging a sloping line, or reversing along it, is plain asymmetry, so the test stands.
    return replace(trusted, details=line.details)


_SOURCE = Citation(
    "Stanley & Doucouliagos (2014)",
    "Stanley, T. D., & Doucouliagos, H. (2014). Meta-regression approximations to reduce"
    " publication selection bias. Research Synthesis Methods, 5, 60–78.",
)
PET = Method(
    key="pet",
    title="PET",
    meaning="Draws a straight line through the funnel, and reads off what a study with no error"
    " would find.",
    sources=(_SOURCE,),
    stance=Stance.INGREDIENT,
    fit=_pet,
    needs=A_PATTERN,
    details={
        "slope": "Slope on the standard error",
        "egger_t": "Egger's t",
        "egger_p": "p-value of Egger's test",
    },
)
PEESE = Method(
    key="peese",
    title="PEESE",
    meaning="Draws a curve through the funnel, and reads off what a study with no error would"
    " find.",
    sources=(_SOURCE,),
    stance=Stance.INGREDIENT,
    fit=_peese,
    needs=A_PATTERN,
)
PET_PEESE = Method(
    key="pet_peese",
    title="PET-PEESE",
    meaning="What a study with no error would find: by PEESE's curve if there seems to be an"
    " effect, and otherwise by PET's line.",
    sources=(_SOURCE,),
    stance=Stance.CORRECTION,
    fit=_pet_peese,
    needs=A_PATTERN,
    details={"used_peese": "Uses PEESE (1) or PET (0)"},
)
