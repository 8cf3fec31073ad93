"""What every tab is: a form, a player and a view of the results, joined."""

import random
from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, Protocol, cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QScrollArea, QWidget

from engine.errors import InputError
from engine.tools.scenarios import presets
from engine.tools.tool import N, S, Tool
from gui.dialogs import exporting
from gui.dialogs.figure import FigureDialog
from gui.dialogs.toast import confirm
from gui.export.page import Page
from gui.presentation.frame import Frame, Presenter
from gui.tabs.controls import Bar, Controls, State
from gui.tabs.player import Player
from gui.tabs.results import ResultsView
from gui.widgets.basics import (
    STRETCH,
    button,
    column,
    guarded,
    holding,
    label,
    letters,
    restyle,
    row,
    scroller,
)
from gui.widgets.forms.editors import DropDown
from gui.widgets.forms.form import Form

HELD = "Make your prediction, then press Run."


class Neighbours(Protocol):
    def tab_for(self, tool: Tool[S, N]) -> "Tab[S, N]": ...

    def bring_up(self, tool: Tool[S, N]) -> "Tab[S, N]": ...


class Tab(QWidget, Generic[S, N]):
    """Each tool's `tab` module has a subclass, which it also calls `TAB`."""

    presenter: Presenter[S, N]
    framed = Signal(Frame)
    lines = 7  # of tables and sentences under the chart

    def __init__(self, settings: S, neighbours: Neighbours) -> None:
        super().__init__()
        tool = self.presenter.tool
        self.tool, self.neighbours, self._veiled = tool, neighbours, ""
        self._slider_moved_on = False
        self.form: Form[S] = Form(settings)
        self.results = ResultsView(self.lines)
        self.controls = Controls(tool.counts, "seed" in settings.parameters())
        self.player = Player(self.presenter, self.controls.rate)
        self.examples = DropDown("Examples")
        self.examples.setPlaceholderText("Examples…")
        self.examples.addItems([scenario.title for scenario in presets(tool)])
        self.exports = button("Export figure…", self.export_figure), self._table_button()
        self.side = self._side()
        self.bar = Bar(self.controls, self.exports)
        right = column(self.bar, self.results)
        right.setStretch(1, 1)
        self.setLayout(row(self.side, right, margin=8))
        self._connect()
        self.add_own_parts()
        self.load(settings)

    def add_own_parts(self) -> None:
        """What this tab has that the others do not."""

    def describe(self, settings: S) -> None:
        """Say in the form what valid settings amount to."""

    @property
    def frame(self) -> Frame[S, N] | None:
        return self.player.frame

    def settings(self) -> S:
        """Those in the form, or an InputError with a whole sentence."""
        if self.player.settings is None:
            raise InputError(f"{self.tool.title} has a fault to put right first. {self._veiled}")
        return self.player.settings

    def load(self, settings: S, held: bool = False) -> None:
        """A `held` tab shows nothing until it is unlocked and run."""
        self.player.locked = held
        self.form.write(settings.values())
        self.results.chart.reset_zoom()
        self._follow_form()

    def open_settings(self, settings: S) -> None:
        """The user asked for these in place of what is there."""
        self.load(settings)

    def reset(self) -> None:
        self.open_settings(self.tool.settings.of())

    def undo(self) -> None:
        """For a tab that keeps a history."""

    def redo(self) -> None:
        """For a tab that keeps a history."""

    def present(self, presenter: Presenter[S, N], question: str = "") -> None:
        """As a lesson wants it shown. While the tab is held, the question stands in its place."""
        self.results.veil.question = question
        self.player.present(presenter)

    def unlock(self) -> None:
        self.player.locked = False
        self._show()

    def change(self, values: Mapping[str, Any]) -> None:
        """As if the user had typed these."""
        self.form.write(values)
        self._follow_form()

    def new_seed(self) -> None:
        if "seed" in self.form.rows and not self.player.locked:
            self.change({"seed": random.randrange(2, 100_000)})
            self.player.restart()

    def export_figure(self) -> None:
        if self.frame:
            FigureDialog(self, self.frame, self.results.chart.enlarged).open()

    def export_table(self, name: str | None = None) -> None:
        if self.frame:
            exporting.export_table(self, self.frame, name or next(iter(self.tool.exports)))

    def copy_figure(self) -> None:
        if self.frame:
            exporting.copy_figure(self, self.frame, Page.of(), self.results.chart.enlarged)

    def copy_text(self) -> None:
        if self.frame:
            QApplication.clipboard().setText(self.frame.commentary.text())
            confirm(self, "Text copied.")

    def shut_down(self) -> None:
        self.player.stop()
        self.results.close_plots()

    def _side(self) -> QScrollArea:
        side = scroller()
        self.above_form = column(label(self.tool.question, bold=True), self.examples)
        side.setWidget(holding(column(self.above_form, self.form, STRETCH, margin=6, spacing=10)))
        return side

    def _table_button(self) -> QPushButton:
        widget, self.table_menu = QPushButton("Export table"), QMenu(self)
        for name, export in self.tool.exports.items():
            self.table_menu.addAction(f"Save {export.about}…", partial(self.export_table, name))
        widget.setMenu(self.table_menu)
        return restyle(widget, "menu")

    def _connect(self) -> None:
        self.form.edited.connect(self._follow_form)
        self.form.slid.connect(self._follow_slider)
        self.form.grasped.connect(self.results.chart.hold_axes)
        self.examples.activated.connect(lambda at: self.open_settings(self._example(at)))
        self.results.chart.dragged.connect(self.change)
        self.controls.played.connect(self.player.play)
        self.controls.stepped.connect(self.player.step)
        self.controls.stopped.connect(self.player.stop)
        self.controls.reseeded.connect(self.new_seed)
        self.player.changed.connect(self._show)
        self.player.refused.connect(self._refuse)

    def _example(self, index: int) -> S:
        return cast(S, presets(self.tool)[index].settings)

    def _follow_slider(self) -> None:
        """A run is let give its picture first, or a quick hand would never see one."""
        self._slider_moved_on = self.player.busy and not self.frame
        if not self._slider_moved_on:
            self.form.edited.emit()

    def _follow_form(self) -> None:
        self._slider_moved_on = False
        try:
            settings = self.form.read()
        except InputError as error:
            self._veiled = self.form.told(error)
            self.examples.setCurrentIndex(-1)
            self.player.load(None)
            return
        self._veiled = HELD if self.player.locked else "Press Run."
        if self.player.settings and not settings.runs_like(self.player.settings):
            self.results.chart.reset_zoom()
        self.player.load(settings)
        self.describe(settings)
        matching = (at for at, each in enumerate(presets(self.tool)) if each.settings == settings)
        self.examples.setCurrentIndex(next(matching, -1))

    def _refuse(self, error: InputError) -> None:
        self.form.mark(error)
        self._veiled = self.form.told(error)
        self._show()
        if self._slider_moved_on:
            self._follow_slider()

    def _show(self) -> None:
        player, frame = self.player, self.player.frame
        self.controls.show_state(player.state, player.can_run)
        self.controls.show_progress(*((frame.now.done, frame.now.total) if frame else (0, 0)))
        for export in self.exports:
            export.setEnabled(frame is not None)
        if frame:
            self.results.show_frame(frame, player.state in (State.PLAYING, State.CATCHING_UP))
            self.framed.emit(frame)
            if self._slider_moved_on:
                QTimer.singleShot(0, self, self._follow_slider)
        elif player.busy:
            self.results.wait()
        else:
            self.results.cover(self._veiled, opaque=self._veiled == HELD)

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.side.setFixedWidth(letters(self, 36))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field runs."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.side.isAncestorOf(
            self.focusWidget()
        ):
            self.player.restart()
        else:
            super().keyPressEvent(event)


AnyTab = Tab[Any, Any]
