"""A published literature whose truth is hidden. Only its rows ever reach a tab."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from engine.arrays import Bools, Floats
from engine.effects.reported import Scale
from engine.errors import InputError
from engine.one_result.bias import cutoff
from engine.parameters import Number, Numbers, Settings, Switch, declare
from engine.tables import Studies
from engine.tools.analyse import TOOL
from engine.tools.scenarios import Scenario
from engine.world.field import MOST_SIZES, SAMPLE_SIZE, Field
from engine.world.publication import SEED
from engine.world.randomness import Variable, stream_of
from engine.world.studies import Source, survives


class AllStudies(NamedTuple):
    """Every study that was run, up to the last one published."""

    estimate: Floats
    se: Floats
    published: Bools

    @property
    def z(self) -> Floats:
        return self.estimate / self.se


@dataclass(frozen=True, kw_only=True)
class Mystery(Settings):
    mu: tuple[float, float] = declare(
        (0.0, 0.4), "True mean", Numbers(Number(least=0, most=100), 2, 2),
        "The range from which μ is drawn. σ is 1.",
    )  # fmt: skip
    rho: tuple[float, float] = declare(
        (0.4, 0.95), "Bias level", Numbers(Number(least=0, most=0.99), 2, 2),
        "The range from which ρ is drawn. Only significant positive results are safe.",
    )  # fmt: skip
    k: int = declare(
        300, "Studies", Number(least=10, most=5000, whole=True), "How many are published."
    )
    sizes: tuple[int, ...] = declare(
        (20, 30, 45, 70, 100, 150), "Sample sizes", Numbers(SAMPLE_SIZE, 1, MOST_SIZES),
        "Each study has one of these.",
    )  # fmt: skip
    seed: int = declare(1, "Class seed", SEED, "Everyone with this seed gets the same literature.")
    by_eye: bool = declare(
        False, "Solve by eye", Switch(),
        "Show the studies and what a guess expects of them, and no method's answer.",
    )  # fmt: skip

    def check(self) -> None:
        """The ends of a range may be equal, for practice on a known truth."""
        for name, (low, high) in (("mu", self.mu), ("rho", self.rho)):
            if low > high:
                raise InputError("must give the lower end of its range first", name)

    def truth(self) -> dict[str, float]:
        random = stream_of(self.seed, Variable.HIDDEN)
        return {name: round(random.uniform(*getattr(self, name)), 2) for name in ("mu", "rho")}

    @cached_property
    def studies(self) -> AllStudies:
        truth = self.truth()
        field = Field.of(**truth, sizes=self.sizes, seed=self.seed, expected_sign_only=True)
        source, kept = Source(field), np.empty((3, 0))
        # Of every so many stretches, one is used. That is part of what a class seed means.
        stretch = max(self.k, 100)
        stretches = max(1, min(64, 6400 // self.k, 10_000 // stretch))
        while kept[2].sum() < self.k:
            block = source.draw(stretches * stretch)
            (published,) = survives(block.luck, block.risk, np.array(field.rho))
            drawn = np.array([source.estimates(block.error), block.precision**-0.5, published])
            kept = np.hstack([kept, drawn[:, :stretch]])
        estimate, se, out = kept[:, : np.flatnonzero(kept[2])[self.k - 1] + 1]
        return AllStudies(estimate, se, out > 0)

    def expected_counts(self, edges: Floats, mu: float, rho: float) -> Floats:
        """How many published z-values lie between these edges, if the guesses are right."""
        centres, gate = mu * np.sqrt(self.sizes)[:, None], cutoff(0.05, 2)

        def published_below(z: Floats) -> Floats:
            hidden = rho * ndtr(np.minimum(z, gate) - centres)
            return np.asarray((ndtr(z - centres) - hidden).sum(axis=0))

        everything = max(published_below(np.array([np.inf]))[0], 1e-300)
        return np.asarray(self.k * np.diff(published_below(edges)) / everything)

    def scenario(self) -> Scenario:
        """Only the published rows, so that the tab never learns the truth."""
        estimate, se, published = self.studies
        numbers = np.arange(1, self.k + 1)
        table = Studies(
            labels=tuple(f"Study {number}" for number in numbers),
            years=np.full(self.k, np.nan),
            estimate=estimate[published],
            se=se[published],
            scale=Scale.PLAIN,
            rows=numbers,
            skipped=(),
            notes=("These studies are simulated.",),
            source=f"Mystery literature {self.seed}",
        )
        return Scenario(TOOL, TOOL.settings.of(table=table, direction="positive"))
