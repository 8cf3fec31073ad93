"""The Be the researcher tab: a desk for the hands-on study, or a form for the labs."""

import random

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabBar

from engine.tools import simulate
from engine.tools.hack.labs import Snapshot
from engine.tools.hack.settings import HANDS_ON, VIEWS, Researcher
from engine.tools.hack.stories import STORIES
from engine.tools.hack.study import Play
from gui.tabs.tab import Tab
from gui.tools.hack import PRESENTER
from gui.tools.hack.desk import Desk
from gui.widgets.basics import button, holding, named, row


class ResearcherTab(Tab[Researcher, Snapshot]):
    presenter = PRESENTER
    lines = 5

    def add_own_parts(self) -> None:
        self.views, self.desk = named(QTabBar(), "View"), Desk()
        for title in VIEWS.values():
            self.views.addTab(title)
        self.send = button(
            "Send this strategy to Simulation",
            self._send,
            "See what a reader comes to believe in a field where labs work like this",
        )
        for part in (self.views, self.desk):
            self.above_form.addWidget(part)
        self.form.add_under("n", self.send)
        self.bar.lead_with(holding(row(self.controls)))  # holds their place while they are hidden
        self.controls.show()
        self.player.changed.connect(self._arrange)
        self.views.currentChanged.connect(lambda at: self.change({"view": list(VIEWS)[at]}))
        self.desk.moved.connect(self._move)
        self.desk.labs_wanted.connect(self._run_labs)
        self.desk.another_wanted.connect(self._hand_out)

    def new_seed(self) -> None:
        if self.player.settings and self.player.settings.hands_on:
            self._hand_out()
        else:
            super().new_seed()

    def _arrange(self) -> None:
        player, settings = self.player, self.player.settings
        hands_on = settings is not None and settings.hands_on  # a fault is put right in the form
        with QSignalBlocker(self.views):
            self.views.setCurrentIndex(list(VIEWS).index("study" if hands_on else "labs"))
        self.desk.setVisible(hands_on)
        self.form.setVisible(not hands_on)
        self.controls.setVisible(not (hands_on and (player.frame or player.busy)))
        self.desk.setEnabled(not player.locked)
        for part in (self.views, self.send):
            part.setEnabled(player.can_run)
        if settings and hands_on:
            self.desk.show_play(settings.play)

    def _move(self, move: str) -> None:
        """The labs are kept ready to do the same."""
        before = self.settings().play
        after = Play(before.assignment, (*before.moves, move))
        self.change({"moves": after.moves, **after.strategy})

    def _run_labs(self) -> None:
        fresh = Researcher.of(view="labs", **self.settings().play.strategy).values()
        self.change({name: fresh[name] for name in fresh.keys() - HANDS_ON})
        self.player.restart()

    def _hand_out(self) -> None:
        """The next story, with data that the student's neighbour will not have."""
        if not self.player.locked:
            story = self.settings().assignment % len(STORIES)
            self.load(Researcher.of(assignment=1 + story + len(STORIES) * random.randrange(25_000)))

    def _send(self) -> None:
        field = simulate.TOOL.settings.of(**self.settings().as_field(), rho=(0, 0.8), view="scene")
        tab = self.neighbours.bring_up(simulate.TOOL)
        tab.open_settings(field)
        tab.player.restart()


TAB = ResearcherTab
