"""The time that the aware learner adds to a run, and how often each learner's interval covers."""

from functools import partial
from itertools import islice

import numpy as np

from engine.learners.running_sums import RunningSums, opinion
from engine.tools.simulate.run import published_blocks
from engine.tools.simulate.settings import Simulation
from engine.world.hacking import HACKING_LEVELS
from engine.world.studies import Source
from tests.benchmarks.timing import fastest, report
from tests.engine.running import run

RUNS = 4000
UNEVEN = {"tau": 0.2, "power_range": (0.2, 0.9)}
NOTHING = {"mu": 0, "n": 7, "expected_sign_only": True}
HACKED = {"design": "two-groups", "n": 20, "mu": 0.3, "expected_sign_only": True}


def added_time(name, target, **world):
    for studies in (1000, 1_000_000):
        job = partial(run, "simulate", studies=studies, rho=[0, 0.5, 0.8], **world)
        without, with_it = fastest(job, partial(job, learner=["naive", "aware"]), rounds=3)
        report(f"Added to {studies:,} studies, {name}", f"{with_it - without:.2f} s", target)


def final_sums(source, studies, runs):
    """The last sums of many runs in a row, without the hundreds of fits along each path."""
    running, blocks = RunningSums(source, True, studies), published_blocks(source, studies)
    for _, block, published in islice(blocks, runs):
        running.open(block, published)
        yield running.total(0, studies)[0]


def coverage(name, target="", runs=RUNS, **world):
    settings = Simulation.of(learner=["naive", "aware"], **world)
    sums = np.array(list(final_sums(Source(settings), settings.studies, runs)))
    first_run = run("simulate", **settings.values()).now
    for learner in settings.learner:
        belief = opinion(learner, sums, Source(settings))
        np.testing.assert_allclose(belief.mean[0], first_run.opinions[learner].mean[-1], 1e-6)
        spoke = belief.of(np.isfinite(belief.mean))
        low, high = spoke.interval(0.95)
        found = f"speaks in {len(low)} of {runs}"
        if len(low):
            covers = np.mean((low < settings.mu) & (settings.mu < high))
            found += f", covers {covers:.1%}, mean error {spoke.mean.mean() - settings.mu:+.3f}"
        report(f"{name}, {learner}", found, target if learner == "aware" else "")


if __name__ == "__main__":
    added_time("n = 7", "1 s", n=7)
    added_time("uneven power", "2 s", **UNEVEN)
    for rho in (0, 0.2, 0.5):
        coverage(f"The default field, ρ = {rho}", "near 95%", rho=rho)
    for rho in (0, 0.8, 1):
        coverage(f"n = 7, ρ = {rho}", "93%", n=7, rho=rho)
        coverage(f"Uneven power, τ = 0.2, ρ = {rho}", "93%", rho=rho, **UNEVEN)
        coverage(f"μ = 0, expected sign only, ρ = {rho}", "93%, or a gap", rho=rho, **NOTHING)
    coverage(
        "The same with n from 7 to 44", "93%", rho=1, **NOTHING | {"n": None, "sizes": [7, 20, 44]}
    )
    coverage(
        "Uneven power, τ = 0.2, ρ = 0.8, 20 studies", "near 95%", rho=0.8, studies=20, **UNEVEN
    )
    coverage("Two groups of 10, ρ = 0.8", "93%", design="two-groups", n=10, rho=0.8)
    coverage("n = 7, ρ = 0.8, the size rule", n=7, rho=0.8, rule="size", min_size=1)
    coverage("Some hacking, ρ = 0.8", runs=1000, rho=0.8, **HACKED, **HACKING_LEVELS["some"])
