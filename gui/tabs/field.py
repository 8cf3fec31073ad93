"""What the two tabs that simulate a field share."""

from contextlib import suppress
from typing import TypeVar

from PySide6.QtWidgets import QSizePolicy

from engine.errors import InputError
from engine.tools.tool import N
from engine.world.field import Field
from engine.world.hacking import HACKING_LEVELS
from gui.presentation.chart import Level
from gui.tabs import field_notes, rule_chart
from gui.tabs.tab import Tab
from gui.widgets.basics import column, explain_on_hover, holding, label, row
from gui.widgets.forms.editors import DropDown
from gui.widgets.plots.panel import Plot

F = TypeVar("F", bound=Field)

ABOUT_HACKING = (
    "How hard researchers try when their planned test is not significant. The details, and"
    " registered reports, are under More."
)


class FieldTab(Tab[F, N]):
    """Offers p-hacking in three strengths, says what the studies are, and plots the rule."""

    def add_own_parts(self) -> None:
        self.rule_plot: Plot | None = None
        self.form.more.toggled.connect(self._add_rule_plot)
        self.form.rows["rho"].sliders["rho"].colour_of = Level
        self._add_hacking()

    def describe(self, settings: F) -> None:
        self.form.rows["power"].say(field_notes.studies(settings))
        level = field_notes.hacking_level(settings)
        self.hacking.setCurrentIndex(list(HACKING_LEVELS).index(level) if level else -1)
        self.hacking_note.setText(field_notes.hacking(settings))
        self.hacking_note.setVisible(bool(self.hacking_note.text()))
        sliders = self.form.rows["mu"].sliders["mu"]
        sliders.usual = field_notes.usual_effects(settings)
        sliders.show_values([settings.mu])
        if self.rule_plot:
            self.rule_plot.show_panel(rule_chart.panel(settings))

    def _add_hacking(self) -> None:
        self.hacking, self.hacking_note = DropDown("P-hacking"), label(muted=True)
        self.hacking.addItems([name.capitalize() for name in HACKING_LEVELS])
        self.hacking.setPlaceholderText("Your own")
        self.hacking.setAccessibleDescription(ABOUT_HACKING)
        self.hacking.activated.connect(self._choose_hacking)
        heading = label("P-hacking")
        heading.setBuddy(self.hacking)
        line = row(heading, self.hacking)
        for place, widget in enumerate((heading, self.hacking)):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
            line.setStretch(place, 1)
        whole = holding(column(line, self.hacking_note, spacing=1))
        explain_on_hover(whole, lambda _place: [ABOUT_HACKING])
        self.form.add_under("rho", whole)
        self.setTabOrder(self.form.rows["rho"].editors["rho"].widget, self.hacking)

    def _choose_hacking(self, index: int) -> None:
        changes = list(HACKING_LEVELS.values())[index]
        if self.player.settings and not self.player.settings.hackers:
            changes = changes | {"hackers": 1.0}
        self.change(changes)

    def _follow_slider(self) -> None:
        """The level on show stays on show as it is dragged."""
        before = self.player.settings
        if before and (shown := before.values().get("shown_rho")) in before.rho:
            with suppress(InputError):
                moved = self.form.rows["rho"].read()[before.rho.index(shown)]
                self.form.write({"shown_rho": moved})
        super()._follow_slider()

    def shut_down(self) -> None:
        super().shut_down()
        if self.rule_plot:
            self.rule_plot.close()

    def _add_rule_plot(self) -> None:
        if self.rule_plot:
            return
        self.rule_plot = Plot(zoomable=False)
        self.rule_plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.rule_plot.setFixedHeight(9 * self.fontMetrics().height())
        self.rule_plot.dragged.connect(self.change)
        title = label("Chance of publication", muted=True)
        self.form.add_under("rule", holding(column(title, self.rule_plot, spacing=2)))
        if self.player.settings:
            self.describe(self.player.settings)
