"""One live panel: it zooms, reads out what is under the pointer, and lets rules be dragged."""

from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QFontInfo, QMouseEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from gui.presentation.axes import fitted, shortened
from gui.presentation.chart import Axis, Panel, Rule
from gui.presentation.glossary import meanings
from gui.presentation.readout import readout
from gui.widgets.basics import explain_on_hover, guarded, label, theme_of
from gui.widgets.plots.items import Marks, Ticks
from gui.widgets.plots.painter import Look

FEWEST_LETTERS = 24  # to which the label of an upright axis is ever cut


class Plot(pg.GraphicsView):  # type: ignore[misc]
    dragged = Signal(dict)  # changes to the settings
    zoomed = Signal()

    def __init__(self, zoomable: bool = True) -> None:
        self.panel: Panel | None = None
        self._pointer: QPointF | None = None
        self._held: Rule | None = None
        self.is_zoomed = self._axes_held = False
        super().__init__()
        self._axes = {side: Ticks(side) for side in ("bottom", "left", "right")}
        self._view = pg.ViewBox(enableMenu=False, enableMouse=zoomable)
        self._view.disableAutoRange()
        self._view.sigRangeChangedManually.connect(self._note_zoom)
        self._marks = Marks(self._view)
        # A PlotItem would add a menu of controls that takes longer to build than the window.
        self._grid = pg.GraphicsLayout()
        self._grid.setSpacing(0)
        self._grid.addItem(self._axes["left"], 0, 0)
        self._grid.addItem(self._view, 0, 1)
        self._grid.addItem(self._axes["right"], 0, 2)
        self._grid.addItem(self._axes["bottom"], 1, 1)
        for axis in self._axes.values():
            axis.linkToView(self._view)
        self.setCentralItem(self._grid)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.readout = label(wrap=False)
        self.readout.setParent(self)
        self.readout.setFrameShape(QFrame.Shape.StyledPanel)
        self.readout.setMargin(4)
        self.readout.setAutoFillBackground(True)
        self.readout.setBackgroundRole(QPalette.ColorRole.Window)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self._look: Look | None = None
        explain_on_hover(self.viewport(), self._explain)

    def show_panel(self, panel: Panel) -> None:
        look = Look(theme_of(self), QFontInfo(self.font()).pixelSize())
        if look != self._look:
            self._look = self._marks.look = look
            self._marks.font = self.font()
            self.setBackground(look.theme.background)
            self._grid.setContentsMargins(2, look.text * 0.6, look.text * 1.8, 2)
        self.panel, self._marks.marks = panel, panel.marks
        self.setAccessibleName(panel.title)
        if not (self.is_zoomed or self._held):
            self._fit(panel)
        self._axes["bottom"].describe(panel.x, look, self.font())
        self._describe_rows()
        self._marks.update()
        self._read_out()

    def _describe_rows(self) -> None:
        if not (self.panel and self._look):
            return
        y = fitted(self.panel.y, self.width() / self.fontMetrics().horizontalAdvance("0"))
        letters = (self.height() - 2 * self._look.text) / self.fontMetrics().averageCharWidth()
        y = replace(y, label=shortened(y.label, max(int(letters), FEWEST_LETTERS)))
        self._axes["left"].describe(y, self._look, self.font())
        self._axes["right"].setVisible(bool(y.notes))
        if y.notes:
            notes = Axis("", y.low, y.high, names=y.notes)
            self._axes["right"].describe(notes, self._look, self.font())

    def reset_zoom(self) -> None:
        self.is_zoomed = False
        if self.panel:
            self.show_panel(self.panel)
        self.zoomed.emit()

    def hold_axes(self, held: bool) -> None:
        """Held axes only grow, so that what a slider does is not hidden by a change of scale."""
        self._axes_held = held
        if self.panel and not held and self.isVisible():
            self.show_panel(self.panel)

    def close(self) -> None:
        """This deletes pyqtgraph's items, so nothing may be drawn after it."""
        self.panel = None
        super().close()

    def place_of(self, x: float, y: float) -> QPointF:
        """Where a value is drawn in this widget."""
        across, down = self._marks.project(x, y)
        return QPointF(self.mapFromScene(self._view.mapToScene(float(across), float(down))))

    def _fit(self, panel: Panel) -> None:
        wanted = [[panel.x.low, panel.x.high], sorted((panel.y.low, panel.y.high))]
        if self._axes_held and not panel.y.names:
            both = zip(wanted, self._view.state["viewRange"], strict=True)
            wanted = [[min(*new, *old), max(*new, *old)] for new, old in both]
        self._view.invertY(panel.y.low > panel.y.high)
        if wanted != self._view.state["viewRange"]:
            self._view.setRange(xRange=wanted[0], yRange=wanted[1], padding=0)

    def _note_zoom(self, _axes: Any) -> None:
        self.is_zoomed = True
        if self.panel:
            self.show_panel(self.panel)
        self.zoomed.emit()

    def _in_view(self, place: QPointF) -> QPointF:
        return QPointF(self._view.mapFromScene(self.mapToScene(place.toPoint())))

    def _explain(self, place: QPoint) -> list[str]:
        """The terms on the axis under the pointer: those of a row's name, or of its label."""
        if not self.panel:
            return []
        spot, y = self._in_view(QPointF(place)), self.panel.y
        if spot.y() > self._view.height():
            return meanings(self.panel.x.label)
        row = round(self._marks.value_at(spot)[1])
        name = y.names[row] if 0 <= row < len(y.names) else y.label
        return meanings(name) if spot.x() < 0 else []

    def _read_out(self) -> None:
        place = self._pointer and self._in_view(self._pointer)
        if (
            not (self.panel and self._pointer and place and self._view.rect().contains(place))
            or self._held
        ):
            self.readout.hide()
            return
        x, y = self._marks.value_at(place)
        beside, below = self._marks.value_at(place + QPointF(1, 1))
        self.readout.setText(readout(self.panel, x, y, (beside - x or 1, below - y or 1)))
        self.readout.adjustSize()
        size, pointer = self.readout.size(), self._pointer.toPoint()
        left = (
            pointer.x() + 16 if pointer.x() < self.width() / 2 else pointer.x() - 16 - size.width()
        )
        top = min(pointer.y() + 12, self.height() - size.height())
        self.readout.move(max(0, min(left, self.width() - size.width())), max(0, top))
        self.readout.show()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._marks.rule_near(self._in_view(event.position()))
        if not self._held:
            super().mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, place = event.position(), self._in_view(event.position())
        if rule := self._held or self._marks.rule_near(place):
            shape = Qt.CursorShape.SizeHorCursor if rule.vertical else Qt.CursorShape.SizeVerCursor
            self.viewport().setCursor(shape)
        else:
            self.viewport().unsetCursor()
        if self._held and self._held.drag:
            self.dragged.emit(self._held.drag(self._marks.value_at(place)[not self._held.vertical]))
        else:
            super().mouseMoveEvent(event)
        self._read_out()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held and self.panel:
            self._held = None
            self.show_panel(self.panel)
        else:
            super().mouseReleaseEvent(event)

    @guarded
    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.reset_zoom()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._describe_rows()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._read_out()
        super().leaveEvent(event)

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        if self.panel and event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self.show_panel(self.panel)
        super().changeEvent(event)
