"""What the panels have in common."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.typing import ArrayLike

from engine.literature.averaged import AVERAGED
from engine.literature.method import Method
from gui.presentation.axes import covering, shortened
from gui.presentation.chart import Axis, Colour, Key, Label, Mark, Panel, Rule, points, segments
from gui.tools.analyse.review import EFFECT, Review
from gui.tools.analyse.verdict import MethodAnswer

LONGEST_NAME = 40  # letters, beside an axis
NO_EFFECT = "No effect"
FACE_VALUE = "Face value"
FACE_VALUE_KEY = Key(FACE_VALUE, "published", "ring")


def effect_axis(review: Review, *values: ArrayLike) -> Axis:
    return Axis(review.effect_name, *covering(0, *values), review.scale)


def upright_effect_axis(review: Review, *values: ArrayLike) -> Axis:
    """A panel is seldom tall enough for the name of a measure."""
    return replace(effect_axis(review, *values), label=review.settings.axis or EFFECT[review.scale])


def rows_axis(names: Sequence[str], notes: Sequence[str] = ()) -> Axis:
    """Read from the top down."""
    short = tuple(shortened(name, LONGEST_NAME) for name in names)
    return Axis("", len(names) - 0.4, -0.6, names=short, notes=tuple(notes))


def no_effect(vertical: bool, label: str = "") -> Rule:
    return Rule(0, vertical, width=0.55, label=label)


def colour_of(method: Method) -> Colour:
    return "corrected" if method.corrects else "published"


def with_interval(answer: MethodAnswer, row: float, name: str) -> list[Mark]:
    """The shape says what the colour says, for a copy in grey."""
    method, colour = answer.method, colour_of(answer.method)
    main = method is AVERAGED
    style = {"shape": "diamond", "size": 1.6} if main else {"hollow": not method.corrects}
    return [
        segments((answer.low, answer.high), (row, row), colour, 1.6 if main else 0.9),
        points(answer.estimate, row, colour, names=[name], **{"size": 1.2, **style}),
    ]


def empty(name: str, title: str, why: str) -> Panel:
    bare = Axis("", 0, 1, style="bare")
    return Panel(name, title, bare, bare, [Label(0.5, 0.5, why)])
