"""What the two tabs that simulate a field share."""

from typing import TypeVar

from PySide6.QtWidgets import QSizePolicy

from engine.tools.tool import N
from engine.world.field import Field
from gui.tabs import rule_chart
from gui.tabs.tab import Tab
from gui.widgets.basics import column, holding, label
from gui.widgets.plots.panel import Plot

F = TypeVar("F", bound=Field)


class FieldTab(Tab[F, N]):
    """Says what n the settings lead to, and plots the publication rule."""

    def add_own_parts(self) -> None:
        self.rule_plot: Plot | None = None
        self.form.more.toggled.connect(self._add_rule_plot)

    def describe(self, settings: F) -> None:
        least, most = settings.sample_sizes.min(), settings.sample_sizes.max()
        if settings.power or settings.power_range:
            words = (
                f"n = {least:,} in each study" if least == most else f"n from {least:,} to {most:,}"
            )
            self.form.rows["power"].say(words)
        if self.rule_plot:
            self.rule_plot.show_panel(rule_chart.panel(settings))

    def shut_down(self) -> None:
        super().shut_down()
        if self.rule_plot:
            self.rule_plot.dismantle()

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
