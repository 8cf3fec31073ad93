import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from engine.learners import aware
from engine.learners.running_sums import RunningSums, opinion
from engine.stream import stream
from engine.tools.tool import tool_named
from engine.world.studies import Source, survives
from tests.engine.group_sums import add_up
from tests.engine.running import plain, run, stopped, stumbling

LEARNERS = ["naive", "fixed-n", "random-effects", "aware"]
RICH = {"sizes": [5, 20], "tau": 0.2, "rho": [0.9, 0, 0.5], "learner": LEARNERS}


def test_every_path_follows_from_the_exported_studies():
    found = run("simulate", mu=3, mu0=2, sigma=2, studies=40_000, **RICH)
    now, table, paths = found.now, found.table("studies"), found.table("paths")
    estimate, weight, n = table["estimate"], table["se"] ** -2, table["n"]
    assert found.summary["share_significant"] == table["significant"].mean()
    for level, rho in enumerate(found.settings.rho):
        seen = table[f"published_rho_{rho}"]

        def total(term, seen=seen):
            return np.append(0, np.cumsum(seen * term))[now.numbers]

        assert_equal(now.published[:, level], total(1))
        assert_equal(now.published_nulls[:, level], total(~table["significant"]))
        for learner, each in [("naive", weight), ("fixed-n", 12 / 2**2)]:
            precision = np.where(total(1) > 0, total(each), np.nan)
            assert_allclose(
                now.opinions[learner].mean[:, level], total(each * estimate) / precision
            )
            assert_allclose(now.opinions[learner].sd[:, level], precision**-0.5)
        rows = (paths["rho"] == rho) & (paths["learner"] == "naive")
        for name in ("mean", "sd"):
            assert_allclose(
                paths[name][rows], table[f"naive_{name}_rho_{rho}"][now.numbers[1:] - 1]
            )

        studies = (n == 20).astype(int), estimate, n / weight, ~table["significant"], seen
        sums = add_up([5, 20], *(column[None] for column in studies))
        for learner in LEARNERS[2:]:
            fit = aware.fit(sums, mu0=2, alpha=0.05, expected_sign=0, selection=learner == "aware")
            for name in ("mean", "sd", "tau"):
                ours = getattr(now.opinions[learner], name)[-1, level]
                assert_allclose(ours, getattr(fit, name), rtol=1e-5)


@pytest.mark.parametrize("after", [1, 777, 10_000, 10_001, 33_000])
def test_a_snapshot_describes_the_right_studies(after):
    # Headlines are so rare here that the latest can lie blocks back.
    found = stopped("simulate", after, mu=0, n=9, alpha=1e-4, rho=[1, 0.5], studies=50_000)
    now, table = found.now, found.table("studies")
    assert len(table["study"]) == after == now.latest.number
    assert [now.latest.estimate, now.latest.se, now.latest.p] == pytest.approx(
        [table[name][-1] for name in ("estimate", "se", "p")]
    )
    assert now.latest.published == (table["published_rho_1.0"][-1], table["published_rho_0.5"][-1])
    headline = [now.latest_headline.estimate] if now.latest_headline else []
    assert headline == table["estimate"][table["significant"]][-1:].tolist()
    every = {10_000: 8, 10_001: 8, 33_000: 32}.get(after, 1)
    assert_equal(now.sample.estimate, table["estimate"][::every])
    assert_equal(now.sample.published[1], table["published_rho_0.5"][::every])


@pytest.mark.parametrize(
    "world",
    [RICH, {"rule": "gradual", "fade_from": 9000, "fade_over": 20_000}, {"population": 300}],
)
def test_pace_does_not_move_a_digit(world):
    fast = run("simulate", studies=40_000, **world)
    slow = run("simulate", stumbling(9000), studies=40_000, **world)
    assert_equal(plain(slow.now), plain(fast.now))


def test_a_snapshot_is_not_changed_by_what_follows():
    tool = tool_named("simulate")
    snapshots = stream(tool.start(tool.settings.of(studies=40_000)), lambda done: done + 10_001)
    first, *_ = snapshots
    assert_equal(plain(first), plain(stopped("simulate", 10_001, studies=40_000).now))


@pytest.mark.parametrize("world", [RICH, {"population": 300, "replace": False}])
def test_a_short_run_is_the_start_of_a_long_one(world):
    short = run("simulate", studies=123, **world)
    long = stopped("simulate", 123, studies=1_000_000, **world)
    assert_equal(short.table("studies"), long.table("studies"))
    for ours, theirs in zip(short.summary["series"], long.summary["series"], strict=True):
        assert ours == pytest.approx(theirs, nan_ok=True)


def test_bias_levels_share_their_studies_and_seeds_do_not():
    alone, among, other = (
        run("simulate", rho=rho, seed=seed).summary["series"][-1]["mean"]
        for rho, seed in [([0.5], 1), ([0.9, 0, 0.5], 1), ([0.5], 2)]
    )
    assert alone == among != other


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_units_change_nothing(unit):
    def scaled(by):
        lengths = {"mu": 0.7, "mu0": 0.2, "sigma": 1, "tau": 0.2, "min_size": 0.6}
        world = {name: by * length for name, length in lengths.items()}
        now = run("simulate", rule="size", rho=[0.8], learner=LEARNERS, studies=300, **world).now
        paths = [[path.mean, path.sd, path.tau] for path in now.opinions.values()]
        return np.append(paths, list(now.limits.values())) / by

    assert_allclose(scaled(unit), scaled(1), atol=1e-6)


def test_there_is_a_gap_until_something_is_published():
    now = run("simulate", mu=0, n=20, alpha=0.01, rho=[1], learner=LEARNERS, studies=400).now
    empty = now.published == 0
    assert 5 < empty.sum() < 400
    for learner, path in now.opinions.items():
        gap = empty if learner in LEARNERS[:2] else now.published < 10
        assert_equal(np.isnan(path.mean), gap)
        assert_equal(np.isnan(path.sd), gap)


@pytest.mark.parametrize(
    "world",
    [
        {"n": 2},
        {"n": 1e9, "mu": 1e-5},
        {"sizes": [2, 1e9]},
        {"alpha": 1e-12, "n": 4},
        {"alpha": 0.999999, "n": 4, "rule": "gradual"},
        {"studies": 1},
        {"sigma": 1e-50, "mu": 1e-50},
        {"sigma": 1e50, "mu": 1e50},
        {"mu": 1e9},
        {"tau": 1e9},
        {"population": 10, "n": 2},
        {"population": 10, "n": 10, "replace": False},
        {"population": 10, "n": 1e7},
    ],
    ids=str,
)
def test_extreme_worlds_give_a_gap_or_a_sane_number(world):
    found = run("simulate", **{"rho": [0, 1], "learner": LEARNERS, "studies": 40} | world)
    now, reach = found.now, 10 * (found.settings.sigma + found.settings.tau)
    for learner, path in now.opinions.items():
        assert not (abs(np.append(path.mean, now.limits[learner]) - now.truth) > reach).any()
        assert_equal((path.sd > 0) & (path.sd < reach), ~np.isnan(path.mean))
    assert np.isfinite(now.opinions["naive"].mean[1:, 0]).all()
    assert np.isfinite([found.table("studies")[name] for name in ("estimate", "se", "p")]).all()


def test_the_aware_learner_gets_the_truth_back_from_a_million_small_studies():
    found = run("simulate", n=7, rho=[0.8], learner=["naive", "aware"], studies=1_000_000)
    fooled, wise = found.summary["series"]
    assert fooled["mean"] == pytest.approx(0.691, abs=0.002)
    assert wise["mean"] == pytest.approx(0.5, abs=0.005)
    assert wise["believed_rho"] == pytest.approx(0.8, abs=0.01)
    assert wise["limit"] == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize(
    "world",
    [
        {"n": 7},
        {"tau": 0.2, "power_range": (0.2, 0.9)},
        {"mu": 0, "n": 7, "expected_sign_only": True},
    ],
)
def test_the_aware_learners_interval_covers(world):
    # The sums of 1,000 runs are fitted together, since 1,000 whole runs would take a minute.
    settings = tool_named("simulate").settings.of(rho=[0.8], **world)
    source = Source(settings)
    ledger, sums = RunningSums(source, True, 1000), []
    for _ in range(1000):
        block = source.draw(1000)
        ledger.open(block, survives(block.luck, block.risk, np.array([0.8])))
        sums.append(ledger.total(0, 1000))
    low, high = opinion("aware", np.array(sums), source).interval(0.95)
    assert 0.93 <= np.mean((low < settings.mu) & (settings.mu < high)) <= 0.98
