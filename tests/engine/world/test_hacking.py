from dataclasses import fields
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from engine.errors import InputError
from engine.world.hacking import HACKING_LEVELS, Hackers, Hacking, Reports
from engine.world.hacking_data import Observations, correlate

MUCH = HACKING_LEVELS["much"]


def planned(count, mu, n, groups, seed=1):
    random, df = np.random.default_rng(seed), groups * (n - 1)
    error, variance = random.standard_normal(count), random.chisquare(df, count) / df
    return np.full(count, mu), error * np.sqrt(groups / n), np.sqrt(variance * groups / n)


def hackers(n=20, groups=2, sign=0, **practices):
    return Hackers(Hacking.of(**practices), n, groups, 0.05, sign, np.random.default_rng(2))


# Brute force over 400,000 studies each. The third is also in Simmons, Nelson & Simonsohn (2011),
# and the fourth in Armitage, McPherson & Rowe (1969).
@pytest.mark.parametrize(
    ("groups", "mu", "n", "sign", "practices", "share", "mean"),
    [
        (2, 0, 20, 0, {"outcomes": 2}, 0.0912, -0.0004),
        (2, 0, 20, 0, {"outcomes": 5, "outcome_correlation": 0}, 0.2255, -0.0003),
        (2, 0, 20, 0, {"peeks": 1}, 0.0766, -0.0004),
        (2, 0, 20, 0, {"peeks": 4, "peek_size": 20}, 0.1422, -0.0004),
        (2, 0, 20, 0, {"drop_outliers": True}, 0.1057, 0.0),
        (2, 0, 20, 0, {"subgroups": True}, 0.1168, -0.0007),
        (2, 0, 20, 0, MUCH, 0.7365, 0.0001),
        (2, 0.3, 20, 1, MUCH, 0.8463, 0.6254),
        (1, 0.2, 15, 1, {"outcomes": 2, "outcome_correlation": 0.3, "peeks": 3, "peek_size": 5,
                         "drop_outliers": True}, 0.5698, 0.3329),
    ],
)  # fmt: skip
def test_agrees_with_brute_force(groups, mu, n, sign, practices, share, mean):
    count = 40_000
    reports = hackers(n, groups, sign, **practices).report(*planned(count, mu, n, groups))
    for found, right in ((reports.significant, share), (mu + reports.error, mean)):
        assert found.mean() == pytest.approx(right, abs=0.001 + 3 * found.std() / count**0.5)


def one_by_one(values, mu, looks, sign):
    """The procedure as a person would follow it, with scipy's t-test."""

    def test(treated, control):
        result = stats.ttest_ind(treated, control)
        estimate = treated.mean() - control.mean()
        return estimate, estimate / result.statistic, result.df, result.pvalue

    def trimmed(group):
        return group[np.abs(stats.zscore(group, ddof=1)) <= 2]

    tests = 0
    for n in looks:
        for part in (slice(n), slice(0, n, 2), slice(1, n, 2)):
            for treated, control in values:
                pair = treated[part] + mu, control[part]
                for *result, p in (test(*pair), test(*map(trimmed, pair))):
                    tests += 1
                    if p < 0.05 and sign * result[0] >= 0:
                        return *result, tests
    return *test(values[0, 0] + mu, values[0, 1])[:3], tests


@pytest.mark.parametrize("sign", [0, -1])
def test_reports_the_first_significant_test_in_the_stated_order(sign):
    practices = {**MUCH, "outcomes": 2, "peeks": 1, "peek_size": 3}
    effect, error, se = planned(25, 0.1, 15, 2)
    reports = hackers(15, sign=sign, **practices).report(effect, error, se)
    values = hackers(15, sign=sign, **practices)._values(error, se)
    right = [one_by_one(values[:, study], 0.1, (15, 18), sign) for study in range(25)]
    found = effect + reports.error, reports.se, reports.df, reports.tests
    assert np.column_stack(found) == pytest.approx(np.array(right))
    assert 0 < reports.significant.sum() < 25


@pytest.mark.parametrize(
    ("n", "groups", "practices"),
    [(20, 2, MUCH), (20, 1, {"drop_outliers": True}), (395, 1, MUCH), (500, 2, MUCH)],
)
def test_batches_do_not_move_a_digit(n, groups, practices):
    studies = planned(60, 0.02, n, groups)
    whole, parted = (hackers(n, groups, **practices) for _ in range(2))
    cuts = [0, 0, *range(1, 30), 41, 60]
    parts = [
        parted.report(*(column[start:stop] for column in studies)) for start, stop in pairwise(cuts)
    ]
    reports = whole.report(*studies)
    for name in (field.name for field in fields(Reports)):
        joined = np.concatenate([getattr(part, name) for part in parts])
        assert np.array_equal(joined, getattr(reports, name))


def test_a_significant_planned_test_is_reported_as_it_is():
    effect, error, se = planned(2000, 0.4, 20, 2)
    reports = hackers(outcomes=2).report(effect, error, se)
    at_once = np.abs(effect + error) / se > stats.t.isf(0.025, 38)
    assert np.array_equal(reports.hacked, reports.significant & ~at_once)
    assert np.array_equal(reports.error == error, ~reports.hacked)


def test_one_more_outcome_or_peek_keeps_the_earlier_luck():
    studies = planned(2000, 0, 20, 2)
    fewer = hackers(outcomes=2, peeks=1).report(*studies).significant
    more = hackers(outcomes=3, peeks=2).report(*studies).significant
    assert more[fewer].all()
    assert more.sum() > fewer.sum()


@pytest.mark.parametrize("correlation", [-1 / 3, 0, 0.7, 1])
def test_outcomes_have_the_correlation_asked_for(correlation):
    outcomes = np.eye(4)
    correlate(outcomes, correlation)
    assert outcomes @ outcomes.T == pytest.approx(correlation + (1 - correlation) * np.eye(4))


def test_p_is_that_of_a_two_sample_t_test():
    values = np.random.default_rng(3).standard_normal((12, 2))
    assert Observations(values).test().p == pytest.approx(stats.ttest_ind(*values.T).pvalue)


@pytest.mark.parametrize(
    ("practices", "n", "field", "way_out"),
    [
        ({"outcomes": 4, "outcome_correlation": -0.4}, 20, "outcome_correlation", "-1/3"),
        ({"outcomes": 11}, 20, "outcomes", "10"),
        ({"peeks": 21}, 20, "peeks", "20"),
        ({"subgroups": True}, 3, "subgroups", "larger `n`"),
        ({"outcomes": 10}, 10**6, "n", "4 million"),
        ({"peeks": 20, "peek_size": 10**6}, 20, "peek_size", "4 million"),
    ],
)
def test_impossible_settings_name_the_field_and_the_way_out(practices, n, field, way_out):
    with pytest.raises(InputError, match=way_out) as refusal:
        Hacking.of(**practices).check_hacked_sizes(n, n, 2)
    assert refusal.value.field == field
