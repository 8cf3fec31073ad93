"""The calculator on the command line."""

from typing import Any

from engine.errors import InputError
from engine.tools.bias.pasted import ERRORS
from engine.tools.bias.run import Verdict
from engine.tools.bias.settings import Calculator
from gui.cli.command import Command


class CalculatorCommand(Command[Calculator, Verdict]):
    needed = "result", "estimate", "se"

    def from_flags(self, changes: dict[str, Any]) -> Calculator:
        """The window opens on an example. A command must never answer for one by mistake."""
        if "result" in changes:
            if rival := next((name for name in ("estimate", *ERRORS) if name in changes), None):
                raise InputError("cannot be given together with `result`: choose one", rival)
        elif "estimate" not in changes:
            raise InputError(
                "is needed, with `se`, `ci`, `p` or `t`; or else give `result`", "estimate"
            )
        elif changes.keys().isdisjoint(ERRORS):
            raise InputError("is needed, or else `ci`, `p` or `t`", "se")
        return super().from_flags(changes)
