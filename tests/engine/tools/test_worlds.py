import tomllib
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from scipy import stats

from engine.errors import InputError
from engine.literature.batch import Literatures
from engine.literature.methods import METHODS
from engine.stream import finish, stream
from engine.tools.analyse.settings import Analysis
from engine.tools.simulate.settings import Simulation
from engine.tools.worlds.run import WorldsRun
from engine.tools.worlds.settings import Worlds
from engine.world.hacking import HACKING_LEVELS
from tests.engine.running import plain, run, stopped, stumbling

HACKED_EXAMPLE = Path(__file__).parents[3] / "assets/scenarios/worlds/5-hacking-misleads.toml"
SMALL = {"mu": 2.4, "mu0": 3, "sigma": 2, "sizes": [9, 40], "k": 12, "rho": [0.8, 0], "worlds": 90}


def results(found):
    return {(row["rho"], row["method"]): row for row in found.summary["results"]}


def test_without_bias_random_effects_is_right_and_few_default_fits_fail():
    found = results(run("worlds", rho=[0], worlds=640))
    random = found[0, "random"]
    assert abs(random["bias"]) < 3 * random["bias_mc_error"]
    assert random["coverage"] == pytest.approx(0.95, abs=0.025)
    assert max(row["failed"] for row in found.values()) < 0.01


def test_with_nothing_there_random_effects_rejects_and_the_aware_learner_does_not():
    found = results(run("worlds", mu=0, planned_effect=0.5, rho=[0.9], worlds=640))
    assert found[0.9, "random"]["rejects"] > 0.9
    assert 0.02 < found[0.9, "aware"]["rejects"] < 0.07


def test_the_scores_follow_from_the_exported_fits():
    found = stopped("worlds", 70, **SMALL)
    fits = found.table("fits")
    assert_equal(found.now.estimates.ravel(), fits["estimate"])
    assert_equal(found.now.lows.ravel(), fits["low"])
    assert_equal(found.now.highs.ravel(), fits["high"])
    assert any(row["failed"] > 0 for row in found.summary["results"])
    for (rho, method), row in results(found).items():
        rows = (fits["rho"] == rho) & (fits["method"] == method)
        failed = np.isnan(fits["estimate"][rows])
        estimate, low, high = (fits[name][rows][~failed] for name in ("estimate", "low", "high"))
        error = estimate - 2.4
        rmse = np.sqrt(np.mean(error**2))
        theirs = {"bias": error.mean(), "bias_mc_error": stats.sem(error)}
        theirs |= {"rmse": rmse, "rmse_mc_error": stats.sem(error**2) / (2 * rmse)}
        shares = (low <= 2.4) & (high >= 2.4), (low > 3) | (high < 3), failed
        for name, happens in zip(("coverage", "rejects", "failed"), shares, strict=True):
            theirs |= {name: happens.mean(), f"{name}_mc_error": stats.sem(happens * 1.0, ddof=0)}
        assert {name: row[name] for name in theirs} == pytest.approx(theirs)


def test_the_fits_are_those_of_the_exported_literatures():
    found = run("worlds", **SMALL)
    table = found.table("literatures")
    effect, se = (table["estimate"] - 3).reshape(-1, 12), table["se"].reshape(-1, 12)
    literatures, now = Literatures.of(effect, se, -1, table["n"].reshape(-1, 12)), found.now
    for column, method in enumerate(METHODS.values()):
        fit, ours = method.answer(literatures), np.array([now.estimates, now.lows, now.highs])
        theirs = np.array([fit.estimate, fit.low, fit.high]) + 3
        assert_allclose(ours[..., column].reshape(3, -1), theirs, atol=1e-4)


def test_literatures_are_distributed_as_the_simulations_published_studies():
    world = {"mu": 0.2, "tau": 0.1, "sizes": [6, 50], "rule": "gradual", "rho": [0.95]}
    simulation = run("simulate", studies=20_000, seed=2, **world)
    ours = run("worlds", expected_sign_only=False, worlds=64, **world).table("literatures")
    theirs = simulation.table("studies")
    for name in ("estimate", "se", "n"):
        published = theirs[name][theirs["published_rho_0.95"]]
        assert stats.ks_2samp(ours[name], published, method="asymp").pvalue > 0.001


MUCH = {"design": "two-groups", "mu": 0, "sizes": [15, 30]} | HACKING_LEVELS["much"]


def test_hacked_literatures_are_distributed_as_the_simulations():
    world = MUCH | {"rho": [0.7], "registered": 0.2, "expected_sign_only": True}
    ours = run("worlds", worlds=20, **world).table("literatures")
    theirs = run("simulate", studies=4000, seed=2, **world).table("studies")
    for name in ("estimate", "se"):
        published = theirs[name][theirs["published_rho_0.7"]]
        assert stats.ks_2samp(ours[name], published, method="asymp").pvalue > 0.001


def test_hacking_misleads_with_no_drawer_and_registered_reports_cure_it():
    hacked = results(run("worlds", rho=[0], k=30, worlds=64, **MUCH))[0, "random"]
    assert hacked["bias"] > 0.15
    cured = results(run("worlds", rho=[1], k=30, worlds=64, registered=1, **MUCH))[1, "random"]
    assert abs(cured["bias"]) < 3 * cured["bias_mc_error"]


def test_two_groups_have_the_standard_error_of_a_difference():
    found = run("worlds", design="two-groups", n=50, sigma=3, rho=[0], worlds=5)
    assert np.mean(found.table("literatures")["se"] ** 2) == pytest.approx(9 * 2 / 50, rel=0.02)


def test_the_cost_and_the_refusals_allow_for_hacking_and_registered_reports():
    null = {"mu": 0, "n": 20, "rho": [1]}
    honest, hacked = Worlds.of(**null), Worlds.of(**null, **HACKING_LEVELS["much"])
    assert honest.draws == pytest.approx(100 / 0.025)
    assert hacked.draws < honest.draws / 5
    assert hacked.seconds > honest.seconds
    with pytest.raises(InputError, match="fewer than 1 study"):
        Worlds.of(**null, alpha=1e-6)
    assert Worlds.of(**null, alpha=1e-6, registered=0.5).draws == pytest.approx(200, rel=1e-3)
    with pytest.raises(InputError, match="2 billion values"):
        hacked.changed(worlds=100_000)


def test_the_hacked_example_misleads_the_selection_model():
    scenario = tomllib.loads(HACKED_EXAMPLE.read_text(encoding="utf-8"))
    world = {name: value for name, value in scenario.items() if name in Worlds.parameters()}
    found = results(run("worlds", **world | {"worlds": 64, "rho": [0]}))
    assert found[0, "selection"]["coverage"] < 0.5
    assert found[0, "selection"]["bias"] < -0.1
    honest = results(run("worlds", **world | {"worlds": 64, "rho": [0], "hackers": 0}))
    assert honest[0, "selection"]["coverage"] > 0.85


def test_bias_fades_within_each_world():
    found = run("worlds", mu=0, n=9, alpha=1e-12, rho=[1], fade_from=150, k=20, worlds=64)
    assert found.table("literatures")["estimate"].mean() == pytest.approx(0, abs=0.03)


def test_pace_and_length_do_not_move_a_digit():
    fast = run("worlds", **SMALL)
    assert_equal(plain(run("worlds", stumbling(30), **SMALL).now), plain(fast.now))
    assert_equal(run("worlds", **SMALL | {"worlds": 5}).now.estimates, fast.now.estimates[:5])


def test_methods_that_need_more_studies_count_as_failed():
    for (_, method), row in results(run("worlds", k=2, worlds=3)).items():
        assert row["failed"] == (method not in ("fixed", "random"))
        assert np.isnan(row["bias"]) == row["failed"]


def test_a_slow_batch_can_be_cancelled_on_the_way():
    asked = []
    rare = Worlds.of(mu=0, n=9, alpha=0.01, rho=[1], worlds=2)
    assert finish(WorldsRun(rare), lambda done: asked.append(done) or 2).done == 2
    assert len(asked) > 5


def test_one_step_gives_one_world():
    grants = iter([1, 2])
    snapshots = stream(WorldsRun(Worlds.of(worlds=2)), lambda _: next(grants))
    assert [now.done for now in snapshots] == [1, 2]


def test_a_population_that_never_gives_a_result_is_refused():
    # Every study draws all ten members, whose own t-test fails.
    with pytest.raises(InputError, match="almost nothing") as refusal:
        run("worlds", mu=0.1, n=10, population=10, replace=False, rho=[1])
    assert refusal.value.field == "population"


def test_the_simulations_world_is_copied_over():
    world = Simulation.of(mu=0.3, n=11, rho=[0.4], rule="steps", seed=7)
    copied = Worlds.of(k=20, shown_rho=0.9).in_field(world).values()
    assert copied["k"] == 20
    assert all(copied[name] == value for name, value in world.values().items() if name in copied)


@pytest.mark.parametrize("name", ["magnesium", "red_romance"])
def test_worlds_like_my_studies_have_their_number_and_precision(name):
    se = Analysis.of(table=name).studies.se
    like = Worlds.of(rho=[0], worlds=20).like(se, mean=0.1234, tau=0.2, direction=-1)
    assert (like.k, like.mu, like.tau, like.expected_sign) == (len(se), 0.123, 0.2, -1)
    drawn = run("worlds", **like.values()).table("literatures")["se"]
    assert np.mean(np.log(drawn)) == pytest.approx(np.mean(np.log(se)), abs=0.1)
    assert np.std(np.log(drawn)) == pytest.approx(np.std(np.log(se)), rel=0.2)
