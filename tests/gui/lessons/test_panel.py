"""A student at the lesson panel."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QRadioButton

from engine.lessons import TOUR, built_in
from gui.lessons.recap_page import RecapPage
from gui.presentation.chart import Points, Rule
from gui.tabs.controls import State
from tests.gui.user import pause

LESSON = """
format = 2
title = "Mine"
recap = ["Nulls **matter**."]

[[step]]
title = "Read"
text = "A **strong** start, <b>no markup</b>, and 2 * 3 * 4."
panels = ["nulls"]
scenario = { tool = "simulate", studies = 50 }

[[step]]
title = "Choose"
question = "Too high?"
choices = ["Yes", "No"]
answer = 1
explanation = "It believes {series[rho=0.9].mean:2}."
panels = ["mean", "density"]
rows = ["90%"]
scenario = { tool = "simulate", mu = 0.3, n = 30, rho = [0, 0.9], studies = 200 }

[[step]]
title = "Write"
text = "LONG"
question = "Why?"
explanation = "Because of {studies} studies."
start = "shown"
scenario = { tool = "decline", studies = 300 }

[[step]]
title = "Guess"
question = "What is hidden?"
explanation = "It is {mu:2} and {rho:2}."
mystery = { k = 200, by_eye = true }
""".replace("LONG", "x" * 300)
ESSAY = "Since the journals choose what we see, <all> that we see is chosen. " * 5


@pytest.fixture
def begin(tmp_path):
    (path := tmp_path / "mine.toml").write_text(LESSON, encoding="utf-8")

    def at_step(user, index=None):
        user.pick(user.tab.controls.speed, "As fast as possible")
        user.window.open_lesson(path)
        if index is not None:
            user.window.lessons.turn_to(index)
        user.settle()
        return user.window.lessons

    return at_step


def choose(user, page, index):
    user.click(page.prediction.buttons[index])
    user.click(page.go)
    user.settle()


def test_a_reading_step_shows_its_one_panel_at_once(user, begin):
    page = begin(user).page
    assert [panel.name for panel in user.tab.frame.chart.panels] == ["nulls"]
    assert not page.go.isVisible()
    assert not user.tab.results.commentary.isVisible()
    (text,) = (each.text() for each in page.findChildren(QLabel) if "start" in each.text())
    assert "<b>strong</b>" in text
    assert "&lt;b&gt;no markup&lt;/b&gt;, and 2 " in text
    assert text.count("*") == 2


@pytest.mark.parametrize(
    ("choice", "verdict"), [(0, "You predicted it."), (1, "The answer is “Yes”.")]
)
def test_the_picture_waits_for_a_prediction(user, begin, choice, verdict):
    panel = begin(user, 1)
    assert user.tab.results.veil.opaque
    assert user.tab.results.veil.question == "Too high?"
    assert not panel.page.go.isEnabled()
    for keys in ("F5", "F6", "F8"):
        user.press(keys)
        assert user.settle() is None
    choose(user, panel.page, choice)
    frame = user.tab.frame
    assert panel.page.verdict.text() == verdict
    assert panel.page.explanation.words == f"It believes {frame.summary['series'][1]['mean']:.2f}."
    assert [len(table) for table in frame.commentary.tables.values()] == [1]
    panel.leave()
    assert len(user.settle().chart.panels) == 4


def test_a_lesson_can_be_done_from_the_keyboard(user, begin):
    user.press("Ctrl+0")
    panel = begin(user)
    user.key(Qt.Key.Key_Return)
    user.key(Qt.Key.Key_Space)
    user.key(Qt.Key.Key_Return)
    user.settle()
    user.key(Qt.Key.Key_Return)
    assert panel.page.step.title == "Write"
    user.press("Alt+Left")
    assert panel.page.verdict.text() == "You predicted it."
    assert user.settle().settings == panel.page.step.scenario.settings


def test_answers_survive_a_restart_and_save_as_one_page(launch, begin, chooses, tmp_path):
    panel = begin(user := launch(), 1)
    choose(user, panel.page, 0)
    user.click(panel.next)
    assert user.settle().finished  # this question is about results, so they are on show
    assert panel.page.go.geometry().right() < panel.width()
    QTest.keyClicks(panel.page.prediction.fields["answer"], ESSAY)
    user.click(panel.page.go)
    user.window.close()

    panel = begin(user := launch())
    assert panel.page.step.title == "Guess"
    user.click(panel.next)
    recap = panel.page
    assert isinstance(recap, RecapPage)
    assert recap.score.text() == "You got 1 of 1 right."
    assert recap.left.words.startswith("Steps still to do: 4.")
    user.retype(recap.name, "A <student>")
    chooses(path := tmp_path / "mine.html")
    user.click(recap.save)
    user.settle()
    page = path.read_text(encoding="utf-8")
    for words in (
        "A &lt;student&gt;",
        "My answer: Yes",
        "You got 1 of 1",
        "Nulls matter.",
        "not finished",
        "x" * 300,  # a question makes no sense without its step's text
    ):
        assert words in page
    assert page.count("all&gt; that we see") == 5
    assert page.count("<figure") == 2
    user.click(recap.again)
    panel.turn_to(1)
    assert not panel.page.settled


def test_a_mystery_shows_its_truth_only_when_it_is_revealed(user, begin):
    page = begin(user, 3).page
    user.retype(page.seed, "2027")
    truth, mystery = page.step.hidden, page.step.setup

    def drawn():
        marks = user.settle().chart.panels[1].marks
        rules = {mark.label: mark.at for mark in marks if isinstance(mark, Rule)}
        return rules, sum(len(mark.x) for mark in marks if isinstance(mark, Points))

    assert drawn() == ({}, 200)
    assert not user.tab.frame.commentary.tables
    user.retype(page.prediction.fields["mu"], "0,506")
    user.retype(page.prediction.fields["rho"], "80")
    assert not page.go.isEnabled()
    assert "write 0.8" in page.prediction.fault.text()
    user.retype(page.prediction.fields["rho"], "80%")
    for widget in (page.seed, page.prediction.fields["rho"], page.go):
        widget.setFocus()
        user.key(Qt.Key.Key_Return)
    assert drawn() == ({"Your guess": 0.506}, 200)
    user.click(page.go)
    assert drawn() == ({"Your guess": 0.506, "Truth": truth["mu"]}, len(mystery.studies.se))
    assert np.count_nonzero(~mystery.studies.published) > 0
    assert f"is {0.506 - truth['mu']:.3f} too high" in page.verdict.text()
    assert page.explanation.words == f"It is {truth['mu']:.2f} and {truth['rho']:.2f}."
    user.click(user.window.lessons.back)
    user.click(user.window.lessons.next)
    assert user.window.lessons.page.step.hidden == truth


def test_a_clicker_leads_through_a_lesson_on_the_projector(user, begin):
    panel = begin(user, 1)
    usual = panel.findChild(QRadioButton).sizeHint().width()
    user.press("F11")
    pause(50)
    assert panel.page.findChild(QRadioButton).sizeHint().width() > usual
    user.press("PgDown")
    user.settle()
    assert panel.page.verdict.text() == "The answer is “Yes”."
    user.press("PgDown")
    assert panel.page.step.title == "Write"
    user.press("PgUp")
    assert panel.page.step.title == "Choose"


def test_the_tour_shows_all_its_studies_to_one_who_does_not_wait(user):
    user.window.open_lesson(TOUR)
    pause(100)
    assert not (user.tab.frame and user.tab.frame.finished)
    user.click(user.window.lessons.next)
    assert user.tab.player.state is not State.PLAYING
    assert user.settle().now.done == 400


def test_a_lesson_gives_back_the_users_own_settings(launch, begin):
    user = launch()
    user.type(mu="0.77")
    begin(user, 1).leave()
    assert user.settle().settings.mu == 0.77
    begin(user)
    user.window.close()
    assert launch().tab.settings().mu == 0.77


def test_a_lesson_that_was_open_at_closing_is_offered_again(launch):
    user = launch()
    user.window.open_lesson(built_in()["Three cures"])
    user.window.close()
    (user := launch()).window.greet()
    pause(10)
    user.click(user.window.welcome.accept)
    assert user.window.lessons.lesson.title == "Three cures"
    assert not user.window.welcome.isVisible()
    user.window.lessons.leave()
    user.window.close()
    (window := launch().window).greet()
    assert window.welcome.accept.text() == "Take the tour"


@pytest.mark.parametrize(("index", "wanted"), [(0, False), (1, True)])
def test_the_projector_leaves_the_form_to_the_step(user, index, wanted):
    user.window.open_lesson(TOUR)
    user.window.lessons.turn_to(index)
    for _ in ("on", "off"):
        user.press("F11")
        pause(20)
        assert user.tab.side.isVisible() == wanted


def test_the_tour_is_offered_until_it_is_answered(launch):
    user = launch()
    user.window.greet()
    pause(10)
    assert user.tab.controls.run.isEnabled()
    user.click(user.window.welcome.accept)
    assert user.window.lessons.lesson.title in TOUR.read_text(encoding="utf-8")
    user.window.close()
    (window := launch().window).greet()
    assert window.welcome is None
