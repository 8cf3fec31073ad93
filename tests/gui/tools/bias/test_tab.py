import math

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.tools.scenarios import read_scenario
from gui.export.page import Page
from gui.export.saving import save_figure
from gui.tools.bias.pasted_text import PASTED


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.tab.box.selectAll()
    QTest.keySequence(user.tab.box, QKeySequence.StandardKey.Paste)
    return user.settle()


def test_the_calculator_opens_on_an_everyday_two_tailed_result(user):
    user.go_to("bias")
    assert user.settle().settings.tails == 2
    assert user.tab.form.rows["se"].note.text() == "SE = 0.220, z = 2.27, two-sided p = 0.023"
    user.pick(user.tab.examples, "Just significant (Esarey 2013)")
    user.settle()
    assert "Expected bias: 0.301 (34% of the estimate)" in user.words()


def test_a_pasted_result_fills_the_fields_and_leaves_nothing_of_the_last(user):
    tab = user.go_to("bias")
    user.type(plausible="3")
    paste(user, "It held, F(1, 38) =\n4.62, p = .038.")
    assert (user.field("n").text(), user.field("df").text()) == ("40", "38")
    assert tab.form.rows["result"].note.text().startswith("Read as a correlation, r = 0.329.")
    report = paste(user, "HR 0·71 (0·52–0·97)").settings
    assert (report.ci, report.ratio, report.df, report.n) == ((0.52, 0.97), True, None, None)
    user.type(ci="0.51 to 0.99")
    assert "no longer match" in tab.form.rows["result"].note.text()
    assert paste(user, "t(38) = 2.15, p = .003") is None
    assert "gives p = 0.038" in tab.results.veil.text


def test_picking_from_a_paragraph_opens_that_result(user):
    tab = user.go_to("bias")
    paste(user, "First, z = 2.5. Then F(3, 80) = 2.9. Last, b = −3, SE = 1.")
    assert "2 results, and 1 that could not be read" in user.words()
    assert "no single direction" in user.words()
    assert tab.results.commentary.pages.currentWidget() is tab.results.commentary.tables[PASTED]
    user.pick(tab.found, "b = -3, SE = 1")
    assert user.settle().now.z == -3
    assert paste(user, "z = 4").now.z == 4
    assert not tab.found.isVisible()


def test_a_png_reopens_its_result_and_holds_none_of_the_text(user, tmp_path):
    user.go_to("bias")
    frame = paste(user, "Confidential: t(38) = 2.15")
    save_figure(path := tmp_path / "result.png", frame, Page.of(), None)
    assert b"Confidential" not in path.read_bytes()
    assert read_scenario(path).settings == frame.settings.changed(result=None)


def test_the_replication_can_be_dragged_to_a_size(user):
    chart = user.go_to("bias").results.chart
    before = paste(user, "r = .31, N = 100").now.forecast
    user.drag(chart.plot("plan"), (math.log(100), 0.2), (math.log(400), 0.2))
    frame = user.settle()
    assert frame.settings.replication_size == pytest.approx(4, abs=0.2)
    assert frame.now.forecast.replicates > before.replicates + 0.1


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
    user.pick(user.tab.examples, "Just significant (Esarey 2013)")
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
