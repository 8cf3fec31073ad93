"""A form, built from the parameter declarations of a `Settings` class."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.parameters import Parameter, Section, Settings
from engine.tools.tool import S
from gui.widgets.basics import column, flat_button, holding, section_title
from gui.widgets.forms.row import Row


class Form(QWidget, Generic[S]):
    edited = Signal()
    slid = Signal()  # an edit by slider, of which many more may follow at once
    grasped = Signal(bool)  # a slider is picked up, or let go

    def __init__(self, settings: S) -> None:
        super().__init__()
        self._type, self._parameters = type(settings), settings.parameters()
        self.rows: dict[str, Row] = {}
        self._defaults = self._type.of().values()
        self._first, self._rest = column(), column()
        self.more = flat_button("More", checkable=True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._folded = holding(self._rest)
        section = Section.FIRST
        for _, group in groupby(self._parameters.items(), lambda item: item[1].one_of or item[0]):
            section = self._add_row(dict(group), section)
        self.setLayout(
            column(self._first, self.more, self._folded)
        )  # last, for the Tab key's order
        self.more.setVisible(self._rest.count() > 0)
        self.more.toggled.connect(self._unfold)
        self._unfold(False)
        self.write(settings.values())

    def _add_row(self, parameters: Mapping[str, Parameter], above: Section) -> Section:
        section = next(iter(parameters.values())).section
        if section != above:
            self._rest.addSpacing(4)
            self._rest.addWidget(section_title(section.value))
        row = Row(parameters, self.edited.emit)
        row.slid.connect(self.slid)
        row.grasped.connect(self.grasped)
        (self._rest if section else self._first).addWidget(row)
        self.rows.update(dict.fromkeys(parameters, row))
        return section

    def _unfold(self, unfolded: bool) -> None:
        self.more.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        self._folded.setVisible(unfolded)

    def add_under(self, name: str, widget: QWidget) -> None:
        layout = self._rest if self._parameters[name].section else self._first
        layout.insertWidget(layout.indexOf(self.rows[name]) + 1, widget)

    def write(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self.rows[name].write(name, value)

    def read(self) -> S:
        """Also hides the rows that do not count, and marks the first fault before raising it."""
        values: dict[str, Any] = dict.fromkeys(self._parameters)
        rows, faults = dict.fromkeys(self.rows.values()), {}
        for row in rows:
            row.say("")
            try:
                values[row.name] = row.read()
            except InputError as error:
                faults[row.name] = InputError(error.problem, row.name)
                values[row.name] = ...  # given, though not yet readable
        for row in rows:
            parameter = self._parameters[row.name]
            row.setVisible((counts := parameter.counts(values)) and parameter.in_form)
            if not counts and row.name in faults:
                del faults[row.name]
                values[row.name] = parameter.default
        try:
            for fault in faults.values():
                raise fault
            settings = self._type(**values)
        except InputError as error:
            self.mark(error)
            raise
        self._count_folded(settings)
        return settings

    def _count_folded(self, settings: Settings) -> None:
        """A setting out of sight still shapes the picture."""
        changed = sum(
            bool(self._parameters[name].section) and value != self._defaults[name]
            for name, value in settings.in_force().items()
        )
        self.more.setText(f"More ({changed} changed)" if changed else "More")

    def mark(self, error: InputError) -> None:
        if error.field in self.rows:
            self.rows[error.field].say(self.told(error), fault=True)
            if self._parameters[error.field].section:
                self.more.setChecked(True)

    def told(self, error: InputError) -> str:
        """With the parameters named as the form labels them."""
        known = self._parameters
        return error.told(lambda name: f"“{known[name].label}”" if name in known else name)
