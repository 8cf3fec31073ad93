from itertools import product

import numpy as np
import pytest
from scipy import stats

from engine.errors import InputError
from engine.tools.hack import TOOL
from engine.tools.hack.moves import Specification
from engine.tools.hack.settings import Researcher
from engine.tools.hack.study import Assignment, Ending, Play
from engine.tools.scenarios import parse_scenario, scenario_text
from engine.world.hacking import HACKING_LEVELS
from tests.engine.running import plain, run, stopped, stumbling

MUCH = HACKING_LEVELS["much"]
WINNING = ("outcome-2", "subgroup-1")  # in the study that is handed out first


def labs(**changes):
    return run("hack", view="labs", **changes)


def test_every_trick_at_once_agrees_with_brute_force():
    summary = labs(studies=40_000, **MUCH).summary
    assert summary["share_significant"] == pytest.approx(0.7365, abs=0.008)
    assert summary["share_significant_as_planned"] == pytest.approx(0.05, abs=0.004)
    assert summary["share_replicated"] == pytest.approx(0.025, abs=0.003)
    assert summary["mean_replication_size"] == pytest.approx(0, abs=0.002)
    assert summary["p_curve"][-1] > 0.2 > summary["p_curve"][0]


def test_preregistered_labs_have_the_power_of_one_t_test():
    # R: power.t.test(n = 20, delta = 0.5, strict = TRUE)$power
    summary = labs(studies=100_000, mu=0.5, preregistered=True, **MUCH).summary
    assert summary["share_significant"] == pytest.approx(0.3379, abs=0.005)
    assert summary["mean_significant"] > 0.8
    assert summary["mean_replication"] == pytest.approx(0.5, abs=0.002)
    assert summary["most_tests"] == 1


def test_only_the_hackers_share_hack():
    summary = labs(studies=40_000, hackers=0.25, **MUCH).summary
    assert summary["share_significant"] == pytest.approx(0.75 * 0.05 + 0.25 * 0.7365, abs=0.007)


def test_the_table_holds_the_labs_that_the_summary_counts():
    result = stopped("hack", 2500, view="labs", studies=5000, mu=0.2, **MUCH)
    table, summary = result.table("labs"), result.summary
    found, sign = table["significant"], np.sign(table["estimate"])
    assert table["lab"].tolist() == list(range(1, 2501))
    assert table["p"] == pytest.approx(
        2 * stats.t.sf(np.abs(table["estimate"] / table["se"]), table["df"])
    )
    assert np.array_equal(found, table["p"] < 0.05)
    for key, column in {
        "mean_significant": table["estimate"],
        "mean_replication": table["replication"],
        "mean_claimed_size": sign * table["estimate"],
        "mean_replication_size": sign * table["replication"],
        "share_replicated": table["replicates"],
    }.items():
        assert summary[key] == pytest.approx(column[found].mean())
    counts, _ = np.histogram(table["p"][found], 5, (0, 0.05))
    assert summary["p_curve"] == pytest.approx(counts / found.sum())


@pytest.mark.parametrize("n", [20, 300])
def test_pace_does_not_move_a_digit(n):
    changes = {"studies": 40_000 // n, "n": n, "hackers": 0.9, **MUCH}
    paced = run("hack", stumbling(200), view="labs", **changes)
    np.testing.assert_equal(plain(paced.now), plain(labs(**changes).now))


@pytest.mark.parametrize("changes", [{"hackers": 0.7}, {"preregistered": True}])
def test_simulation_draws_the_same_studies_from_the_strategy(changes):
    ours = labs(mu=0.2, seed=7, **MUCH, **changes)
    theirs = run("simulate", **ours.settings.as_field()).now
    assert theirs.significant == ours.summary["significant"]
    assert theirs.sample.estimate == pytest.approx(ours.now.shown.estimate)


def test_each_analysis_is_a_t_test_of_the_exported_raw_data():
    played = run("hack", moves=["add-participants"])
    table, assignment = played.table("participants"), played.settings.play.assignment
    story = assignment.story
    for (index, outcome), part, drop in product(enumerate(story.outcomes), range(3), (False, True)):
        inside = table["subgroup"] == story.subgroups[part - 1] if part else True
        column = table[f"{outcome.name} ({outcome.unit})"]
        groups = [column[inside & (table["group"] == name)] for name in story.groups]
        if drop:
            groups = [each[np.abs(stats.zscore(each, ddof=1)) <= 2] for each in groups]
        right, ours = (
            stats.ttest_ind(*groups),
            assignment.result(Specification(index, part, drop, 1)),
        )
        assert (ours.p, ours.participants) == pytest.approx((right.pvalue, right.df + 2))
        assert np.multiply((ours.low, ours.high), outcome.sd) == pytest.approx(
            right.confidence_interval()
        )


def test_most_studies_have_no_effect_and_replications_find_the_truth():
    assignments = [Assignment(number) for number in range(1, 401)]
    truths = np.array([each.truth for each in assignments])
    found = np.array([each.replication(Specification()).estimate for each in assignments])
    assert (truths == 0).mean() == pytest.approx(0.8, abs=0.06)
    assert np.sqrt(np.mean((found - truths) ** 2)) == pytest.approx((2 / 500) ** 0.5, rel=0.12)


@pytest.mark.parametrize(
    ("number", "moves", "ending"),
    [
        (2509, (*WINNING, "publish"), Ending.FALSE_POSITIVE),
        (2509, (*WINNING, "file-away"), Ending.RIGHTLY_FILED),
        (2509, ("publish",), Ending.RIGHTLY_FILED),
        (9, ("publish",), Ending.TRUE_POSITIVE),
        (8, ("file-away",), Ending.MISSED),
        (8, ("outcome-2", "subgroup-2", "publish"), Ending.WRONG_SIGN),
    ],
)
def test_endings(number, moves, ending):
    assert Play(Assignment(number), moves).ending is ending


def test_going_back_to_a_test_is_no_new_test_but_stays_in_the_strategy():
    play = Play(Assignment(1), ("outcome-3", "outcome-1", "subgroup-2", "everyone"))
    assert (len(play.trail), play.analysis) == (3, Specification())
    assert Researcher.of(**play.strategy) == Researcher.of(outcomes=2, subgroups=True)


def test_the_summary_keeps_the_truth_until_the_end():
    before, after = (
        run("hack", assignment=9, moves=moves).summary["study"] for moves in ([], ["publish"])
    )
    assert [before[key] for key in ("truth", "ending", "replication")] == [None] * 3
    assert (after["truth"], after["ending"], after["published"]) == (0.4, "true_positive", True)


def test_a_played_study_is_saved_whole():
    played = Researcher.of(moves=("add-participants", "add-participants", *WINNING, "publish"))
    assert parse_scenario(scenario_text(TOOL, played)).settings == played


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"moves": ["cheat"]}, "moves", "one of outcome-1"),
        ({"moves": "publish"}, "moves", "list"),
        ({"moves": ["publish", "outcome-2"]}, "moves", "must stop"),
        ({"moves": ["add-participants"] * 7}, "moves", "at most 6"),
        ({"n": 3, "subgroups": True}, "subgroups", "at least 4"),
        ({"studies": 10**8, "peeks": 1}, "studies", "2 billion"),
    ],
)
def test_refusals(changes, field, words):
    with pytest.raises(InputError, match=words) as refusal:
        Researcher.of(**changes)
    assert refusal.value.field == field
