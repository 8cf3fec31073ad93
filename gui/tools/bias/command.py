"""The calculator on the command line."""

from typing import Any

from engine.errors import InputError
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from gui.cli.command import Command


class CalculatorCommand(Command[Calculator, Verdict]):
    needed = "estimate", "se"

    def from_flags(self, changes: dict[str, Any]) -> Calculator:
        """The window opens on an example. A command must never answer for one by mistake."""
        if "estimate" not in changes:
            raise InputError("is needed, with `se`, `ci`, `p` or `t`", "estimate")
        if changes.keys().isdisjoint(("se", "ci", "p", "t")):
            raise InputError("is needed, or else `ci`, `p` or `t`", "se")
        return super().from_flags(changes)
