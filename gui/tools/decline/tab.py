"""The Decline effect tab."""

from engine.tools.decline.run import Snapshot
from engine.tools.decline.settings import Decline
from gui.presentation.chart import Level
from gui.presentation.numbers import number
from gui.tabs.tab import Tab
from gui.tools.decline import PRESENTER


class DeclineTab(Tab[Decline, Snapshot]):
    presenter = PRESENTER

    def add_own_parts(self) -> None:
        self.form.rows["rho"].sliders["rho"].colour_of = Level

    def describe(self, settings: Decline) -> None:
        rows = self.form.rows
        rows["n"].say(f"Chance moves a slope by about {number(settings.unit, settings.unit)}")
        for name, value in (("fade_from", settings.last_biased), ("fade_over", settings.fade_over)):
            sliders = rows[name].sliders[name]
            sliders.usual = 0, settings.studies
            sliders.show_values([value])


TAB = DeclineTab
