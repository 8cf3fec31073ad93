"""Running a tool as the window and the command line do."""

from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.stream import finish, flat_out
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named
from gui.presentation.frame import Frame, Presenter


def frame_of(tool, settings, now, close_up=False):
    presenter = TOOLS[tool.name].part("gui.tools.{}.PRESENTER", Presenter)
    return Frame(presenter, settings, now, close_up)


class Run(NamedTuple):
    tool: Any
    settings: Any
    now: Any

    @property
    def summary(self):
        return self.tool.summary(self.settings, self.now)

    @property
    def frame(self):
        return frame_of(*self)

    def table(self, export):
        chunks = list(self.tool.exports[export].chunks(self.settings, self.now))
        return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}


def run(name, /, pace=flat_out, **changes):
    tool = tool_named(name)
    settings = tool.settings.of(**changes)
    return Run(tool, settings, finish(tool.start(settings), pace))


def stopped(name, after, /, **changes):
    """A run as it stands after this many steps."""
    tool = tool_named(name)
    settings = tool.settings.of(**changes)
    process = tool.start(settings)
    while process.done < after:
        process.advance(after)
    return Run(tool, settings, process.snapshot())


def stumbling(longest, seed=1):
    """A pace of uneven steps, many of them tiny and some of none."""
    rng = np.random.default_rng(seed)
    return lambda done: done + int(longest * rng.random() ** 4)


def plain(value):
    """A snapshot as nested dictionaries, which numpy's assert_equal can compare."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return value
