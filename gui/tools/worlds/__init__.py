from engine.tools.worlds import TOOL
from gui.cli.command import Command
from gui.presentation.frame import Presenter
from gui.tools.worlds.chart import chart
from gui.tools.worlds.text import commentary

PRESENTER = Presenter(TOOL, chart, commentary)
COMMAND = Command(PRESENTER)
