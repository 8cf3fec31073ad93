"""From pasted text to the calculator's fields, and what its results say together."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.effects.printed import Passage, PrintedResult, Units, read_passage
from engine.effects.reported import Scale, Uncertainty, from_report
from engine.errors import InputError, quote
from engine.literature.p_curve import PCurve, p_curve, z_of
from engine.literature.too_good import TooAlike, too_alike
from engine.numerics.tails import critical

ERRORS = "se", "ci", "p", "t"


def scale_of(ratio: bool, units: str) -> Scale:
    if ratio:
        return Scale.RATIO
    return Scale.CORRELATION if units == Units.R else Scale.PLAIN


def picked(text: str, pick: int) -> PrintedResult:
    passage = read_passage(text)
    if not passage.results and passage.unread:
        first = passage.unread[0]
        raise InputError(f"has {quote(first.text)}, which cannot be used. {first.reason}", "result")
    if not passage.results:
        raise InputError(
            "holds no result that can be read, such as t(38) = 2.15 or HR 0.71 (0.52 to 0.97)",
            "result",
        )
    if pick > len(passage.results):
        raise InputError(
            f"must be at most {len(passage.results)} for this text, not {pick}", "pick"
        )
    return passage.results[pick - 1]


def reported_fields(result: PrintedResult) -> dict[str, Any]:
    """Those that state the result itself."""
    form, value = result.form, result.uncertainty
    df = result.strength.df
    if isinstance(value, tuple):
        scale = scale_of(result.ratio, result.units)
        try:
            from_report(result.estimate, ci=value, level=result.level, df=df, scale=scale)
        except InputError:
            # A typed interval that leans may be a ratio's. This one's text has said what it is.
            width = float(np.ptp(scale.analysed(value)))
            form, value = Uncertainty.SE, width / (2 * critical((1 - result.level) / 2, df))
    return dict.fromkeys(ERRORS) | {
        "estimate": _shortened(result.estimate),
        form.value: value if isinstance(value, tuple) else _shortened(value),
        "level": result.level,
        "one_sided_p": False,
        "df": df,
        "ratio": result.ratio,
        "units": result.units.value,
    }


def fields_of(result: PrintedResult) -> dict[str, Any]:
    """A paper that tested one way had only that gate to pass."""
    return reported_fields(result) | {"n": result.n, "tails": 1 if result.one_sided else 2}


def _shortened(value: float) -> float:
    return float(f"{value:.7g}")


@dataclass(frozen=True)
class Together:
    """Both tests take the results to be independent."""

    p_curve: PCurve | None
    too_alike: TooAlike | None


def together(passage: Passage) -> Together | None:
    if len(passage.results) < 2:
        return None
    p = np.array([result.strength.p for result in passage.results])
    z = z_of(np.maximum(p, 1e-300))
    # A text's signs follow no one direction, and without signs, null results look too alike.
    mostly_significant = np.mean(p < 0.05) > 0.5
    return Together(p_curve(z), too_alike(z) if mostly_significant else None)
