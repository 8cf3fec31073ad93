"""The student's desk: the story, and a button for each move."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QRadioButton, QWidget

from engine.tools.hack import moves
from engine.tools.hack.study import Play
from gui.widgets.basics import button, column, holding, label, primary, row, section_title, tooltip


class Desk(QWidget):
    moved = Signal(str)
    labs_wanted = Signal()
    another_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question, self.brief = label(bold=True), label()
        self.outcomes = self._choice(moves.OUTCOMES, "Test this outcome")
        self.parts = self._choice(moves.PARTS, "Test these participants only")
        self.drop = QCheckBox("Drop the outliers")
        self.drop.setToolTip(
            tooltip("Leave out anyone more than 2 standard deviations from their group's mean")
        )
        self.drop.clicked.connect(lambda on: self.moved.emit(moves.DROP if on else moves.KEEP))
        self.add = button(
            f"Recruit {2 * moves.ADDED} more people",
            lambda: self.moved.emit(moves.ADD),
            f"Add {moves.ADDED} to each group and test again, up to {moves.MOST_ADDITIONS} times",
        )
        self.publish = button(
            "Publish", lambda: self.moved.emit(moves.PUBLISH), "Journals want p < 0.05"
        )
        self.file_away = button(
            "File it away", lambda: self.moved.emit(moves.FILE_AWAY), "Give up, and learn the truth"
        )
        self.labs = button("A thousand labs do what you did", self.labs_wanted.emit)
        self.another = button("Try another study", self.another_wanted.emit)
        primary(self.publish)
        primary(self.labs)
        steps = {
            "Switch the outcome": self.outcomes,
            "Look at a subgroup": self.parts,
            "Change the data": [self.drop, self.add],
        }
        groups = (column(section_title(title), *parts, spacing=4) for title, parts in steps.items())
        self._moves = holding(column(*groups, spacing=12))
        self._decision = holding(row(self.publish, self.file_away))
        self.setLayout(
            column(
                self.question, self.brief, self._moves, self._decision, self.labs, self.another,
                spacing=12,
            )
        )  # fmt: skip

    def _choice(self, options: Sequence[str], tip: str) -> list[QAbstractButton]:
        group = QButtonGroup(self)
        for place in range(len(options)):
            group.addButton(option := QRadioButton(self), place)
            option.setToolTip(tooltip(tip))
        group.idClicked.connect(lambda place: self.moved.emit(options[place]))
        return group.buttons()

    def show_play(self, play: Play) -> None:
        story, analysis = play.assignment.story, play.analysis
        self.question.setText(story.question)
        self.brief.setText(story.brief)
        names = *(outcome.name for outcome in story.outcomes), "Everyone", *story.subgroups
        for option, name in zip(self.outcomes + self.parts, names, strict=True):
            option.setText(name)
        self.outcomes[analysis.outcome].setChecked(True)
        self.parts[analysis.part].setChecked(True)
        self.drop.setChecked(analysis.drop_outliers)
        self.add.setEnabled(analysis.additions < moves.MOST_ADDITIONS)
        self.publish.setEnabled(play.result.significant)
        self.labs.setVisible(play.revealed)
        if play.revealed and self._decision.isAncestorOf(self.focusWidget()):
            self.labs.setFocus()
        self._moves.setEnabled(not play.revealed)
        self._decision.setVisible(not play.revealed)
