"""The scene's frame rate with 2,000 dots. Needs a display, such as xvfb-run gives."""

import statistics
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from gui.app.application import application
from gui.app.preferences import Preferences
from gui.app.window import Window
from tests.benchmarks.timing import report
from tests.benchmarks.window import Paints
from tests.gui.user import User, pause

FIELD = {"view": "scene", "mu": 0.3, "n": 20, "rho": (0.8,), "outcomes": 2, "studies": 2040}


def one_frame(tab):
    """Building and painting, with a tenth of the dots in the air."""
    chart, times = tab.results.chart, []
    now = replace(tab.frame.now, total=4000)
    for step in range(120):
        start = time.process_time()
        chart.show_chart(replace(tab.frame, now=now, phase=step / 120, rate=200).chart)
        chart.plot("scene").viewport().repaint()
        times.append(time.process_time() - start)
    report("One frame of 2,040 dots", f"{1000 * statistics.median(times):.1f} ms", "16.7 ms")


def playing(user):
    """In the real window, over the last quarter of the run."""
    tab = user.tab
    user.pick(tab.controls.speed, "All in 5 seconds")
    paints = Paints(tab)
    user.click(tab.controls.run)
    while not (tab.frame and tab.frame.now.done > 1500):
        pause(50)
    paints.times.clear()
    start = time.process_time()
    while tab.player.busy:
        pause(200)
    rate = (len(paints.times) - 1) / (paints.times[-1] - paints.times[0])
    work = 1000 * (time.process_time() - start) / len(paints.times)
    report(
        f"Playing, from 1,500 to 2,040 dots ({work:.1f} ms of work a frame)",
        f"{rate:.0f} fps",
        "60 fps",
    )
    gap = statistics.median(after - before for before, after in pairwise(paints.times))
    report("The median time from one frame to the next", f"{1000 * gap:.1f} ms", "16.7 ms")


def main(folder):
    application()
    window = Window(Preferences(folder / "window.ini"))
    window.resize(1366, 768)
    window.show()
    user = User(window)
    user.tab.load(user.tab.tool.settings.of(**FIELD))
    user.settle()
    one_frame(user.tab)
    playing(user)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
