"""The time that the aware learner adds to a run, and how often each learner's interval covers."""

from functools import partial

import numpy as np

from engine.learners.running_sums import RunningSums, opinion
from engine.tools.simulate.run import published_blocks
from engine.tools.simulate.settings import Simulation
from engine.world.studies import Source
from tests.benchmarks.timing import fastest, report
from tests.engine.running import run

SEEDS = range(1, 1001)
UNEVEN = {"tau": 0.2, "power_range": (0.2, 0.9)}
WORLDS = {
    "n = 7": {"n": 7},
    "Uneven power, τ = 0.2": UNEVEN,
    "μ = 0, expected sign only": {"mu": 0, "n": 7, "expected_sign_only": True},
}


def added_time(name, target, **world):
    for studies in (1000, 1_000_000):
        job = partial(run, "simulate", studies=studies, rho=[0, 0.5, 0.8], **world)
        without, with_it = fastest(job, partial(job, learner=["naive", "aware"]), rounds=3)
        report(f"Added to {studies:,} studies, {name}", f"{with_it - without:.2f} s", target)


def final_sums(settings):
    """A run's last sums, without the hundreds of fits along its path."""
    source, count = Source(settings), settings.studies
    ledger = RunningSums(settings, True, source.block)
    ledger.open(*next(published_blocks(source))[1:])
    return ledger.total(0, count)[0]


def coverage(name, target="", **world):
    settings = Simulation.of(learner=["naive", "aware"], **world)
    sums = np.array([final_sums(settings.changed(seed=seed)) for seed in SEEDS])
    whole_run = run("simulate", **settings.values() | {"seed": SEEDS[0]}).now
    for learner in settings.learner:
        belief = opinion(learner, sums, Source(settings))
        np.testing.assert_allclose(belief.mean[0], whole_run.opinions[learner].mean[-1], 1e-6)
        error = belief.mean - settings.mu
        fitted, (low, high) = ~np.isnan(error), belief.interval(0.95)
        covers = ((low < settings.mu) & (settings.mu < high))[fitted].mean()
        report(
            f"{name}, {learner}",
            f"covers {covers:.1%}, mean error {error[fitted].mean():+.3f},"
            f" sd {error[fitted].std():.3f}, gaps {1 - fitted.mean():.1%}",
            target * (learner == "aware"),
        )


if __name__ == "__main__":
    added_time("n = 7", "1 s", n=7)
    added_time("uneven power", "2 s", **UNEVEN)
    for name, world in WORLDS.items():
        for rho, target in ((0, "93%"), (0.8, "93-98%"), (1, "93%")):
            coverage(f"{name}, ρ = {rho}", target, rho=rho, **world)
    coverage("Uneven power, τ = 0.2, ρ = 0.8, 20 studies", rho=0.8, studies=20, **UNEVEN)
    coverage("n = 7, ρ = 0.8, the size rule", n=7, rho=0.8, rule="size", min_size=1)
