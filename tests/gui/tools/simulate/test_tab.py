import numpy as np
import pytest


def test_the_form_says_what_n_it_leads_to(user):
    for power, n in (("0.9", 44), ("0.2", 7)):
        user.type(power=power)
        assert user.tab.form.rows["power"].note.text() == f"n = {n} in each study"


def test_nothing_published_is_a_gap(user):
    user.type(n="5", mu="0", alpha="1e-9", rho="1", studies="50")
    user.settle()
    assert "has no belief: nothing has been published" in user.words()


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
    user.pick(user.tab.examples, "The aware learner")
    user.settle()
    columns = {
        c.title: c.values for c in user.tab.results.commentary.tables["Beliefs"].cells.table.columns
    }
    assert float(columns["Its ρ"][-1]) == pytest.approx(0.8, abs=0.06)
    assert "Its τ" in columns
