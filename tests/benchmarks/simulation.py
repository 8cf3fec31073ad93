"""The simulation against numpy's bare drawing of its random numbers, and its memory."""

import statistics
import time
import tracemalloc
from functools import partial

import numpy as np

from engine.stream import stream
from engine.tools.tool import tool_named
from engine.world.hacking import HACKING_LEVELS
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


def hacked():
    world = {"design": "two-groups", "n": 20, "mu": 0, **HACKING_LEVELS["much"]}
    random, buffer, studies = np.random.default_rng(1), np.empty(240_000), 50_000
    ours, bare = fastest(
        partial(run, "simulate", studies=studies, **world),
        lambda: [random.standard_normal(out=buffer) for _ in range(studies * 240 // len(buffer))],
    )
    report(f"Much hacking ({studies / ours:,.0f} studies a second)", f"{ours / bare:.2f}x", "4x")
    small, large = (peak_megabytes("simulate", studies=n, **world) for n in (20_000, 400_000))
    report(
        f"Its peak memory, at 20 times the studies ({small:.1f} MB)",
        f"{large / small:.2f}x",
        "1.2x",
    )
    tool = tool_named("simulate")
    settings = tool.settings.of(studies=studies, learner=["naive", "aware"], **world)
    times = [time.process_time() for _ in stream(tool.start(settings))]
    report(
        "Its longest wait for Stop, with the aware reader",
        f"{np.diff(times).max() * 1e3:.0f} ms",
        "100 ms",
    )


def slide():
    def redraw(mu):
        frame = run("simulate", mu=mu).frame
        return frame.chart, frame.commentary

    effects = iter(np.linspace(0.3, 0.7, 100).tolist())  # each new, as no cache may help
    (seconds,) = fastest(lambda: [redraw(next(effects)) for _ in range(20)])
    report("The default run with its limits, chart and words", f"{seconds * 50:.1f} ms", "8 ms")


if __name__ == "__main__":
    slide()
    speed()
    memory()
    hacked()
