from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from engine.learners.aware import fit
from engine.learners.likelihood import GroupSums
from engine.world.design import Design
from tests.engine.group_sums import UNEVEN, add_up, draw, draw_sums


def aware(sums, sign=0, mu0=0.0, alpha=0.05, selection=True):
    return fit(sums, mu0=mu0, alpha=alpha, expected_sign=sign, selection=selection)


def misses(found, mu):
    """The share of 95% intervals that miss. A gap is a miss."""
    low, high = found.interval(0.95)
    return 1 - np.mean((low < mu) & (mu < high))


def scipy_likelihood(sizes, studies, sign):
    """Minus the log-likelihood of (μ, τ², σ, ρ), study by study, from scipy.stats alone."""
    group, m, s2, suppressible = (column[studies[-1]] for column in studies[:-1])
    sizes = np.array(sizes)
    n, critical = sizes[group], stats.t.isf(0.025, sizes - 1)

    def loss(parameters):
        mu, tau2, sigma, rho = parameters
        sd = np.sqrt(tau2 + sigma**2 / sizes)
        t = critical * sigma / np.sqrt(sizes) / sd
        passes = sum(stats.nct.sf(t, sizes - 1, s * mu / sd) for s in ([sign] if sign else [1, -1]))
        return -np.sum(
            stats.norm.logpdf(m, mu, sd[group])
            + stats.chi2.logpdf(s2, n - 1, scale=sigma**2 / (n - 1))
            + np.log((1 - rho * suppressible) / (1 - rho * (1 - passes[group])))
        )

    return loss


@pytest.mark.parametrize(
    ("sizes", "mu", "tau", "rho", "sign", "selection"),
    [
        ([7], 0.5, 0, 0.8, 0, True),
        ([7, 20, 44], 0.5, 0.2, 1, 0, True),
        ([7, 20, 44], 0.5, 0.2, 0, 0, True),
        ([7, 20, 44], 0, 0, 0.9, 1, True),
        ([2, 3, 30], -0.6, 0.3, 0.7, -1, True),
        ([20], 0.05, 0, 0.97, 0, True),
        ([7, 20, 44], 0.5, 0.2, 0.8, 0, False),
    ],
)
def test_reaches_the_peak_that_scipy_finds(sizes, mu, tau, rho, sign, selection):
    studies = draw((1, 600), sizes, mu, rho, tau, sign)
    found = aware(add_up(sizes, *studies), sign, selection=selection)
    loss = scipy_likelihood(sizes, studies, sign)
    bounds = [(-1, 1), (0, 1), (0.5, 2), (0, (1 - 1e-10) * selection)]
    theirs = optimize.minimize(loss, [mu, 0.02, 1, 0.5], bounds=bounds, method="SLSQP", tol=1e-9)
    ours = np.concatenate([found.mean, found.tau**2, found.sigma, found.rho])
    assert loss(ours) < theirs.fun + 1e-5
    assert ours == pytest.approx(theirs.x, abs=1e-3)


def test_the_sd_is_that_of_scipys_curvature_in_a_long_run():
    studies = draw((1, 50_000), [7, 30], mu=0.5, rho=0.8, tau=0.3)
    found, loss = aware(add_up([7, 30], *studies)), scipy_likelihood([7, 30], studies, 0)
    peak, h = np.concatenate([found.mean, found.tau**2, found.sigma, found.rho]), 1e-4
    steps = h * np.eye(4)
    hessian = [
        [sum(i * j * loss(peak + i * a + j * b) for i in (1, -1) for j in (1, -1)) for a in steps]
        for b in steps
    ]
    assert found.sd == pytest.approx(2 * h * np.sqrt(np.linalg.inv(hessian)[0, 0]), rel=0.01)


def test_a_million_small_studies_give_back_the_truth():
    found = aware(draw_sums((1, 1_000_000), [7], mu=0.5, rho=0.8))
    assert found.mean == pytest.approx(0.5, abs=0.005)
    assert found.rho == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(
    ("sizes", "mu", "tau", "rho", "sign"),
    [
        ([7], 0.5, 0, 0.8, 0),
        (UNEVEN, 0.5, 0.2, 0.8, 0),
        (UNEVEN, 0, 0, 0.8, 1),
        (UNEVEN, 0, 0, 0.95, 1),
        ([20], 0, 0, 0.8, 1),
        ([20], 0, 0, 0.95, 1),
    ],
)
def test_the_95_percent_interval_covers(sizes, mu, tau, rho, sign):
    sums = draw_sums((2000, 1000), sizes, mu=mu, tau=tau, rho=rho, sign=sign)
    assert 0.02 <= misses(aware(sums, sign), mu) <= 0.07


@pytest.mark.parametrize("rho", [0, 1])
def test_is_centred_and_covers_with_rho_at_a_bound(rho):
    found = aware(draw_sums((1000, 1000), [7], mu=0.5, rho=rho))
    assert found.mean.mean() == pytest.approx(0.5, abs=0.005)
    assert misses(found, 0.5) <= 0.07


def test_builds_no_belief_out_of_nothing():
    sums = draw_sums((1000, 1200), UNEVEN, first=100, mu=0, rho=0.9, sign=1)
    assert misses(aware(sums, 1), 0) == pytest.approx(0.05, abs=0.02)
    assert misses(aware(sums, 1, selection=False), 0) > 0.5


@pytest.mark.parametrize("mu", [0, 0.5])
@pytest.mark.parametrize("rho", [0, 0.5, 0.95])
def test_lines_start_by_30_studies_with_a_null_and_seldom_fail_at_100(mu, rho):
    studies = draw((200, 2000), UNEVEN, mu=mu, rho=rho, sign=1)
    gaps = [np.isnan(aware(add_up(UNEVEN, *studies, k), 1).mean) for k in (10, 20, 30, 100)]
    has_a_null = add_up(UNEVEN, *studies, 30).suppressible.sum(axis=1) > 0
    assert np.all(gaps[:3], axis=0)[has_a_null].mean() < 0.01
    assert gaps[3].mean() < 0.01


@pytest.mark.parametrize("published", [0, 1, 9])
def test_a_few_studies_give_a_gap(published):
    found = aware(draw_sums((2, 100), UNEVEN, first=published, mu=0.5, rho=0.5))
    assert np.isnan(astuple(found)).all()


@pytest.mark.parametrize("n", [7, 34])
def test_a_bare_tail_of_false_positives_gives_a_gap(n):
    found = aware(draw_sums((1000, 1000), [n], mu=0, rho=1, sign=1), 1)
    assert np.isnan(found.mean).mean() >= 0.998


def test_a_bare_tail_of_varied_sizes_gives_a_gap_or_covers():
    found = aware(draw_sums((1000, 1000), [7, 20, 44], mu=0, rho=1, sign=1), 1)
    spoke = found.of(np.isfinite(found.mean))
    assert len(spoke.mean) > 200
    assert misses(spoke, 0) <= 0.07


def test_covers_with_a_dozen_studies():
    found = aware(draw_sums((3000, 100), UNEVEN, first=12, mu=0.5, tau=0.2, rho=0.8))
    assert 0.03 <= misses(found, 0.5) <= 0.06


@pytest.mark.parametrize("rho", [0, 0.5])
def test_is_not_too_cautious_when_effects_do_not_vary(rho):
    found = aware(draw_sums((3000, 300), [34], mu=0.5, rho=rho))
    assert 0.035 <= misses(found, 0.5) <= 0.065


@pytest.mark.parametrize(
    ("sizes", "tau", "rho", "sign", "count"),
    [([34], 0, 0, 0, 300), ([7, 20, 44], 0.2, 0.8, 0, 25), ([7, 20, 44], 0, 0.95, 1, 100)],
)
def test_the_interval_ends_where_scipys_profile_has_fallen_far_enough(sizes, tau, rho, sign, count):
    studies = draw((1, count), sizes, 0.5, rho, tau, sign)
    found, loss = aware(add_up(sizes, *studies), sign), scipy_likelihood(sizes, studies, sign)
    peak, k = np.concatenate([found.mean, found.tau**2, found.sigma, found.rho]), studies[-1].sum()
    for end in np.concatenate(found.interval(0.95)):
        best = optimize.minimize(
            lambda rest, end=end: loss([end, *rest]),
            [0.03, 1, 0.7],
            bounds=[(0, 1), (0.5, 2), (0, 1 - 1e-10)],
            method="SLSQP",
            tol=1e-8,
        )
        wanted = k / 2 * np.log1p(stats.t.isf(0.025, k - 1) ** 2 / (k - 1))
        assert best.fun - loss(peak) == pytest.approx(wanted, rel=0.02)


@pytest.mark.parametrize(("n", "mu"), [(400, 0.5), (10**9, 0.5), (20, 1e4)])
def test_when_every_study_passes_only_rho_is_unknown(n, mu):
    sums = draw_sums((20, 200), [n], mu=mu, rho=0.8)
    found = aware(sums)
    assert found.mean == pytest.approx(sums.sum_m[:, 0] / 200, abs=0.01 / np.sqrt(200 * n))
    assert found.sd == pytest.approx(1 / np.sqrt(200 * n), rel=0.25)
    assert np.isnan(found.rho).all()


@given(st.sampled_from([1e-6, -1, 1e6]), st.floats(-100, 100), st.sampled_from([0, 1]))
def test_follows_the_units_the_origin_and_the_sign(unit, shift, sign):
    group, m, s2, *fates = draw((3, 200), UNEVEN, mu=0.3, rho=0.7, tau=0.2, sign=sign)
    plain = aware(add_up(UNEVEN, group, m, s2, *fates), sign)
    sums = add_up(UNEVEN, group, (m + shift) * unit, s2 * unit**2, *fates)
    moved = aware(sums, sign * int(np.sign(unit)), mu0=shift * unit)
    assert moved.mean / unit - shift == pytest.approx(plain.mean)
    assert moved.rho == pytest.approx(plain.rho)
    assert moved.lean * np.sign(unit) == pytest.approx(plain.lean, abs=1e-3)
    for scale in ("sd", "tau", "sigma"):
        assert getattr(moved, scale) / abs(unit) == pytest.approx(getattr(plain, scale))


def test_a_fit_does_not_depend_on_its_batch():
    sums = draw_sums((80, 40), UNEVEN, mu=0.3, rho=0.9, sign=1)
    together = np.array(astuple(aware(sums, 1)))
    assert 0 < np.isnan(together[0]).mean() < 1
    for row in range(80):
        alone = GroupSums(sums.design, *(column[[row]] for column in astuple(sums)[1:]))
        np.testing.assert_allclose(np.ravel(astuple(aware(alone, 1))), together[:, row], rtol=1e-10)


def test_empty_groups_change_nothing():
    sums = draw_sums((5, 300), [7, 20], mu=0.5, rho=0.8, tau=0.2)
    padded = (np.pad(column, [(0, 0), (1, 1)]) for column in astuple(sums)[1:])
    found = aware(GroupSums(Design(np.array([2, 7, 20, 10**9])), *padded))
    np.testing.assert_allclose(astuple(found), astuple(aware(sums)), rtol=1e-9)


@given(
    st.lists(st.sampled_from([2, 3, 7, 50, 10**4, 10**9]), min_size=1, max_size=3),
    st.floats(-3, 3),
    st.sampled_from([0, 0.3, 5]),
    st.sampled_from([0, 0.9, 1]),
    st.sampled_from([0, 1]),
    st.sampled_from([1e-12, 0.05, 0.5]),
)
def test_gives_a_gap_or_a_sane_fit_in_any_world(sizes, mu, tau, rho, sign, alpha):
    sums = draw_sums((10, 200), sizes, mu=mu, tau=tau, rho=rho, sign=sign, alpha=alpha)
    found = aware(sums, sign, alpha=alpha)
    shown = np.isfinite(found.mean)
    assert np.isnan(astuple(found))[:, ~shown].all()
    assert (abs(found.mean - mu)[shown] < 8 * found.sd[shown]).all()
