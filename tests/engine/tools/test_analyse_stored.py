"""A table in a scenario: format 2, and the way there from format 1."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.errors import InputError
from engine.files.documents import parse_document
from engine.lessons.lesson import lesson_from
from engine.tables import Role, Sheet, Wishes, paste_sheet
from engine.tables.document import Document
from engine.tools.analyse import TOOL
from engine.tools.analyse.settings import Analysis
from engine.tools.scenarios import parse_scenario, read_scenario, scenario_text, shareable_text
from tests.engine.running import run

FORMAT_1 = Path(__file__).with_name("format_1")
# What the first release gave: studies, scale, and the random-effects estimate.
RELEASED = {
    "passive_smoking": (37, "log ratio", 0.218889232),
    "magnesium": (16, "log ratio", -0.766589880),
    "teacher_expectancy": (19, "plain", 0.083701242),
    "red_romance": (81, "plain", 0.207332880),
}


def again(settings):
    return parse_scenario(scenario_text(TOOL, settings)).settings


def summary(settings):
    return run("analyse", **settings.values()).summary


@pytest.mark.parametrize("name", RELEASED)
def test_a_format_1_example_gives_what_it_gave(name):
    setup = f'tool = "analyse"\ntable = "{name}"'
    lesson = lesson_from(
        parse_document(f'format = 1\ntitle = "T"\n[[step]]\n[step.scenario]\n{setup}')
    )
    from_file = parse_scenario(f"format = 1\n{setup}").settings
    k, scale, estimate = RELEASED[name]
    assert lesson.steps[0].scenario.settings == from_file
    found = summary(again(from_file))
    assert (found["k"], found["clusters"], found["scale"]) == (k, k, scale)
    assert found["methods"]["random"]["estimate"] == pytest.approx(estimate, abs=1e-7)


def test_an_example_that_format_1_saved_as_rows_is_known_again():
    text = (FORMAT_1 / "saved_example.toml").read_text("utf-8")
    assert parse_scenario(text).settings == Analysis.of(table="magnesium")
    changed = parse_scenario(text.replace("-0.830", "-0.930")).settings
    assert changed.studies.estimate[0] == pytest.approx(-0.930, abs=1e-3)


def test_format_1_rows_escape_the_readers_doubts():
    rows = [("Ames", 0.5, 0.2), ("Ames", 0.3, 0.2), ("Total", 0.4, 1e-9), ("Bell", -999, 0.1)]
    listed = ", ".join(f'{{ study = "{a}", estimate = {b}, se = {c} }}' for a, b, c in rows)
    text = f'format = 1\ntool = "analyse"\n[table]\nscale = "correlation"\nstudies = [{listed}]'
    studies = again(parse_scenario(text).settings).studies
    assert list(zip(studies.labels, studies.estimate, studies.se, strict=True)) == rows
    assert (studies.cluster_count, studies.scale.value) == (4, "correlation")


def test_format_1_rows_can_be_edited_and_ticked_out():
    old = read_scenario(FORMAT_1 / "analyse.toml").settings
    assert old.changed(without="=A1").studies.estimate.tolist() == [0.1, 0.4]
    new = again(old.changed(table=old.table.with_cells(2, [0, 2], [["Cole", "0.9"]]))).studies
    assert (new.estimate.tolist(), new.scale) == ([0.6, 0.1, 0.9], old.studies.scale)
    np.testing.assert_equal(new.years, old.studies.years)


def test_any_sheet_and_choices_come_back_whole():
    rng = random.Random(2)

    def cell():
        text = "".join(rng.choices("a\"'\\\n\r\t\0\x7f=[]#é😀0.,", k=rng.randrange(6)))
        return rng.choice([text, rng.gauss(0, 1) * 10.0 ** rng.randint(-300, 300)])

    for count in range(20):
        sheet = Sheet.of(
            "😀", ["a=b", 'd "x"', "se"], [[cell() for _ in "abc"] for _ in range(count)]
        )
        sheet = replace(sheet, hidden=frozenset({2}), misaligned=frozenset({3}), decimal_comma=True)
        wishes = Wishes(estimate="se", column={Role.LABEL: "a=b"}, level=0.9, all_outcomes=True)
        table = Document(sheet, "f.xlsx", wishes, count % 2 == 0, ("Note",), "Credit", edited=True)
        choices = {"without": ("😀\x7f", 2), "only": (("a=b", "c=d"), ("se", "")), "measure": "RR"}
        back = again(settings := Analysis.of(table=table, **choices))
        assert vars(back.table) == vars(table)
        assert back.changed(table=table) == settings


def test_a_table_never_travels_unseen():
    table = Document(paste_sheet("d,se\n1,1\n2,1"), "Mine")
    assert shareable_text(replace(TOOL, shareable=True), Analysis.of(table=table)) is None


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("rows = [[2, 1]]", "rising row number and 2 cells"),
        ("rows = [[3, 1, 1], [2, 1, 1]]", "rising row number"),
        ("rows = [7]", "rising row number"),
        ("rows = [[2, true, 1]]", "only numbers, and text"),
        ("rows = [[2, nan, 1]]", "only numbers, and text"),
        ("rows = []\nhidden = [[1]]", "hidden must be a whole number"),
        ("rows = []\ncolumns = { se = 'x' }", "se must name one column"),
        ("rows = []\ncolumns = { sd = 'se' }", "“sd” is unknown"),
        ("rows = []\nsettled = 1", "settled must be true or false"),
        ("", "rows is missing"),
    ],
)
def test_a_faulty_table_is_refused_by_name(lines, words):
    with pytest.raises(InputError, match=words):
        parse_scenario(f'format = 2\ntool = "analyse"\n[table]\nheaders = ["d", "se"]\n{lines}')
