import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def test_the_gate_can_be_dragged(user):
    chart = user.go_to("decline").results.chart
    user.settle()
    user.drag(chart.plot("share"), (2500, 0.5), (1000, 0.5))
    assert user.settle().settings.fade_from == pytest.approx(1000, abs=30)


def test_a_slider_changes_the_world_and_keeps_the_luck(user):
    tab = user.go_to("decline")
    before = user.settle()
    QTest.keyClick(tab.form.rows["beta"].sliders["beta"].sliders[0], Qt.Key.Key_Right)
    after = user.settle()
    assert after.settings.beta == 0.52
    assert after.now.sample[1] == pytest.approx(before.now.sample[1] + 0.02)
