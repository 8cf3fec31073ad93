"""How long Your studies takes to find its words and panels, and to write a report."""

import tempfile
import time
from functools import partial
from pathlib import Path

from gui.tools.analyse.chart import chart
from gui.tools.analyse.report import ENDINGS, write_report
from gui.tools.analyse.text import commentary
from tests.gui.tools.analyse.hand_made import analysed, literature


def least_time(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main():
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
