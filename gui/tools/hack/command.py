"""Be the researcher, on the command line."""

from argparse import Namespace
from typing import Any

from engine.tools.hack.labs import Snapshot
from engine.tools.hack.settings import HANDS_ON, Researcher
from gui.cli.command import Command


class ResearcherCommand(Command[Researcher, Snapshot]):
    """The window opens on the hands-on study. A command shows whatever its flags are about."""

    def from_flags(self, changes: dict[str, Any]) -> Researcher:
        return super().from_flags({"view": "labs"} | _with_view(changes))

    def from_file(self, arguments: Namespace, changes: dict[str, Any]) -> Researcher:
        return super().from_file(arguments, _with_view(changes))


def _with_view(changes: dict[str, Any]) -> dict[str, Any]:
    if not changes:
        return changes
    return {"view": "labs" if changes.keys() - HANDS_ON else "study"} | changes
