"""The Decline effect tab."""

from engine.tools.decline.run import Snapshot
from engine.tools.decline.settings import Decline
from gui.presentation.numbers import number
from gui.tabs.tab import Tab
from gui.tools.decline import PRESENTER


class DeclineTab(Tab[Decline, Snapshot]):
    presenter = PRESENTER

    def describe(self, settings: Decline) -> None:
        self.form.rows["n"].say(f"Each slope's SE is about {number(settings.unit)}")


TAB = DeclineTab
