"""A lesson's words: their emphasis, the run's numbers in their blanks, and how an answer did."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple

from engine.effects.reported import Scale
from engine.errors import InputError, quote
from engine.lessons.answers import Answer, LessonScore
from engine.lessons.lesson import Start, Step
from engine.lessons.references import look_up
from engine.parameters import Number
from engine.world.publication import SHARE
from gui.presentation.numbers import exact, number, percent

_BLANK = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
_SPAN = re.compile(r"(\*\*?)(?=[^\s*])((?:\\.|[^*\\])+)\1|(?:\\.|[^*\\])+|.")
_ESCAPED = re.compile(r"\\([*\\])")
GUESSES = {"mu": ("True effect", Number()), "rho": ("Share of nulls hidden", SHARE)}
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


class Span(NamedTuple):
    text: str
    stars: int = 0  # one is light emphasis, and two are strong


def paragraphs(text: str) -> list[list[Span]]:
    """A file's own line breaks are for its reader; only blank lines part paragraphs."""
    return [list(_spans(" ".join(part.split()))) for part in re.split(r"\n\s*\n", text)]


def plain(text: str) -> str:
    return "\n\n".join("".join(span.text for span in spans) for spans in paragraphs(text))


def _spans(paragraph: str) -> Iterator[Span]:
    for match in _SPAN.finditer(paragraph):
        yield Span(_ESCAPED.sub(r"\1", match[2] or match[0]), len(match[1] or ""))


def verdict(step: Step, answer: Answer) -> str:
    """How a settled answer did."""
    if step.answer and answer.choice == step.answer:
        return "You predicted it." if step.start is Start.HELD else "That is right."
    if step.answer:
        return f"The answer is “{step.choices[step.answer - 1]}”."
    return " ".join(
        _miss(GUESSES[name][0], guess, step.hidden[name])
        for name, guess in guesses(answer.texts).items()
    )


def guesses(texts: Mapping[str, str]) -> dict[str, float]:
    """Those for a mystery that can be read."""
    found = {}
    for name in (name for name in GUESSES if name in texts):
        with suppress(InputError):
            found[name] = GUESSES[name][1].parse(texts[name])
    return found


def _miss(title: str, guess: float, truth: float) -> str:
    if guess == truth:
        return f"{title}: your {exact(guess)} is right."
    if guess > truth:
        return f"{title}: your {exact(guess)} is {exact(guess - truth)} too high."
    return f"{title}: your {exact(guess)} is {exact(truth - guess)} too low."


def score_in_words(score: LessonScore) -> str:
    if score.answered < score.asked:
        return (
            f"You have answered {score.answered} of {score.asked} questions, and got"
            f" {score.right} right."
        )
    return f"You got {score.right} of {score.asked} right." if score.asked else ""
