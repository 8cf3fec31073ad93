"""Every claim of every lesson, checked against the engine."""

import math
import re

import pytest

from engine.errors import InputError
from engine.lessons import built_in
from engine.lessons.lesson import read_lesson
from engine.lessons.references import holds, look_up
from engine.stream import finish
from gui.lessons.text import filled, paragraphs
from gui.presentation.numbers import MISSING
from tests.engine.running import frame_of

STEPS = {
    f"{path.stem[0]}.{number}": step
    for path in built_in()
    for number, step in enumerate(read_lesson(path).steps, 1)
}
SEEDED = [name for name, step in STEPS.items() if hasattr(step.scenario.settings, "seed")]
SMALLEST = 'format = 1\ntitle = "Mine"\n[[step]]\n'
SCENARIO = '\n[step.scenario]\ntool = "bias"\n'


def played(step, **changes):
    tool, settings = step.scenario.tool, step.scenario.settings.changed(**changes)
    return frame_of(tool, settings, finish(tool.start(settings)))


def broken(step, frame):
    return [claim for claim in step.claims if not holds(claim, frame.summary | step.hidden)]


@pytest.mark.parametrize("name", STEPS)
def test_a_step_says_only_what_its_run_shows(name):
    frame = played(step := STEPS[name])
    assert step.claims
    assert broken(step, frame) == []
    explanation = paragraphs(filled(step.explanation, frame.summary | step.hidden))
    assert MISSING not in explanation
    titles = {panel.title for panel in frame.chart.panels}
    assert set(re.findall("“(.+?)”", explanation)) <= titles


@pytest.mark.parametrize("name", SEEDED)
def test_a_step_owes_nothing_to_a_lucky_seed(name):
    step = STEPS[name]
    assert sum(not broken(step, played(step, seed=seed)) for seed in (2, 3, 4)) >= 2


def test_the_mystery_can_be_solved_as_well_as_it_says():
    step, solved = STEPS["6.4"], 0
    assert "Within 0.03 of μ and 0.15 of ρ" in step.explanation
    for seed in range(40):
        mystery = step.with_seed(seed)
        fit, truth = played(mystery).summary["methods"]["selection"], mystery.hidden
        solved += (
            abs(fit["estimate"] - truth["mu"]) < 0.03
            and abs(1 - fit["weight"] - truth["rho"]) < 0.15
        )
    assert solved >= 32


def test_a_class_that_shares_a_seed_shares_a_mystery():
    first, second, other = (STEPS["6.4"].with_seed(seed) for seed in (5, 5, 6))
    estimates = [each.scenario.settings.table.estimate.tolist() for each in (first, second, other)]
    assert estimates[0] == estimates[1] != estimates[2]
    assert first.hidden == second.hidden != other.hidden


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('format = 1\ntitle = "Mine"', "step is missing"),
        (SMALLEST, "Step 1: It needs either"),
        (SMALLEST + 'questoin = "?"' + SCENARIO, "Did you mean question?"),
        (SMALLEST + 'choices = ["a", "b"]\nanswer = 3' + SCENARIO, "one of the 2 choices"),
        (SMALLEST + SCENARIO + "se = -1", "Step 1: se must"),
        (SMALLEST + "[step.mystery]\nmu = [0.5, 0.1]", "lower end"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        read_lesson(path)
    assert cause in refusal.value.told()


@pytest.mark.parametrize("path", ["mean.__class__", "__import__('os')", "mean + 1", "rows[0]"])
def test_a_blank_is_looked_up_and_never_evaluated(path):
    with pytest.raises(InputError):
        look_up(path, {"mean": 1.0, "rows": [{"a": 1}]})


def test_a_false_claim_does_not_hold():
    summary = {"rows": [{"rho": 0.5, "mean": 0.6}, {"rho": 0.0, "mean": None}]}
    assert holds("0.5 < rows[rho=0.5].mean <= 0.6", summary)
    assert not holds("0.5 < rows[rho=0.5].mean < 0.6", summary)
    assert not holds("rows[rho=0].mean < 1", summary)


def test_the_largest_magnesium_trial_is_quoted_rightly():
    step = STEPS["4.4"]
    table = step.scenario.settings.table
    assert f"of {math.exp(table.estimate[table.labels.index('ISIS-4')]):.2f}:" in step.explanation
