"""A published literature whose truth is hidden. Only its rows ever reach a tab."""

from dataclasses import dataclass

import numpy as np

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.parameters import Number, Numbers, Settings, declare
from engine.tables import Studies
from engine.tools.worlds.literatures import batches
from engine.tools.worlds.settings import Worlds
from engine.world.field import MOST_SIZES, SAMPLE_SIZE
from engine.world.publication import SEED
from engine.world.randomness import Variable, stream_of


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

    def check(self) -> None:
        """The ends of a range may be equal, for practice on a known truth."""
        for name, (low, high) in (("mu", self.mu), ("rho", self.rho)):
            if low > high:
                raise InputError("must give the lower end of its range first", name)

    def truth(self) -> dict[str, float]:
        random = stream_of(self.seed, Variable.HIDDEN)
        return {name: round(random.uniform(*getattr(self, name)), 2) for name in ("mu", "rho")}

    def literature(self) -> Studies:
        truth = self.truth()
        world = Worlds.of(
            mu=truth["mu"], rho=truth["rho"], k=self.k, sizes=self.sizes, seed=self.seed, worlds=1
        )
        batch = next(batches(world))
        numbers = np.arange(1, self.k + 1)
        return Studies(
            labels=tuple(f"Study {number}" for number in numbers),
            years=np.full(self.k, np.nan),
            estimate=batch.source.estimates(batch.error[0, 0]),
            se=batch.se[0, 0],
            scale=Scale.PLAIN,
            rows=numbers,
            skipped=(),
            notes=("These studies are simulated.",),
            source=f"Mystery literature {self.seed}",
        )
