"""Reading the longest table allowed: time, peak memory, and the longest wait for a cancel."""

import csv
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.tables import find_reading, read_sheets, read_studies
from tests.benchmarks.timing import report

ROWS = 100_000


def write(folder):
    from openpyxl import Workbook

    rng = np.random.default_rng(1)
    pairs = zip(
        rng.normal(0.3, 0.3, ROWS).tolist(), rng.uniform(0.05, 0.5, ROWS).tolist(), strict=True
    )
    rows = [("study", "year", "d", "se", "v")]
    rows += [(f"Author {i}", 1980 + i % 40, d, se, se**2) for i, (d, se) in enumerate(pairs)]
    with (folder / "studies.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / "studies.xlsx")


def measure(path):
    times = [time.perf_counter()]

    def checkpoint():
        times.append(time.perf_counter())

    (sheet,) = read_sheets(path, checkpoint)
    studies = read_studies(sheet, find_reading(sheet, None, checkpoint), checkpoint=checkpoint)
    checkpoint()
    assert len(studies.se) == ROWS
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    what = f"Read {ROWS:,} rows of {path.suffix}"
    report(what, f"{times[-1] - times[0]:.2f} s", "about 3 s")
    report(f"{what}: peak memory", f"{megabytes:.0f} MB", "under 250 MB")
    report(f"{what}: longest wait for a cancel", f"{np.diff(times).max():.2f} s")


if __name__ == "__main__":
    # A fresh process for each step, so that each peak is its own.
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as name, context.Pool(1, maxtasksperchild=1) as pool:
        pool.apply(write, [Path(name)])
        for path in sorted(Path(name).iterdir()):
            pool.apply(measure, [path])
