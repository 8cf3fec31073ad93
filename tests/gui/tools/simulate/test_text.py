import numpy as np
import pytest

from engine.learners.naive import Belief
from engine.tools.scenarios import presets
from engine.tools.simulate import TOOL
from gui.tools.simulate.readers import readers
from gui.tools.simulate.verdict import Outlook, Standing, judge
from tests.gui.frames import check, finished

NAN = float("nan")


@pytest.mark.parametrize(
    ("mean", "lean", "published", "standing"),
    [
        (1.19, 0, 9, Standing.HOLDS),
        (0.81, 0, 9, Standing.HOLDS),
        (1.2, 0, 9, Standing.TOO_HIGH),
        (0.8, 0, 9, Standing.TOO_LOW),
        (1.25, -0.5, 9, Standing.HOLDS),
        (0.85, -0.5, 9, Standing.TOO_LOW),
        (NAN, 0, 9, Standing.CANNOT_TELL),
        (NAN, 0, 0, Standing.NOTHING_TO_READ),
    ],
)
def test_a_belief_is_judged_by_its_own_95_percent_interval(mean, lean, published, standing):
    belief = Belief(np.array(mean), np.array(0.1), lean=lean)
    assert judge(belief, 1.0, published, NAN, se=1).standing is standing


@pytest.mark.parametrize(
    ("limit", "outlook"),
    [(1, Outlook.TRUTH), (1.005, Outlook.UNCLEAR), (0.9, Outlook.ASTRAY), (NAN, Outlook.UNCLEAR)],
)
def test_only_a_limit_at_the_truth_is_called_so(limit, outlook):
    assert judge(Belief(np.array(1.0), np.array(0.1)), 1.0, 9, limit, se=1).outlook is outlook


@pytest.mark.parametrize(
    ("world", "headline", "words"),
    [
        ({}, "50% of nulls hidden, the reader believes 0.526: too high", "will not cure"),
        ({"mu": -0.5}, "too low, as the truth is −0.5", "will not cure"),
        ({"shown_rho": 0}, "no nulls hidden, the reader believes 0.503, in line", "at the truth."),
        ({"n": 7, "rho": 0}, "too high", "bad luck"),
        ({"n": 7, "rho": 0.8, "learner": ["naive", "aware"]}, "is in line with it", "too sure"),
        ({"mu": 0, "n": 9, "peeks": 3, "expected_sign_only": True}, "p-hacking", "No formula"),
        ({"registered": 1, "peeks": 3}, "every study registered", "0 stayed in the drawer"),
        ({"n": 7, "rho": 0.8, "learner": ["aware", "fixed-n"]}, "is too high.", "will not cure"),
        ({"n": 7, "mu": -0.5, "learner": ["aware", "fixed-n"]}, "is too low.", "will not cure"),
        ({"studies": 5, "learner": ["aware"]}, "cannot tell", "has no belief"),
    ],
)
def test_the_words_follow_the_verdict(world, headline, words):
    commentary = finished("simulate", **world).commentary
    assert headline in commentary.headline
    assert words in " ".join(commentary.paragraphs)


def test_the_table_judges_at_95_percent_whatever_the_ribbon_covers():
    table = finished("simulate", rho=[0, 0.5], level=0.01).commentary.tables["Beliefs"]
    columns = {column.title: column.values for column in table.columns}
    assert columns["Holds the truth?"] == ["yes", "no: too high"]
    assert columns["95% interval"] == ["0.4925 to 0.5132", "0.5148 to 0.5363"]


def test_the_drawers_headline_gives_the_mean_of_what_is_published():
    frame = finished("simulate", view="drawer", n=10, rho=[0, 0.9])
    sample = frame.now.sample
    assert (
        f"average {sample.estimate[sample.published[1]].mean():.2f}." in frame.commentary.headline
    )


@pytest.mark.parametrize("example", presets(TOOL), ids=lambda example: example.title)
def test_an_examples_run_is_typical(example):
    frame = finished("simulate", **example.settings.values())
    check(frame)
    assert len(frame.commentary.headline) <= 150
    late = frame.now.numbers[1:] > frame.now.done / 10
    for reader in readers(frame.settings, frame.now):
        assert not (abs(reader.path.mean - reader.limit) > 2.5 * reader.path.sd)[late].any()
        assert (abs(np.diff(reader.path.mean[late])) < 1.5 * reader.path.sd[late][1:]).all()
        if reader.settings.registered == 1 or not (reader.rho or reader.settings.hacks):
            assert reader.verdict.standing is Standing.HOLDS
        elif reader.learner == "naive" and reader.level == frame.settings.shown:
            assert reader.verdict.standing is Standing.TOO_HIGH
