import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.literature.methods import METHODS
from engine.tables import read_sheets
from engine.tables.document import Document
from engine.tools.analyse.run import AnalysisRun
from tests.engine.running import plain, run, stopped, stumbling


def test_the_direction_is_found_or_given():
    found = run("analyse", table="magnesium").summary
    assert (found["k"], found["direction"], found["scale"]) == (16, "negative", "log ratio")
    assert found["methods"]["selection"]["estimate"] == pytest.approx(0.038, abs=1e-3)
    other = run("analyse", table="magnesium", direction="positive").summary
    assert other["significant"] == 0
    assert other["methods"]["selection"]["reason"]


def test_studies_are_replayed_in_order_of_publication():
    found = stopped("analyse", 9, table="teacher_expectancy")
    table, source = found.table("studies"), found.settings.studies
    assert_allclose(table["year"].astype(float), np.sort(source.years)[:9])
    pooled = np.average(table["estimate"], weights=table["se"] ** -2)
    assert table["naive_mean"][-1] == pytest.approx(pooled)
    assert found.summary["methods"]["fixed"]["estimate"] == pytest.approx(pooled)
    np.testing.assert_equal(found.summary, run("analyse", table=source, first=9).summary)


@pytest.fixture
def table(tmp_path):
    """Groups a and b of 12 estimates, c of 7 from 4 studies, and d of one. Only b is negative."""
    rng = np.random.default_rng(1)
    group = np.repeat(list("abcd"), [12, 12, 7, 1])
    study = [*range(24), 24, 24, 25, 25, 26, 26, 27, 28]
    se = rng.uniform(0.1, 0.3, 32)
    estimate = rng.normal(np.where(group == "b", -0.4, 0.4), se)
    rows = zip(study, group, estimate, se, strict=True)
    lines = [f"Study {each},{2030 - each},{kind},{y},{s}" for each, kind, y, s in rows]
    path = tmp_path / "table.csv"
    path.write_text("\n".join(["study,year,kind,estimate,se", *lines]))
    return Document.from_file(path, read_sheets(path), 0)


def test_each_group_is_analysed_as_if_it_were_the_whole_table(table):
    found = run("analyse", table=table, by="kind").summary
    assert (found["k"], found["clusters"]) == (32, 29)
    shapes = [(each["name"], each["k"], each["clusters"]) for each in found["groups"]]
    assert shapes == [("a", 12, 12), ("b", 12, 12), ("c", 7, 4), ("d", 1, 1)]
    for group in found["groups"]:
        alone = run("analyse", table=table, only=f"kind={group['name']}").summary
        assert group["direction"] == alone["direction"]
        for key, answer in alone["methods"].items():
            assert group["methods"][key] == pytest.approx(answer, abs=1e-6, nan_ok=True)
    assert found["difference"]["degrees"][0] == 2
    assert found["difference"]["p"] < 0.001
    assert "groups" not in run("analyse", table=table).summary


def test_groups_hold_only_the_studies_read_so_far(table):
    groups = stopped("analyse", 10, table=table, by="kind").summary["groups"]
    assert [(each["name"], each["k"]) for each in groups] == [("b", 2), ("c", 7), ("d", 1)]


def test_fitting_is_done_in_steps_and_pauses_change_nothing(table):
    whole = run("analyse", table=table, by="kind")
    process, steps = AnalysisRun(whole.settings), 0
    while process.done < process.total:
        assert not process.snapshot().fits
        process.advance(process.total)
        steps += 1
    assert steps > len(METHODS)
    assert process.snapshot() is process.snapshot()
    paused = run("analyse", stumbling(60), table=table, by="kind")
    np.testing.assert_equal(plain(paused.summary), plain(whole.summary))


def test_the_methods_table_holds_the_details_and_the_tests():
    found = run("analyse", table="passive_smoking")
    rows, tests = found.table("methods"), found.summary["tests"]
    assert list(rows)[:7] == ["method", "scale", "estimate", "se", "low", "high", "reason"]
    assert list(rows["method"]) == list(METHODS)
    random, filling = list(METHODS).index("random"), list(METHODS).index("trim_fill")
    assert (rows["tau"][random], rows["i2"][random]) == pytest.approx((0.149648, 29.5694), rel=1e-4)
    assert rows["filled"][filling] == 7
    for name in ("asymmetry", "too_many", "too_alike"):
        assert rows[f"{name}_p"][random] == tests[name]["p"]
    assert tests["asymmetry"]["doubt"] == "se_follows_effect"


def test_a_mistyped_study_is_named_with_its_row_in_the_file(table):
    column = table.sheet.headers.index("estimate")
    found = run("analyse", table=table.with_cells(2, [column], [[6.5]]), only="kind=a").summary
    assert found["outlier"] == {"study": "Study 2", "row": 4}
    assert found["decisive_study"]["row"] == 4
    assert found["decisive_study"]["without"]["high"] < found["methods"]["random"]["estimate"]


def test_the_running_mean_allows_for_clusters(table):
    apart, together = (
        run("analyse", table=table, only="kind=c", independent=each).table("studies")
        for each in (True, False)
    )
    assert_allclose(together["naive_mean"], apart["naive_mean"])
    assert together["naive_sd"][-1] > 1.2 * apart["naive_sd"][-1]
    assert len(set(together["cluster"])) == 4


def test_the_p_curve_uses_the_tables_degrees_of_freedom(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("study,d,t,df\nA,0.73,2.30,38\nB,0.55,2.08,56\nC,0.8,2.21,28\n")
    curve = run("analyse", table=Document.from_file(path, read_sheets(path), 0)).now.p_curve
    assert_allclose(curve.shares, [0, 0, 1 / 3, 1 / 3, 1 / 3])
    assert np.isnan(curve.half_right_skew_p)
