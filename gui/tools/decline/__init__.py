from engine.tools.decline import TOOL
from gui.cli.command import Command
from gui.presentation.frame import Presenter
from gui.tools.decline.chart import chart
from gui.tools.decline.text import commentary

PRESENTER = Presenter(TOOL, chart, commentary)
COMMAND = Command(PRESENTER)
