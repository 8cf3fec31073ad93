"""The command line, whose names outside scripts rely on."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from engine import ROOT
from main import main

MAGNESIUM = str(ROOT / "assets" / "literatures" / "magnesium.csv")
COMMANDS = {
    "simulate": ["--studies", "200"],
    "bias": ["--estimate", "-2e-3", "--se", "1e-3"],
    "decline": ["--studies", "300"],
    "analyse": [MAGNESIUM],
    "worlds": ["--worlds", "60", "--k", "30"],
}


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def test_the_json_has_its_fixed_keys(run):
    found = {name: run(name, *words) for name, words in COMMANDS.items()}
    assert found["simulate"]["n"] == 34
    series = {"rho", "learner", "mean", "sd", "published", "published_nulls", "limit"}
    assert series <= found["simulate"]["series"][0].keys()
    opinions = {"se", "expected_bias", "median_unbiased", "shrunk", "right_sign", "replicates"}
    assert opinions <= found["bias"].keys()
    assert found["bias"]["estimate"] == -0.002
    assert {"share_significant", "mean_significant", "mean_all"} <= found["decline"].keys()
    analysed = found["analyse"]
    assert (analysed["k"], analysed["direction"], analysed["skipped"]) == (16, "negative", [])
    assert analysed["methods"]["selection"]["estimate"] == pytest.approx(0.038, abs=1e-3)
    scores = {"rho", "method", "bias", "rmse", "coverage", "rejects", "failed"}
    assert scores <= found["worlds"]["results"][0].keys()


def test_what_does_not_exist_is_null(run):
    (series,) = run("simulate", "--mu", 0, "--n", 3, "--alpha", 1e-9, "--rho", 1, "--studies", 5)[
        "series"
    ]
    assert (series["mean"], series["sd"], series["limit"], series["published"]) == (
        None,
        None,
        None,
        0,
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_each_tool_exports_and_runs_again_from_its_scenario(run, name, tmp_path, capsys):
    figure, table, saved = (tmp_path / f"out.{ending}" for ending in ("svg", "csv", "toml"))
    first = run(
        name, *COMMANDS[name], "--figure", figure, "--caption", "--table", table, "--save", saved
    )
    texts = [
        each.text for each in ElementTree.parse(figure).iter("{http://www.w3.org/2000/svg}text")
    ]
    assert any(text.startswith("File Drawer, ") for text in texts)
    assert len(table.read_text().splitlines()) > 1
    assert run(name, saved) == first
    assert main([name, str(saved)]) == 0
    assert not re.search(r"\bnan\b", capsys.readouterr().out)


def test_a_caption_breaks_between_settings(run, tmp_path):
    run("simulate", "--power-range", 0.2, 0.9, "--figure", tmp_path / "a.svg", "--caption")
    drawn = ElementTree.parse(tmp_path / "a.svg").iter("{http://www.w3.org/2000/svg}text")
    lines = [each.text for each in drawn if ";" in each.text]
    assert len(lines) > 1
    assert all(line.endswith((";", ".")) for line in lines)


def test_a_flag_overrides_the_file(run, tmp_path):
    run("simulate", "--n", 5, "--studies", 50, "--save", saved := tmp_path / "s.toml")
    changed = run("simulate", saved, "--power", 0.9)
    assert (changed["n"], changed["studies"]) == (44, 50)


def test_a_pdf_has_real_text_and_a_png_its_dpi(run, tmp_path):
    run("simulate", "--figure", tmp_path / "a.pdf", "--page", "column", "--panel", "mean")
    assert b"/FontFile2" in (tmp_path / "a.pdf").read_bytes()
    run("simulate", "--figure", tmp_path / "a.png", "--width", 254, "--height", 127, "--dpi", 72)
    with Image.open(tmp_path / "a.png") as image:
        assert (image.size, round(image.info["dpi"][0])) == ((720, 360), 72)


def test_a_users_text_stays_text_and_their_rows_stay_out_of_a_png(run, tmp_path):
    (table := tmp_path / "$x$ &amp;.csv").write_text("study,d,se\n=A1,0.4,0.1\nSecret,0.2,0.2\n")
    run(
        "analyse", table, "--figure", tmp_path / "a.svg", "--caption", "--table", tmp_path / "a.csv"
    )
    assert "$x$ &amp;amp;.csv" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "\n'=A1," in (tmp_path / "a.csv").read_text()
    run("analyse", table, "--figure", tmp_path / "a.png")
    assert b"Secret" not in (tmp_path / "a.png").read_bytes()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate --sigma 0", "--sigma must be above 0"),
        ("simulate --rho 0 1.2", "--rho must be within"),
        ("simulate --rho 0 .1 .2 .3 .4 .5 .6 .7 .8", "--rho takes 1 to 8"),
        ("simulate --power 0.01", "--power must be above --alpha"),
        ("simulate --mu 0", "Give --planned-effect or --n"),
        ("simulate --mu nan", "--mu must be a number"),
        ("simulate --n 5 --power 0.8", "--n cannot be given together with --power"),
        ("simulate --studies 100000001", "--studies must be within the limits"),
        ("simulate --no-replace", "--no-replace has no effect without --population"),
        ("simulate --learner wise", "--learner must be one of"),
        ("simulate --sgima 1", "unrecognized arguments: --sgima"),
        ("simulate --figure a.bmp", "--figure must name a file that ends in .png"),
        ("simulate --figure nowhere/a.png", "--figure: Cannot write"),
        ("simulate --figure a.png --dpi 2400", "100 megapixels"),
        ("simulate --figure a.png --panel x", "--panel must be one of mean"),
        ("simulate missing.toml", "Cannot read missing.toml"),
        ("bias --se 1", "--estimate is needed"),
        ("bias --estimate 1", "--se is needed"),
        ("bias --estimate 1 --p 1", "--p must be above 0 and below 1"),
        ("bias --estimate 3 --ci 1 2", "outside its own interval"),
        ("bias --estimate 2 --ci 1 4", "switch on --ratio"),
        ("bias --estimate -1 --se 1 --ratio", "--estimate must be above 0 for a ratio"),
        ("analyse", "Name a table"),
        ("analyse kept.csv --se nope", "--se must name one column"),
        ("analyse kept.csv", "--table would overwrite the input"),
        ("worlds --worlds 100000000", "limit of 500 million"),
        ("simulat", "neither a command"),
    ],
)
def test_bad_input_is_named_and_touches_no_file(line, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (kept := tmp_path / "kept.csv").write_text("d,se\n1,1\n")
    assert main([*line.split(), "--table", "kept.csv"]) == 2
    printed = capsys.readouterr()
    assert words in printed.err
    assert not printed.out
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "d,se\n1,1\n")


def started(*words):
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key
    }
    command = [sys.executable, *words]
    return subprocess.run(
        command, env=bare, cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    )


def test_a_command_never_loads_qt(tmp_path):
    done = started("-X", "importtime", "main.py", "simulate", "--figure", str(tmp_path / "a.png"))
    assert done.returncode == 0
    assert "matplotlib" in done.stderr
    assert "PySide6" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_says_so():
    done = started("main.py")
    assert done.returncode == 2
    assert "no display" in done.stderr
