import json
import math
import shlex

import pytest

from main import main
from tests.gui.tools.analyse.test_tab import workbook
from tests.gui.tools.analyse.typist import TABLE


@pytest.fixture
def analyse(capsys, tmp_path, monkeypatch):
    """The JSON, or else the refusal."""
    monkeypatch.chdir(tmp_path)

    def run(words, table=TABLE):
        (tmp_path / "t.csv").write_text(table, "utf-8")
        refused = main(["analyse", *shlex.split(words), "--json"])
        printed = capsys.readouterr()
        return printed.err if refused else json.loads(printed.out)

    return run


def fixed(found):
    return found["methods"]["fixed"]["estimate"]


@pytest.mark.parametrize(
    ("flags", "k", "clusters", "estimate"),
    [
        ("", 4, 4, 87.5 / 250),
        ("--without cruz", 3, 3, 37.5 / 150),
        ("--without 'Cruz 2003' 'Row 2' --without Bell", 1, 1, 0.2),
        ("--only LAB=South", 2, 2, 0.15),
        ("--only year=2001 --only year=2002 --only lab=north", 1, 1, 0.3),
        ("--only lab=north --without Cruz", 1, 1, 0.3),
        ("--estimate d --variance se", 4, 4, 9.5 / 30),
        ("--first 1", 1, 1, 0.3),
    ],
)
def test_flags_choose_the_studies_and_a_scenario_keeps_them(analyse, flags, k, clusters, estimate):
    found = analyse(f"t.csv {flags} --save s.toml")
    assert (found["k"], found["clusters"], fixed(found)) == (k, clusters, pytest.approx(estimate))
    assert analyse("s.toml") == found


def test_clusters_can_be_named_or_denied(analyse):
    assert analyse("t.csv --cluster lab --save s.toml")["clusters"] == 2
    assert analyse("s.toml --independent")["clusters"] == 4
    twice = TABLE.replace("Bell,2002", "Cruz,2003")
    assert analyse("t.csv", twice)["clusters"] == 3
    assert analyse("t.csv --independent", twice)["clusters"] == 4


def test_groups_are_of_the_studies_in_use(analyse):
    table = TABLE.replace("0.10,0.20", ",0.20") + "Eng,2005,0.6,0.2,South\nFox,2006,0.7,0.2,\n"
    groups = analyse("t.csv --by lab --without Zebedee", table)["groups"]
    assert [(group["name"], group["k"], fixed(group)) for group in groups] == [
        ("north", 1, pytest.approx(0.5)),
        ("south", 2, pytest.approx(0.4)),
        ("(blank)", 1, pytest.approx(0.7)),
    ]


def test_the_measure_can_be_changed_after_saving(analyse):
    counts = "study,ai,n1i,ci,n2i\nA,10,50,20,50\n"
    assert fixed(analyse("t.csv --measure rr --save s.toml", counts)) == pytest.approx(
        math.log(0.5)
    )
    assert fixed(analyse("s.toml --measure RD")) == pytest.approx(-0.2)


def test_another_outcome_is_not_read_with_the_columns_of_the_first(analyse):
    table = (
        "study,outcome,ai,n1i,ci,n2i,m1i,sd1i,m2i,sd2i\n"
        "A,death,10,50,20,50,,,,\nB,death,10,50,20,50,,,,\n"
        "A,pain,,50,,50,3,1,5,1\nB,pain,,50,,50,3,1,5,1\n"
    )
    analyse("t.csv --only outcome=death --save s.toml", table)
    pain = analyse("t.csv --only outcome=pain", table)
    assert fixed(pain) == pytest.approx(-2, abs=0.02)
    assert analyse("s.toml --only outcome=pain") == pain


def test_each_candidates_flags_lead_to_its_answer(analyse):
    table = "study,Cohen's d,se_d,g,se_g\nA,0.5,0.2,0.48,0.19\nB,0.5,0.1,0.48,0.1\n"
    advice = [line for line in analyse("t.csv", table).splitlines() if line.startswith("      --")]
    assert sorted(fixed(analyse(f"t.csv {flags}", table)) for flags in advice) == pytest.approx(
        [0.48, 0.5]
    )


def test_hidden_rows_are_used_with_a_note_or_left_out(analyse, tmp_path):
    workbook(
        tmp_path / "b.xlsx", hidden=[3], Data=[["d", "se"], [0.5, 0.2], [0.3, 0.1], [0.1, 0.2]]
    )
    found = analyse("b.xlsx")
    assert (found["k"], "hid" in " ".join(found["notes"])) == (3, True)
    assert analyse("b.xlsx --visible-rows")["k"] == 2


def test_unknown_columns_get_advice_in_flags(analyse):
    refusal = analyse("t.csv", "study,height\nA,1\nB,2\n")
    assert refusal.startswith("filedrawer: t.csv: No column")
    assert "--estimate" in refusal
    assert "Run it again" not in refusal


def test_the_limit_on_groups(analyse):
    table = "d,se,lab\n" + "".join(f"0.{n},0.2,g{n}\n" for n in range(2001))
    assert "--by would make 2,001 groups, which is past the limit of 2,000" in analyse(
        "t.csv --by lab", table
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--without Cruzz", "--without names no study in “Cruzz”. Did you mean “Cruz”?"),
        ("--without Zebedee Bell Cruz Diaz", "Every study is left out"),
        ("--only lab", "--only must be a column and a value"),
        ("--only lab=west", "holds “north” and “south”"),
        ("--only place=west", "--only must name one column"),
        ("--by place", "--by must name one column"),
        ("--cluster lab --independent", "--cluster cannot be given together with --independent"),
        ("--measure HR", "--measure must be one of"),
        ("--column sd=se", "--column must be one of"),
        ("--panels z path funnel forest methods", "--panels takes at most 4"),
        ("--report r.docx", "--report must name a file that ends in .html or .pdf"),
    ],
)
def test_bad_flags_are_refused_by_name(analyse, flags, words):
    assert words in analyse(f"t.csv {flags}")
