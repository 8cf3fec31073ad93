"""Hacked studies against numpy's bare drawing of all their raw values, and the labs' cost."""

import time
from itertools import islice

import numpy as np

from engine.stream import stream
from engine.tools.hack import TOOL
from engine.world.hacking import HACKING_LEVELS, Hackers, Hacking
from tests.benchmarks.simulation import peak_megabytes
from tests.benchmarks.timing import fastest, report
from tests.engine.world.test_hacking import planned

STUDIES = 20_000


def speed():
    hacking, random = Hacking.of(**HACKING_LEVELS["much"]), np.random.default_rng(1)
    hackers, buffer = Hackers(hacking, 20, 2, 0.05, 0, random), np.empty(48_000)

    def bare():
        for _ in range(STUDIES * hacking.hacked_values(20, 2) // len(buffer)):
            random.standard_normal(out=buffer)

    ours, draws = fastest(lambda: hackers.report(*planned(STUDIES, 0, 20, 2)), bare, rounds=9)
    report(
        f"3 outcomes, 2 peeks, outliers, subgroups ({STUDIES / ours:,.0f} a second)",
        f"{ours / draws:.2f}x",
        "4x",
    )


def labs():
    much = {"view": "labs", **HACKING_LEVELS["much"]}
    small, large = (peak_megabytes("hack", studies=count, **much) for count in (10**4, 10**6))
    report(f"Peak memory, a million labs against 10,000 ({small:.1f} MB)", f"{large / small:.2f}x")
    most = {**much, "outcomes": 10, "peeks": 20}
    for what, changes in {
        "": much,
        ", every limit": most,
        ", n = 10,000": {**much, "n": 10**4},
    }.items():
        steps = stream(TOOL.start(TOOL.settings.of(studies=20_000, **changes)))
        times = [time.process_time() for _ in islice(steps, 12)]
        report(f"Longest wait for Stop{what}", f"{1000 * np.diff(times).max():.0f} ms", "100 ms")


if __name__ == "__main__":
    speed()
    labs()
