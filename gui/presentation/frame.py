"""One moment of one run: everything that a picture, a sentence or an export is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from engine.parameters import Choice, Parameter
from engine.tools.scenarios import shareable_text
from engine.tools.tool import N, S, Tool
from gui.presentation.chart import Chart
from gui.presentation.commentary import Commentary


@dataclass(frozen=True)
class Presenter(Generic[S, N]):
    """A tool, with what turns its runs into pictures and words."""

    tool: Tool[S, N]
    chart: Callable[["Frame[S, N]"], Chart]
    commentary: Callable[["Frame[S, N]"], Commentary]
    animated: Callable[[S], bool] = lambda _: (
        False
    )  # its picture moves between one study and the next


@dataclass(frozen=True)
class Frame(Generic[S, N]):
    presenter: Presenter[S, N]
    settings: S
    now: N
    close_up: bool = False  # someone is watching study by study
    phase: float = 1.0  # if animated, how far the newest study is through its turn
    rate: float = 0.0  # if animated and moving, the turns in a second

    @property
    def tool(self) -> Tool[S, N]:
        return self.presenter.tool

    @property
    def finished(self) -> bool:
        return self.now.done == self.now.total

    @cached_property
    def summary(self) -> dict[str, Any]:
        return self.tool.summary(self.settings, self.now)

    @cached_property
    def chart(self) -> Chart:
        return self.presenter.chart(self)

    @cached_property
    def commentary(self) -> Commentary:
        return self.presenter.commentary(self)

    @property
    def caption(self) -> str:
        """The settings, so that a printed figure can be made again."""
        parameters = self.settings.parameters()
        parts = [
            _in_words(parameters[name], value)
            for name, value in self.settings.captioned().items()
            if value is not False
        ]
        if not self.finished:
            parts.append(f"stopped after {self.now.done:,} {self.tool.counts}")
        return f"File Drawer, {self.tool.title}. {'; '.join(parts)}."

    @property
    def carried_scenario(self) -> str | None:
        """What a PNG may carry."""
        return shareable_text(self.tool, self.settings)


AnyFrame = Frame[Any, Any]


def _in_words(parameter: Parameter, value: Any) -> str:
    if isinstance(parameter.kind, Choice):
        return f"{parameter.label}: {parameter.kind.options[value].lower()}"
    return parameter.label if value is True else f"{parameter.label} = {parameter.kind.show(value)}"
