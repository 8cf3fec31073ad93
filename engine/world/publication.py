"""Which studies reach print. A study is dropped when its own uniform draw is below ρ × risk."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from engine.arrays import Bools, Floats, Ints
from engine.errors import InputError
from engine.parameters import Choice, Number, Numbers, Section, Settings, Switch, declare

MOST_STUDIES = 100_000_000
SHARE = Number(least=0, most=1)
ALPHA = Number(above=0, below=1, least=1e-12, most=1)
STUDIES = Number(least=1, most=MOST_STUDIES, whole=True)
SEED = Number(least=0, most=10**18, whole=True)
STUDY_COUNT = Number(least=0, most=MOST_STUDIES, whole=True)

Risk = Floats | Bools  # a rule of all or nothing needs no more than true or false


@dataclass(frozen=True, kw_only=True)
class Publication(Settings):
    """What every simulated field has: a test, a rule for publishing, and a seed."""

    alpha: float = declare(
        0.05, "Significance α", ALPHA,
        "A result is significant when its p-value is below this.",
        section=Section.PUBLICATION,
    )  # fmt: skip
    rule: str = declare(
        "basic", "Rule",
        Choice({"basic": "Significance", "steps": "Steps in p", "gradual": "Gradual",
                "size": "Significance and size"}),
        "Which results risk the file drawer. basic: all insignificant ones. steps: your own risk"
        " for each range of p. gradual: the risk grows as p goes from α to 1. size: insignificant"
        " results, and small ones too.",
        section=Section.PUBLICATION,
    )  # fmt: skip
    step_p: tuple[float, ...] = declare(
        (0.01, 0.05, 0.1), "Steps at p", Numbers(ALPHA, rising=True),
        "The p-values at which the risk changes.",
        section=Section.PUBLICATION, needs=("rule", "steps"),
    )  # fmt: skip
    step_risk: tuple[float, ...] = declare(
        (0.0, 0.3, 0.7, 1.0), "Risk per step", Numbers(SHARE, 2, 9),
        "For each range of p from the smallest, the part of ρ that applies: 0 is safe, 1 is all.",
        section=Section.PUBLICATION, needs=("rule", "steps"),
    )  # fmt: skip
    min_size: float = declare(
        0.6, "Smallest safe size", Number(least=0),
        "An estimate nearer than this to the null value is at risk even if it is significant.",
        section=Section.PUBLICATION, needs=("rule", "size"),
    )  # fmt: skip
    expected_sign_only: bool = declare(
        False, "Expected sign only", Switch(),
        "A result with the unexpected sign is at full risk, however significant.",
        section=Section.PUBLICATION,
    )  # fmt: skip
    fade_from: int | None = declare(
        None, "Bias fades after study", STUDY_COUNT,
        "After this study, journals stop caring what a study found.",
        section=Section.PUBLICATION, blank="never",
    )  # fmt: skip
    fade_over: int = declare(
        0, "Fades over (studies)", STUDY_COUNT,
        "How many studies the bias takes to fade away. 0 is at once.",
        section=Section.PUBLICATION, needs=("fade_from", ...),
    )  # fmt: skip
    seed: int = declare(
        1, "Seed", SEED,
        "The same seed gives the same studies, on any computer and at any speed.",
    )  # fmt: skip

    def check(self) -> None:
        ranges = len(self.step_p) + 1
        if self.rule == "steps" and len(self.step_risk) != ranges:
            raise InputError(f"needs {ranges} numbers, one more than `step_p`", "step_risk")

    @property
    def last_biased(self) -> int | None:
        """The last study to face the whole bias, if it ever fades."""
        return self.fade_from


def check_one_tail(alpha: float, tails: int) -> None:
    if tails == 1 and alpha >= 0.5:
        raise InputError(f"must be below 0.5 when `tails` is 1, not {alpha:g}", "alpha")


class PublicationRule:
    """A publication rule applied to t-tests. `df` has a value for each group of studies.

    Effects are measured from the null value, in multiples of `unit`.
    """

    def __init__(
        self, settings: Publication, df: ArrayLike, sign: int, unit: float, tails: int = 2
    ) -> None:
        self.settings, self.sign, self.tails = settings, sign, tails
        self.df = np.atleast_1d(np.asarray(df, dtype=np.float64))
        self.critical = -np.asarray(stdtrit(self.df, settings.alpha / tails), dtype=np.float64)
        self._unit, self._min_size = unit, settings.min_size / unit
        cuts = settings.step_p if settings.rule == "steps" else ()
        self._steps = [-stdtrit(self.df, p / tails) for p in cuts]

    def _strength(self, t: Floats) -> Floats:
        return np.abs(t) if self.tails == 2 else self.sign * t

    def insignificant(self, t: Floats, group: Ints | int) -> Bools:
        return np.less_equal(self._strength(t), self.critical[group])

    def at(self, df: ArrayLike) -> "PublicationRule":
        """The same rule, for tests with other degrees of freedom."""
        return PublicationRule(self.settings, df, self.sign, self._unit, self.tails)

    def p_value(self, t: Floats, group: Ints | int) -> Floats:
        return np.asarray(self.tails * stdtr(self.df[group], -self._strength(t)))

    def disfavoured(self, t: Floats, insignificant: Bools) -> Bools:
        """What the basic rule puts at risk."""
        if self.settings.expected_sign_only:
            return insignificant | (t < 0 if self.sign > 0 else t > 0)
        return insignificant

    def risk(self, effect: Floats, t: Floats, group: Ints | int, insignificant: Bools) -> Risk:
        """The part of ρ that each study faces, before any fading."""
        risk: Risk
        match self.settings.rule:
            case "steps":
                strength = self._strength(t)
                step = sum((strength <= critical[group] for critical in self._steps), np.int8(0))
                risk = np.take(self.settings.step_risk, step)
            case "gradual":
                risk = np.clip(1 - self._strength(t) / self.critical[group], 0, 1)
            case "size":
                risk = insignificant | (np.abs(effect) < self._min_size)
            case _:
                return self.disfavoured(t, insignificant)
        return np.maximum(risk, self.sign * t < 0) if self.settings.expected_sign_only else risk

    def corners(self, se: Floats) -> Floats:
        """The effects between which risk is a straight line, on a new last axis.

        The first axis of `se` is the group.
        """
        thresholds = [self.critical, *self._steps]
        positive = [threshold[:, None] * se for threshold in thresholds]
        if self.settings.rule == "size":
            positive.append(np.full_like(se, self._min_size))
        corners = [np.zeros_like(se), *positive, *(-corner for corner in positive)]
        return np.sort(np.stack(corners, axis=-1))

    def fading(self, number: ArrayLike) -> Floats:
        """How much of the bias is left for the studies with these numbers, counted from 1."""
        number, start = np.asarray(number), self.settings.last_biased
        if start is None:
            return np.ones(number.shape)
        return np.asarray(np.clip(1 - (number - start) / max(self.settings.fade_over, 1), 0, 1))
