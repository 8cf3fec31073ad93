from engine.tools.simulate import TOOL
from gui.cli.command import Command
from gui.presentation.frame import Presenter
from gui.tools.simulate.chart import chart
from gui.tools.simulate.text import commentary

PRESENTER = Presenter(TOOL, chart, commentary, animated=lambda settings: settings.view == "scene")
COMMAND = Command(PRESENTER)
