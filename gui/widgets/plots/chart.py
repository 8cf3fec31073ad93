"""A chart on screen: a legend over a grid of panels, any of which can be enlarged alone."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.presentation.chart import Chart, Panel
from gui.widgets.basics import column, flat_button, label, row, tooltip
from gui.widgets.plots.legend import Legend
from gui.widgets.plots.panel import Plot


class _Titled(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot, self._title = Plot(), label(wrap=False, bold=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.enlarge = flat_button("↗", checkable=True)
        self.enlarge.setToolTip(tooltip("Show this panel alone, or all of them again"))
        reset = flat_button("Reset zoom")
        reset.hide()
        reset.clicked.connect(self.plot.reset_zoom)
        self.plot.zoomed.connect(lambda: reset.setVisible(self.plot.is_zoomed))
        heading = row(self._title, reset, self.enlarge, spacing=0)
        heading.setStretch(0, 1)
        layout = column(heading, self.plot, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_panel(self, panel: Panel) -> None:
        if panel.title != self._title.text():
            self._title.setText(panel.title)
            self.enlarge.setAccessibleName(f"Enlarge: {panel.title}")
        self.plot.show_panel(panel)


class ChartView(QWidget):
    dragged = Signal(dict)

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.enlarged: str | None = None
        self._views: dict[str, _Titled] = {}
        self._arranged: tuple[tuple[str, ...], ...] = ()
        self.legend, self._grid = Legend(), QGridLayout()
        self._grid.setSpacing(4)
        layout = column(self.legend, self._grid, margin=8, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)

    def plot(self, name: str) -> Plot:
        return self._views[name].plot

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        if self.enlarged not in [panel.name for panel in chart.panels]:
            self.enlarged = None
        shown = chart.stacked(self.enlarged) if self.enlarged else chart
        if shown.grid != self._arranged:
            self._arrange(shown)
        for panel in shown.panels:
            self._views[panel.name].show_panel(panel)
        self.legend.show_keys(shown.keys)

    def enlarge(self, index: int | None) -> None:
        """Show one panel alone. Asking for it again, or for None, shows them all."""
        if self.chart and (index is None or index < len(self.chart.panels)):
            self._toggle(self.enlarged if index is None else self.chart.panels[index].name)

    def reset_zoom(self) -> None:
        for view in self._views.values():
            if view.plot.is_zoomed:
                view.plot.reset_zoom()

    def close_plots(self) -> None:
        """Left to the interpreter's exit, pyqtgraph's views can crash it."""
        for view in self._views.values():
            view.plot.dismantle()
        self._views, self.chart = {}, None

    def _toggle(self, name: str | None) -> None:
        self.enlarged = None if name == self.enlarged else name
        if self.chart:
            self.show_chart(self.chart)

    def _arrange(self, chart: Chart) -> None:
        self._arranged, names = chart.grid, [panel.name for panel in chart.panels]
        for name, view in self._views.items():
            self._grid.removeWidget(view)
            view.setVisible(name in names)
        for name in names:
            if name not in self._views:
                view = self._views[name] = _Titled()
                view.plot.dragged.connect(self.dragged)
                view.enlarge.clicked.connect(lambda _checked, name=name: self._toggle(name))
            rows, columns = chart.cells(name)
            self._grid.addWidget(
                self._views[name], rows.start, columns.start, len(rows), len(columns)
            )
            self._views[name].enlarge.setChecked(name == self.enlarged)
        for index in range(self._grid.rowCount()):
            self._grid.setRowStretch(index, index < len(chart.grid))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, index < len(chart.grid[0]))
