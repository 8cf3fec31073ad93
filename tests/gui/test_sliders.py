"""Sliders, with a real mouse and keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from engine.parameters import Number
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named
from gui.widgets.forms.sliders import stops
from tests.engine.running import run
from tests.gui.user import LEFT, pause, wait_until


def slider(user, name, index=0):
    return user.tab.form.rows[name].sliders[name].sliders[index]


def at(slider, share):
    return QPoint(round(share * slider.width()), slider.height() // 2)


def caught_up(user):
    wait_until(lambda: user.tab.frame and user.tab.frame.settings == user.tab.form.read())
    return user.settle()


def test_the_picture_follows_a_drag_with_the_same_luck(user):
    strongest, seen = slider(user, "rho", 2), []
    user.tab.framed.connect(lambda frame: seen.append(frame.settings.rho))
    QTest.mousePress(strongest, LEFT, pos=at(strongest, 0.5))
    for share in (0.6, 0.7, 0.8):
        QTest.mouseMove(strongest, at(strongest, share))
        caught_up(user)
    for share in (0.85, 0.9, 1.2):  # too quick for any run to end in between
        QTest.mouseMove(strongest, at(strongest, share))
    QTest.mouseRelease(strongest, LEFT, pos=at(strongest, 1.2))
    frame = caught_up(user)
    assert len(set(seen)) >= 4
    assert user.field("rho").text() == "0, 0.2, 1"
    assert frame.summary["series"][-1] == pytest.approx(
        run("simulate", rho=[0, 0.2, 1]).summary["series"][-1], nan_ok=True
    )


def test_one_level_passes_over_another_without_a_fault(user):
    middle = slider(user, "rho", 1)
    for _ in range(35):
        QTest.keyClick(middle, Qt.Key.Key_Right)
        assert not user.tab.form.rows["rho"].at_fault
    assert caught_up(user).settings.rho == (0, 0.55, 0.5)


def test_typing_stays_exact_and_stretches_the_slider(user):
    user.type(mu="2.71828")
    assert user.settle().settings.mu == 2.71828
    assert slider(user, "mu").value() == slider(user, "mu").maximum()


def test_axes_only_grow_while_a_slider_is_held(user):
    plot, power = user.tab.results.chart.plot("nulls"), slider(user, "power")
    before = plot.place_of(0, 100).y()
    QTest.mousePress(power, LEFT, pos=at(power, 0.97))
    caught_up(user)
    assert plot.place_of(0, 100).y() == pytest.approx(before, abs=8)
    QTest.mouseRelease(power, LEFT, pos=at(power, 0.97))
    pause(10)
    assert plot.place_of(0, 100).y() < before - 20


@pytest.mark.parametrize("name", TOOLS)
def test_every_slider_offers_many_values_that_its_field_accepts(name):
    sliding = [each for each in tool_named(name).settings.parameters().values() if each.slider]
    assert sliding
    for parameter in sliding:
        assert len(stops(getattr(parameter.kind, "item", parameter.kind), *parameter.slider)) >= 8


def test_the_values_are_round():
    assert stops(Number(above=0, below=1), 0, 1) == [step / 100 for step in range(1, 100)]
    wide = stops(Number(whole=True), 10, 10_000)
    assert (wide[0], wide[-1]) == (10, 10_000)
    assert 200 < wide[len(wide) // 2] < 500
    assert all(len(str(value).rstrip("0")) <= 2 for value in wide)
