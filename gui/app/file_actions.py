"""Opening any file that the window understands, and saving scenarios."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from engine.files.documents import parse_document, within
from engine.tools import scenarios
from gui.app.preferences import Preferences
from gui.dialogs import paths
from gui.dialogs.saving import save_scenario
from gui.dialogs.waiting import wait_for
from gui.tabs.document_tab import DocumentTab
from gui.tools.tool_tabs import ToolTabs

if TYPE_CHECKING:
    from engine.lessons.lesson import Lesson
    from gui.tools.analyse.tab import StudiesTab


class FileActions:
    """A file that cannot be read raises an InputError before anything in the window changes."""

    def __init__(
        self,
        window: QWidget,
        tabs: ToolTabs,
        preferences: Preferences,
        start_lesson: Callable[["Lesson"], None],
    ) -> None:
        self._window, self._tabs, self._preferences = window, tabs, preferences
        self._start_lesson = start_lesson

    def ask_and_open(self) -> None:
        from engine import tables

        kinds = {
            "Scenarios, lessons and tables": (*scenarios.SUFFIXES, *tables.SUFFIXES),
            "Scenarios and lessons": scenarios.SUFFIXES,
            "Tables": tables.SUFFIXES,
        }
        if path := paths.to_open(self._window, kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        def show(content: "scenarios.Scenario | Lesson") -> None:
            self._preferences.add_recent(path)
            if isinstance(content, scenarios.Scenario):
                self._tabs.bring_up(content.tool).open_settings(content.settings)
            else:
                self._start_lesson(content)

        if path.suffix.lower() in scenarios.SUFFIXES:
            wait_for(self._window, f"Reading {path.name}…", lambda _: _read(path), show)
        else:
            self._your_studies().opener.open(path)

    def paste(self) -> None:
        self._your_studies().opener.paste()

    def new_table(self) -> None:
        self._your_studies().opener.new()

    def edit_table(self) -> None:
        self._your_studies().toggle_editor()

    def save_table(self) -> None:
        self._your_studies().save_table()

    def save(self) -> None:
        tab = self._tabs.current
        if isinstance(tab, DocumentTab):
            tab.save(tab.work)
        else:
            save_scenario(self._window, tab.tool, tab.settings(), self._preferences.add_recent)

    def _your_studies(self) -> "StudiesTab":
        from engine.tools import analyse
        from gui.tools.analyse.tab import StudiesTab

        tab = self._tabs.bring_up(analyse.TOOL)
        assert isinstance(tab, StudiesTab)
        return tab


def dropped_file(data: QMimeData) -> Path | None:
    urls = data.urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() else None


def _read(path: Path) -> "scenarios.Scenario | Lesson":
    """A scenario, or a lesson."""
    text = scenarios.read_text(path)
    with within(path.name):
        document = parse_document(text)
        if "step" not in document:
            return scenarios.scenario_from(document)
        from engine.lessons.lesson import lesson_from

        return lesson_from(document)
