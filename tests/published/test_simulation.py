"""The simulated world and the naive learner, against values computed in R 4.3, kept in from_r/."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.learners import naive
from engine.learners.running_sums import COUNT, RunningSums, opinion
from engine.tools.simulate.settings import Simulation
from engine.world.expectation import published_moments
from engine.world.studies import Source, survives
from tests.engine.running import run


def from_r(name):
    return np.genfromtxt(
        Path(__file__).parent / "from_r" / f"{name}.csv", delimiter=",", names=True
    )


# 200 studies of 7 values, and a learner's path through them with its 90% interval.
STUDIES, PATH = from_r("learner_studies"), from_r("learner_path")
RHO = (0.0, 0.5, 0.8, 1.0)


@pytest.mark.parametrize("mu0", [0, 3])
def test_sample_sizes(mu0):
    # ceiling(power.t.test(delta = mu, sd = sigma, sig.level = alpha, power, type = "one.sample")$n)
    for mu, sigma, alpha, power, n in from_r("sample_size").tolist():
        world = Simulation.of(mu=mu0 + mu, mu0=mu0, sigma=sigma, alpha=alpha, power=power)
        assert world.sample_sizes.tolist() == [n]


def test_sample_sizes_for_two_groups():
    # ceiling(power.t.test(delta = mu, sd = sigma, sig.level = alpha, power, tol = 1e-10)$n)
    for mu, sigma, alpha, power, n in from_r("sample_size_two_groups").tolist():
        world = Simulation.of(design="two-groups", mu=mu, sigma=sigma, alpha=alpha, power=power)
        assert world.sample_sizes.tolist() == [n]


def test_where_the_naive_learner_ends_up():
    for mu, sigma, n, alpha, rho, limit, significant in from_r("naive_limit").tolist():
        found = run("simulate", mu=mu, sigma=sigma, n=n, alpha=alpha, rho=rho, studies=1)
        assert found.now.limits["naive"] == pytest.approx([limit], abs=1e-6)
        se = np.array([n**-0.5])
        only_significant = published_moments(found.settings.gate, np.ones(1), mu / sigma, se, se)
        assert only_significant.count.item() == pytest.approx(significant, abs=1e-6)


def assert_follows(belief, path):
    ours = [belief.mean, belief.sd, *belief.interval(0.5), *belief.interval(0.9)]
    theirs = [path[name] for name in ("mean", "sd", "p25", "p75", "ci_lower", "ci_upper")]
    assert_allclose(ours, np.where(path["n_included"] > 0, theirs, np.nan), rtol=0, atol=1e-10)


def test_the_learners_path_through_the_gate_and_the_ledger():
    world = Simulation.of(n=7, rho=RHO)
    estimate, se, luck = STUDIES["estimate"], STUDIES["se"], STUDIES["u"]
    t = estimate / se
    insignificant = world.gate.insignificant(t, 0)
    assert (insignificant != STUDIES["significant"]).all()
    assert_allclose(world.gate.p_value(t, 0), STUDIES["p"], atol=1e-10)

    risk = world.gate.risk(estimate, t, 0, insignificant)
    block = replace(
        Source(world).draw(len(t)),
        error=estimate - world.mu,
        precision=se**-2,
        insignificant=insignificant,
    )
    ledger = RunningSums(Source(world), grouped=False, block_size=len(block))
    ledger.open(block, survives(luck, risk, np.array(RHO)))
    sums = np.array([ledger.total(0, int(row["study_id"]))[RHO.index(row["rho"])] for row in PATH])
    assert (sums[:, COUNT] == PATH["n_included"]).all()
    assert_follows(opinion("naive", sums, Source(world)), PATH)


@pytest.mark.parametrize("rho", RHO)
def test_the_learners_path_through_a_literature(rho):
    seen = STUDIES[(STUDIES["significant"] == 1) | (STUDIES["u"] >= rho)]
    path = PATH[(PATH["rho"] == rho) & (PATH["n_included"] > 0)]
    ours, at = naive.path(seen["estimate"], seen["se"]), path["n_included"].astype(int) - 1
    assert_follows(naive.Belief(ours.mean[at], ours.sd[at]), path)
