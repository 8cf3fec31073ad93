"""A lesson only borrows the tabs: what the user had in them comes back when it ends."""

from engine.parameters import Settings
from engine.tools.scenarios import Scenario
from gui.tabs.document_tab import DocumentTab
from gui.tabs.tab import AnyTab
from gui.tools.tool_tabs import ToolTabs


class BorrowedTabs:
    def __init__(self, tabs: ToolTabs) -> None:
        self._tabs = tabs
        self._own: dict[AnyTab, Settings] = {}
        self._set: dict[AnyTab, Settings] = {}  # by the lesson

    def show(self, scenario: Scenario, held: bool) -> AnyTab:
        tab = self._tabs.tab_for(scenario.tool)
        self._own.setdefault(tab, _held_by(tab))
        for other in self._set:
            other.present(other.presenter)
            if other is not tab and other.player.locked:
                self._give_back(other)
        if not (tab.frame and tab.frame.finished):  # or the same settings would go on playing
            tab.player.load(None)
        self._tabs.show_scenario(scenario, held)
        self._set[tab] = _held_by(tab)
        return tab

    def give_back(self) -> None:
        for tab in self._own:
            tab.present(tab.presenter)
            self._give_back(tab)
        self._own, self._set = {}, {}

    def _give_back(self, tab: AnyTab) -> None:
        """What the user has made of a tab since is theirs too, and stays."""
        lent = self._set[tab]
        same = tab.holds(lent) if isinstance(tab, DocumentTab) else _held_by(tab) == lent
        if tab.player.locked or same:
            tab.load(self._own[tab])


def _held_by(tab: AnyTab) -> Settings:
    held = tab.work.settings if isinstance(tab, DocumentTab) else tab.player.settings
    settings: Settings = held or tab.tool.settings.of()
    return settings
