"""What a tool is, and what it can do. Other code asks these things, and never its name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.files.spreadsheet import Columns
from engine.parameters import Settings
from engine.stream import Process, Progress
from engine.tools.registry import TOOLS

S = TypeVar("S", bound=Settings)  # a tool's settings
N = TypeVar("N", bound=Progress)  # its snapshot: how things stand now


@dataclass(frozen=True)
class Export(Generic[S, N]):
    """A table that a run can be saved as."""

    about: str
    chunks: Callable[[S, N], Iterable[Columns]]


@dataclass(frozen=True)
class KnownAnswers:
    """What the self-test runs: changes to the defaults, and each result with its tolerance.

    Those that depend on a seed show that a computer draws the same studies as the projector.
    """

    results: Mapping[str, tuple[float, float]]
    changes: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Tool(Generic[S, N]):
    name: str
    settings: type[S]
    start: Callable[[S], Process[N]]
    summary: Callable[[S, N], dict[str, Any]]  # plain data
    exports: Mapping[str, Export[S, N]]  # the first is the usual one
    known: KnownAnswers
    counts: str = ""  # what streams in, if anything does
    shareable: bool = False  # its settings may travel unseen in a PNG, and outlast the window
    from_format_1: Callable[[dict[str, Any]], dict[str, Any]] = dict  # rewrites a scenario's keys

    @property
    def title(self) -> str:
        return TOOLS[self.name].title

    @property
    def question(self) -> str:
        return TOOLS[self.name].question


AnyTool = Tool[Any, Any]


def tool_named(name: str) -> AnyTool:
    return TOOLS[name].part("engine.tools.{}.TOOL", Tool)
