"""Lesson files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from engine.errors import InputError
from engine.files.documents import FORMAT, check_keys, parse_document, typed, within
from engine.lessons.mystery import Mystery
from engine.parameters import Choice
from engine.parameters.settings import blaming
from engine.tools.scenarios import Scenario, read_text, scenario_from


class Start(StrEnum):
    """What the tab does when a step is turned to."""

    HELD = "held"  # nothing, until there is a prediction
    SHOWN = "shown"
    PLAYING = "playing"


@dataclass(frozen=True)
class Step:
    """Its texts may hold **strong** and *light* emphasis, and a star after a backslash."""

    title: str
    text: str
    question: str
    choices: tuple[str, ...]
    answer: int  # counted from 1; 0 if no choice is the right one
    explanation: str
    claims: tuple[str, ...]  # what the words take to be true of the run
    panels: tuple[str, ...]  # with these or `rows`, the tab shows nothing else
    rows: tuple[str, ...]
    corrections: bool  # Your studies shows its corrections, and not the face value alone
    form: bool  # the student is to use the tab's form
    start: Start
    setup: Scenario | Mystery | None

    @cached_property
    def scenario(self) -> Scenario | None:
        return self.setup.scenario() if isinstance(self.setup, Mystery) else self.setup

    @property
    def only_reading(self) -> bool:
        return not (self.question or self.choices or self.explanation or self.hidden)

    @property
    def hidden(self) -> dict[str, float]:
        return self.setup.truth() if isinstance(self.setup, Mystery) else {}

    def with_seed(self, seed: int) -> Self:
        assert isinstance(self.setup, Mystery)
        return replace(self, setup=self.setup.changed(seed=seed))


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    recap: tuple[str, ...]

    @property
    def asks(self) -> bool:
        return not all(step.only_reading for step in self.steps)


def read_lesson(path: Path) -> Lesson:
    text = read_text(path)
    with within(path.name):
        return lesson_from(parse_document(text))


def lesson_from(document: Mapping[str, Any]) -> Lesson:
    check_keys(document, ("format", "title", "recap", "step"))
    steps = []
    for number, entry in enumerate(typed(document, "step", list), 1):
        with within(f"Step {number}"):
            table = typed({"step": entry}, "step", dict)
            steps.append(_step(_from_format_1(table) if document["format"] == 1 else table))
    if not steps:
        raise InputError("It needs at least one [[step]].")
    return Lesson(typed(document, "title", str), tuple(steps), _texts(document, "recap"))


def _from_format_1(table: Mapping[str, Any]) -> dict[str, Any]:
    """Its stars were only stars, and its scenario is of that format too."""
    step = dict(table)
    for key in ("text", "question", "explanation"):
        step[key] = re.sub(r"[*\\]", r"\\\g<0>", typed(table, key, str, ""))
    if "scenario" in table:
        step["scenario"] = typed(table, "scenario", dict) | {"format": 1}
    return step


def _step(table: Mapping[str, Any]) -> Step:
    keys = [each.name for each in fields(Step) if each.name != "setup"]
    check_keys(table, [*keys, "scenario", "mystery"])
    choices, setup = _texts(table, "choices"), _setup(table)
    if not 0 <= (answer := typed(table, "answer", int, 0)) <= len(choices):
        raise InputError(f"must be the number of one of the {len(choices)} choices", "answer")
    step = Step(
        title=typed(table, "title", str, "").strip(),
        text=typed(table, "text", str, "").strip(),
        question=typed(table, "question", str, "").strip(),
        choices=choices,
        answer=answer,
        explanation=typed(table, "explanation", str, "").strip(),
        claims=_texts(table, "claims"),
        panels=_texts(table, "panels"),
        rows=_texts(table, "rows"),
        corrections=typed(table, "corrections", bool, True),
        form=typed(table, "form", bool, False),
        start=Start.SHOWN,
        setup=setup,
    )
    if step.only_reading or not isinstance(setup, Scenario):
        usual, allowed = Start.SHOWN, [Start.SHOWN, Start.PLAYING]
    else:
        usual, allowed = Start.HELD, list(Start)
    with blaming("start"):
        start = Choice({each.value: "" for each in allowed}).accept(table.get("start", usual.value))
    return replace(step, start=Start(start))


def _texts(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(map(str, typed(table, key, list, [])))


def _setup(table: Mapping[str, Any]) -> Scenario | Mystery | None:
    if "scenario" in table and "mystery" in table:
        raise InputError("It can have a [step.scenario] or a [step.mystery], but not both.")
    if "scenario" in table:
        return scenario_from({"format": FORMAT} | typed(table, "scenario", dict))
    if "mystery" in table:
        check_keys(mystery := typed(table, "mystery", dict), Mystery.parameters())
        return Mystery.of(**mystery)
    return None
