"""What a student has answered in a lesson, which outlasts the window."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from engine.errors import InputError
from engine.files.documents import typed
from engine.lessons.lesson import Lesson, Step
from engine.world.publication import SEED


@dataclass
class Answer:
    choice: int = 0  # counted from 1
    texts: dict[str, str] = field(default_factory=dict)  # what is typed in each field
    explanation: str | None = None  # with its blanks filled, once it has been shown
    scenario: str = ""  # the student's own settings, in a step that leaves those to them


def seeded(step: Step, answer: Answer) -> Step:
    """A mystery, with the class seed that the student typed."""
    if step.hidden and "seed" in answer.texts:
        with suppress(InputError):
            return step.with_seed(int(SEED.parse(answer.texts["seed"])))
    return step


class LessonScore(NamedTuple):
    right: int
    answered: int
    asked: int  # questions that have a right answer


def score(lesson: Lesson, answers: Sequence[Answer]) -> LessonScore:
    scored = [pair for pair in zip(lesson.steps, answers, strict=True) if pair[0].answer]
    settled = [
        (step, mine) for step, mine in scored if mine.choice and mine.explanation is not None
    ]
    return LessonScore(
        sum(mine.choice == step.answer for step, mine in settled), len(settled), len(scored)
    )


def unfinished(lesson: Lesson, answers: Sequence[Answer]) -> list[int]:
    """The numbers of the steps that still wait for an answer, scored or not."""
    pairs = enumerate(zip(lesson.steps, answers, strict=True), 1)
    return [at for at, (step, mine) in pairs if not step.only_reading and mine.explanation is None]


def fingerprint(lesson: Lesson) -> str:
    """Answers belong to these very questions, and not to a later edition of them."""
    questions = [(step.question, step.choices, step.answer) for step in lesson.steps]
    return hashlib.sha256(orjson.dumps([lesson.title, questions])).hexdigest()[:16]


def answers_text(answers: Sequence[Answer]) -> str:
    return orjson.dumps(answers).decode()


def parse_answers(text: str, lesson: Lesson) -> list[Answer]:
    """Blank ones, if there are none yet or their file is damaged."""
    try:
        return [
            Answer(
                min(max(typed(entry, "choice", int), 0), len(step.choices)),
                {name: str(value) for name, value in typed(entry, "texts", dict).items()},
                entry["explanation"] and typed(entry, "explanation", str),
                typed(entry, "scenario", str),
            )
            for step, entry in zip(lesson.steps, orjson.loads(text), strict=True)
        ]
    except (InputError, ValueError, TypeError, AttributeError, KeyError):
        return [Answer() for _ in lesson.steps]
