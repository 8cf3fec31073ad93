"""A Bayesian average over stories of how a literature was made. See docs/averaged.md."""

from engine.literature.averaged.posterior import posterior_of
from engine.literature.averaged.stories import Family
from engine.literature.batch import Literatures
from engine.literature.method import Method, Stance, at_least
from engine.literature.pooled import UPPER_QUANTILE, Pooled

DESCRIPTION = (
    "The model average is a Bayesian random-effects model, averaged over 512 accounts of how the "
    "literature arose: published as found, with null or contrary results left unpublished, or "
    "with analyses adjusted until they were significant. It reports the posterior median of the "
    "mean effect and a central 95% credible interval, computed by quadrature. The method is File "
    "Drawer's own, and has not been peer-reviewed."
)

_WEIGHTS = {family.name.lower(): f"Weight of the story: {family.value}" for family in Family}


def _fit(literatures: Literatures) -> Pooled:
    belief = literatures.shared(posterior_of)
    median, low, high = map(belief.quantile, (0.5, 1 - UPPER_QUANTILE, UPPER_QUANTILE))
    return Pooled(median, belief.sd, low, high, dict(zip(_WEIGHTS, belief.families.T, strict=True)))


AVERAGED = Method(
    key="averaged",
    title="Model average",
    meaning="Weighs many stories of how the studies came to be published by how well each fits, "
    "and averages their answers.",
    sources=(),
    stance=Stance.CORRECTION,
    fit=_fit,
    needs=(
        at_least(3, "The model average needs {fewest} studies, and this literature has {count}."),
    ),
    details=_WEIGHTS,
    slow=True,
)
