import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def test_the_form_says_which_design_and_what_n_it_leads_to(user):
    note = user.tab.form.rows["power"].note
    assert note.text() == "Each study is one sample of 34. Two groups would need 64 each."
    user.pick(user.field("design"), "Two groups")
    user.type(power="0.9")
    assert note.text() == "Each study has two groups of 86."


def test_hacking_comes_in_three_strengths_and_follows_the_details(user):
    hacking = user.tab.hacking
    assert hacking.isVisible()
    assert hacking.currentText() == "None"
    user.pick(hacking, "Much")
    assert user.settle().now.hacked > 100
    assert "3 outcomes, 2 peeks" in user.tab.hacking_note.text()
    user.type(peeks="5")
    assert hacking.currentIndex() == -1
    user.type(hackers="0")
    assert hacking.currentText() == "None"
    user.pick(hacking, "Some")
    assert user.settle().settings.share_hacking == 1


def test_sliding_never_ends_in_a_fault(user):
    user.type(shown_rho="0.2")
    user.settle()
    rows = user.tab.form.rows
    QTest.keyClick(rows["rho"].sliders["rho"].sliders[1], Qt.Key.Key_Right)
    assert user.settle().settings.shown_rho == 0.21
    QTest.keyClick(rows["mu"].sliders["mu"].sliders[0], Qt.Key.Key_Home)
    assert user.settle().settings.mu == 0.1
    user.type(n="20")
    user.settle()
    QTest.keyClick(rows["mu"].sliders["mu"].sliders[0], Qt.Key.Key_Home)
    assert user.settle().settings.mu == 0


def test_nothing_published_is_a_gap(user):
    user.type(n="5", mu="0", alpha="1e-9", rho="1", studies="50")
    user.settle()
    assert "nothing has been published" in user.words()


def test_the_view_changes_without_a_new_run(user):
    now = user.tab.frame.now
    user.pick(user.field("view"), "The file drawer")
    assert user.tab.frame.now is now
    assert user.tab.results.chart.plot("funnel").isVisible()
    assert not user.tab.results.chart.plot("mean").isVisible()


def test_the_steps_of_the_rule_can_be_dragged(user):
    user.type(rho="0 1")
    user.pick(user.field("rule"), "Steps in p")
    user.settle()
    user.drag(user.tab.rule_plot, (np.log(0.022), 0.7), (np.log(0.022), 0.4))
    user.drag(user.tab.rule_plot, (np.log(0.1), 0.85), (np.log(0.3), 0.85))
    settings = user.settle().settings
    assert settings.step_risk == pytest.approx((0, 0.6, 0.7, 1), abs=0.03)
    assert settings.step_p == pytest.approx((0.01, 0.05, 0.3), rel=0.1)


def test_the_table_shows_what_the_aware_learner_believes(user):
    user.pick(user.tab.examples, "The aware reader")
    user.settle()
    columns = {
        c.title: c.values for c in user.tab.results.commentary.tables["Beliefs"].cells.table.columns
    }
    assert float(columns["Its ρ"][-1].rstrip("%")) == pytest.approx(80, abs=6)
    assert "Its τ" in columns
