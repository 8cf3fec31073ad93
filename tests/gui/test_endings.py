"""However a command ends, nothing is lost and nothing is left."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engine import ROOT
from main import main

COMMAND = sys.executable, str(ROOT / "main.py")
SCENARIO = 'format = 1\ntool = "simulate"\ntitle = "Week #3"\nstudies = 50\n'


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_an_export_that_is_ended_leaves_no_draft(name, tmp_path):
    words = "simulate", "--studies", "3e6", "--table", tmp_path / "all.csv"
    # Under nohup, the tests themselves ignore a hang-up, and a child would inherit that.
    usual = signal.signal(number := getattr(signal, name), signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, *words]) as process:
        signal.signal(number, usual)
        while not sum(path.stat().st_size for path in tmp_path.iterdir() if path.exists()):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(number)
    assert (process.returncode, list(tmp_path.iterdir())) == (-number, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_output_to_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(
            [*COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert ended.returncode == 1
    assert ended.stderr == "filedrawer: Cannot write the output: No space left on device.\n"


def test_saving_over_the_input_keeps_its_title(tmp_path):
    (path := tmp_path / "mine.toml").write_text(SCENARIO)
    assert main(["simulate", str(path), "--seed", "7", "--save", str(path)]) == 0
    assert {'title = "Week #3"', "seed = 7"} <= set(path.read_text().splitlines())


def test_saving_over_comments_is_refused(tmp_path, capsys):
    (path := tmp_path / "mine.toml").write_text(text := f"{SCENARIO}mu = 0.2  # from the pilot\n")
    assert main(["simulate", str(path), "--save", str(path)]) == 2
    assert "would lose the comments" in capsys.readouterr().err
    assert path.read_text() == text


@pytest.mark.parametrize(
    "line",
    [
        "mu" + ".a" * 100_000 + " = 1",
        "[mu" + '."a"' * 5000 + "]",
        "mu = {a" + ".a" * 900 + " = 1}",
        "mu = " + "[" * 9000,
    ],
    ids=["key", "table", "inline", "list"],
)
def test_too_deep_a_nesting_is_named(line, tmp_path, capsys):
    (path := tmp_path / "deep.toml").write_text(SCENARIO + line)
    assert main(["simulate", str(path)]) == 2
    assert "nested past the limit" in capsys.readouterr().err
