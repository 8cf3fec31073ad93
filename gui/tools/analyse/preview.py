"""The preview of a table: its cells, each column's role, and the studies that they give."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QDialog, QTableWidget, QTableWidgetItem, QWidget

from engine import tables
from engine.errors import InputError
from engine.tables import Role, Sheet, Studies
from engine.tools.bias.settings import CONFIDENCE
from gui.presentation.commentary import Column, Commentary, Table
from gui.presentation.numbers import counted, effect, number
from gui.tools.analyse.chart import EFFECT, ERROR
from gui.tools.analyse.text import skipped_table
from gui.widgets.basics import STRETCH, TextField, button, column, label, letters, named, row
from gui.widgets.commentary import CommentaryView
from gui.widgets.forms.editors import DropDown
from gui.widgets.worker import Job

SHOWN_ROWS = 30
SHOWN_COLUMNS = 200  # besides any later ones that have a role
_BY_FLAG = re.compile(r", or name it with `\w+`")  # the command line's way out


class Preview(QDialog):
    def __init__(self, parent: QWidget, name: str, sheets: Sequence[Sheet]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Check how {name} was read")
        self._name, self._sheets, self._job = name, sheets, list[Job]()
        self._roles: list[Role] = []
        self.studies: Studies | None = None
        self.accepted_studies: Studies | None = None
        self.sheet = DropDown("Sheet")
        self.sheet.setMinimumContentsLength(20)
        self.sheet.addItems([sheet.name for sheet in sheets])
        self.sheet.setCurrentIndex(tables.first_usable(sheets))
        self.sheet.setEnabled(len(sheets) > 1)
        self.level = named(TextField("0.95"), "Level of intervals")
        self.level.setMaximumWidth(letters(self, 8))
        self.cells = named(QTableWidget(), "The table as written, under each column's role")
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.read = CommentaryView()
        self.use = button("Use these studies", self._use)
        self.use.setDefault(True)
        layout = column(
            row(
                label("Sheet"),
                self.sheet,
                STRETCH,
                label("Level of intervals", wrap=False),
                self.level,
            ),
            label(
                f"The first {SHOWN_ROWS} rows, as written. Change any role that is wrong.",
                muted=True,
            ),
            self.cells,
            label("What they were read as", bold=True),
            self.read,
            row(STRETCH, self.use, button("Cancel", self.reject)),
            margin=12,
        )
        layout.setStretchFactor(self.cells, 1)
        layout.setStretchFactor(self.read, 1)
        self.setLayout(layout)
        self.resize(min(letters(self, 130), parent.width() - 40), min(640, parent.height()))
        self.sheet.activated.connect(self._show_sheet)
        self.level.textEdited.connect(self._reread)
        self._show_sheet()

    def _show_sheet(self) -> None:
        sheet = self._sheets[self.sheet.currentIndex()]
        self._roles = list(tables.guess_roles(sheet))
        shown = [
            at
            for at, role in enumerate(self._roles)
            if at < SHOWN_COLUMNS or role is not Role.IGNORE
        ]
        body, cells = sheet.body[:SHOWN_ROWS], self.cells
        cells.clear()
        cells.setRowCount(1 + len(body))
        cells.setColumnCount(len(shown))
        cells.setHorizontalHeaderLabels([sheet.headers[at][:40] for at in shown])
        cells.setVerticalHeaderLabels(["Role", *map(str, sheet.rows[:SHOWN_ROWS])])
        for place, at in enumerate(shown):
            chooser = DropDown(f"Role of {sheet.headers[at]}")
            chooser.addItems([role.label for role in Role])
            chooser.setCurrentIndex(list(Role).index(self._roles[at]))
            chooser.activated.connect(partial(self._set_role, at))
            cells.setCellWidget(0, place, chooser)
            cells.setColumnWidth(place, letters(self, 18))
            for line, values in enumerate(body, 1):
                cells.setItem(line, place, QTableWidgetItem(tables.cell_text(values[at])[:100]))
        self._reread()

    def _set_role(self, column: int, choice: int) -> None:
        self._roles[column] = list(Role)[choice]
        self._reread()

    def _reread(self) -> None:
        while self._job:
            self._job.pop().cancel()
        self._show(None, "Reading…")
        sheet, roles = self._sheets[self.sheet.currentIndex()], tuple(self._roles)
        try:
            level = CONFIDENCE.parse(self.level.text())
        except InputError as error:
            self._refuse(InputError(error.problem, "level"))
            return
        self._job = [
            Job(
                self,
                lambda clock: [tables.read_studies(sheet, roles, level, clock.checkpoint)],
                self._show,
                on_error=self._refuse,
            )
        ]

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        here = InputError(
            _BY_FLAG.sub("", error.problem).replace(" in the preview", " above"), error.field
        )
        self._show(None, here.told(lambda _level: "The level of intervals"))

    def _show(self, studies: Studies | None, problem: str = "") -> None:
        self.studies = studies and replace(studies, source=self._name)
        self.use.setEnabled(studies is not None)
        self.read.pages.setVisible(studies is not None)
        self.read.show_commentary(_commentary(studies) if studies else Commentary([], {}, problem))

    def _use(self) -> None:
        self.accepted_studies = self.studies
        self.accept()


def _commentary(studies: Studies) -> Commentary:
    columns = [
        Column("Study", np.array(studies.labels, dtype=object), prose=True),
        Column("Row", studies.rows),
        Column(EFFECT[studies.scale], studies.estimate, partial(effect, scale=studies.scale)),
        Column(ERROR[studies.scale], studies.se, number),
        Column("z", studies.estimate / studies.se, partial(number, error=0.1)),
    ]
    headline = (
        f"{counted(len(studies.se))}, {counted(len(studies.skipped), 'row', 'rows')} skipped."
    )
    return Commentary(
        studies.notes,
        {"Studies": Table(columns, sortable=True), **skipped_table(studies)},
        headline,
    )
