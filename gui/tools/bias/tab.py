"""The Bias calculator tab, which can follow the simulation's stream."""

from contextlib import suppress
from typing import Any, cast

import numpy as np
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from engine.effects.printed import Passage, read_passage
from engine.effects.reported import Scale
from engine.errors import InputError
from engine.tools import simulate
from engine.tools.bias.pasted import fields_of, picked
from engine.tools.bias.replication import people
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot, Study
from gui.presentation.frame import Frame
from gui.tabs.controls import State
from gui.tabs.tab import Tab
from gui.tools.bias import PRESENTER
from gui.tools.bias.pasted_text import PASTED, understood
from gui.tools.bias.text import implied
from gui.widgets.basics import button, label, tooltip
from gui.widgets.forms.editors import DropDown

IN_OLD_UNITS = "plausible", "suppose", "truth", "curve"  # once another result is opened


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
        self.found = DropDown("Pasted results")
        self.form.add_under("result", self.found)
        self._listed: Passage | None = None
        self.box = cast(QPlainTextEdit, self.form.rows["result"].editors["result"].widget)
        self.box.textChanged.disconnect()  # or the last text's fields would be run first
        self.box.textChanged.connect(lambda: self._open_pasted(0))
        self.found.activated.connect(self._open_pasted)
        self.results.commentary.row_chosen.connect(self._open_row)
        self._announced: Passage | None = None
        self.framed.connect(self._announce)

    def describe(self, settings: Calculator) -> None:
        rows = self.form.rows
        rows["se"].say(implied(settings))
        if settings.may_be_ratio:
            rows["ratio"].say("Is it one? It lies near 1.")
        if settings.reading:
            rows["result"].say(understood(settings.reading))
        elif settings.result:
            rows["result"].say("The fields below no longer match this text.")
        if n := people(settings, settings.replication_size):
            rows["replication_size"].say(f"N = {n:,}")
        self._list(read_passage(settings.result) if settings.result else None)
        self.found.setCurrentIndex(settings.pick - 1)
        self._fit_sliders(settings)

    def _list(self, passage: Passage | None) -> None:
        if passage is not self._listed:
            self._listed = passage
            self.found.clear()
            self.found.addItems([each.text for each in passage.results] if passage else [])
        self.found.setVisible(self.found.count() > 1)

    def _announce(self, frame: Frame[Calculator, Verdict]) -> None:
        """A new paragraph brings its list to the front, once."""
        commentary = self.results.commentary
        if frame.now.passage is not self._announced and PASTED in commentary.tables:
            self._announced = frame.now.passage
            commentary.pages.setCurrentWidget(commentary.tables[PASTED])

    def _fit_sliders(self, settings: Calculator) -> None:
        """A result may be in any units, so each slider's range follows the other's value."""
        estimate, se = settings.analysed
        reach = settings.scale.shown(np.array([0, -6 if estimate < 0 else 6]) * se)
        if settings.scale is Scale.CORRELATION:
            reach = reach.clip(-0.99, 0.99)
        ranges = {"estimate": (reach.min(), reach.max())}
        if settings.se is not None:
            ranges["se"] = (abs(estimate) or se) / 6, abs(estimate) or se
        for name, (low, high) in ranges.items():
            sliders = self.form.rows[name].sliders[name]
            sliders.usual = float(low), float(high)
            sliders.show_values([getattr(settings, name)])
            # Beside an interval or a test, moving the estimate alone would make no sense.
            sliders.setVisible(settings.se is not None)

    def _open_row(self, table: str, index: int) -> None:
        if table == PASTED and index < self.found.count():
            self._open_pasted(index)

    def _open_pasted(self, index: int) -> None:
        self._leave_study()
        changes: dict[str, Any] = {"pick": index + 1}
        with suppress(InputError):  # the form says what is wrong with the text
            result = picked(self.form.rows["result"].read() or "", index + 1)
            changes |= dict.fromkeys(IN_OLD_UNITS) | fields_of(result)
        self.change(changes)
        if self.player.settings is None:
            self._list(None)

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
        defaults = Calculator.of().values() | {
            "view": self.form.rows["view"].read(),
            "alpha": world.alpha,
            "df": study.df,
        }
        self.change(defaults | rounded)
        status = "Study {:,}, measured from μ₀" if world.mu0 else "Study {:,}"
        self._status.setText(status.format(study.number))


TAB = CalculatorTab
