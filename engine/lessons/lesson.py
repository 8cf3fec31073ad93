"""Lesson files."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from engine.errors import InputError
from engine.files.documents import check_keys, parse_document, typed, within
from engine.lessons.mystery import Mystery
from engine.tools.scenarios import Scenario, read_text, scenario_from
from engine.tools.tool import tool_named

_STEP_KEYS = (
    "title",
    "text",
    "question",
    "choices",
    "answer",
    "explanation",
    "claims",
    "scenario",
    "mystery",
)


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    question: str
    choices: tuple[str, ...]
    answer: int  # counted from 1; 0 if no choice is the right one
    explanation: str
    claims: tuple[str, ...]  # what the explanation takes to be true of the run
    setup: Scenario | Mystery

    @cached_property
    def scenario(self) -> Scenario:
        if isinstance(self.setup, Scenario):
            return self.setup
        tool = tool_named("analyse")
        return Scenario(tool, tool.settings.of(table=self.setup.literature(), direction="positive"))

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


def read_lesson(path: Path) -> Lesson:
    text = read_text(path)
    with within(path.name):
        return lesson_from(parse_document(text))


def lesson_from(document: Mapping[str, Any]) -> Lesson:
    check_keys(document, ("format", "title", "step"))
    steps = []
    for number, table in enumerate(typed(document, "step", list), 1):
        with within(f"Step {number}"):
            steps.append(_step(typed({"step": table}, "step", dict), document["format"]))
    if not steps:
        raise InputError("It needs at least one [[step]].")
    return Lesson(typed(document, "title", str), tuple(steps))


def _step(table: Mapping[str, Any], version: int) -> Step:
    check_keys(table, _STEP_KEYS)
    choices, claims = (
        tuple(map(str, typed(table, key, list, []))) for key in ("choices", "claims")
    )
    if not 0 <= (answer := typed(table, "answer", int, 0)) <= len(choices):
        raise InputError(f"must be the number of one of the {len(choices)} choices", "answer")
    title, text, question, explanation = (
        typed(table, key, str, "").strip() for key in ("title", "text", "question", "explanation")
    )
    return Step(title, text, question, choices, answer, explanation, claims, _setup(table, version))


def _setup(table: Mapping[str, Any], version: int) -> Scenario | Mystery:
    if ("scenario" in table) == ("mystery" in table):
        raise InputError("It needs either a [step.scenario] or a [step.mystery].")
    if "scenario" in table:
        return scenario_from(typed(table, "scenario", dict) | {"format": version})
    check_keys(mystery := typed(table, "mystery", dict), Mystery.parameters())
    return Mystery.of(**mystery)
