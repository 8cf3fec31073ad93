"""The methods for a literature against metafor and weightr: speed, then agreement."""

import itertools
import subprocess
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from engine.effects.reported import Scale
from engine.files.spreadsheet import write_csv
from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.literature.pooling import RANDOM
from engine.literature.selection import SELECTION
from engine.tables import Studies
from engine.tools.analyse.run import AnalysisRun
from tests.benchmarks.timing import fastest, report
from tests.engine.literature.drawing import draw_clustered, draw_literatures
from tests.engine.running import run

IN_METAFOR = "fixed", "random", "pet", "peese", "pet_peese", "trim_fill", "selection"


def fit_all(estimate, se):
    literatures = Literatures.of(estimate, se, 1)
    return {key: METHODS[key].answer(literatures) for key in IN_METAFOR}


def exported(**world):
    """The (estimates, SEs) of each literature in the CSV file that Many worlds writes."""
    tool, settings, now = run("worlds", **world)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "literatures.csv")
        write_csv(path, tool.exports["literatures"].chunks(settings, now))
        table = np.genfromtxt(path, delimiter=",", names=True).reshape(-1, settings.k)
    return list(zip(table["estimate"], table["se"], strict=True))


def ask_r(task, literatures):
    with tempfile.TemporaryDirectory() as folder:
        studies, out = Path(folder, "studies.csv"), Path(folder, "out.csv")
        rows = [(i, *row) for i, one in enumerate(literatures) for row in np.transpose(one)]
        header = ",".join(["literature", "y", "se", "study"][: len(rows[0])])
        np.savetxt(studies, rows, delimiter=",", header=header, comments="")
        script = Path(__file__).with_suffix(".R")
        subprocess.run(["Rscript", script, task, studies, out], check=True)
        return np.genfromtxt(out, delimiter=",", names=True)


def speed(rng):
    estimate, se = draw_literatures(rng, 1000, 100, tau=0.1, rho=0.5)
    few = list(zip(estimate[:20], se[:20], strict=True))
    batches = list(zip(np.split(estimate, 10), np.split(se, 10), strict=True))
    peers = ask_r("times", few)
    singly, selection, batched = fastest(
        lambda: [fit_all(y[None], s[None]) for y, s in few],
        lambda: [SELECTION.answer(Literatures.of(y, s, 1)) for y, s in batches],
        lambda: [fit_all(y, s) for y, s in batches],
    )
    for what, ours, peer, target in [
        ("Seven methods, one literature of 100", singly / len(few), "metafor", "10x"),
        ("Selection model, each of a batch", selection / 1000, "weightr", "20x"),
        ("Seven methods, each of 1,000 literatures", batched / 1000, "metafor", "50x"),
    ]:
        if np.isnan(peers[peer]):
            report(f"{what} ({peer} is not installed)", f"{ours * 1e3:.2f} ms")
            continue
        measured = f"{ours * 1e3:.2f} ms, {peers[peer] / ours:.0f}x"
        report(f"{what} ({peer}: {peers[peer] * 1e3:.1f} ms)", measured, target)


def three_levels(rng):
    worlds = itertools.product((15, 30), (0, 0.3), (0, 0.2))
    literatures = [
        each for world in worlds for each in zip(*draw_clustered(rng, 4, *world), strict=True)
    ]
    theirs = ask_r("three_levels", literatures)

    def fit():
        return [RANDOM.answer(Literatures.of(y, se, 1, clusters=c)) for y, se, c in literatures]

    ours, peer = fastest(fit)[0] / len(literatures), theirs["seconds"].mean()
    report(
        f"One three-level fit (rma.mv: {peer * 1e3:.0f} ms)",
        f"{ours * 1e3:.2f} ms, {peer / ours:.0f}x",
        "10x",
    )
    found = np.array([(each.estimate[0], each.se[0]) for each in fit()])
    gap = np.abs(found - np.transpose([theirs["estimate"], theirs["se"]])).max()
    report(f"Largest difference from rma.mv in {len(found)} literatures", f"{gap:.0e}", "1e-4")


def analysis(estimate, se, clusters, groups=()):
    """Every step of Your studies after the table is read, as a generator."""
    k = len(se)
    rows, years = np.arange(k), np.full(k, np.nan)
    studies = Studies(("",) * k, years, estimate, se, Scale.PLAIN, rows, (), (), "", clusters)
    process = AnalysisRun(
        SimpleNamespace(studies=studies, groups=groups, direction="auto", first=None)
    )
    while process.done < k:
        yield process.advance(k)


def size(rng):
    (estimate,), (se,) = draw_literatures(rng, 1, 100_000, mu=0.2, tau=0.2, rho=0.8)
    rows = np.arange(100_000)
    list(analysis(estimate[:200], se[:200], rows[:200]))  # fills the tables that all fits share
    groups = [(str(index), members) for index, members in enumerate(np.split(rows, 2000))]
    for what, table, target in [
        ("200 rows", (estimate[:200], se[:200], rows[:200]), "50 ms"),
        ("200 rows in 100 studies", (estimate[:200], se[:200], rows[:200] // 2), "50 ms"),
        ("100,000 rows", (estimate, se, rows), "3,000 ms"),
        ("100,000 rows in 20,000 studies", (estimate, se, rows // 5), "3,000 ms"),
        ("100,000 rows in 2,000 groups", (estimate, se, rows, groups), ""),
    ]:
        steps = np.diff([time.perf_counter(), *(time.perf_counter() for _ in analysis(*table))])
        measured = f"{steps.sum() * 1e3:,.0f} ms ({steps.max() * 1e3:.0f})"
        report(f"The whole analysis (longest step), {what}", measured, target)
    tracemalloc.start()
    list(analysis(estimate, se, rows))
    report("100,000 rows, memory", f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB", "250 MB")
    tracemalloc.stop()


def verdict(method, fit, theirs):
    if fit.reason(0):
        return "withheld"
    if np.isnan(theirs[method]):
        return "metafor fails"
    ours = {"": fit.estimate, "_se": fit.se, "_low": fit.low}
    ours |= {f"_{name}": values for name, values in fit.details.items()}
    shared = [key for key in ours if method + key in theirs.dtype.names]
    tolerance = 1e-3 if method == "selection" else 1e-4
    if all(abs(ours[key][0] - theirs[method + key]) < tolerance for key in shared):
        return "agree"
    if method == "selection" and fit.details["log_likelihood"][0] > theirs["height"] + 1e-6:
        return "higher likelihood"
    return "DIFFER"


def agreement():
    worlds = itertools.product(
        (20, 100), (0, 0.3), (0, 0.1, 0.2, 0.3, 0.5), (0, 0.2, 0.5, 0.8, 0.9)
    )
    literatures = [
        one
        for seed, (k, mu, tau, rho) in enumerate(worlds)
        for one in exported(worlds=2, k=k, mu=mu, planned_effect=0.5, tau=tau, rho=rho, seed=seed)
    ]
    counts = {method: Counter() for method in IN_METAFOR}
    for (estimate, se), theirs in zip(literatures, ask_r("answers", literatures), strict=True):
        for method, fit in fit_all(estimate[None], se[None]).items():
            counts[method][verdict(method, fit, theirs)] += 1
    for method, count in counts.items():
        measured = ", ".join(f"{n} {what}" for what, n in count.most_common())
        report(f"{method} on {len(literatures)} literatures", measured, "none differ")


if __name__ == "__main__":
    speed(np.random.default_rng(1))
    three_levels(np.random.default_rng(1))
    size(np.random.default_rng(1))
    agreement()
