"""One line of a form: a parameter, or a choice between alternatives, with a note underneath."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from engine.parameters import Parameter
from gui.widgets.basics import column, label, row, theme_of, tint, tooltip
from gui.widgets.forms.editors import ChoiceEditor, DropDown, Edited, TextEditor, editor_for


class Row(QWidget):
    def __init__(self, parameters: Mapping[str, Parameter], edited: Edited) -> None:
        super().__init__()
        self.parameters, self._names, self._edited = parameters, list(parameters), edited
        self.editors = {name: editor_for(each, edited) for name, each in parameters.items()}
        self.name, self.note = self._names[0], label(muted=True)
        self.note.hide()
        self.at_fault = False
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
        self.setLayout(column(line, self.note, spacing=2))
        self._choose(self.name)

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
        return self.editors[self.name].read()

    def write(self, name: str, value: Any) -> None:
        if value is not None or not self.chooser:
            self.editors[name].write(value)
            self._choose(name)

    def say(self, text: str, fault: bool = False) -> None:
        """A hint, or a fault in red with the field marked."""
        self.note.setText(text)
        self.note.setVisible(bool(text))
        if fault != self.at_fault:
            self.at_fault, red = fault, QColor(theme_of(self).wrong)
            wash = QColor(red.red(), red.green(), red.blue(), 70)
            role = QPalette.ColorRole
            tint(self, {role.PlaceholderText: red, role.Base: wash} if fault else {})

    def _chosen(self, index: int) -> None:
        self._choose(self._names[index])
        self._edited()

    def _choose(self, name: str) -> None:
        self.name = name
        self.setToolTip(tooltip(self.parameters[name].help))
        if self.chooser:
            self.chooser.setCurrentIndex(self._names.index(name))
            for other, editor in self.editors.items():
                editor.widget.setVisible(other == name)
