"""Each reader at each bias level: what it is called, how it is drawn, and how it stands."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from engine.learners.naive import Belief
from engine.learners.running_sums import LEARNERS
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from gui.presentation.chart import Colour, Dash, Level
from gui.presentation.numbers import exact_percent
from gui.tools.simulate.verdict import Verdict, judge

DASHES = dict(zip(LEARNERS, (Dash.SOLID, Dash.DASH_DOT, Dash.SHORT, Dash.LONG), strict=True))


@dataclass(frozen=True)
class Reader:
    settings: Simulation
    now: Snapshot
    level: int
    learner: str

    @property
    def rho(self) -> float:
        return self.settings.rho[self.level]

    @property
    def noun(self) -> str:
        """What a sentence calls it, after "the"."""
        return "reader" if self.settings.learner == ("naive",) else f"{self.learner} reader"

    @property
    def hidden(self) -> str:
        """Its bias level, short enough for a label."""
        if self.settings.registered == 1 and len(self.settings.rho) == 1:
            return "All registered"  # so nothing is hidden, whatever the journals would do
        return f"{exact_percent(self.rho)} hidden"

    @property
    def name(self) -> str:
        """What sets its line apart from the others."""
        if len(self.settings.learner) == 1:
            return self.hidden
        if len(self.settings.rho) == 1:
            return f"{LEARNERS[self.learner]} reader"
        return f"{LEARNERS[self.learner]}, {self.hidden}"

    @property
    def colour(self) -> Colour:
        corrects = self.learner == "aware" and len(self.settings.rho) == 1
        return "corrected" if corrects else Level(self.rho)

    @property
    def dash(self) -> Dash:
        return DASHES[self.learner] if len(self.settings.learner) > 1 else Dash.SOLID

    @cached_property
    def path(self) -> Belief:
        """From the first study on."""
        return self.now.opinions[self.learner].of((slice(1, None), self.level))

    @cached_property
    def belief(self) -> Belief:
        return self.now.opinions[self.learner].of((-1, self.level))

    @property
    def published(self) -> int:
        return int(self.now.published[-1, self.level])

    @property
    def limit(self) -> float:
        return float(self.now.limits[self.learner][self.level])

    @cached_property
    def verdict(self) -> Verdict:
        return judge(
            self.belief, self.now.truth, self.published, self.limit, self.settings.typical_se
        )


def readers(settings: Simulation, now: Snapshot) -> list[Reader]:
    pairs = product(range(len(settings.rho)), settings.learner)
    return [Reader(settings, now, level, learner) for level, learner in pairs]
