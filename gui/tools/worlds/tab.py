"""The Many worlds tab, which can take its world from two others."""

from engine.effects.reported import Scale
from engine.errors import InputError
from engine.stream import finish
from engine.tables.reading import UnclearTable
from engine.tools import analyse, simulate
from engine.tools.analyse import run as analysis_run
from engine.tools.analyse.settings import Analysis
from engine.tools.worlds.run import Snapshot
from engine.tools.worlds.settings import Worlds
from gui.dialogs.waiting import wait_for
from gui.tabs.field import FieldTab
from gui.tools.worlds import PRESENTER
from gui.widgets.basics import button
from gui.widgets.worker import Clock

_UNITS = {
    Scale.RATIO: "Effects here are logs of ratios.",
    Scale.CORRELATION: "Effects here are Fisher's z.",
}


def _analysed(analysis: Analysis, clock: Clock) -> analysis_run.Snapshot:
    try:
        return finish(analyse.TOOL.start(analysis), clock)
    except UnclearTable:
        raise InputError(
            "Your table is unclear. In Your studies, first choose how to read it."
        ) from None


class WorldsTab(FieldTab[Worlds, Snapshot]):
    presenter = PRESENTER
    lines = 10

    def add_own_parts(self) -> None:
        super().add_own_parts()
        self.copy_world = button("Copy the Simulation's world", self._copy_world)
        self.like_studies = button(
            "Worlds like my studies",
            self._fit_my_studies,
            "Take k, the standard errors, τ and the random-effects mean from Your studies",
        )
        self.above_form.addWidget(self.copy_world)
        self.above_form.addWidget(self.like_studies)

    @property
    def _current(self) -> Worlds:
        return self.player.settings or Worlds.of()

    def _copy_world(self) -> None:
        self.load(self._current.in_field(self.neighbours.tab_for(simulate.TOOL).settings()))

    def _fit_my_studies(self) -> None:
        analysis = self.neighbours.tab_for(analyse.TOOL).settings()
        wait_for(
            self,
            "Fitting your studies…",
            lambda clock: _analysed(analysis, clock),
            lambda analysed: self._imitate(analysed, analysis.studies.scale),
        )

    def _imitate(self, analysed: analysis_run.Snapshot, scale: Scale) -> None:
        fit, studies = analysed.fits["random"], analysed.literature
        if reason := fit.reason(0):
            raise InputError(f"Your studies give no τ to copy. {reason}")
        mean, tau = float(fit.estimate[0]), float(fit.details["tau2"][0]) ** 0.5
        self.load(self._current.like(studies.se, mean, tau, studies.direction))
        if scale in _UNITS:
            self.form.rows["mu"].say(_UNITS[scale])


TAB = WorldsTab
