"""A student's work in a lesson, as one page: their name, answers, score and figures."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from engine import __version__
from engine.lessons.answers import Answer, score, seeded
from engine.lessons.lesson import Lesson, Step
from engine.stream import Pace, finish
from engine.tools.scenarios import parse_scenario
from gui.export.figure import render_chart
from gui.export.page import Page, most_rows
from gui.export.report.document import Block, CaptionedFigure, Heading, Items, Paragraph, Report
from gui.lessons.focus import focused
from gui.lessons.text import GUESSES, plain, score_in_words, verdict
from gui.presentation.frame import Frame
from gui.tools.presenters import presenter_of


def hand_in(lesson: Lesson, answers: Sequence[Answer], name: str, pace: Pace) -> Report:
    blocks: list[Block] = [Paragraph(score_in_words(score(lesson, answers)), prominent=True)]
    for number, (step, answer) in enumerate(zip(lesson.steps, answers, strict=True), 1):
        if not step.only_reading:
            blocks += [
                Heading(f"Step {number}. {step.title}"),
                *_step(seeded(step, answer), answer, pace),
            ]
    if lesson.recap:
        blocks += [Heading("What to remember"), Items([plain(line) for line in lesson.recap])]
    byline = f"{name.strip() or 'No name given'} · {date.today()} · File Drawer {__version__}"
    return Report(lesson.title, byline, blocks)


def _step(step: Step, answer: Answer, pace: Pace) -> Iterator[Block]:
    for text in (*plain(step.text).split("\n\n"), plain(step.question)):
        if text:
            yield Paragraph(text)
    if answer.explanation is None:
        yield Paragraph("This step is not finished.", prominent=True)
        return
    yield Paragraph(f"My answer: {_given(step, answer) or 'none'}", prominent=True)
    for text in (verdict(step, answer), *plain(answer.explanation).split("\n\n")):
        if text:
            yield Paragraph(text)
    if scenario := parse_scenario(answer.scenario) if answer.scenario else step.scenario:
        now = finish(scenario.tool.start(scenario.settings), pace)
        chart = Frame(
            focused(presenter_of(scenario.tool), step, answer), scenario.settings, now
        ).chart
        # Scaled to the page, a slide's type matches the text's. Only a page grows to hold rows.
        page = Page.of(page="page" if most_rows(chart) else "slide")
        yield CaptionedFigure(step.title, partial(render_chart, chart, page, None))


def _given(step: Step, answer: Answer) -> str:
    if answer.choice:
        return step.choices[answer.choice - 1]
    titles = {"seed": "Class seed"} | {name: title for name, (title, _) in GUESSES.items()}
    return "; ".join(
        f"{titles[name]} {text}" if name in titles else text for name, text in answer.texts.items()
    )
