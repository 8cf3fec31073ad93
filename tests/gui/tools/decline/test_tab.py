import pytest


def test_the_gate_can_be_dragged(user):
    chart = user.go_to("decline").results.chart
    user.settle()
    user.drag(chart.plot("share"), (2500, 0.5), (1000, 0.5))
    assert user.settle().settings.fade_from == pytest.approx(1000, abs=30)
