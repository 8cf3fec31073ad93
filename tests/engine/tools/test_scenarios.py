import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from engine.errors import InputError
from engine.stream import finish
from engine.tools.registry import TOOLS
from engine.tools.scenarios import PNG_KEY, read_scenario, scenario_text, write_scenario
from engine.tools.tool import tool_named
from tests.engine.running import plain

# Never edit these files: people have saved their like. Nor the numbers, which format 1 gave when
# it was new. If one moves, then numpy's streams or the engine have changed what a seed means.
FORMAT_1 = Path(__file__).with_name("format_1")
PINNED = {
    "simulate": {
        ("series", 2, "published"): 11933,
        ("series", 2, "mean"): 1.6434155146,
        ("series", 3, "mean"): 1.5730267,
    },
    "population": {("truth",): 0.4543109335, ("series", 0, "mean"): 0.4775847022},
    "bias": {("se",): 0.3052794621, ("expected_bias",): 0.1976493274},
    "decline": {
        ("published_before",): 259,
        ("mean_significant",): 1.1165961681,
        ("mean_replication",): 0.5018715027,
    },
    "worlds": {("results", 0, "bias"): 0.0753797113, ("results", 0, "rmse"): 0.0841479369},
    "analyse": {("methods", "fixed", "estimate"): 35 / 150, ("skipped", 0, "row"): 3},
}
HEAD = 'format = 1\ntool = "simulate"\n'


def summary_of(scenario):
    tool, settings = scenario.tool, scenario.settings
    return tool.summary(settings, finish(tool.start(settings)))


def comparable(settings):
    """A table is what it shows, and the studies that it gives."""
    values = settings.values()
    if "table" in values:
        sheet = settings.table.sheet
        values["table"] = sheet.headers, sheet.body, list(sheet.rows), plain(settings.studies)
    return values


@pytest.mark.parametrize("name", PINNED)
def test_format_1_still_gives_the_same_numbers(name):
    summary = summary_of(read_scenario(FORMAT_1 / f"{name}.toml"))
    for keys, pinned in PINNED[name].items():
        value = summary
        for key in keys:
            value = value[key]
        assert value == pytest.approx(pinned, rel=1e-6)


@pytest.mark.parametrize(
    ("tool", "changes"),
    [
        *((name, {}) for name in TOOLS),
        ("simulate", {"sigma": 1e-50, "mu": 1 / 3e50, "n": 10**9, "seed": 10**18, "min_size": 2}),
        ("worlds", {"power": 0.5, "expected_sign_only": False, "method": "pet_peese"}),
        *((name, FORMAT_1 / f"{name}.toml") for name in PINNED if name in TOOLS),
    ],
)
def test_what_is_saved_comes_back(tool, changes, tmp_path):
    tool, path = tool_named(tool), tmp_path / "Ünï code.toml"
    settings = (
        read_scenario(changes).settings
        if isinstance(changes, Path)
        else tool.settings.of(**changes)
    )
    write_scenario(path, tool, settings)
    as_notepad_saves_it = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
    for data in (path.read_bytes(), as_notepad_saves_it):
        path.write_bytes(data)
        back = read_scenario(path)
        assert back.tool is tool
        np.testing.assert_equal(comparable(back.settings), comparable(settings))


def test_a_png_carries_its_scenario(tmp_path):
    tool, path, info = tool_named("decline"), tmp_path / "figure.png", PngImagePlugin.PngInfo()
    info.add_itxt(PNG_KEY, scenario_text(tool, tool.settings.of(beta=2)))
    Image.new("L", (1, 1)).save(path, pnginfo=info)
    assert read_scenario(path).settings.beta == 2
    Image.new("L", (1, 1)).save(path)
    with pytest.raises(InputError, match="carries no scenario"):
        read_scenario(path)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (HEAD + "sigam = 2", "“sigam” is unknown. Did you mean sigma"),
        (HEAD + 'sigma = "2"', "sigma must be a number"),
        (HEAD + "sigma = true", "sigma must be a number"),
        (HEAD + "sigma = nan", "sigma must be a finite"),
        (HEAD + "replace = 1", "replace must be true or false"),
        (HEAD + "sigma = 0,5", "line 3.*decimal point"),
        (HEAD + "n = 9\npower = 0.5", "n cannot be given together with power"),
        (HEAD + "title = 3", "title must be text"),
        ('format = 3\ntool = "time machine"', "newer version"),
        ('tool = "simulate"', "format = 2"),
        ("", "format = 2"),
        ("format = 1", "tool is missing"),
        ('format = 1\ntool = "simulation"', "tool must be one of simulate"),
    ],
)
def test_a_fault_is_told_with_its_file(text, why, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"^mine.toml: .*{why}"):
        read_scenario(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "big.toml").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="50 MB"):
        read_scenario(path)


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.tools.scenarios.MAX_FILE_BYTES", 500)
    tool = tool_named("analyse")
    with pytest.raises(InputError, match="could not be opened"):
        write_scenario(tmp_path / "big.toml", tool, tool.settings.of())
    assert not list(tmp_path.iterdir())


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    tool, path = tool_named("bias"), tmp_path / "old.toml"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    for target, why in [(path, "No space"), (tmp_path, "folder"), (tmp_path / "no" / "a", "place")]:
        with pytest.raises(InputError, match=f"Cannot write.*{why}"):
            write_scenario(target, tool, tool.settings.of())
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]
