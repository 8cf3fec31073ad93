from engine.tools.analyse import TOOL
from gui.presentation.frame import Presenter
from gui.tools.analyse.chart import chart
from gui.tools.analyse.command import StudiesCommand
from gui.tools.analyse.text import commentary

PRESENTER = Presenter(TOOL, chart, commentary)
COMMAND = StudiesCommand(PRESENTER)
