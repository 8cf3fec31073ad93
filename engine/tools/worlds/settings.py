"""A field, and how many literatures to draw from it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from engine.arrays import Floats
from engine.errors import InputError
from engine.literature.methods import METHODS
from engine.parameters import Choice, Number, Section, declare
from engine.tables.sheets import MAX_ROWS
from engine.world.field import MOST_SIZES, Field
from engine.world.hacking import HACKING_LEVELS
from engine.world.power import LARGEST_N
from engine.world.publication import SHARE
from engine.world.studies import share_published

CONTESTANTS = {key: method.title for key, method in METHODS.items()} | {"aware": "Aware reader"}
MEANINGS = {key: method.meaning for key, method in METHODS.items()} | {
    "aware": "Knows each study's size and the journals' test, and allows for hidden nulls."
}
MOST_DRAWN = 500_000_000
RAREST = 0.001  # the smallest share of studies published
SMALLEST_N = 30  # of a real literature's studies, so that their SEs are nearly known


@dataclass(frozen=True, kw_only=True)
class Worlds(Field):
    power: float | None = None
    power_range: tuple[float, float] | None = (0.2, 0.9)
    expected_sign_only: bool = True
    rho: tuple[float, ...] = (0.0, 0.5, 0.9)
    k: int = declare(
        100, "Published studies", Number(least=2, most=MAX_ROWS, whole=True),
        "Each world runs studies until this many, k, are published.", slider=(4, 400),
    )  # fmt: skip
    worlds: int = declare(
        1000, "Worlds", Number(least=1, most=MOST_DRAWN, whole=True),
        "How many independent literatures to draw at each bias level.", section=Section.WORLD,
    )  # fmt: skip
    method: str = declare(
        "random", "Intervals of", Choice(CONTESTANTS),
        "The method whose intervals are drawn, for the first worlds.",
        display=True, captioned=False,
    )  # fmt: skip
    shown_rho: float | None = declare(
        None, "Level judged", SHARE, "The bias level of the verdict and of the intervals drawn.",
        blank="the strongest", display=True,
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        if self.draws > self.k / RAREST:
            raise InputError(
                f"of {max(self.rho):g} lets fewer than 1 study in {1 / RAREST:,.0f} be published"
                " in this world. Lower it, or raise `alpha` or the power",
                "rho",
            )
        if self.worlds * self.draws > MOST_DRAWN:
            raise InputError(
                f"of {self.worlds:,}, at {self.draws:,.0f} studies drawn for each, is past the"
                " limit of 500 million studies. Lower it or `k`",
                "worlds",
            )
        self.check_draws(self.worlds * self.draws, "worlds")
        if self.shown_rho not in (None, *self.rho):
            raise InputError("must be one of `rho`", "shown_rho")

    @cached_property
    def draws(self) -> float:
        """About how many studies it takes to publish k at the strongest bias."""
        draws = round(self.k / max(share_published(self), 1e-12), 3)  # k, when nothing drops
        if self.fade_from is not None:
            return min(draws, self.fade_from + self.fade_over + self.k)
        return draws

    @property
    def seconds(self) -> float:
        fitting = len(self.rho) * (7e-4 + 3e-6 * self.k)
        return self.worlds * fitting + self.seconds_to_draw(self.worlds * self.draws)

    def in_field(self, field: Field) -> Self:
        """The same questions, asked of another tab's world."""
        world = {each.name: getattr(field, each.name) for each in fields(Field)}
        return self.changed(**world, shown_rho=None)

    def like(self, se: Floats, mean: float, tau: float, direction: int) -> Self:
        """A world with a real literature's size, standard errors, heterogeneity and mean."""
        count = min(len(se), MOST_SIZES)
        typical = np.quantile(se, (np.arange(count) + 0.5) / count, method="inverted_cdf")[::-1]
        sigma = _rounded(typical[0] * SMALLEST_N**0.5)
        sizes = np.minimum(np.rint((sigma / typical) ** 2), LARGEST_N).astype(int).tolist()
        return self.changed(
            k=len(se),
            sizes=sizes,
            sigma=sigma,
            tau=_rounded(tau),
            mu=_rounded(mean),
            mu0=0,
            planned_effect=direction * _rounded(abs(mean) or typical[0]),
            alpha=0.05,
            population=None,
            design="one-sample",
            registered=0,
            **HACKING_LEVELS["none"],
        )


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")
