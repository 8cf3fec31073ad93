import random

import pytest

from engine.errors import InputError
from engine.tables import Role, Sheet, Wishes, paste_sheet, read_sheets
from engine.tables.document import Document
from engine.tables.sheets import MAX_ROWS
from engine.tools.analyse.settings import Analysis


def pasted(text):
    return Document(paste_sheet(text), "Pasted").settle(Wishes())


def test_edits_match_those_of_a_plain_list_and_spare_the_original():
    rng = random.Random(1)
    first = table = Document.blank({Role.LABEL: "study", Role.ESTIMATE: "d", Role.SE: "se"})
    plain = []
    for step in range(300):
        if plain and rng.random() < 0.3:
            del plain[at := rng.randrange(len(plain))]
            table = table.without_rows({table.sheet.rows[at]})
        else:
            top, columns = rng.randint(0, len(plain)), rng.sample(range(3), 2)
            block = [[f"{step}a{n}", f"{step}b{n}"] for n in range(rng.randint(1, 3))]
            table = table.with_cells(top, columns, block)
            plain += [[""] * 3 for _ in range(top + len(block) - len(plain))]
            for row, cells in zip(plain[top:], block, strict=False):
                row[columns[0]], row[columns[1]] = cells
        assert [list(row) for row in table.sheet.body] == plain
        assert list(table.sheet.rows) == sorted(set(table.sheet.rows))
    assert first.sheet.body == ()


def test_an_edit_cannot_change_which_columns_are_read():
    table = pasted("study,d,se\nA,0.5,0.2\nB,0.1,0.1").with_column("g").with_column("se_g")
    table = table.with_cells(0, [3, 4], [["9", "1"], ["8", "1"]])
    assert Analysis.of(table=table).studies.estimate.tolist() == [0.5, 0.1]
    table = table.with_role("g", Role.ESTIMATE).with_role("se_g", Role.SE)
    assert Analysis.of(table=table).studies.estimate.tolist() == [9, 8]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda table: table.with_cells(0, [2], [["1", "2"]]), "past the last column"),
        (lambda table: table.with_cells(1, [0], [["1"]] * MAX_ROWS), "limit of 100,000"),
        (lambda table: table.with_column(" SE "), "no other column"),
    ],
)
def test_an_edit_that_would_lose_something_is_refused(edit, words):
    with pytest.raises(InputError, match=words):
        edit(pasted("study,d,se\nA,0.5,0.2\nB,0.1,0.1"))


@pytest.mark.parametrize(
    "text",
    [
        'study,d,se\n"Müller, ""Li""",-0.5,0.2\nИванов,+0.1,1e-1\nC,0.3,0.2',
        "study;d;se\nA;1,234;0,200\nB;-2,100;0,300",
        "study,d,se\nA,0.5,0.2\nB,2001,0.1,0.3\nC,0.3,0.1\nD,0.2,0.1",
    ],
)
def test_a_saved_table_gives_the_same_studies(text, tmp_path):
    (table := pasted(text)).write_csv(path := tmp_path / "a.csv")
    again = Document.from_file(path, read_sheets(path), 0)
    before, after = (Analysis.of(table=each).studies for each in (table, again))
    assert (after.labels, len(after.skipped)) == (before.labels, len(before.skipped))
    assert (after.estimate.tolist(), after.se.tolist()) == (
        before.estimate.tolist(),
        before.se.tolist(),
    )


def test_a_saved_table_holds_no_formula_and_every_digit(tmp_path):
    sheet = Sheet.of("a", ["@name", "d"], [["=1+1", "-0.5"], ["-A1", 0.1 + 0.2]])
    Document(sheet, "a").write_csv(path := tmp_path / "a.csv")
    lines = ["'@name,d", "'=1+1,-0.5", "'-A1,0.30000000000000004"]
    assert path.read_text("utf-8-sig").splitlines() == lines
