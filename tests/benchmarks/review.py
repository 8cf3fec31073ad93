"""How long Your studies takes to find its words and panels, and to write a report.

Also how often it reports signs of selection in literatures that have none.
"""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from gui.tools.analyse.chart import chart
from gui.tools.analyse.report import ENDINGS, write_report
from gui.tools.analyse.text import commentary
from tests.gui.frames import table_of
from tests.gui.tools.analyse.hand_made import analysed, literature


def least_time(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def false_alarms(count=1000):
    random, alarms = np.random.default_rng(0), 0
    for _ in range(count):
        se = random.uniform(0.08, 0.4, random.choice([6, 15, 40]))
        mu, tau = random.choice([0, 0.3]), random.choice([0, 0.2])
        studies = table_of(random.normal(mu, np.hypot(se, tau)), se)
        frame = analysed(replace(studies, measure=None))  # so that the funnel's test counts
        alarms += "There are signs of selection" in frame.commentary.text()
    return alarms / count


def main():
    print(f"Signs of selection in unbiased literatures: {false_alarms():.1%}")
    with tempfile.TemporaryDirectory() as folder:
        for count in (20, 300, 100_000):
            frame = analysed(literature(count))
            parts = [
                f"{work.__name__} {1000 * least_time(partial(work, frame), 5):.1f} ms"
                for work in (chart, commentary)
            ]
            for ending in ENDINGS:
                path = Path(folder, f"report.{ending}")
                seconds = least_time(partial(write_report, path, frame), 2 if count < 100 else 1)
                parts.append(f"{ending} {seconds:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
            print(f"{count:,} rows: {'; '.join(parts)}")


if __name__ == "__main__":
    main()
