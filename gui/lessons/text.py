"""Filling a lesson's explanation with the run's own numbers."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Integral
from typing import Any

from engine.effects.reported import Scale
from engine.errors import InputError, quote
from engine.lessons.references import look_up
from gui.presentation.numbers import number, percent

_BLANK = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
_STYLES: dict[str, Callable[[float], str]] = {
    "": lambda value: f"{value:,}" if isinstance(value, Integral) else number(value),
    "%": percent,
    "ratio": lambda value: number(float(Scale.RATIO.shown(value)), 0.15),
    **{str(places): partial(number, error=1.5 * 10.0 ** (1 - places)) for places in range(7)},
}


def filled(text: str, summary: Mapping[str, Any]) -> str:
    """{path} is a result; :2 sets its decimals, :% makes it a share, and :ratio undoes a log."""

    def fill(blank: re.Match[str]) -> str:
        if (style := (blank[2] or "").strip()) not in _STYLES:
            raise InputError(f"{quote(blank[0])} must end in :%, :ratio, or a digit up to :6.")
        return _STYLES[style](look_up(blank[1], summary))

    return _BLANK.sub(fill, text)


def paragraphs(text: str) -> str:
    """A file's own line breaks are for its reader; only blank lines part paragraphs."""
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
