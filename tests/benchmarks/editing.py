"""From the Enter that ends an edit to the painted chart, in the real window."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.app.application import application
from gui.app.preferences import Preferences
from gui.app.window import Window
from gui.widgets.worker import Job
from tests.benchmarks.timing import report
from tests.gui.user import User, pause, wait_until


def table(path, rows, per_study):
    random = np.random.default_rng(5)
    se = random.uniform(0.05, 0.6, rows)
    cells = enumerate(zip(random.normal(0.2, np.hypot(se, 0.15)), se, strict=True))
    lines = (f"Author {at // per_study},{d:.3f},{s:.3f}" for at, (d, s) in cells)
    path.write_text("\n".join(["study,d,se", *lines]))
    return path


def type_in_cell(grid, row):
    grid.go_to(row, 2)
    QTest.keyClick(grid, Qt.Key.Key_0)
    QTest.keyClicks(grid.focusWidget(), f".{row + 11}")
    return lambda: QTest.keyClick(grid.focusWidget(), Qt.Key.Key_Return)


def untick(grid, row):
    grid.go_to(row, 0)
    return lambda: QTest.keyClick(grid, Qt.Key.Key_Space)


def time_edits(user, what, prepare, rounds, target):
    tab, delays, work = user.tab, [], []
    for row in range(rounds):
        commit, before = prepare(tab.editor.grid, row), tab.frame.settings
        pause(60)
        start, used = time.perf_counter(), time.process_time()
        commit()
        wait_until(
            lambda old=before: tab.frame and tab.frame.finished and tab.frame.settings != old
        )
        QApplication.processEvents()  # which paints it
        delays.append(1000 * (time.perf_counter() - start))
        work.append(1000 * (time.process_time() - used))
    usual, busy = statistics.median(delays), statistics.median(work)
    report(what, f"{usual:.0f} ms ({busy:.0f} of CPU), at most {max(delays):.0f}", target)


def main():
    application()
    for rows, per_study, rounds in ((200, 1, 15), (200, 4, 15), (100_000, 1, 2)):
        with tempfile.TemporaryDirectory() as name:
            window = Window(Preferences(Path(name, "window.ini")))
            window.resize(1366, 740)
            window.show()
            user = User(window)
            user.drop(table(Path(name, "studies.csv"), rows, per_study))
            size, target = f"{rows:,} rows of {rows // per_study:,} studies", "100 ms"
            for what, prepare in (("Fix a cell", type_in_cell), ("Untick a row", untick)):
                time_edits(user, f"{what}, {size}", prepare, rounds, target if rows == 200 else "")
            window.close_unasked()
    Job.stop_all()


if __name__ == "__main__":
    main()
