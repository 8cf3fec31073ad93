"""Refits the forecast of a replication, and scores it on each project with that project left out.

Takes the path of a CSV with a row for each significant original, as Fisher's z, in the columns
project, original, original_se, replication and replication_se. docs/calculator.md has the sources.
"""

import argparse
import csv
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from engine.one_result.bias import cutoff, expected_bias
from engine.one_result.opinions import among_trials
from engine.one_result.replications import FITTED, ReplicationModel

COLUMNS = "original", "original_se", "replication", "replication_se"
CRITICAL = cutoff(0.05, 2)


def fit(z, replication, size):
    """By maximum likelihood. The replications' estimates are in their originals' SEs."""

    def cost(values):
        density = ReplicationModel(*values).belief(z).density(replication, size)
        return -np.log(density + 1e-300).sum()

    return ReplicationModel(*minimize(cost, [0, 1, 0.7, 0, 0.5]).x.tolist())


def judged(belief, replication, size):
    """Rows: the forecast, the chance of success, and whether the 80% interval covers."""
    covers = abs(belief.below(replication, size) - 0.5) < 0.4
    return np.array([belief.mean, belief.passes(CRITICAL, size), covers])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the path of the CSV")
    with parser.parse_args().table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    project = np.array([row["project"] for row in rows])
    original, se, found, found_se = np.array([[r[c] for c in COLUMNS] for r in rows], float).T
    z, again, size = abs(original) / se, np.sign(original) * found / se, (se / found_se) ** 2
    succeeded, left_out = again * np.sqrt(size) > CRITICAL, np.zeros((3, len(rows)))
    groups = {name: project == name for name in dict.fromkeys(project)}
    for own in groups.values():
        model = fit(z[~own], again[~own], size[~own])
        left_out[:, own] = judged(model.belief(z[own]), again[own], size[own])
    print("Refitted:", *(f"{value:.3f}" for value in fit(z, again, size)))
    print("Shipped: ", *(f"{value:.3f}" for value in FITTED))

    def score(name, forecast, chance=None, covers=None, own=slice(None)):
        error = (se * (forecast - again))[own]
        cells = [name, len(error), f"{error.mean():+.3f}", f"{np.sqrt(np.mean(error**2)):.3f}"]
        if chance is not None:
            cells += [f"{np.mean((chance - succeeded)[own] ** 2):.4f}"]
            cells += [f"{each[own].mean():.0%}" for each in (covers, chance, succeeded)]
        print("|", " | ".join(map(str, cells + ["–"] * (8 - len(cells)))), "|")

    print("\n| Forecast | Pairs | Mean error | RMSE | Brier | Covered | Predicted | Succeeded |")
    print("|---" * 8 + "|")
    for name, own in groups.items():
        score(name, *left_out, own)
    score("All five", *left_out)
    score("The published estimate", z)
    score("Less its expected bias", z - expected_bias(z, 1, 0.05, 2))
    score("As for clinical trials", *judged(among_trials(z), again, size))
    print("\n| Predicted chance | Pairs | Mean predicted | Succeeded |\n|---|---|---|---|")
    for low, high in pairwise((0, 0.3, 0.45, 0.6, 0.75, 1)):
        own = (low < left_out[1]) & (left_out[1] <= high)
        shares = f"{left_out[1, own].mean():.0%} | {succeeded[own].mean():.0%}"
        print(f"| {low:.0%} to {high:.0%} | {own.sum()} | {shares} |")


if __name__ == "__main__":
    main()
