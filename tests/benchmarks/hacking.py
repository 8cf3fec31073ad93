"""Hacked studies against numpy's bare drawing of all their raw values."""

import numpy as np

from engine.world.hacking import HACKING_LEVELS, Hackers, Hacking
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


if __name__ == "__main__":
    speed()
