"""The simulation against numpy's bare drawing of its random numbers, and its memory."""

import statistics
import time
import tracemalloc

import numpy as np

from engine.stream import stream
from engine.tools.tool import tool_named
from tests.benchmarks.timing import fastest, report
from tests.engine.running import run

STUDIES = 20_000_000


def draw(random, buffer, count):
    """A normal, a chi-square (as a gamma, which is quicker) and a uniform each, into the cache."""
    for first in range(0, count, len(buffer)):
        out = buffer[: count - first]
        random.standard_normal(out=out)
        random.standard_gamma(33 / 2, out=out)
        random.random(out=out)


def paired(random, buffer):
    """Seconds for a run and for its draws. They alternate at each snapshot, to share any noise."""
    tool = tool_named("simulate")
    ours = bare = done = 0
    start = time.perf_counter()
    for now in stream(tool.start(tool.settings.of(studies=STUDIES))):
        middle = time.perf_counter()
        draw(random, buffer, now.done - done)
        ours, done = ours + middle - start, now.done
        bare += (start := time.perf_counter()) - middle
    return ours, bare


def speed():
    random, buffers = np.random.default_rng(1), [np.empty(2**power) for power in (12, 14, 16, 20)]
    times = fastest(*(lambda buffer=buffer: draw(random, buffer, 2**20) for buffer in buffers))
    rounds = [paired(random, buffers[np.argmin(times)]) for _ in range(7)]
    ours, bare = map(statistics.median, zip(*rounds, strict=True))
    low, *_, high = ratios = sorted(mine / theirs for mine, theirs in rounds)
    report(
        f"20 million studies, 3 levels ({ours:.2f} s; bare draws {bare:.2f} s)",
        f"{statistics.median(ratios):.2f}x ({low:.2f} to {high:.2f})",
        "1.6x",
    )


def peak_megabytes(name, **settings):
    """What a run allocates, which is a harder test than the size of the whole process."""
    tracemalloc.start()
    run(name, **settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def memory():
    small, large = (peak_megabytes("simulate", studies=count) for count in (10**6, 10**8))
    report(
        f"Peak memory, 100 million against 1 million ({small:.1f} MB)",
        f"{large / small:.2f}x",
        "1.2x",
    )


if __name__ == "__main__":
    speed()
    memory()
