from engine.tools.bias import TOOL
from gui.presentation.frame import Presenter
from gui.tools.bias.chart import chart
from gui.tools.bias.command import CalculatorCommand
from gui.tools.bias.text import commentary

PRESENTER = Presenter(TOOL, chart, commentary)
COMMAND = CalculatorCommand(PRESENTER)
