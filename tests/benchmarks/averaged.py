"""The model average: its speed, scores on published designs and hacked fields, and priors' pull.

python -m tests.benchmarks.averaged [SEED]. The speed needs R with metafor and numDeriv.
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice, product
from pathlib import Path

import numpy as np

from engine.literature.averaged import AVERAGED
from engine.literature.averaged.posterior import posterior_of
from engine.literature.averaged.priors import Priors
from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.tools.worlds.literatures import batches
from engine.tools.worlds.settings import Worlds
from engine.world.hacking import HACKING_LEVELS
from tests.benchmarks import designs
from tests.benchmarks.timing import fastest, report
from tests.engine.literature.drawing import draw_literatures

REPEATS = 5  # literatures in each condition
LEAST_POWER = {"carter": 0.62, "stanley": 0.93}
OTHER_PRIORS = {
    "Honest 50%, hidden and hacked 25%": Priors(families=(0.5, 0.25, 0.25)),
    "Honest 5%, hidden 25%, hacked 70%": Priors(families=(0.05, 0.25, 0.7)),
    "Negligible effect 30%": Priors(negligible=0.3),
    "Contrary effect 20%": Priors(contrary=0.2),
    "Real effects twice as large": Priors(real_scale=2),
    "Scale of τ halved": Priors(tau_scale=1.5),
    "Ceiling of 500 studies": Priors(ceiling=500),
}


def drawn(design, seed):
    """The truths, and for each k the literatures. Axes: condition, repeat, column, study."""
    rng, by_k = np.random.default_rng(seed), defaultdict(list)
    for condition, truth, draw in design():
        by_k[condition["k"]].append((truth, [draw(rng) for _ in range(REPEATS)]))
    truths = np.array([truth for group in by_k.values() for truth, _ in group])
    return truths[:, None], [np.array([each for _, each in group]) for group in by_k.values()]


def batch(group):
    estimate, se, sizes = group.reshape(-1, *group.shape[2:]).swapaxes(0, 1)
    return Literatures.of(estimate, se, 1, sizes)


def scores(answers, truth):
    """Worked out for each condition and then averaged, as the public benchmark does."""
    estimate, low, high = answers.reshape(3, len(truth), -1)
    miss = np.maximum(low - truth, 0) + np.maximum(truth - high, 0)
    rejects, null = (low > 0) | (high < 0), truth[:, 0] == 0
    return {
        "rmse": np.sqrt(np.mean((estimate - truth) ** 2, axis=1)).mean(),
        "bias": np.mean(estimate - truth),
        "interval score": np.mean(high - low + 40 * miss),
        "coverage": np.mean(miss == 0),
        "false positives": rejects[null].mean(),
        "power": rejects[~null].mean(),
    }


def show(name, row):
    print(f"{name:36}", *(f"{value:>16.3f}" for value in row.values()), flush=True)


def leaderboard(name, truth, groups):
    sets, answers = [batch(group) for group in groups], {}
    for key, method in METHODS.items():
        fits = [method.answer(each) for each in sets]
        answers[key] = np.hstack([[fit.estimate, fit.low, fit.high] for fit in fits])
    # Where a method is withheld, random effects stands in.
    rows = {
        key: scores(np.where(np.isnan(each), answers["random"], each), truth)
        for key, each in answers.items()
    }
    print(f"{name:36}", *(f"{measure:>16}" for measure in rows["random"]))
    for key, row in rows.items():
        show(key, row)
    ours = rows.pop(AVERAGED.key)
    for measure, target in (("rmse", "0.85"), ("interval score", "0.4")):
        ratio = ours[measure] / min(row[measure] for row in rows.values())
        report(f"{name}: {measure} over the best other method's", f"{ratio:.2f}", target)
    targets = {"coverage": 0.92, "false positives": 0.07, "power": LEAST_POWER[name]}
    for measure, target in targets.items():
        report(f"{name}: {measure}", f"{ours[measure]:.1%}", f"{target:.0%}")


def pull_of_priors(truth, groups):
    """On one literature from each condition."""
    sets = [batch(group[:, :1]) for group in groups]

    def answers(priors):
        beliefs = [posterior_of(each, priors) for each in sets]
        return np.hstack([list(map(each.quantile, (0.5, 0.025, 0.975))) for each in beliefs])

    usual = answers(Priors())
    print(f"{'Estimate moved, in interval widths':36} {'median':>16} {'95%':>16} {'coverage':>16}")
    for name, priors in OTHER_PRIORS.items():
        other = answers(priors)
        moved = np.abs(other[0] - usual[0]) / (usual[2] - usual[1])
        coverage = scores(other, truth)["coverage"]
        show(name, dict(enumerate([*np.quantile(moved, (0.5, 0.95)), coverage])))


def field_scores(field):
    """For 128 worlds at each bias level, from their first 30 studies and from all 100."""
    drawn = list(islice(batches(field), 2))
    columns = [
        (each.error + field.mu, each.se, each.source.design.observations[each.group])
        for each in drawn
    ]
    for (estimate, se, sizes), k in product(
        np.concatenate(columns, axis=2).swapaxes(0, 1), (30, 100)
    ):
        fit = AVERAGED.answer(Literatures.of(estimate[:, :k], se[:, :k], 1, sizes[:, :k]))
        low, high = fit.low, fit.high
        yield np.mean(fit.estimate - field.mu), np.mean((low <= field.mu) & (field.mu <= high))


def hacked_fields(seed):
    common = {"sizes": [15, 20, 30, 50, 80], "rho": [0, 0.8], "k": 100, "seed": seed}
    for level, hacking in HACKING_LEVELS.items():
        fields = [
            Worlds().changed(mu=mu, design=design, **common, **hacking)
            for mu, design in product((0, 0.2, 0.5), ("one-sample", "two-groups"))
        ]
        bias, coverage = np.array([row for field in fields for row in field_scores(field)]).T
        found = f"{coverage.min():.1%} ({coverage.mean():.1%})"
        report(f"Hacking {level}: least (and mean) coverage of {len(bias)} fields", found, "90%")
        report(f"Hacking {level}: bias", f"{bias.min():+.2f} to {bias.max():+.2f}")


def speed():
    rng = np.random.default_rng(1)
    estimate, se = draw_literatures(rng, 10, 100, tau=0.1, rho=0.5)
    start = time.perf_counter()
    AVERAGED.answer(Literatures.of(estimate[0], se[0]))
    first = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "studies.csv")
        rows = np.column_stack([np.repeat(range(10), 100), estimate.ravel(), se.ravel()])
        np.savetxt(path, rows, delimiter=",", header="literature,y,se", comments="")
        script = Path(__file__).with_suffix(".R")
        theirs = float(subprocess.check_output(["Rscript", script, path]))
    many = draw_literatures(rng, 1, 100_000, tau=0.2, rho=0.5)
    singly, large = fastest(
        lambda: [AVERAGED.answer(Literatures.of(*one)) for one in zip(estimate, se, strict=True)],
        lambda: AVERAGED.answer(Literatures.of(*many)),
    )
    ours = singly / len(se)
    what = f"One fit of 100 studies, both directions (selmodel: {theirs * 1e3:.0f} ms)"
    report(what, f"{ours * 1e3:.1f} ms, {theirs / ours:.0f}x", "5x")
    report("The first fit, which builds the table", f"{first * 1e3:.0f} ms, {theirs / first:.1f}x")
    report("One fit of 100,000 studies", f"{large:.2f} s")


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    speed()
    hacked_fields(seed)
    for design in (designs.carter, designs.stanley):
        literatures = drawn(design, seed)
        leaderboard(design.__name__, *literatures)
        pull_of_priors(*literatures)
