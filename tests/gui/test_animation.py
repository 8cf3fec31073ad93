"""Smooth time in the window, and a run as a GIF."""

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QProgressDialog

from gui.dialogs.figure import FigureDialog
from gui.export import animation
from gui.presentation.pacing import FIRST_RATE, eased_schedule
from gui.tabs.controls import State
from main import main
from tests.gui.user import pause, wait_until


def test_the_scene_starts_slowly_and_moves_between_studies(user):
    user.tab.change({"view": "scene"})
    frames = []
    user.tab.framed.connect(frames.append)
    user.settle()
    frames.clear()
    user.press("F5")
    wait_until(lambda: frames and frames[-1].now.done == 1 and frames[-1].phase > 0.2)
    user.press("F5")
    first = [frame for frame in frames if frame.now.done == 1]
    assert len({frame.phase for frame in first}) > 3
    assert [frame.phase for frame in first] == sorted(frame.phase for frame in first)
    assert {frame.rate for frame in first} == {FIRST_RATE}
    frozen = user.tab.frame
    pause(80)
    assert user.tab.frame is frozen
    user.press("F6")
    user.press("F6")
    wait_until(lambda: (user.tab.frame.now.done, user.tab.frame.phase) == (2, 1))
    pause(80)
    assert (user.tab.frame.now.done, user.tab.player.state) == (2, State.PAUSED)


@pytest.mark.parametrize("total", [1, 7, 1000, 10**8])
def test_an_animation_speeds_up_and_ends_on_its_last_study(total):
    positions, rates = eased_schedule(total, np.linspace(0, 8, 100))
    assert (positions[0], rates[0] < 1) == (0, True)
    assert positions[-1] == pytest.approx(total)
    assert (np.diff(rates) >= 0).all()


def test_a_gif_shows_the_run_growing(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "PLAIN", 1200)
    path = tmp_path / "run.gif"
    assert main(["simulate", "--figure", str(path), "--panel", "nulls", "--dpi", "40"]) == 0
    coloured, length = [], 0
    with Image.open(path) as gif:
        for picture in ImageSequence.Iterator(gif):
            coloured.append((np.ptp(np.asarray(picture.convert("RGB")), axis=2) > 60).sum())
            assert picture.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
            length += picture.info["duration"]
    assert length == 10_000
    assert len(coloured) == 8
    assert coloured[1] < coloured[4] < coloured[-1]


def test_a_gif_shows_progress_and_can_be_cancelled(user, chooses, tmp_path):
    user.press("Ctrl+E")
    dialog = user.dialog(FigureDialog)
    user.pick(dialog.formats, "Animated GIF")
    chooses(tmp_path / "run.gif")
    user.click(dialog.save)
    wait_until(lambda: any(each.value() > 0 for each in user.window.findChildren(QProgressDialog)))
    user.dialog(QProgressDialog).canceled.emit()
    user.settle()
    assert not [path for path in tmp_path.iterdir() if path.suffix in (".gif", ".part")]
    FigureDialog._last = FigureDialog._last[0], "png"


def test_what_does_not_stream_is_no_gif(tmp_path, capsys):
    assert (
        main(["bias", "--estimate", "1", "--se", "0.4", "--figure", str(tmp_path / "a.gif")]) == 2
    )
    assert ".png or .svg or .pdf" in capsys.readouterr().err
