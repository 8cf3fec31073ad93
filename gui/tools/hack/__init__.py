from engine.tools.hack import TOOL
from engine.tools.hack.labs import Snapshot
from engine.tools.hack.settings import Researcher
from gui.presentation.chart import Chart
from gui.presentation.commentary import Commentary
from gui.presentation.frame import Frame, Presenter
from gui.tools.hack import labs_chart, labs_text, study_chart, study_text
from gui.tools.hack.command import ResearcherCommand


def chart(frame: Frame[Researcher, Snapshot]) -> Chart:
    if frame.settings.hands_on:
        return study_chart.chart(frame.settings.play)
    return labs_chart.chart(frame.settings, frame.now)


def commentary(frame: Frame[Researcher, Snapshot]) -> Commentary:
    if frame.settings.hands_on:
        return study_text.commentary(frame.settings.play)
    return labs_text.commentary(frame.settings, frame.summary)


PRESENTER = Presenter(TOOL, chart, commentary)
COMMAND = ResearcherCommand(PRESENTER)
