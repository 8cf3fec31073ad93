"""Each tool's charts and text, for code that has no tab."""

from typing import Any

from engine.tools.registry import TOOLS
from engine.tools.tool import AnyTool
from gui.presentation.frame import Presenter


def presenter_of(tool: AnyTool) -> Presenter[Any, Any]:
    return TOOLS[tool.name].part("gui.tools.{}.PRESENTER", Presenter)
