"""Every claim of every lesson, checked against the engine."""

import math
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from engine import ROOT
from engine.errors import InputError
from engine.lessons import TOUR, built_in
from engine.lessons.answers import Answer, answers_text, parse_answers, score, unfinished
from engine.lessons.lesson import Start, read_lesson
from engine.lessons.mystery import Mystery
from engine.lessons.references import holds, look_up
from engine.stream import finish
from gui.lessons.focus import focused
from gui.lessons.text import Span, filled, paragraphs, plain
from gui.presentation.glossary import meanings
from gui.presentation.numbers import MISSING
from tests.engine.running import frame_of

STEPS = {
    f"{path.stem.partition('-')[0]}.{number}": step
    for path in (TOUR, *built_in().values())
    for number, step in enumerate(read_lesson(path).steps, 1)
}
SEEDED = [
    name for name, step in STEPS.items() if step.claims and hasattr(step.scenario.settings, "seed")
]
# Never edit these: they are the lessons of the first release, and people have written their like.
FORMAT_1 = sorted(Path(__file__).with_name("format_1").glob("*.toml"))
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
    assert step.claims or step.only_reading
    assert broken(step, frame) == []
    explanation = plain(filled(step.explanation, frame.summary | step.hidden))
    assert MISSING not in explanation
    assert not re.search(r"[*{]", plain(step.text) + explanation)
    assert set(step.panels) <= frame.chart.titles.keys()
    columns = (column for table in frame.commentary.tables.values() for column in table.columns)
    assert set(step.rows) <= {
        value for column in columns if column.prose for value in column.values
    }


@pytest.mark.parametrize("name", SEEDED)
def test_a_step_owes_nothing_to_a_lucky_seed(name):
    step = STEPS[name]
    assert sum(not broken(step, played(step, seed=seed)) for seed in (2, 3, 4)) >= 2


@pytest.mark.parametrize("path", built_in().values(), ids=lambda path: path.stem)
def test_a_lesson_opens_on_a_picture_and_ends_with_a_recap(path):
    lesson = read_lesson(path)
    assert lesson.steps[0].start is not Start.HELD
    assert len(lesson.recap) >= 3


@pytest.mark.parametrize("name", ["4.4", "4.6", "9.1", "9.2", "9.3"])
def test_no_correction_is_drawn_before_the_lesson_comes_to_it(name):
    frame = played(step := STEPS[name])

    def corrections(step):
        (panel,) = replace(frame, presenter=focused(frame.presenter, step, Answer())).chart.panels
        drawn = [mark for mark in panel.marks if mark.colour == "corrected" and len(mark.x)]
        return len(drawn), "Model average" in panel.y.names

    assert corrections(step) == (0, False)
    assert corrections(replace(step, corrections=True))[0] == 1


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("Forecast, with 80%", "Forecast"),
        ("Plausible effect", "Plausible effect"),
        ("Published slopes", "Slope"),
        ("predicts 0.91 to 1.71", "Prediction interval"),
        ("Q's p = 0.095", "Q"),
    ],
)
def test_words_of_the_screen_are_in_the_glossary(words, term):
    assert meanings(words)[0].startswith(f"{term}:")


def test_the_answer_key_gives_the_right_choices():
    key = (ROOT / "teaching" / "answers.md").read_text(encoding="utf-8")
    right = {name: step.choices[step.answer - 1] for name, step in STEPS.items() if step.answer}
    assert dict(re.findall(r"^\| (\d\.\d) \| (.+?) \|", key, re.MULTILINE)) == right


def test_the_gum_does_nothing_and_can_be_published():
    moves = STEPS["7.1"].scenario.settings.play
    assert moves.assignment.truth == 0


def test_what_the_cures_leave_undone_is_as_the_lesson_says():
    def summary(name, **changes):
        return played(STEPS[name], studies=3000, **changes).summary

    def error(**changes):
        return summary("8.5", **changes)["series"][0]["error"]

    honest = {"outcomes": 1, "peeks": 0}
    assert min(error(n=100), error(rho=[0]), error(**honest)) > 0.5 > abs(error(rho=[0], **honest))
    small, large = (summary("8.3", mu=0, n=n)["share_significant"] for n in (20, 235))
    assert large == pytest.approx(small, abs=0.02)


def test_fitting_the_line_solves_the_mystery_as_well_as_it_says():
    step, solved, edges = STEPS["6.4"], 0, np.arange(-8, 14) * 0.49
    assert "Within 0.03 and 15 points" in plain(step.explanation)
    guesses = list(product(np.arange(0, 0.3, 0.01), np.arange(0.3, 0.99, 0.02)))
    expected = np.array([step.setup.expected_counts(edges, *guess) for guess in guesses])
    for seed in range(40):
        studies, truth = (mystery := step.with_seed(seed)).setup.studies, mystery.hidden
        bars = np.histogram(studies.z[studies.published], edges)[0]
        mu, rho = guesses[((expected - bars) ** 2).sum(axis=1).argmin()]
        solved += abs(mu - truth["mu"]) < 0.03 and abs(rho - truth["rho"]) < 0.15
    assert solved >= 32


def test_a_class_that_shares_a_seed_shares_a_mystery():
    first, second, other = (STEPS["6.4"].with_seed(seed) for seed in (5, 5, 6))
    estimates = [
        each.scenario.settings.studies.estimate.tolist() for each in (first, second, other)
    ]
    assert estimates[0] == estimates[1] != estimates[2]
    assert first.hidden == second.hidden != other.hidden


@pytest.mark.parametrize(
    ("k", "seed", "total"),
    [(500, 2, 181.656521057), (50, 3, 9.259130857), (5000, 4, 1859.33617037)],
)
def test_a_class_seed_gives_the_mystery_of_the_first_release(k, seed, total):
    assert Mystery.of(k=k, seed=seed).scenario().settings.studies.estimate.sum() == pytest.approx(
        total
    )


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_a_format_1_lesson_still_says_true_things(path):
    for step in read_lesson(path).steps:
        frame = played(step)
        assert broken(step, frame) == []
        assert MISSING not in filled(step.explanation, frame.summary | step.hidden)


def test_stars_are_emphasis_only_from_format_2(tmp_path):
    text = "text = 'a *b* **c** 2 * 3 \\* d'" + SCENARIO
    (path := tmp_path / "mine.toml").write_text(SMALLEST + text, encoding="utf-8")
    assert plain(read_lesson(path).steps[0].text) == "a *b* **c** 2 * 3 \\* d"
    path.write_text(SMALLEST.replace("1", "2") + text, encoding="utf-8")
    (spans,) = paragraphs(text := read_lesson(path).steps[0].text)
    assert [span for span in spans if span.stars] == [Span("b", 1), Span("c", 2)]
    assert plain(text) == "a b c 2 * 3 * d"


def test_only_settled_answers_are_scored_and_damaged_ones_are_blank():
    lesson = read_lesson(built_in()["The file drawer"])
    answers = [Answer(), Answer(3, {}, "right"), Answer(2, {}, "wrong"), Answer(2), Answer()]
    assert score(lesson, answers) == (1, 2, 4)
    assert unfinished(lesson, answers) == [4, 5]
    assert parse_answers(answers_text(answers), lesson) == answers
    for damaged in ("", "[]", "7", "[1, 2, 3, 4, 5]", answers_text(answers).replace("3", '"x"')):
        assert parse_answers(damaged, lesson) == [Answer()] * 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('format = 1\ntitle = "Mine"', "step is missing"),
        (SMALLEST + "mystery = {}" + SCENARIO, "Step 1: It can have"),
        (SMALLEST + 'start = "held"' + SCENARIO, "start must be one of shown, playing"),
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
    step = STEPS["4.5"]
    table = step.scenario.settings.studies
    assert f"of {math.exp(table.estimate[table.labels.index('ISIS-4')]):.2f}:" in step.explanation
