"""The Bias calculator tab, which can follow the simulation's stream."""

from PySide6.QtWidgets import QCheckBox

from engine.tools import simulate
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot, Study
from gui.presentation.frame import Frame
from gui.tabs.controls import State
from gui.tabs.tab import Tab
from gui.tools.bias import PRESENTER
from gui.tools.bias.text import implied
from gui.widgets.basics import button, label, tooltip


class CalculatorTab(Tab[Calculator, Verdict]):
    presenter = PRESENTER
    lines = 9

    def add_own_parts(self) -> None:
        self.copy = button("Copy as text", self.copy_text, "A paragraph for a referee report")
        self.follow = QCheckBox("Follow the simulation")
        self.follow.setToolTip(
            tooltip("Show its latest published significant study, as it arrives")
        )
        self._status = label(wrap=False, muted=True)
        self._status.setMinimumWidth(1)
        self.bar.lead_with(self.copy, self.follow, self._status)
        self._followed: Study | None = None
        self.follow.toggled.connect(self._set_following)
        self.form.edited.connect(self._leave_study)
        self.results.chart.dragged.connect(self._leave_study)
        self.player.changed.connect(lambda: self.copy.setEnabled(self.player.can_run))

    def describe(self, settings: Calculator) -> None:
        self.form.rows["se"].say(implied(settings))
        self.form.rows["ratio"].say("Is it one? It lies near 1." * settings.may_be_ratio)

    def show_study(self, name: str, report: Calculator) -> None:
        self.load(report)
        self._status.setText(name)

    def load(self, settings: Calculator, held: bool = False) -> None:
        self._leave_study()
        super().load(settings, held)

    def _leave_study(self) -> None:
        self.follow.setChecked(False)
        self._status.clear()

    def _set_following(self, following: bool) -> None:
        simulation, self._followed = self.neighbours.tab_for(simulate.TOOL), None
        if following:
            simulation.framed.connect(self._take_study)
            self._status.setText("Waiting for a significant study.")
            if simulation.player.state not in (State.PLAYING, State.PAUSED):
                simulation.player.restart()
            elif simulation.frame:
                self._take_study(simulation.frame)
        else:
            simulation.framed.disconnect(self._take_study)
            self._status.clear()
            self.change({"truth": None})  # it was the truth of that study alone

    def _take_study(self, frame: Frame[Simulation, Snapshot]) -> None:
        world, study = frame.settings, frame.now.latest_headline
        # Starting anew before the last answer is in would leave a slow machine with none.
        if study is None or study == self._followed or (self.player.busy and not frame.finished):
            return
        self._followed = study
        effects = {
            "estimate": study.estimate - world.mu0,
            "se": study.se,
            "truth": frame.now.truth - world.mu0,
        }
        rounded = {name: float(f"{value:.6g}") for name, value in effects.items()}
        defaults = Calculator.of().values() | {"tails": 2, "alpha": world.alpha, "df": study.n - 1}
        self.change(defaults | rounded)
        self._status.setText(f"Study {study.number:,}" + ", measured from μ₀" * bool(world.mu0))


TAB = CalculatorTab
