import math

import pytest
from PySide6.QtWidgets import QApplication


def test_the_calculator_opens_on_the_published_example(user):
    user.go_to("bias")
    user.settle()
    assert "Expected bias: 0.301 (34% of the estimate)" in user.words()
    assert "Real replications have tended to fall further" in user.words()
    assert user.tab.form.rows["se"].note.text() == "SE = 0.439, z = 2.04, two-sided p = 0.042"


def test_a_hazard_ratio_is_not_taken_for_a_difference(user):
    tab = user.go_to("bias")
    user.type(estimate="0,60", ci="0,38 to 0,95")
    assert "probably a ratio" in tab.form.rows["ci"].note.text()
    user.click(user.field("ratio"))
    verdict = user.settle().now
    assert verdict.estimate == pytest.approx(math.log(0.6))
    assert verdict.se == pytest.approx(math.log(0.95 / 0.38) / 3.919928)
    user.click(tab.copy)
    copied = QApplication.clipboard().text()
    assert copied.startswith("The reported ratio is 0.6 (95% interval 0.38 to 0.95;")


def test_the_supposed_truth_and_the_estimate_can_be_dragged(user):
    chart = user.go_to("bias").results.chart
    verdict = user.settle().now
    user.drag(chart.plot("sampling"), (verdict.adjusted, 0.2), (1.5, 0.2))
    assert user.settle().settings.suppose == pytest.approx(1.5, abs=0.02)
    user.drag(chart.plot("curve"), (0.895, 0.5), (0.2, 0.5))
    assert user.settle().now.estimate == pytest.approx(0.2, abs=0.02)
    assert "the bias to expect in published studies of the same effect" in user.words()


def test_the_calculator_follows_the_stream(user):
    simulation = user.tab
    user.type(studies="60")
    user.pick(simulation.controls.speed, "25 a second")
    user.settle()
    calculator, estimates = user.go_to("bias"), set()
    calculator.framed.connect(lambda frame: estimates.add(frame.now.estimate))
    user.click(calculator.follow)
    verdict, study = user.settle().now, simulation.frame.now.latest_headline
    assert len(estimates) > 5
    assert verdict.significant
    assert verdict.true_error == pytest.approx(study.estimate - 0.5, abs=1e-5)
    assert "was predicted" in user.words()
    user.type(estimate="3")
    assert not calculator.follow.isChecked()
    assert user.settle().settings.truth is None
