"""What "Be the researcher" can be asked: a study to play, and a strategy for many labs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.errors import InputError
from engine.parameters import Choice, Number, Section, Switch, declare
from engine.tools.hack.moves import PLANNED, Moves
from engine.tools.hack.study import Play, assignment_of
from engine.world.field import MOST_VALUES, SAMPLE_SIZE
from engine.world.hacking import Hacking
from engine.world.publication import SEED, STUDIES

VIEWS = {"study": "Your study", "labs": "A thousand labs"}
HANDS_ON = "assignment", "moves"


def _up_front(name: str, **traits: Any) -> Any:
    parameter = replace(Hacking.parameters()[name], section=Section.FIRST, **traits)
    return declare(**vars(parameter))


@dataclass(frozen=True, kw_only=True)
class Researcher(Hacking):
    preregistered: bool = declare(
        False, "Preregister", Switch(),
        "Every lab states its one test before it sees any data, and keeps to it.",
    )  # fmt: skip
    outcomes: int = _up_front("outcomes", slider=(1, 10))
    peeks: int = _up_front("peeks", slider=(0, 10))
    drop_outliers: bool = _up_front("drop_outliers")
    subgroups: bool = _up_front("subgroups")
    mu: float = declare(
        0.0, "Labs' true effect", Number(least=-1e6, most=1e6),
        "The real difference between the groups in every lab, in standard deviations (Cohen's d).",
        slider=(0, 1),
    )  # fmt: skip
    n: int = declare(
        PLANNED, "Planned per group", SAMPLE_SIZE,
        "How many participants each lab plans to have in each of its two groups.", slider=(5, 200),
    )  # fmt: skip
    studies: int = declare(
        1000, "Labs", STUDIES, "How many labs run one study each.", section=Section.WORLD
    )
    seed: int = declare(
        1, "Seed", SEED, "The same seed gives the same labs, on any computer and at any speed.",
        section=Section.WORLD,
    )  # fmt: skip
    view: str = declare(
        "study", "View", Choice(VIEWS),
        "Show the hands-on study, or the labs. A command shows what its flags are about.",
        in_form=False, captioned=False,
    )  # fmt: skip
    assignment: int = declare(
        2509, "Study number", Number(least=1, most=SEED.most, whole=True),
        "Which hands-on study is handed out: its story, its data and its hidden truth.",
        in_form=False, display=True,
    )  # fmt: skip
    moves: tuple[str, ...] = declare(
        (), "Moves", Moves(), "What has been done to the hands-on study, in order.",
        in_form=False, display=True,
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        self.check_hacked_sizes(self.n, self.n, 2)
        if self.values_drawn > MOST_VALUES:
            raise InputError(
                "would draw more than the limit of 2 billion values. Lower it, `n`, `outcomes` or"
                " `peeks`",
                "studies",
            )

    @property
    def hacks(self) -> bool:
        return super().hacks and not self.preregistered

    @property
    def hands_on(self) -> bool:
        return self.view == "study"

    @cached_property
    def play(self) -> Play:
        return Play(assignment_of(self.assignment), self.moves)

    @property
    def labs(self) -> int:
        """Behind the hands-on study, a thousand are enough."""
        return min(self.studies, 1000) if self.hands_on else self.studies

    @property
    def values_drawn(self) -> float:
        return self.studies * self.hackers * self.hacked_values(self.n, 2) if self.hacks else 0

    @property
    def seconds(self) -> float:
        return self.labs * (3e-7 + 5e-8 * self.values_drawn / self.studies)

    def captioned(self) -> dict[str, Any]:
        """The labs' true effect would be mistaken for the hands-on study's, which is hidden."""
        if self.hands_on:
            return {"assignment": self.assignment}
        return {name: v for name, v in super().captioned().items() if name not in HANDS_ON}

    def as_field(self) -> dict[str, Any]:
        """These labs, as changes to a simulated field."""
        names = *Hacking.parameters(), "mu", "n", "studies", "seed"
        changes = {name: getattr(self, name) for name in names} | {"design": "two-groups"}
        return changes | {"hackers": 0.0} if self.preregistered else changes
