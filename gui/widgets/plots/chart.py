"""A chart on screen: a grid of panels, any of which can be enlarged or swapped for another."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from gui.presentation.chart import Chart, Panel
from gui.presentation.glossary import meanings
from gui.widgets.basics import STRETCH, column, explain_on_hover, flat_button, label, row, tooltip
from gui.widgets.plots.legend import Legend
from gui.widgets.plots.panel import Plot


class PanelHeading(QWidget):
    """A panel's title, buttons and legend."""

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot, self.title, self.legend = plot, label(bold=True), Legend()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._about = ""
        explain_on_hover(self.title, lambda _: [self._about, *meanings(self.title.text())])
        self.enlarge = flat_button("↗", checkable=True)
        self.enlarge.setToolTip(tooltip("Show this panel alone, or all of them again"))
        self.swap, self.spares = flat_button("Swap ▾"), QMenu(self)
        self.swap.setToolTip(tooltip("Show another panel in this place"))
        self.swap.clicked.connect(
            lambda: self.spares.popup(self.swap.mapToGlobal(self.swap.rect().bottomLeft()))
        )
        reset = flat_button("Reset zoom")
        reset.hide()
        reset.clicked.connect(plot.reset_zoom)
        plot.zoomed.connect(lambda: reset.setVisible(plot.is_zoomed))
        line = row(self.title, reset, self.swap, self.enlarge, spacing=0)
        line.setStretch(0, 1)
        self.setLayout(column(line, self.legend, STRETCH, spacing=0))

    def show_panel(self, panel: Panel) -> None:
        if panel.title != self.title.text():
            self.title.setText(panel.title)
            self.enlarge.setAccessibleName(f"Enlarge: {panel.title}")
            self.swap.setAccessibleName(f"Swap: {panel.title}")
        self._about = panel.about
        self.legend.show_keys(tuple(panel.keys))
        self.plot.show_panel(panel)


class ChartView(QWidget):
    dragged = Signal(dict)  # changes to the settings

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.shown: tuple[str, ...] = ()  # the only panels to show, unless it is empty
        self.headings: dict[str, PanelHeading] = {}
        self._arranged: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(10, 4, 6, 4)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)

    @property
    def enlarged(self) -> str | None:
        return self.shown[0] if len(self.shown) == 1 else None

    def plot(self, name: str) -> Plot:
        return self.headings[name].plot

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        if not chart.titles.keys() >= set(self.shown):
            self.shown = ()
        shown = (
            chart.only(*self.shown, columns=2 if len(self.shown) % 2 == 0 else 1)
            if self.shown
            else chart
        )
        if (arrangement := (shown.grid, bool(shown.swap), self.shown)) != self._arranged:
            self._arranged = arrangement
            self._arrange(shown)
        for panel in shown.panels:
            self.headings[panel.name].show_panel(panel)

    def show_only(self, *names: str) -> None:
        """With no name, all panels show again."""
        self.shown = names
        if self.chart:
            self.show_chart(self.chart)

    def enlarge(self, index: int) -> None:
        if self.chart and index < len(self.chart.panels):
            self._toggle(self.chart.panels[index].name)

    def hold_axes(self, held: bool) -> None:
        for heading in self.headings.values():
            heading.plot.hold_axes(held)

    def reset_zoom(self) -> None:
        for heading in self.headings.values():
            if heading.plot.is_zoomed:
                heading.plot.reset_zoom()

    def close_plots(self) -> None:
        """Left to the interpreter's exit, pyqtgraph's views can crash it."""
        for heading in self.headings.values():
            heading.plot.close()
        self.headings, self.chart = {}, None

    def _toggle(self, name: str) -> None:
        self.show_only(*(() if name == self.enlarged else [name]))

    def _add(self, name: str) -> PanelHeading:
        heading = self.headings[name] = PanelHeading(Plot())
        heading.plot.dragged.connect(self.dragged)
        heading.enlarge.clicked.connect(lambda: self._toggle(name))
        heading.spares.aboutToShow.connect(partial(self._list_spares, name))
        return heading

    def _list_spares(self, name: str) -> None:
        (menu := self.headings[name].spares).clear()
        if self.chart and self.chart.swap:
            for spare in self.chart.spares:
                changes = self.chart.swap(name, spare.name)
                menu.addAction(spare.title.replace("&", "&&"), partial(self.dragged.emit, changes))

    def _arrange(self, chart: Chart) -> None:
        """Headings have rows of their own, so that plots side by side line up."""
        names = [panel.name for panel in chart.panels]
        for name, heading in self.headings.items():
            for widget in (heading, heading.plot):
                self._grid.removeWidget(widget)
                widget.setVisible(name in names)
        for name in names:
            heading, (rows, columns) = self.headings.get(name) or self._add(name), chart.cells(name)
            top, left, wide = 2 * rows.start, columns.start, len(columns)
            self._grid.addWidget(heading, top, left, 1, wide)
            self._grid.addWidget(heading.plot, top + 1, left, 2 * len(rows) - 1, wide)
            heading.enlarge.setChecked(name == self.enlarged)
            heading.enlarge.setVisible(len(names) > 1 or bool(self.shown))
            heading.swap.setVisible(bool(chart.swap))
        for index in range(self._grid.rowCount()):
            self._grid.setRowStretch(index, index % 2 and index < 2 * len(chart.grid))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, index < len(chart.grid[0]))
