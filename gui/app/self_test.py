"""Checking a computer in advance: a window of its own runs every tab and every lesson."""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.files.spreadsheet import write_csv
from engine.lessons import built_in
from engine.lessons.references import holds, look_up
from engine.stream import finish
from engine.tools.registry import TOOLS
from engine.tools.scenarios import read_scenario, write_scenario
from engine.tools.tool import tool_named
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.dialogs.messages import message
from gui.export.figure import render_chart
from gui.export.page import Page
from gui.export.saving import save_figure
from gui.lessons.step_page import StepPage
from gui.presentation.chart import Band, Chart, Line, Panel, Points
from gui.presentation.frame import AnyFrame
from gui.tabs.tab import AnyTab
from gui.widgets.worker import Job

SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}
LONGEST_WAIT = 120  # seconds
LEAST_INK = 50  # bytes that data add to a figure; its date alone can add a few


@dataclass
class Findings:
    tabs: list[str] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.failures

    def summary(self) -> dict[str, Any]:
        return {"ok": self.ok, **vars(self)}

    def text(self) -> str:
        verdict = "This computer is ready." if self.ok else "The self-test FAILED."
        lines = [
            *(f"ok  {TOOLS[name].title}" for name in self.tabs),
            *(f"ok  Lesson: {title}" for title in self.lessons),
        ]
        return "\n".join(
            [*lines, *(f"FAILED  {failure}" for failure in self.failures), "", verdict]
        )


def self_test_for(parent: QWidget) -> None:
    report = self_test()
    message(
        parent,
        report.text(),
        QMessageBox.Icon.Information if report.ok else QMessageBox.Icon.Critical,
    )


def self_test() -> Findings:
    report, usual_hook = Findings(), sys.excepthook
    sys.excepthook = lambda _kind, error, _trace: report.failures.append(
        f"In the window: {error!r}"
    )

    def attempt(name: str, check: Callable[[], None], passed: list[str]) -> None:
        try:
            check()
            passed.append(name)
        except Exception as error:
            report.failures.append(f"{name}: {error or repr(error)}")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        window = Window(Preferences(Path(folder, "window.ini")))
        window.setWindowTitle("File Drawer is testing itself")
        window.setWindowModality(Qt.WindowModality.ApplicationModal)
        window.show()
        try:
            for name in TOOLS:
                attempt(name, partial(_check_tab, window, name, Path(folder)), report.tabs)
            for title, path in built_in().items():
                attempt(title, partial(_check_lesson, window, path), report.lessons)
            attempt("The manual", partial(_check_manual, window), [])
        finally:
            sys.excepthook = usual_hook
            window.close()
            window.deleteLater()
    return report


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise RuntimeError(problem)


def _wait_until(condition: Callable[[], object]) -> None:
    deadline, loop = time.monotonic() + LONGEST_WAIT, QEventLoop()
    while not condition():
        _require(time.monotonic() < deadline, "the run did not finish")
        QTimer.singleShot(10, loop.quit)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _result(tab: AnyTab) -> AnyFrame:
    tab.controls.speed.setCurrentIndex(tab.controls.speed.count() - 1)
    _wait_until(lambda: not tab.player.busy)
    if not (tab.frame and tab.frame.finished):
        raise RuntimeError("the run gave no result")
    return tab.frame


def _check_tab(window: Window, name: str, folder: Path) -> None:
    tab = window.tabs.bring_up(tool_named(name))
    tab.load(tab.tool.settings.of(**tab.tool.known.changes))
    tab.player.restart()
    frame = _result(tab)
    for path, (expected, tolerance) in tab.tool.known.results.items():
        found = look_up(path, frame.summary)
        _require(abs(found - expected) <= tolerance, f"{path} is {found}, not {expected}")
    for panel in frame.chart.panels:
        _check_panel(tab, panel)
    _check_figures(frame, folder / name)
    for export in tab.tool.exports.values():
        write_csv(table := folder / "table.csv", export.chunks(frame.settings, frame.now))
        _require(table.read_bytes().count(b"\n") > 1, f"the table of {export.about} is empty")
    write_scenario(saved := folder / "scenario.toml", frame.tool, frame.settings)
    for source in (saved, folder / f"{name}.png") if frame.carried_scenario else (saved,):
        again = read_scenario(source).settings
        summary = frame.tool.summary(again, finish(frame.tool.start(again)))
        _require(repr(summary) == repr(frame.summary), f"{source.name} gives other numbers")


def _with_and_without_data(panel: Panel) -> tuple[Panel, Panel]:
    """Neither has labels or rules, which would make even an empty panel look drawn."""
    data = [
        replace(mark, label="") if isinstance(mark, Line) else mark
        for mark in panel.marks
        if isinstance(mark, Line | Band | Points)
    ]
    return replace(panel, marks=data), replace(panel, marks=())


def _check_panel(tab: AnyTab, panel: Panel) -> None:
    plot = tab.results.chart.plot(panel.name)
    pictures = [plot.grab().toImage()]
    for version in _with_and_without_data(panel):
        plot.show_panel(version)
        pictures.append(plot.grab().toImage())
    *drawn, bare = pictures
    _require(bare not in drawn, f"“{panel.title}” is blank")


def _check_figures(frame: AnyFrame, stem: Path) -> None:
    page = Page.of(dpi=60)
    versions = [Chart.of(each) for each in _with_and_without_data(frame.chart.panels[0])]
    for suffix, signature in SIGNATURES.items():
        save_figure(path := stem.with_suffix(f".{suffix}"), frame, page)
        _require(path.read_bytes().startswith(signature), f"the {suffix} figure is damaged")
        drawn, bare = (len(render_chart(each, page, None, suffix)) for each in versions)
        _require(drawn > bare + LEAST_INK, f"the {suffix} figure is empty")


def _check_lesson(window: Window, path: Path) -> None:
    window.open_lesson(path)
    assert window.lessons
    for index, step in enumerate(window.lessons.lesson.steps):
        window.lessons.turn_to(index)
        page = window.lessons.page
        assert isinstance(page, StepPage)
        if not page.settled:
            page.find_out()
        summary = _result(window.tabs.current).summary | step.hidden if step.scenario else {}
        _wait_until(Job.all_done)
        _require(page.settled and not page.faulty, f"step {index + 1} is not explained")
        for claim in step.claims:
            _require(holds(claim, summary), f"step {index + 1} claims that {claim}")
    window.lessons.leave()


def _check_manual(window: Window) -> None:
    from gui.dialogs.manual import Manual

    manual = Manual(window)
    _require(manual.reader.toPlainText(), "its pages are missing")
    manual.close()
