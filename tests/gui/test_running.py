"""The run controls, and that a picture is always that of the form."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from engine.stream import finish
from engine.tools.registry import TOOLS
from engine.tools.simulate.run import SimulationRun
from gui.dialogs.messages import Reporter
from gui.widgets.worker import Job
from tests.gui.user import LEFT, pause, wait_until


def final_means(settings):
    return finish(SimulationRun(settings)).opinions["naive"].mean[-1]


@pytest.mark.parametrize("name", TOOLS)
def test_no_tab_opens_blank_or_too_large(user, name):
    tab = user.go_to(name)
    assert user.settle().finished
    assert not tab.results.veil.isVisible()
    assert len(user.words()) > 80
    for panel in tab.frame.chart.panels:
        assert not tab.results.chart.plot(panel.name).grab().toImage().allGray()
    assert user.window.minimumSizeHint().width() <= 1280
    assert user.window.minimumSizeHint().height() <= 700


def test_a_run_streams_pauses_steps_and_ends_where_the_engine_does(user):
    tab, seen = user.tab, []
    tab.framed.connect(lambda frame: seen.append(frame.now.done))
    user.click(tab.controls.run)
    wait_until(lambda: len(set(seen)) > 5)
    user.click(tab.controls.run)
    pause(150)
    paused_at = tab.frame.now.done
    pause(100)
    assert 0 < paused_at == tab.frame.now.done < 1000
    user.click(tab.controls.step)
    wait_until(lambda: tab.frame.now.done > paused_at)
    assert f"Study {paused_at + 1} (n = 34) finds" in user.words()
    user.pick(tab.controls.speed, "As fast as possible")
    user.click(tab.controls.run)
    frame = user.settle()
    assert seen == sorted(seen)
    np.testing.assert_array_equal(frame.now.opinions["naive"].mean[-1], final_means(frame.settings))


def test_each_press_of_step_adds_one_study(user):
    for _ in range(3):
        user.press("F6")
    wait_until(lambda: user.tab.frame and user.tab.frame.now.done == 3)
    pause(80)
    assert user.tab.frame.now.done == 3
    assert user.tab.frame.chart.panels[0].x.last_tick < 11


def test_stop_keeps_the_picture_and_ends_the_thread(user):
    user.type(studies="100000000")
    wait_until(lambda: user.tab.frame)
    assert user.tab.frame.now.done == 0  # so long a run waits to be asked
    user.click(user.tab.controls.run)
    wait_until(lambda: user.tab.frame and user.tab.frame.now.done)
    user.click(user.tab.controls.stop)
    stopped = user.tab.frame
    assert user.settle() is stopped
    assert "stopped after" in stopped.caption


def test_editing_in_mid_run_never_shows_the_old_run(user):
    user.click(user.tab.controls.run)
    wait_until(lambda: user.tab.frame and user.tab.frame.now.done)
    user.type(mu="2")
    truths = []
    user.tab.framed.connect(lambda frame: truths.append(frame.now.truth))
    assert user.tab.frame is None
    assert not user.tab.exports[0].isEnabled()
    user.settle()
    assert set(truths) == {2}


def test_a_new_seed_gives_other_studies(user):
    before = user.tab.frame.now.opinions["naive"].mean[-1]
    user.pick(user.tab.controls.speed, "As fast as possible")
    user.click(user.tab.controls.seed)
    frame = user.settle()
    assert user.field("seed").text().replace(" ", "") == str(frame.settings.seed) != "1"
    assert (frame.now.opinions["naive"].mean[-1] != before).all()


def test_closing_in_mid_run_ends_the_thread(user):
    user.click(user.tab.controls.run)
    wait_until(lambda: user.tab.frame and user.tab.frame.now.done)
    user.window.close()
    wait_until(Job.all_done, seconds=2)


@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
@pytest.mark.parametrize("typed", ["0.005", "0,005", "5e-3"])
def test_a_number_means_the_same_in_any_locale(user, locale, typed):
    user.window.setLocale(QLocale(locale))
    user.type(alpha=typed)
    assert user.settle().settings.alpha == 0.005
    assert user.field("alpha").text() == typed


@pytest.mark.parametrize(
    ("typed", "marked", "words"),
    [
        ({"sigma": "0"}, "sigma", "“Spread σ” must be above 0"),
        ({"rho": "0 1.5"}, "rho", "limits of 0 and 1"),
        ({"power": "0.04"}, "power", "above “Significance α”"),
        ({"mu": "0"}, "power", "Give “Planned effect” or “Sample size n”"),
        ({"mu": "nan"}, "mu", "must be a number"),
        ({"studies": "100000001"}, "studies", "100 000 000"),
    ],
)
def test_bad_input_marks_its_field_and_veils_the_picture(user, typed, marked, words):
    user.type(**typed)
    assert user.settle() is None
    assert words in user.tab.form.rows[marked].note.text()
    assert user.tab.results.veil.isVisible()
    assert not user.tab.controls.run.isEnabled()
    user.menus.actions["Reset to defaults"].trigger()
    assert user.settle().finished
    assert not user.tab.results.veil.isVisible()


def test_a_hidden_field_cannot_block_the_form(user):
    user.pick(user.field("rule"), "Significance and size")
    user.type(min_size="x")
    user.pick(user.field("rule"), "Significance")
    assert user.settle().finished


def test_pointing_reads_out_and_the_wheel_zooms(user):
    plot = user.tab.results.chart.plot("nulls")
    place = plot.place_of(998, 100)
    QTest.mouseMove(plot.viewport(), plot.place_of(500, 100).toPoint())
    QTest.mouseMove(plot.viewport(), place.toPoint())
    assert "0% hidden: 193" in plot.readout.text()
    before = plot.place_of(500, 0)
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(
        place, QPointF(plot.mapToGlobal(place.toPoint())), QPoint(), QPoint(0, 240), *none, False
    )
    QApplication.sendEvent(plot.viewport(), wheel)
    assert plot.place_of(500, 0).x() < before.x() - 20
    QTest.mouseDClick(plot.viewport(), LEFT, pos=place.toPoint())
    assert abs(plot.place_of(500, 0).x() - before.x()) < 10


def test_an_unexpected_error_is_shown_and_the_app_lives_on(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", Reporter(user.window))
    with monkeypatch.context() as broken:
        broken.setattr(SimulationRun, "advance", lambda *_: 1 / 0)
        user.click(user.tab.controls.run)
        user.settle()
    buttons = user.dialog(QMessageBox).findChildren(QPushButton)
    user.click(next(each for each in buttons if each.text() == "Copy details"))
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    user.type(seed="2")
    assert user.settle().finished
