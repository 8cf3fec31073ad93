"""One line of a form: a parameter, or a choice between alternatives, with a note underneath."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from engine.errors import InputError
from engine.parameters import Number, Numbers, Parameter
from gui.presentation.glossary import meanings
from gui.widgets.basics import (
    column,
    explain_on_hover,
    label,
    restyle,
    row,
)
from gui.widgets.forms.editors import ChoiceEditor, DropDown, Edited, TextEditor, editor_for
from gui.widgets.forms.sliders import Sliders

Role = QPalette.ColorRole


class Row(QWidget):
    slid = Signal()
    grasped = Signal(bool)

    def __init__(self, parameters: Mapping[str, Parameter], edited: Edited) -> None:
        super().__init__()
        self.parameters, self._names, self._edited = parameters, list(parameters), edited
        self.editors = {name: editor_for(each, edited) for name, each in parameters.items()}
        self.name, self.note = self._names[0], label(muted=True)
        self.note.hide()
        self.at_fault = False
        self._slid_from: dict[str, list[float]] = {}  # a field's last sound numbers
        for name, parameter in parameters.items():
            self.editors[name].widget.setAccessibleName(parameter.label)
            self.editors[name].widget.setAccessibleDescription(parameter.help)
            self.editors[name].widget.setObjectName(name)
            if parameter.example is not None:
                self.editors[name].write(parameter.example)
        widgets = [editor.widget for editor in self.editors.values()]
        line = row(*widgets)
        if heading := self._heading():
            line.insertWidget(0, heading)
            for place, widget in enumerate((heading, *widgets)):
                widget.setSizePolicy(
                    QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy()
                )
                line.setStretch(place, 1)
        self.sliders = {
            name: self._sliders_for(name, each.kind, each.slider)
            for name, each in parameters.items()
            if each.slider and isinstance(each.kind, Number | Numbers)
        }
        self.setLayout(column(line, *self.sliders.values(), self.note, spacing=1))
        explain_on_hover(self, self._explain)
        self._choose(self.name)

    def _sliders_for(
        self, name: str, kind: Number | Numbers, usual: tuple[float, float]
    ) -> Sliders:
        item = kind.item if isinstance(kind, Numbers) else kind
        sliders = Sliders(self.parameters[name].label, item, usual)
        sliders.moved.connect(partial(self._slide, name))
        sliders.grasped.connect(self.grasped)
        self._slid_from[name] = []
        return sliders

    def _slide(self, name: str, index: int, value: float) -> None:
        kind, values = self.parameters[name].kind, self._slid_from[name].copy()
        values[index] = value
        with suppress(InputError):  # as when one bias level passes over another
            self.editors[name].write(kind.accept(values if isinstance(kind, Numbers) else value))
            self._slid_from[name] = values
            self.slid.emit()

    def _explain(self, _place: QPoint) -> list[str]:
        parameter = self.parameters[self.name]
        return [parameter.help, *meanings(parameter.label)[:1]]

    def _heading(self) -> QLabel | DropDown | None:
        titles = [parameter.label for parameter in self.parameters.values()]
        self.chooser: DropDown | None = None
        if len(titles) > 1:
            self.chooser = DropDown(" or ".join(titles))
            self.chooser.addItems(titles)
            self.chooser.activated.connect(self._chosen)
            return self.chooser
        if isinstance(editor := self.editors[self.name], TextEditor | ChoiceEditor):
            heading = label(titles[0])
            heading.setBuddy(editor.widget)
            return heading
        return None

    def read(self) -> Any:
        value = self.editors[self.name].read()
        if sliders := self.sliders.get(self.name):
            values = list(value) if isinstance(value, tuple) else [value]
            self._slid_from[self.name] = [sliders.usual[0]] if value is None else values
            sliders.show_values(self._slid_from[self.name])
        return value

    def write(self, name: str, value: Any) -> None:
        if value is not None or not self.chooser:
            self.editors[name].write(value)
            self._choose(name)

    def say(self, text: str, fault: bool = False) -> None:
        """A hint, or a fault in red with the field marked."""
        self.note.setText(text)
        self.note.setVisible(bool(text))
        if fault != self.at_fault:
            self.at_fault = fault
            self.note.setForegroundRole(Role.WindowText if fault else Role.PlaceholderText)
            for widget in (self.note, *(editor.widget for editor in self.editors.values())):
                restyle(widget, "fault", fault)

    def _chosen(self, index: int) -> None:
        self._choose(self._names[index])
        self._edited()

    def _choose(self, name: str) -> None:
        self.name = name
        for other, sliders in self.sliders.items():
            sliders.setVisible(other == name)
        if self.chooser:
            self.chooser.setCurrentIndex(self._names.index(name))
            for other, editor in self.editors.items():
                editor.widget.setVisible(other == name)
