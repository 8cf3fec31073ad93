"""Joins the tabs that hold the user's work to the recovery files."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from engine.tools.scenarios import Scenario
from gui.app.preferences import Preferences
from gui.app.recovery import Recovery
from gui.dialogs.messages import message
from gui.tabs.document_tab import AnyDocumentTab, DocumentTab, Work
from gui.tabs.tab import AnyTab
from gui.tools.tool_tabs import ToolTabs


class Safekeeping(QObject):
    def __init__(self, window: QWidget, tabs: ToolTabs, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._tabs, self._preferences = window, tabs, preferences
        self._watched: list[AnyDocumentTab] = []
        self._active = False  # until `restore` is done, the tabs hold less than the files do
        self.recovery = Recovery(preferences.folder / "recovery")
        self.recovery.failed.connect(self._warn, Qt.ConnectionType.SingleShotConnection)
        tabs.built.connect(self._watch)

    def restore(self) -> bool:
        """Bring up what a crash left, or the first release remembered. Whether there was any."""
        for scenario in [*self._preferences.private_scenarios(), *self.recovery.adopt()]:
            if isinstance(tab := self._tabs.tab_for(scenario.tool), DocumentTab):
                tab.take_up(Work(scenario.settings, saved=None))
        self._active = True
        self._keep()
        if self.recovery.wait():
            self._preferences.forget_private()
        if tab_with_work := self._first_unsaved():
            self._tabs.bring_up(tab_with_work.tool)
        return tab_with_work is not None

    @property
    def has_unsaved(self) -> bool:
        """A cell that is being typed in counts."""
        for tab in self._watched:
            tab.finish_typing()
        return self._first_unsaved() is not None

    def ask_to_close(self, then: Callable[[], object], start: int = 0) -> None:
        if start == len(self._watched):
            then()
        else:
            self._watched[start].ask_to_close(lambda: self.ask_to_close(then, start + 1))

    def close(self) -> None:
        self._active = False
        self.recovery.close()
        self._preferences.forget_private()

    def _first_unsaved(self) -> AnyDocumentTab | None:
        return next((tab for tab in self._watched if tab.unsaved()), None)

    def _watch(self, tab: AnyTab) -> None:
        if isinstance(tab, DocumentTab):
            self._watched.append(tab)
            tab.work_changed.connect(self._keep)
            tab.file_used.connect(self._preferences.add_recent)

    def _keep(self) -> None:
        if self._active:
            kept = [Scenario(t.tool, work.settings) for t in self._watched for work in t.unsaved()]
            self.recovery.keep(kept)
            self._window.setWindowModified(bool(kept))

    def _warn(self, words: str) -> None:
        message(self._window, words)
