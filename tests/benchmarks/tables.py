"""Reading the longest table allowed, and small ones with a stray cell: time and peak memory."""

import csv
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.tables import find_reading, first_usable, read_sheets, read_studies
from tests.benchmarks.timing import report

ROWS = 100_000
STRAYS = {
    "none": None,
    "at XFD5000": (0, "XFD5000"),
    "at XFD1048576": (0, "XFD1048576"),
    "on another sheet": (1, "XFD1048576"),
}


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


def write_strays(folder):
    from openpyxl import Workbook

    rows = [("study", "d", "se"), *((f"Author {i}", i / 50, 0.1 + i / 99) for i in range(50))]
    for name, stray in STRAYS.items():
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.create_sheet()["A1"] = "Notes"
        if stray:
            book.worksheets[stray[0]][stray[1]] = "x"
        book.save(folder / f"{name}.xlsx")
    lines = [f"Author {i}\t{i / 5000}\t0.2\n" for i in range(10_000)]
    for name, tabs in (("clean", 0), ("tabs", 16_000)):
        first = "study\td\tse\nAmes\t0.1\t0.2" + "\t" * tabs
        (folder / f"{name}.tsv").write_text(first + "\n" + "".join(lines))


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def cost(path):
    start = time.process_time()
    sheets = read_sheets(path)
    sheet = sheets[first_usable(sheets)]
    assert len(read_studies(sheet, find_reading(sheet)).se) in (50, 10_001)
    return np.array([time.process_time() - start, peak_megabytes()])


def compare(pool, what, path, clean):
    seconds, memory = pool.apply(cost, [path]) / pool.apply(cost, [clean])
    report(f"{what}, against a clean file", f"{seconds:.2f}x time, {memory:.2f}x memory", "2x")


def measure(path):
    times = [time.process_time()]

    def checkpoint():
        times.append(time.process_time())

    (sheet,) = read_sheets(path, checkpoint)
    studies = read_studies(sheet, find_reading(sheet, None, checkpoint), checkpoint=checkpoint)
    checkpoint()
    assert len(studies.se) == ROWS
    what = f"Read {ROWS:,} rows of {path.suffix}"
    report(what, f"{times[-1] - times[0]:.2f} s", "about 3 s")
    report(f"{what}: peak memory", f"{peak_megabytes():.0f} MB", "under 250 MB")
    report(f"{what}: longest wait for a cancel", f"{np.diff(times).max():.2f} s")


if __name__ == "__main__":
    # A fresh process for each step, so that each peak is its own.
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as name, context.Pool(1, maxtasksperchild=1) as pool:
        pool.apply(write, [Path(name)])
        for path in sorted(Path(name).iterdir()):
            pool.apply(measure, [path])
        folder = Path(name)
        pool.apply(write_strays, [folder])
        for stray in list(STRAYS)[1:]:
            compare(pool, f"A stray cell {stray}", folder / f"{stray}.xlsx", folder / "none.xlsx")
        compare(pool, "16,000 extra tabs", folder / "tabs.tsv", folder / "clean.tsv")
