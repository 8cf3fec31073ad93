"""An editor for each kind of value. Each reports only the user's own edits."""

from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPlainTextEdit, QWidget

from engine.parameters import Choice, Choices, Number, Numbers, Parameter, Switch, Text
from gui.widgets.basics import TextField, guarded, label, theme_of

Edited = Callable[[], None]


class FieldEditor(Protocol):
    @property
    def widget(self) -> QWidget: ...

    def read(self) -> Any:
        """The value, or an InputError that says what is allowed."""

    def write(self, value: Any) -> None: ...


class DropDown(QComboBox):
    """As narrow as its place, and deaf to a wheel that is only scrolling past."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """The arrow is drawn here, since a style sheet could only take it from a picture file."""
        super().paintEvent(event)
        size = self.fontMetrics().height() / 4.5
        tip = QPointF(self.width() - 3.2 * size, self.height() / 2 + size / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme_of(self).muted), size / 2.4))
            painter.drawPolyline([tip + QPointF(-size, -size), tip, tip + QPointF(size, -size)])

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TextEditor:
    """Not a spin box, which rounds, clamps and misreads what is typed in another locale."""

    def __init__(self, parameter: Parameter, kind: Number | Numbers | Text, edited: Edited) -> None:
        self._kind, self._may_be_blank = kind, bool(parameter.blank)
        pair = isinstance(kind, Numbers) and kind.most == 2
        self.widget = TextField(placeholderText=parameter.blank or ("low to high" if pair else ""))
        self.widget.textEdited.connect(lambda: edited())

    def read(self) -> Any:
        text = self.widget.text()
        return None if self._may_be_blank and not text.strip() else self._kind.parse(text)

    def write(self, value: Any) -> None:
        self.widget.setText("" if value is None else self._kind.show(value))
        self.widget.setCursorPosition(0)


class ParagraphEditor:
    def __init__(self, parameter: Parameter, kind: Text, edited: Edited) -> None:
        self._kind = kind
        self.widget = QPlainTextEdit(placeholderText=parameter.blank, tabChangesFocus=True)
        self.widget.setFixedHeight(kind.lines * self.widget.fontMetrics().lineSpacing() + 12)
        self.widget.textChanged.connect(edited)

    def read(self) -> str | None:
        text = self.widget.toPlainText()
        return self._kind.accept(text) if text.strip() else None

    def write(self, value: str | None) -> None:
        if (value or "") != self.widget.toPlainText():
            with QSignalBlocker(self.widget):
                self.widget.setPlainText(value or "")


class SwitchEditor:
    def __init__(self, parameter: Parameter, edited: Edited) -> None:
        self.widget = QCheckBox(parameter.label)
        self.widget.clicked.connect(lambda: edited())

    def read(self) -> bool:
        return self.widget.isChecked()

    def write(self, value: bool) -> None:
        self.widget.setChecked(value)


class ChoiceEditor:
    def __init__(self, parameter: Parameter, kind: Choice, edited: Edited) -> None:
        self._options, self.widget = list(kind.options), DropDown(parameter.label)
        self.widget.addItems(list(kind.options.values()))
        self.widget.activated.connect(lambda: edited())

    def read(self) -> Any:
        return self._options[self.widget.currentIndex()]

    def write(self, value: Any) -> None:
        self.widget.setCurrentIndex(self._options.index(value))


class ChoicesEditor:
    def __init__(self, kind: Choices, edited: Edited) -> None:
        self._kind, self.widget = kind, QWidget()
        self._boxes = {option: QCheckBox(text) for option, text in kind.item.options.items()}
        self._order: tuple[Any, ...] = ()
        grid = QGridLayout(self.widget)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, box in enumerate(self._boxes.values()):
            grid.addWidget(box, *divmod(place, 2))
            box.clicked.connect(lambda: edited())

    def read(self) -> tuple[Any, ...]:
        options = *self._order, *self._boxes  # a scenario's own order is kept
        return self._kind.accept([each for each in options if self._boxes[each].isChecked()])

    def write(self, value: tuple[Any, ...]) -> None:
        self._order = value
        for option, box in self._boxes.items():
            box.setChecked(option in value)


class Holder:
    """Names a value that is chosen elsewhere, such as a table."""

    def __init__(self, parameter: Parameter) -> None:
        self._kind, self._value, self.widget = parameter.kind, None, label(bold=True)
        self.widget.setMinimumWidth(1)

    def read(self) -> Any:
        return self._value

    def write(self, value: Any) -> None:
        self._value = value
        self.widget.setText(self._kind.show(value))


def editor_for(parameter: Parameter, edited: Edited) -> FieldEditor:
    match parameter.kind:
        case Text() as kind if kind.lines > 1:
            return ParagraphEditor(parameter, kind, edited)
        case Number() | Numbers() | Text() as kind:
            return TextEditor(parameter, kind, edited)
        case Switch():
            return SwitchEditor(parameter, edited)
        case Choice() as kind:
            return ChoiceEditor(parameter, kind, edited)
        case Choices() as kind:
            return ChoicesEditor(kind, edited)
    return Holder(parameter)
