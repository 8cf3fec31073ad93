"""The list of tools. A tool's code is imported when first needed, so the window opens sooner."""

from dataclasses import dataclass
from importlib import import_module
from typing import TypeVar

Part = TypeVar("Part")


@dataclass(frozen=True)
class Entry:
    """`name` is the command, the scenario's `tool`, and that of the tool's two packages."""

    name: str
    title: str
    question: str

    def part(self, path: str, kind: type[Part]) -> Part:
        """The object at a dotted path, in which {} stands for the tool's name."""
        module, _, attribute = path.format(self.name).rpartition(".")
        found = getattr(import_module(module), attribute)
        if not isinstance(found, kind):
            raise TypeError(f"{module}.{attribute} must be a {kind.__name__}")
        return found


_IN_ORDER = (
    Entry("simulate", "Simulation", "What do we come to believe when null results go missing?"),
    Entry("bias", "Bias calculator", "How much does this one published result overstate?"),
    Entry("decline", "Decline effect", "Why do effects shrink when they are replicated?"),
    Entry("analyse", "Your studies", "What does my literature say once selection is allowed for?"),
    Entry("worlds", "Many worlds", "Which correction can be trusted in a field like mine?"),
    Entry("hack", "Be the researcher", "How easy is it to get a significant result?"),
)
TOOLS = {entry.name: entry for entry in _IN_ORDER}
