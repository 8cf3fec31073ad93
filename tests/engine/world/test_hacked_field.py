"""Hacking, registered reports and two groups, as a whole simulated field has them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from scipy import stats

from engine.errors import InputError
from engine.tools.simulate.settings import Simulation
from engine.world.hacking import HACKING_LEVELS
from engine.world.studies import Source, share_published
from tests.engine.running import plain, run, stumbling

MUCH = {"design": "two-groups", "n": 20, "mu": 0, **HACKING_LEVELS["much"]}
LEARNERS = ["naive", "fixed-n", "random-effects", "aware"]
RULES = ["basic", "steps", "gradual", "size"]


@pytest.mark.parametrize(
    ("world", "significant", "mean"),
    [  # by brute force, over 400,000 studies each
        ({"design": "two-groups", "n": 20, "mu": 0, "peeks": 1}, 0.0766, -0.0004),
        (MUCH | {"mu": 0.3, "expected_sign_only": True}, 0.8463, 0.6254),
        (
            {"n": 15, "mu": 0.2, "outcomes": 2, "outcome_correlation": 0.3, "peeks": 3}
            | {"peek_size": 5, "drop_outliers": True, "expected_sign_only": True},
            0.5698,
            0.3329,
        ),
    ],
)
def test_agrees_with_brute_force(world, significant, mean):
    found = run("simulate", rho=[0, 1], studies=20_000, **world)
    assert found.now.published[-1, 1] / 20_000 == pytest.approx(significant, abs=0.009)
    assert found.now.published_mean[0] == pytest.approx(mean, abs=0.007)


def test_with_everything_registered_false_positives_are_alpha_and_the_mean_is_unbiased():
    found = run("simulate", registered=1, rho=1, expected_sign_only=True, studies=200_000, **MUCH)
    (series,) = found.summary["series"]
    assert found.summary["share_significant"] == pytest.approx(0.05, abs=0.0015)
    assert (series["in_drawer"], found.summary["share_hacked"]) == (0, 0)
    assert abs(series["mean"]) < 3 * series["sd"]
    assert series["limit"] == pytest.approx(0, abs=1e-9)


def test_only_unregistered_hackers_change_their_study():
    world = {"design": "two-groups", "sizes": [10, 30], "tau": 0.2, "mu": 0.1, "rho": 1}
    honest = run("simulate", studies=4000, **world).table("studies")
    found = run("simulate", studies=4000, peeks=2, hackers=0.6, registered=0.25, **world)
    table = found.table("studies")
    assert_equal(table["honest_estimate"], honest["estimate"])
    changed = table["estimate"] != honest["estimate"]
    assert not (changed & (table["registered"] | honest["significant"])).any()
    assert changed[~honest["significant"]].mean() == pytest.approx(0.6 * 0.75, abs=0.03)
    assert_equal(table["hacked"], table["significant"] & ~honest["significant"])
    assert_equal(table["published_rho_1.0"], table["significant"] | table["registered"])
    assert set(table["n"]) == {10, 20, 30, 40, 50}
    assert found.now.hacked == table["hacked"].sum()
    assert_equal(found.now.sample.hacked, table["hacked"][found.now.sample.number - 1])


def test_a_rule_judges_a_hacked_study_by_its_own_test():
    found = run("simulate", **MUCH | {"n": 6}, rule="steps", rho=1, studies=3000)
    table = found.table("studies")
    p = 2 * stats.t.sf(abs(table["estimate"] / table["se"]), table["df"])
    risk = np.take([0, 0.3, 0.7, 1], np.searchsorted([0.01, 0.05, 0.1], p))
    assert_allclose(table["p"], p)
    assert_equal(table["significant"], p < 0.05)
    assert_equal(table["published_rho_1.0"], table["u"] >= risk)


def test_the_fitted_learners_read_a_hacked_study_at_the_size_it_reports():
    source = Source(Simulation.of(**MUCH | {"drop_outliers": False}))
    block = source.draw(500)
    assert_equal(source.design.df[block.group], block.df)
    assert_allclose(source.design.precision[block.group] / block.variance, block.precision)


def test_pace_does_not_move_a_digit():
    world = MUCH | {"n": None, "sizes": [8, 20], "hackers": 0.7, "registered": 0.1, "studies": 3000}
    fast, slow = run("simulate", **world), run("simulate", stumbling(900), **world)
    assert_equal(plain(slow.now), plain(fast.now))
    start = run("simulate", **world | {"studies": 77}).now.sample.estimate
    assert_equal(start, fast.table("studies")["estimate"][:77])


def test_hacking_leaves_no_honest_limit_in_force():
    limits = run("simulate", learner=LEARNERS, studies=1, hackers=0.01, **MUCH).now.limits
    assert np.isnan(list(limits.values())).all()


@pytest.mark.parametrize("rule", RULES)
def test_two_groups_end_at_their_limits_under_every_rule(rule):
    world = {"design": "two-groups", "sizes": [12, 40], "tau": 0.1, "registered": 0.2}
    found = run("simulate", rule=rule, rho=0.9, learner=LEARNERS, studies=200_000, **world)
    for series in found.summary["series"]:
        assert abs(series["mean"] - series["limit"]) < 4 * series["sd"] < 0.015
    published = found.now.published[-1, 0] / 200_000
    assert published == pytest.approx(share_published(found.settings), abs=0.004)


def test_the_aware_learner_recovers_the_truth_from_two_groups():
    world = {"design": "two-groups", "n": 10, "rho": 0.8, "learner": ["naive", "aware"]}
    fooled, wise = run("simulate", studies=500_000, **world).summary["series"]
    assert fooled["mean"] > 0.7
    assert wise["mean"] == pytest.approx(0.5, abs=0.006)
    assert wise["believed_rho"] == pytest.approx(0.8, abs=0.01)
    assert wise["limit"] == pytest.approx(0.5, abs=1e-5)


def test_the_share_published_allows_for_hacking():
    world = Simulation.of(rho=1, **MUCH)
    assert share_published(world) == pytest.approx(0.7365, abs=0.05)  # by brute force
    assert share_published(world.changed(hackers=0)) == pytest.approx(0.05)


def test_hacked_values_count_towards_the_time_and_the_limit():
    most = 2_000_000_000 // (2 * 40 * 3)
    world = Simulation.of(studies=most, **MUCH)
    assert world.seconds > 50 * world.changed(hackers=0).seconds
    assert world.changed(studies=2 * most, registered=0.5)
    with pytest.raises(InputError, match=r"studies .*2 billion .*hackers"):
        world.changed(studies=most + 1)


@pytest.mark.parametrize(
    ("world", "field", "way_out"),
    [
        ({"population": 100}, "population", "hackers"),
        ({"n": 3}, "subgroups", "larger `n`"),
        ({"outcome_correlation": -0.9}, "outcome_correlation", "lower `outcomes`"),
        ({"n": 10**8}, "n", "Lower"),
    ],
)
def test_impossible_settings_name_the_field_and_the_way_out(world, field, way_out):
    with pytest.raises(InputError, match=way_out) as refusal:
        Simulation.of(**MUCH | world)
    assert refusal.value.field == field


def test_a_caption_names_only_the_practices_in_use():
    hacking = {"outcomes", "outcome_correlation", "peeks", "peek_size", "hackers", "registered"}
    assert not hacking & set(Simulation.of().captioned())
    assert hacking & set(Simulation.of(peeks=1).captioned()) == {"peeks", "peek_size", "hackers"}
