"""What a tab shows during a step: only the panels and rows that the step discusses."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.lessons.answers import Answer
from engine.lessons.lesson import Step
from engine.lessons.mystery import Mystery
from engine.literature.methods import METHODS
from engine.tools.analyse.run import Snapshot
from gui.lessons.mystery_chart import mystery_chart
from gui.lessons.text import guesses
from gui.presentation.chart import Chart
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import AnyFrame, Presenter


def focused(usual: Presenter[Any, Any], step: Step, answer: Answer) -> Presenter[Any, Any]:
    mystery, revealed = step.setup, answer.explanation is not None
    guessed = guesses(answer.texts)

    def by_eye(frame: AnyFrame) -> Mystery | None:
        """Another table that the student opens meanwhile is no mystery."""
        is_it = step.scenario is not None and frame.settings.runs_like(step.scenario.settings)
        return mystery if isinstance(mystery, Mystery) and mystery.by_eye and is_it else None

    def chart(frame: AnyFrame) -> Chart:
        if puzzle := by_eye(frame):
            return mystery_chart(puzzle, guessed, revealed)
        whole = usual.chart(frame if step.corrections else _at_face_value(frame))
        names = [name for name in step.panels if name in whole.titles]
        return whole.only(*names, columns=1 if len(names) % 2 else 2) if names else whole

    def commentary(frame: AnyFrame) -> Commentary:
        if by_eye(frame) and not revealed:
            return Commentary([], {})
        whole = usual.commentary(frame)
        if not (step.panels or step.rows or by_eye(frame)):
            return whole
        tables = {name: _only(table, step.rows) for name, table in whole.tables.items()}
        kept = {name: table for name, table in tables.items() if len(table)}
        return Commentary([], kept, whole.headline if step.form else "")

    return replace(usual, chart=chart, commentary=commentary)


def _at_face_value(frame: AnyFrame) -> AnyFrame:
    """A correction in the picture can give away what the step asks."""
    if not isinstance(now := frame.now, Snapshot):
        return frame
    fits = {key: fit for key, fit in now.fits.items() if not METHODS[key].corrects}
    return replace(frame, now=replace(now, fits=fits, filled=(np.empty(0), np.empty(0))))


def _only(table: Table, wanted: tuple[str, ...]) -> Table:
    """The rows that have one of these in a cell of words."""
    prose = [column for column in table.columns if column.prose]
    rows = [row for row in range(len(table)) if any(c.show(c.values[row]) in wanted for c in prose)]

    def of_rows(values: Any) -> list[Any]:
        return [values[row] for row in rows] if len(values) else []

    columns = [replace(c, values=of_rows(c.values), tips=of_rows(c.tips)) for c in table.columns]
    return replace(table, columns=columns, colours=of_rows(table.colours))
