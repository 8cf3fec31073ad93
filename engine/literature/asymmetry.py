"""Do smaller studies report larger effects? The test that suits what is known about them."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import Floats
from engine.literature.batch import Literatures
from engine.literature.citation import Citation
from engine.literature.funnel_line import (
    FEWEST_FOR_A_LINE,
    LEAST_RATIO,
    ROUNDING,
    fit_line,
    funnel_slope,
)
from engine.literature.method import FEWEST_FOR_A_PATTERN
from engine.literature.regression import PET

SIGN_AT = 0.1  # the usual level for these tests, which have little power

_EGGER = Citation(
    "Egger et al.",
    1997,
    "Egger, M., Davey Smith, G., Schneider, M., & Minder, C. (1997). Bias in meta-analysis"
    " detected by a simple, graphical test. BMJ, 315, 629–634.",
)
_PETERS = Citation(
    "Peters et al.",
    2006,
    "Peters, J. L., Sutton, A. J., Jones, D. R., Abrams, K. R., & Rushton, L. (2006). Comparison"
    " of two methods to detect publication bias in meta-analysis. JAMA, 295, 676–680.",
)
_PUSTEJOVSKY = Citation(
    "Pustejovsky & Rodgers",
    2019,
    "Pustejovsky, J. E., & Rodgers, M. A. (2019). Testing for funnel plot asymmetry of"
    " standardized mean differences. Research Synthesis Methods, 10, 57–71.",
)


class Doubt(Enum):
    """Why a test should not be leaned on."""

    FEW_STUDIES = auto()
    SE_FOLLOWS_EFFECT = auto()  # which tilts the funnel by itself, and no sizes can stand in


@dataclass(frozen=True)
class Asymmetry:
    title: str
    source: Citation
    t: float
    degrees: float
    p: float  # two-sided
    towards_favoured: bool  # the smaller studies lean to the favoured side
    doubt: Doubt | None

    @property
    def is_sign(self) -> bool:
        """Whether it counts as a sign of selection."""
        return self.doubt is None and self.towards_favoured and self.p < SIGN_AT


def asymmetry(
    literature: Literatures,
    se_follows_effect: bool = False,
    group_sizes: Floats | None = None,
    events: Floats | None = None,
) -> Asymmetry | None:
    """For one literature, if a line can be fitted to it.

    `group_sizes` and `events` have a row for each group, and NaN where unknown. Where the SE
    follows the effect, the test uses these or the total sizes in its place, if every row has them.
    """
    if literature.studies < FEWEST_FOR_A_PATTERN or literature.extreme[0]:
        return None
    by_size = _by_size(literature.sizes, group_sizes, events) if se_follows_effect else None
    se = literature.se
    title, source, predictor, sd = by_size or ("Egger's test", _EGGER, se, se)
    if by_size:
        sd = sd * np.median(se / sd)  # in the estimates' units, to stand beside τ²
        scatter = fit_line(literature.estimate, predictor, sd, None).scale[0]
        testable = predictor.max() > LEAST_RATIO * predictor.min() and scatter > ROUNDING
    else:
        testable = np.isfinite(PET.answer(literature).details["egger_p"][0])
    if not testable:
        return None
    doubt = Doubt.SE_FOLLOWS_EFFECT if se_follows_effect and not by_size else None
    slope = funnel_slope(literature, predictor, sd)
    return Asymmetry(
        title,
        source,
        t=float(slope.t[0]),
        degrees=float(slope.degrees[0]),
        p=float(slope.p[0]),
        towards_favoured=bool(literature.direction[0] * slope.value[0] > 0),
        doubt=Doubt.FEW_STUDIES if literature.studies < FEWEST_FOR_A_LINE else doubt,
    )


def _by_size(
    total: Floats | None, group_sizes: Floats | None, events: Floats | None
) -> tuple[str, Citation, Floats, Floats] | None:
    """A test's title and source, with a predictor and an sd that owe nothing to the effect."""
    if total is None or not (total > 0).all():
        return None
    if events is not None and np.isfinite(events).all():
        had = events.sum(axis=0).clip(0.5, total - 0.5)
        return "Peters' test", _PETERS, 1 / total, np.sqrt(1 / had + 1 / (total - had))
    variance = 4 / total
    if group_sizes is not None:
        unequal = (1 / group_sizes).sum(axis=0)
        variance = np.where(np.isnan(unequal), variance, unequal)
    return "Pustejovsky and Rodgers' test", _PUSTEJOVSKY, np.sqrt(variance), np.sqrt(variance)
