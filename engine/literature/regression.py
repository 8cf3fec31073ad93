"""PET and PEESE (Stanley & Doucouliagos 2014): what a study with no error would have found."""

from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from engine.arrays import Floats
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.funnel_line import (
    FEWEST_FOR_A_LINE,
    LARGEST_WEIGHT_SHARE,
    LEAST_RATIO,
    ROUNDING,
    FunnelLine,
    fit_line,
    funnel_slope,
)
from engine.literature.method import A_PATTERN, Method, Stance
from engine.literature.pooled import Pooled, t_critical, with_interval
from engine.literature.pooling import FIXED
from engine.literature.robust import cluster_sums

_LEAST_RESIDUAL_SD = 0.25  # sampling error alone makes it 1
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
    f"{FEWEST_FOR_A_LINE} studies. That is too few to trust."
)


def _on_se(literatures: Literatures) -> FunnelLine:
    return fit_line(literatures.estimate, literatures.se, literatures.se, literatures.clusters)


def _pet(literatures: Literatures) -> Pooled:
    """Regress on the standard error. The t-test of the slope is that of Egger et al. (1997)."""
    slope = funnel_slope(literatures, literatures.se, literatures.se)
    egger = {"slope": slope.value, "egger_t": slope.t, "egger_p": slope.p}
    return _extrapolate(literatures, literatures.shared(_on_se), egger)


def _peese(literatures: Literatures) -> Pooled:
    """Regress on the variance."""
    se = literatures.se
    line = fit_line(literatures.estimate, se**2, se, literatures.clusters)
    return _extrapolate(literatures, line, {})


def _pet_peese(literatures: Literatures) -> Pooled:
    """PEESE where PET finds an effect in the favoured direction, else PET."""
    pet, peese = PET.answer(literatures), PEESE.answer(literatures)
    critical = stdtrit(literatures.shared(_on_se).intercept.degrees, 1 - _SWITCH_ALPHA)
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


def _extrapolate(literatures: Literatures, line: FunnelLine, details: dict[str, Floats]) -> Pooled:
    """The line's intercept, unless the line cannot carry it."""
    se, intercept = literatures.se, line.intercept
    weight = se**-2 if literatures.clusters is None else cluster_sums(se**-2, literatures.clusters)
    with np.errstate(invalid="ignore"):  # a line with no range, which is withheld next
        reach = t_critical(intercept.degrees) * intercept.se
        fit = with_interval(intercept.value, intercept.se, details, reach)
    fit = fit.unless(
        (se.max(axis=1) < LEAST_RATIO * se.min(axis=1), _NO_SPREAD),
        (weight.max(axis=1) > LARGEST_WEIGHT_SHARE * weight.sum(axis=1), _ONE_STUDY),
        (line.scale < ROUNDING, _NO_SCATTER),
    )
    fixed = FIXED.answer(literatures)
    reverses = ((fixed.low > 0) & (fit.high < 0)) | ((fixed.high < 0) & (fit.low > 0))
    trusted = fit.unless(
        (line.scale < _LEAST_RESIDUAL_SD, _NO_SCATTER),
        (reverses & (literatures.studies < FEWEST_FOR_A_LINE), _THIN_REVERSAL),
    )
    # Hugging a sloping line, or reversing along it, is plain asymmetry, so the test stands.
    return replace(trusted, details=fit.details)


_SOURCE = Citation(
    "Stanley & Doucouliagos",
    2014,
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
