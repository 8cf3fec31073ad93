"""The form's fields whose choices come from the table."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from engine.errors import InputError
from engine.tables import Reading, Role
from engine.tools.analyse.selection import BLANK
from engine.tools.analyse.settings import Analysis
from gui.tabs.document_tab import Values
from gui.widgets.basics import holding, label, letters, named, restyle, row, tooltip
from gui.widgets.forms.editors import DropDown
from gui.widgets.forms.form import Form

MOST_VALUES = 60  # in a filter's menu
DESCRIBING = None, Role.LABEL, Role.YEAR  # the roles of columns that hold no statistics


def menu_text(text: str) -> str:
    """A user's words, with no & taken for a key."""
    return text[:60].replace("&", "&&")


class Choosers(QObject):
    edited = Signal(object)  # the `Values` of one step

    def __init__(self, form: Form[Analysis]) -> None:
        super().__init__(form)
        self._settings = Analysis.of()
        self.boxes = {name: DropDown(name) for name in ("measure", "by", "cluster")}
        self._offered: dict[str, list[Values]] = {}
        self.only, self.filters = restyle(QPushButton(), "menu"), QMenu(form)
        self.only.setMenu(self.filters)
        self.filters.aboutToShow.connect(self._list_filters)
        self._lines = {
            name: _line(form, name, widget)
            for name, widget in (*self.boxes.items(), ("only", self.only))
        }
        for name, box in self.boxes.items():
            box.activated.connect(partial(self._choose, name))

    def show_settings(self, settings: Analysis, reading: Reading | None) -> None:
        """`reading` is that of these settings, once a run has found it."""
        self._settings, spare = settings, self._spare_columns()
        by = self._header(settings.by)
        self._offer("by", {"No groups": {"by": None}} | {c: {"by": c} for c in spare}, {"by": by})
        self._offer_clusters(spare)
        used = settings.table.wishes.column.values()
        has_more = any(header not in used for header in spare)
        self._lines["by"].setVisible(has_more or bool(settings.by))
        self._lines["only"].setVisible(has_more or bool(settings.only))
        shown = Analysis.parameters()["only"].kind.show(settings.only)
        room, elide = letters(self.only, 12), Qt.TextElideMode.ElideMiddle
        self.only.setText(
            menu_text(self.only.fontMetrics().elidedText(shown, elide, room)) or "All rows"
        )
        self.only.setToolTip(tooltip(shown))
        if reading or not settings.table.settled:
            measures = reading.measures if reading else ()
            chosen = {"measure": reading and reading.measure}
            self._offer(
                "measure", {each.label.capitalize(): {"measure": each} for each in measures}, chosen
            )
            self._lines["measure"].setVisible(len(measures) > 1)

    def _offer_clusters(self, spare: list[str]) -> None:
        usual: Values = {"cluster": None, "independent": False}
        options = {
            "Automatic": usual,
            "Every row is a study": {**usual, "independent": True},
            **{f"Same “{header}”": {**usual, "cluster": header} for header in spare},
        }
        settings = self._settings
        chosen = {"cluster": self._header(settings.cluster), "independent": settings.independent}
        self._offer("cluster", options, chosen)

    def _offer(self, name: str, options: Mapping[str, Values], chosen: Mapping[str, Any]) -> None:
        box, offered = self.boxes[name], list(options.values())
        if offered != self._offered.get(name):
            self._offered[name] = offered
            box.clear()
            box.addItems(list(options))
        box.setCurrentIndex(offered.index(chosen) if chosen in offered else -1)

    def _choose(self, name: str, index: int) -> None:
        self.edited.emit(self._offered[name][index])

    def _header(self, name: str | None) -> str | None:
        """As the table spells it."""
        sheet = self._settings.table.sheet
        with suppress(InputError):
            return name and sheet.headers[sheet.find(name, "")]
        return name

    def _spare_columns(self) -> list[str]:
        table = self._settings.table
        roles = {header: role for role, header in table.wishes.column.items()}
        return [header for header in table.sheet.headers if roles.get(header) in DESCRIBING]

    def _list_filters(self) -> None:
        for old in self.filters.findChildren(QMenu):
            old.deleteLater()
        self.filters.clear()
        self.filters.addAction("All rows", lambda: self.edited.emit({"only": None}))
        self.filters.addSeparator()
        for header in self._spare_columns():
            menu = self.filters.addMenu(menu_text(header))
            menu.aboutToShow.connect(partial(self._list_values, menu, header))

    def _list_values(self, menu: QMenu, header: str) -> None:
        menu.clear()
        cells = self._settings.table.sheet.texts(header)
        values = {value.casefold(): value for value in reversed(cells)}
        for key in sorted(values)[:MOST_VALUES]:
            others = [
                (column, value)
                for column, value in self._settings.only or ()
                if (self._header(column), value.casefold()) != (header, key)
            ]
            is_on = len(others) < len(self._settings.only or ())
            only = others if is_on else [*others, (header, values[key])]
            action = menu.addAction(menu_text(values[key] or BLANK))
            action.setCheckable(True)
            action.setChecked(is_on)
            action.triggered.connect(partial(self._filter, tuple(only)))
        if len(values) > MOST_VALUES:
            menu.addAction(f"The first {MOST_VALUES} of {len(values):,} values").setEnabled(False)

    def _filter(self, only: tuple[tuple[str, str], ...]) -> None:
        self.edited.emit({"only": only or None})


def _line(form: Form[Analysis], name: str, widget: QWidget) -> QWidget:
    """Laid out as the form's own rows are."""
    parameter = Analysis.parameters()[name]
    heading = label(parameter.label)
    heading.setBuddy(named(widget, parameter.label))
    widget.setAccessibleDescription(parameter.help)
    layout = row(heading, widget)
    for place, part in enumerate((heading, widget)):
        part.setSizePolicy(QSizePolicy.Policy.Ignored, part.sizePolicy().verticalPolicy())
        layout.setStretch(place, 1)
    form.add_under(name, line := holding(layout))
    line.setToolTip(tooltip(parameter.help))
    return line
