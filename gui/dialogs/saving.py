"""Saving a scenario, and asking before unsaved work is lost."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.parameters import Settings
from engine.tools.scenarios import write_scenario
from engine.tools.tool import AnyTool
from gui.dialogs import paths
from gui.dialogs.toast import confirm
from gui.dialogs.waiting import wait_for

Role = QMessageBox.ButtonRole
Action = Callable[[], object]


def save_scenario(
    parent: QWidget, tool: AnyTool, settings: Settings, then: Callable[[Path], object]
) -> None:
    """`then` is called only once the file is written."""

    def saved(path: Path) -> None:
        confirm(parent, f"Saved {path.name}.")
        then(path)

    if path := paths.to_save(parent, "Scenario", f"{tool.name}.toml"):
        wait_for(
            parent,
            f"Writing {path.name}…",
            lambda _: write_scenario(path, tool, settings),
            lambda _: saved(path),
        )


def ask(parent: QWidget, question: str, answers: Mapping[str, tuple[Role, Action]]) -> None:
    """The first answer is the default. Cancel is added, and does nothing."""
    box = QMessageBox(QMessageBox.Icon.Question, "File Drawer", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    actions = {box.addButton(text, role): action for text, (role, action) in answers.items()}
    box.setDefaultButton(next(iter(actions)))
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    actions[cancel] = lambda: None
    box.finished.connect(lambda: actions.get(box.clickedButton(), actions[cancel])())  # type: ignore[call-overload]
    box.open()
