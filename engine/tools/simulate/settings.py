"""What a simulation can be asked."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.learners.running_sums import LEARNERS
from engine.parameters import Choice, Choices, Number, Section, declare
from engine.world.field import Field
from engine.world.publication import SHARE, STUDIES

MOST_LINES = 12
LEVEL = Number(above=0, below=1, least=0, most=0.999999)


@dataclass(frozen=True, kw_only=True)
class Simulation(Field):
    studies: int = declare(
        1000, "Studies", STUDIES, "How many studies are run, published or not.", slider=(10, 10_000)
    )
    learner: tuple[str, ...] = declare(
        ("naive",), "Readers", Choices(Choice(LEARNERS)),
        "Who reads the journals. naive: weights each study by its precision. fixed-n: takes all"
        " studies to be alike. random-effects: allows effects to vary. aware: also allows for the"
        " file drawer.",
        section=Section.LEARNERS,
    )  # fmt: skip
    level: float = declare(
        0.5, "Ribbon covers", LEVEL,
        "How much of a reader's belief the ribbon covers. At 0.5 it runs between the quartiles.",
        section=Section.PICTURE, display=True,
    )  # fmt: skip
    view: str = declare(
        "beliefs", "View",
        Choice({"beliefs": "Beliefs", "drawer": "The file drawer", "scene": "The scene"}),
        "beliefs: what the readers believe. drawer: the studies themselves. scene: each study as it"
        " meets the journals' gate.",
        display=True, captioned=False,
    )  # fmt: skip
    shown_rho: float | None = declare(
        None, "Level shown", SHARE, "The bias level whose studies are shown and described.",
        section=Section.PICTURE, blank="the strongest", display=True,
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        self.check_draws(self.studies, "studies")
        if (lines := len(self.rho) * len(self.learner)) > MOST_LINES:
            raise InputError(
                f"times `rho` makes {lines} lines, past the limit of {MOST_LINES}", "learner"
            )
        if self.view != "beliefs" and self.shown_rho not in (None, *self.rho):
            raise InputError("must be one of `rho`", "shown_rho")

    @property
    def shown(self) -> int:
        """The place among the bias levels of the one that is described."""
        return self.rho.index(self.shown_rho if self.shown_rho in self.rho else max(self.rho))

    @property
    def seconds(self) -> float:
        return self.seconds_to_draw(self.studies)
