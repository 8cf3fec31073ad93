"""A tab whose settings hold the user's own work, which has undo and is never lost unasked."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic

from PySide6.QtCore import Signal

from engine.tools.tool import N, S
from gui.dialogs.saving import Action, Role, ask, save_scenario
from gui.tabs.tab import Neighbours, Tab

MOST_UNDONE = 200  # steps
Values = Mapping[str, Any]


@dataclass(eq=False)
class Work(Generic[S]):
    settings: S  # the last that were valid: a faulty field does not take the document with it
    saved: S | None  # as the user has them elsewhere, if they do
    past: deque[Values] = field(default_factory=lambda: deque(maxlen=MOST_UNDONE))
    future: deque[Values] = field(default_factory=deque)


class DocumentTab(Tab[S, N]):
    """What the user starts asks first. What cannot ask, such as a lesson, sets the work aside."""

    document: ClassVar[str]  # the parameter that holds it
    work_changed = Signal()
    file_used = Signal(Path)

    def __init__(self, settings: S, neighbours: Neighbours) -> None:
        self.work, self.set_aside = Work(settings, settings), list[Work[S]]()
        super().__init__(settings, neighbours)

    def has_news(self, settings: S, saved: S | None) -> bool:
        """Whether the settings hold work that `saved` does not."""
        raise NotImplementedError

    def finish_typing(self) -> None:
        """Take in an edit that is still under way."""

    def unsaved(self) -> list[Work[S]]:
        return [work for work in (self.work, *self.set_aside) if self._is_unsaved(work)]

    def name_of(self, work: Work[S]) -> str:
        kind = self.tool.settings.parameters()[self.document].kind
        return kind.show(getattr(work.settings, self.document))

    def holds(self, settings: S) -> bool:
        return self._is_about(self.work, settings)

    def describe(self, settings: S) -> None:
        if settings != self.work.settings:
            self.work.settings = settings
            self.work_changed.emit()

    def load(self, settings: S, held: bool = False) -> None:
        known = (work for work in (self.work, *self.set_aside) if self._is_about(work, settings))
        work = next(known, None) or Work(settings, settings)
        work.settings = settings
        self.take_up(work, held)

    def open_settings(self, settings: S) -> None:
        self.open_work(Work(settings, settings))

    def open_work(self, work: Work[S], then: Action = lambda: None) -> None:
        self.finish_typing()
        asked_about = self.work

        def replace() -> None:
            if self.work is asked_about:  # any other has come since, and is set aside
                self.work = work
            self.take_up(work)
            then()

        self._ask_about([asked_about], replace)

    def take_up(self, work: Work[S], held: bool = False) -> None:
        waiting = *self.set_aside, self.work
        self.set_aside = [each for each in waiting if each is not work and self._is_unsaved(each)]
        self.work = work
        super().load(work.settings, held)
        self.work_changed.emit()

    def drop(self, work: Work[S]) -> None:
        """One that was set aside."""

        def forget() -> None:
            self.set_aside = [each for each in self.set_aside if each is not work]
            self.work_changed.emit()

        self._ask_about([work], forget)

    def edit(self, values: Values) -> None:
        """One step that can be undone."""
        if any(getattr(self.work.settings, name) != value for name, value in values.items()):
            self._apply(values, self.work.past)
            self.work.future.clear()
            self.work_changed.emit()

    def undo(self) -> None:
        self._step(self.work.past, self.work.future)

    def redo(self) -> None:
        self._step(self.work.future, self.work.past)

    def save(self, work: Work[S], then: Action = lambda: None) -> None:
        self.finish_typing()
        settings = work.settings

        def saved(path: Path) -> None:
            self.mark_saved(work, settings, path)
            then()

        save_scenario(self, self.tool, settings, saved)

    def mark_saved(self, work: Work[S], settings: S, path: Path) -> None:
        work.saved = settings
        self.file_used.emit(path)
        self.work_changed.emit()

    def ask_to_close(self, then: Action) -> None:
        self._ask_about(self.unsaved(), then)

    def _step(self, source: deque[Values], record: deque[Values]) -> None:
        if source:
            self._apply(source.pop(), record)
            self.work_changed.emit()

    def _apply(self, values: Values, record: deque[Values]) -> None:
        before = self.work.settings
        self.work.settings = before.changed(**values)
        record.append({name: getattr(before, name) for name in values})
        self.change(values)

    def _is_unsaved(self, work: Work[S]) -> bool:
        return self.has_news(work.settings, work.saved)

    def _is_about(self, work: Work[S], settings: S) -> bool:
        return getattr(work.settings, self.document) is getattr(settings, self.document)

    def _ask_about(self, works: Sequence[Work[S]], then: Action) -> None:
        """Nothing is dropped unless every question is answered."""
        if not (unsaved := [work for work in works if self._is_unsaved(work)]):
            then()
            return

        again, go_on = (partial(self._ask_about, unsaved[at:], then) for at in (0, 1))
        ask(
            self.window(),
            f"Your work on “{self.name_of(unsaved[0])}” is not saved. Save it first?",
            {
                "&Save…": (Role.AcceptRole, lambda: self.save(unsaved[0], again)),
                "&Discard": (Role.DestructiveRole, go_on),
            },
        )


AnyDocumentTab = DocumentTab[Any, Any]
