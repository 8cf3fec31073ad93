"""The Simulation tab."""

from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from gui.tabs.field import FieldTab
from gui.tools.simulate import PRESENTER


class SimulationTab(FieldTab[Simulation, Snapshot]):
    presenter = PRESENTER
    lines = 6


TAB = SimulationTab
