"""What every method returns: an estimate for each literature, or the reason there is none."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

from engine.arrays import Bools, Floats

UPPER_QUANTILE = 0.975  # of a 95% interval
Z_CRITICAL = float(ndtri(UPPER_QUANTILE))

Objection = tuple[Bools, str]
"""The literatures on which a method cannot be trusted, and a sentence that says why."""


@dataclass(frozen=True)
class Pooled:
    """One method's answers with 95% intervals. They are NaN where it is withheld."""

    estimate: Floats
    se: Floats
    low: Floats
    high: Floats
    details: Mapping[str, Floats]
    objections: tuple[Objection, ...] = ()

    def reason(self, index: int) -> str | None:
        """Why this literature has no number, or None if it has one."""
        return next((why for applies, why in self.objections if applies[index]), None)

    def one(self, index: int) -> "Pooled":
        """The answer for one literature, as a batch of one."""
        at = slice(index, index + 1)
        return Pooled(
            self.estimate[at],
            self.se[at],
            self.low[at],
            self.high[at],
            {name: values[at] for name, values in self.details.items()},
            tuple((applies[at], why) for applies, why in self.objections if applies[index]),
        )

    def unless(self, *objections: Objection) -> "Pooled":
        """The same answers, less those objected to. The newest objection is the reason given."""
        withheld = np.any([applies for applies, _ in objections], axis=0)
        if not withheld.any():
            return self

        def blank(values: Floats) -> Floats:
            return np.where(withheld, np.nan, values)

        return Pooled(
            blank(self.estimate),
            blank(self.se),
            blank(self.low),
            blank(self.high),
            {name: blank(values) for name, values in self.details.items()},
            objections + self.objections,
        )


def with_interval(
    estimate: Floats, se: Floats, details: Mapping[str, Floats], reach: Floats | None = None
) -> Pooled:
    """An interval of `reach` each way; without one, the normal interval."""
    reach = Z_CRITICAL * se if reach is None else reach
    return Pooled(estimate, se, estimate - reach, estimate + reach, details)


def t_critical(degrees: Floats | float) -> Floats:
    return np.asarray(stdtrit(degrees, UPPER_QUANTILE))
