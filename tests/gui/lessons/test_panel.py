"""A student at the lesson panel."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.lessons import built_in


def test_a_lesson_holds_the_picture_until_there_is_a_prediction(user):
    user.window.open_lesson(built_in()[0])
    page = user.window.lessons.page
    user.settle()
    assert user.tab.frame is None
    assert user.tab.results.veil.opaque
    assert not page.go.isEnabled()
    for keys in ("F5", "F6", "F8"):
        user.press(keys)
        assert user.settle() is None
    user.click(page.prediction.buttons[page.step.answer - 1])
    user.pick(user.tab.controls.speed, "As fast as possible")
    user.click(page.go)
    user.settle()
    assert page.verdict.text() == "You predicted it."
    assert re.search(r"\d", page.explanation.text())
    assert "{" not in page.explanation.text()
    user.click(user.window.lessons.next)
    user.window.lessons.leave()
    assert user.settle().finished


def test_the_mystery_shows_its_truth_only_when_revealed(user):
    user.window.open_lesson(built_in()[5])
    panel = user.window.lessons
    panel.turn_to(next(at for at, step in enumerate(panel.lesson.steps) if step.hidden))
    user.retype(panel.page.seed, "2027")
    frame, truth = user.settle(), panel.page.step.hidden
    assert frame.settings.table.source.endswith("2027")
    assert set(frame.settings.values()) == {"table", "direction", "first"}
    assert not any(f"{truth['rho']:.2f}" in each.text() for each in panel.findChildren(QLabel))
    for field in panel.page.prediction.fields.values():
        user.retype(field, "0.5")
    user.click(panel.page.go)
    assert all(f"{value:.2f}" in panel.page.explanation.text() for value in truth.values())


def test_a_lesson_can_be_done_from_the_keyboard(user):
    user.pick(user.tab.controls.speed, "As fast as possible")
    user.press("Ctrl+0")
    user.window.open_lesson(built_in()[0])
    panel = user.window.lessons
    for step in panel.lesson.steps[:2]:
        user.key(Qt.Key.Key_Space)
        user.key(Qt.Key.Key_Return)
        user.settle()
        assert panel.page.step is step
        assert panel.page.explanation.text()
        user.key(Qt.Key.Key_Return)
    user.press("Alt+Left")
    assert panel.page.verdict.text() == "You predicted it."
    user.press("Alt+Left")
    assert panel.page.verdict.text() == "The answer is “About 0.3: the truth”."
    assert user.settle().settings == panel.page.step.scenario.settings


def test_the_mystery_keeps_its_seed_and_scores_only_real_guesses(user):
    user.window.open_lesson(built_in()[5])
    (panel := user.window.lessons).turn_to(3)
    page = panel.page
    user.retype(page.seed, "77")
    user.retype(page.prediction.fields["mu"], "0,506")
    user.retype(page.prediction.fields["rho"], "80")
    assert not page.go.isEnabled()
    assert "write 0.8" in page.prediction.fault.text()
    user.retype(page.prediction.fields["rho"], "0.8")
    user.click(panel.back)
    user.click(panel.next)
    assert user.settle().settings.table.source.endswith("77")
    user.click(panel.page.go)
    assert f"is {0.506 - page.step.hidden['mu']:.3f} too high" in panel.page.verdict.text()


def test_a_lesson_gives_back_the_users_own_settings(launch):
    user = launch()
    user.type(mu="0.77")
    user.window.open_lesson(built_in()[0])
    user.click(user.window.lessons.next)
    user.window.lessons.leave()
    assert user.settle().settings.mu == 0.77
    user.window.open_lesson(built_in()[0])
    user.window.close()
    assert launch().tab.settings().mu == 0.77
