"""A tab for each tool, built when it is first needed."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget

from engine.parameters import Settings
from engine.tools.registry import TOOLS
from engine.tools.scenarios import Scenario
from engine.tools.tool import AnyTool, N, S, Tool, tool_named
from gui.tabs.tab import AnyTab, Tab
from gui.widgets.basics import column, holding


class ToolTabs(QTabWidget):
    built = Signal(Tab)

    def __init__(self, first_settings: Callable[[AnyTool], Settings]) -> None:
        super().__init__(documentMode=True)
        self._first_settings = first_settings
        self.built_tabs: dict[AnyTool, AnyTab] = {}
        self._pages = {name: column() for name in TOOLS}
        for name, page in self._pages.items():
            self.addTab(holding(page), TOOLS[name].title)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setUsesScrollButtons(False)
        self.tabBar().setAccessibleName("Tools")
        self.currentChanged.connect(lambda: self.current)

    @property
    def current(self) -> AnyTab:
        return self.tab_for(tool_named(list(TOOLS)[self.currentIndex()]))

    def tab_for(self, tool: Tool[S, N]) -> Tab[S, N]:
        if tool not in self.built_tabs:
            build: type[AnyTab] = TOOLS[tool.name].part("gui.tools.{}.tab.TAB", type)
            self.built_tabs[tool] = tab = build(self._first_settings(tool), self)
            self._pages[tool.name].addWidget(tab)
            self.built.emit(tab)
        return self.built_tabs[tool]

    def bring_up(self, tool: Tool[S, N]) -> Tab[S, N]:
        self.setCurrentIndex(list(TOOLS).index(tool.name))
        return self.current

    def show_scenario(self, scenario: Scenario, held: bool = False) -> AnyTab:
        self.tab_for(scenario.tool).load(scenario.settings, held)
        return self.bring_up(scenario.tool)
