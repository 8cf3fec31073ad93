import json
from dataclasses import replace

import numpy as np
import pytest

from engine.tools.hack.study import Assignment, Play
from engine.world.hacking import HACKING_LEVELS
from gui.presentation.chart import Band, Line, Points, Rule
from gui.tools.hack import study_chart, study_text
from main import main
from tests.engine.running import plain, run, stopped
from tests.gui.frames import check, finished

MUCH = HACKING_LEVELS["much"]
WINNING = "outcome-2", "subgroup-1"


def marks(frame, panel, kind, **traits):
    (found,) = frame.chart.only(panel).panels
    return [
        mark
        for mark in found.marks
        if isinstance(mark, kind) and all(getattr(mark, key) == v for key, v in traits.items())
    ]


def test_nothing_shown_depends_on_the_truth_before_the_end():
    shown = []
    for truth in (0.0, 0.4):
        assignment = Assignment(2509)
        assignment.truth = truth
        play = Play(assignment, (*WINNING, "drop-outliers", "add-participants"))
        panels = [[plain(mark) for mark in each.marks] for each in study_chart.chart(play).panels]
        shown.append((panels, study_text.commentary(play)))
    np.testing.assert_equal(shown[0][0], shown[1][0])
    assert shown[0][1] == shown[1][1]
    assert finished("hack", mu=0.3).caption.endswith("Be the researcher. Study number = 2509.")


def test_the_dots_that_count_give_the_difference_that_is_tested():
    frame = finished("hack", moves=(*WINNING, "add-participants", "drop-outliers"))
    result, (dots,) = frame.settings.play.result, marks(frame, "data", Points, colour="published")
    treated = dots.x < 0.5
    assert dots.y[treated].mean() - dots.y[~treated].mean() == pytest.approx(35 * result.estimate)
    (crosses,), (rings,) = (marks(frame, "data", Points, colour=c) for c in ("hacked", "muted"))
    assert [len(each.x) for each in (dots, crosses, rings)] == [result.participants, 2, 30]


def test_the_trail_has_each_test_on_its_side_of_the_line():
    frame = finished("hack", moves=WINNING)
    (line,), (threshold,) = marks(frame, "trail", Line), marks(frame, "trail", Rule)
    assert np.exp(line.y) == pytest.approx([r.p for r in frame.settings.play.trail.values()])
    assert np.exp(threshold.at) == pytest.approx(0.05)
    for colour, tests in (("muted", [1, 2]), ("hacked", [3])):
        (dots,) = marks(frame, "trail", Points, colour=colour, hollow=False)
        assert dots.x.tolist() == tests


def test_the_reveal_draws_the_truth_the_claim_and_the_replication():
    moves = "outcome-2", "subgroup-2", "everyone", "outcome-1", "outcome-2", "subgroup-2", "publish"
    frame = finished("hack", assignment=8, moves=moves)
    play, (panel,) = frame.settings.play, frame.chart.only("reveal").panels
    assert panel.y.names == ("Test 1", "Test 2", "Your paper", "Replication")
    assert [rule.at for rule in marks(frame, "reveal", Rule, colour="ink")] == [0.4]
    for colour, row, result in (("hacked", 2, play.result), ("corrected", 3, play.replication)):
        (dot,), (bar,) = (marks(frame, "reveal", kind, colour=colour) for kind in (Points, Line))
        assert [*dot.y, *dot.x, *bar.x[:2]] == [row, result.estimate, result.low, result.high]


@pytest.mark.parametrize(
    ("number", "moves", "words"),
    [
        (2509, (), "gives p = 0.247, and journals want"),
        (2509, ("subgroup-2",), "Not significant"),
        (2509, WINNING, "You can publish “Chewing gum speeds up reading, in women”"),
        (2509, (*WINNING, "publish"), "in women”. The truth: there is no effect"),
        (2509, ("file-away",), "you were right"),
        (9, ("publish",), "it is real: +4.0 points, where you claimed +8.0"),
        (8, ("file-away",), "but the effect is real: +3.6 words a minute"),
        (8, ("outcome-2", "subgroup-2", "publish"), "distraction, in over 40s”. The truth: the"),
    ],
)
def test_headlines(number, moves, words):
    frame = finished("hack", assignment=number, moves=moves)
    check(frame)
    assert words in frame.commentary.headline


def test_the_labs_panels_show_the_labs():
    result = run("hack", view="labs", **MUCH)
    frame, table = result.frame, result.table("labs")
    hacked, planned = table["hacked"], table["significant"] & ~table["hacked"]
    for colour, which in (("hacked", hacked), ("published", planned)):
        assert len(marks(frame, "labs", Points, colour=colour)[0].x) == which.sum()
        (dots,) = marks(frame, "replications", Points, colour=colour)
        assert np.array_equal(
            [dots.x, dots.y], [table[k][which] for k in ("estimate", "replication")]
        )
        (bars,) = marks(frame, "p_curve", Band, colour=colour)
        counts, _ = np.histogram(table["p"][which], 5, (0, 0.05))
        assert (bars.high - bars.low)[::2] == pytest.approx(counts / table["significant"].sum())
    (climb,) = marks(frame, "rate", Line)
    assert climb.y[[0, -1]] == pytest.approx([planned.mean(), table["significant"].mean()])
    assert "no effect to find, yet 73.0% of 1,000" in frame.commentary.headline


def test_a_real_effect_is_never_called_a_false_positive():
    frame = finished("hack", view="labs", mu=0.3, peeks=1)
    assert "False" not in " ".join(frame.chart.titles.values())
    assert frame.commentary.headline.startswith("These labs study a true effect of 0.3")


@pytest.mark.parametrize("done", [0, 1])
@pytest.mark.parametrize("changes", [{"studies": 1, "n": 2}, {"mu": -1e6, **MUCH}, {"n": 10**9}])
def test_any_run_can_be_shown(done, changes):
    check(replace(stopped("hack", done, view="labs", **changes).frame, close_up=True))


@pytest.mark.parametrize(
    ("flags", "hands_on"), [([], False), (["--peeks", "1"], False), (["--assignment", "3"], True)]
)
def test_the_command_shows_what_its_flags_are_about(capsys, flags, hands_on):
    assert main(["hack", *flags, "--json"]) == 0
    assert (json.loads(capsys.readouterr().out)["study"] is not None) == hands_on
