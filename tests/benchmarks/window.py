"""How the real window feels. Needs a display: xvfb-run -s "-screen 0 1920x1080x24" will do."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtTest import QTest

from engine import ROOT
from gui.app.appearance import set_appearance
from gui.app.application import application, warm_up
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.widgets.worker import Job
from tests.benchmarks.timing import fastest, report
from tests.gui.user import LEFT, User, pause, wait_until

EMPTY_WINDOW = """
import scipy.special, pyqtgraph as pg
from PySide6.QtCore import QTimer
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, app.quit)
app = pg.mkQApp()
plot = Plot()
plot.show()
app.exec()
plot.close()
"""


class Paints(QObject):
    """When a panel was painted with a frame that it had not shown before."""

    def __init__(self, tab):
        super().__init__()
        self.times, self._tab, self._last = [], tab, tab.frame
        self._view = tab.results.chart.plot(tab.frame.chart.panels[-1].name).viewport()
        self._view.installEventFilter(self)

    def eventFilter(self, _watched, event):
        if (
            event.type() == QEvent.Type.Paint
            and self._tab.frame
            and self._tab.frame is not self._last
        ):
            self._last = self._tab.frame
            QTimer.singleShot(0, self, lambda: self.times.append(time.perf_counter()))
        return False


def start_up(folder):
    env = {**os.environ, "FILEDRAWER_QUIT_AFTER_PAINT": "1", "XDG_CONFIG_HOME": str(folder)}
    commands = [sys.executable, str(ROOT / "main.py")], [sys.executable, "-c", EMPTY_WINDOW]
    ours, empty = fastest(
        *(lambda c=c: subprocess.run(c, env=env, check=True) for c in commands), rounds=9
    )
    report(
        "Start, paint and exit, against an empty pyqtgraph window",
        f"{ours:.2f} s, {ours / empty:.2f}×",
        "1.3×",
    )


def frame_rate(user, what, name, speed="All in 5 seconds", idle=None, **changes):
    tab = user.go_to(name)
    tab.load(tab.tool.settings.of(**changes))
    wait_until(lambda: tab.frame)
    tab.player.stop()
    user.pick(tab.controls.speed, speed)
    user.settle()
    paints = Paints(tab)
    user.click(tab.controls.run)
    pause(3000)
    running, start = tab.player.busy, time.perf_counter()
    user.click(tab.controls.stop)
    wait_until(Job.all_done)
    stopping = f", stops in {1000 * (time.perf_counter() - start):.0f} ms" if running else ""
    rate = (len(paints.times) - 1) / (paints.times[-1] - paints.times[0])
    share = f" ({rate / idle:.0%})" if idle else ""
    report(what, f"{rate:.0f} fps{share}{stopping}", "60 fps, 80% when busy; 100 ms")
    return rate


def drag(user, what, name, field, **changes):
    tab = user.go_to(name)
    tab.load(tab.tool.settings.of(**changes))
    user.settle()
    slider = tab.form.rows[field].sliders[field].sliders[-1]
    paints, delays = Paints(tab), []
    places = [QPoint(round(share * slider.width()), 5) for share in np.linspace(0.3, 0.9, 21)]
    QTest.mousePress(slider, LEFT, pos=places[0])
    for place in places[1:]:
        user.settle()
        pause(60)  # or a paint of the last move would pass for this one's
        paints.times.clear()
        start, before = time.perf_counter(), slider.value()
        QTest.mouseMove(slider, place)
        if slider.value() != before:
            wait_until(lambda: paints.times)
            delays.append(1000 * (paints.times[0] - start))
        tab.player.stop()
    QTest.mouseRelease(slider, LEFT, pos=places[-1])
    report(what, f"{statistics.median(delays):.0f} ms, at most {max(delays):.0f}", "33 ms")


def animation(folder, view):
    path, start = folder / "run.gif", time.perf_counter()
    words = "simulate", "--view", view, "--power", "0.3", "--figure", path
    subprocess.run([sys.executable, ROOT / "main.py", *words], check=True, capture_output=True)
    measured = f"{time.perf_counter() - start:.1f} s, {path.stat().st_size / 1e6:.1f} MB"
    report(f"A ten-second GIF of the view {view}", measured, "15 s, 5 MB")


def keystroke(user, what, name, field, target=""):
    tab = user.go_to(name)
    tab.reset()
    user.settle()
    paints, delays, editor = Paints(tab), [], user.field(field)
    for digit in "123456789" * 2:
        editor.setSelection(len(editor.text()) - 1, 1)
        paints.times.clear()
        start = time.perf_counter()
        QTest.keyClick(editor, digit)
        wait_until(lambda: paints.times)
        delays.append(paints.times[0] - start)
        tab.player.stop()
        pause(60)
    report(
        what, f"{1000 * statistics.median(delays):.0f} ms, at most {1000 * max(delays):.0f}", target
    )


def longest_freeze(action):
    """The seconds that it took, and the longest that the window went unanswered."""
    beats, timer = [time.perf_counter()], QTimer(interval=5)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    action()
    beats.append(time.perf_counter())
    return f"{beats[-1] - beats[0]:.2f} s, freezes {1000 * np.diff(beats).max():.0f} ms"


def large_table(user, folder):
    random = np.random.default_rng(5)
    se = random.uniform(0.05, 0.6, 100_000)
    rows = (
        f"Study {at},{d:.4f},{s:.4f}"
        for at, (d, s) in enumerate(zip(random.normal(0.2, se), se, strict=True))
    )
    (path := folder / "large.csv").write_text("\n".join(["study,d,se", *rows]))

    def analyse():
        user.drop(path)
        assert user.settle().now.done == 100_000

    report("100,000 rows: open, analyse, draw", longest_freeze(analyse), "10 s")


def main():
    application()
    set_appearance("light")
    with tempfile.TemporaryDirectory() as name:
        start_up(folder := Path(name))
        window = Window(Preferences(folder / "window.ini"))
        window.resize(1600, 1000)
        window.show()
        user = User(window)
        user.settle()
        for tab in ("bias", "decline", "analyse", "hack"):
            report(
                f"First visit to {tab}",
                longest_freeze(lambda tab=tab: (user.go_to(tab), user.settle())),
            )
        flat_out = "As fast as possible"
        idle = frame_rate(user, "1,000 studies, three levels", "simulate")
        frame_rate(user, "A million studies", "simulate", studies=10**6)
        frame_rate(user, "100 million studies, flat out", "simulate", flat_out, idle, studies=10**8)
        frame_rate(
            user,
            "Naive and aware, 1,000 studies",
            "simulate",
            idle=idle,
            learner=["naive", "aware"],
        )
        frame_rate(
            user,
            "Aware, uneven power, a million studies",
            "simulate",
            idle=idle,
            learner=["aware"],
            power_range=(0.2, 0.9),
            studies=10**6,
        )
        frame_rate(
            user, "The file drawer, a million studies", "simulate", view="drawer", studies=10**6
        )
        frame_rate(user, "Decline effect", "decline")
        frame_rate(user, "Many worlds", "worlds", idle=idle)
        frame_rate(user, "Many worlds, flat out", "worlds", flat_out, idle, worlds=5000)
        frame_rate(
            user,
            "Hacked studies, flat out",
            "simulate",
            flat_out,
            idle,
            outcomes=3,
            peeks=2,
            studies=10**6,
        )
        frame_rate(user, "A thousand labs", "hack", view="labs", outcomes=3)
        drag(user, "Simulation: slider to picture", "simulate", "rho")
        drag(user, "The scene: slider to picture", "simulate", "rho", view="scene")
        drag(user, "Calculator: slider to picture", "bias", "replication_size")
        drag(user, "Decline effect: slider to picture", "decline", "beta")
        drag(user, "Your studies: slider to picture", "analyse", "first")
        drag(user, "Many worlds: slider to first picture", "worlds", "rho")
        drag(user, "A thousand labs: slider to picture", "hack", "mu", view="labs")
        keystroke(user, "Calculator: keystroke to picture", "bias", "estimate", "50 ms")
        keystroke(user, "Simulation: keystroke to picture", "simulate", "mu")
        keystroke(user, "Decline effect: keystroke to picture", "decline", "beta")
        keystroke(user, "Many worlds: keystroke to first picture", "worlds", "mu", "500 ms")
        user.go_to("simulate").reset()
        user.settle()
        report(
            "Loading matplotlib, just after the start",
            longest_freeze(lambda: (warm_up(window), user.settle())),
        )
        report(
            "Copy a slide, the first time",
            longest_freeze(lambda: (user.tab.copy_figure(), user.settle())),
        )
        report(
            "Copy a slide again", longest_freeze(lambda: (user.tab.copy_figure(), user.settle()))
        )
        large_table(user, folder)
        window.close()
        Job.stop_all()
        for view in ("scene", "beliefs"):
            animation(folder, view)


if __name__ == "__main__":
    main()
