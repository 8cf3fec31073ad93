from gui.tools.worlds.verdict import Standing, judge
from tests.gui.tools.worlds.hand_made import hand_made

MIXED = {
    "averaged": {"coverage": 0.96, "rmse": 0.05},
    "pet": {"coverage": 0.925, "rmse": 0.2},
    "peese": {"coverage": 0.915},
    "pet_peese": {"coverage": 0.885},
    "trim_fill": {"coverage": 0.875},
    "selection": {"coverage": 0.99, "rmse": 0.001, "failed": 0.11},
}


def test_a_standing_takes_two_monte_carlo_errors_either_side_of_90_per_cent():
    verdict = judge(hand_made(MIXED).now, 1)
    assert verdict.standing_as(Standing.HOLDS) == ("pet", "averaged")
    assert verdict.standing_as(Standing.TOO_CLOSE) == ("peese", "pet_peese")
    assert verdict.standing_as(Standing.MISLEADS) == ("fixed", "random", "trim_fill", "aware")
    assert verdict.standing_as(Standing.SILENT) == ("selection",)
    assert (verdict.best, verdict.vague) == (("averaged",), ("pet",))


def test_each_sentence_names_its_own_methods():
    said = hand_made(MIXED).commentary
    assert said.headline == (
        "90% of nulls hidden: 2 of 9 methods hold up. The most accurate is Model average."
    )
    for sentence in (
        "These do: PET and Model average.",
        "These do not: Fixed effect, Random effects, Trim and fill and Aware reader.",
        "Too close to call: PEESE and PET-PEESE.",
        "No answer in over 10% of worlds: Selection model.",
        "with over twice the lowest typical error: PET.",
    ):
        assert sentence in said.text()
    assert "is told the journals' rule" not in said.text()


def test_no_winner_is_named_within_monte_carlo_error():
    close = {"aware": {"coverage": 0.95, "rmse": 0.075}}
    said = hand_made(MIXED | close).commentary
    assert said.headline.endswith(
        ": Model average and Aware reader hold up best, with no one winner."
    )
    many = hand_made({method: {"coverage": 0.95} for method in ("fixed", "random", "pet", "peese")})
    assert "4 of 9 methods hold up, and there is no one winner" in many.commentary.headline
    assert "errors, of Model average and Aware reader, differ by no more" in said.text()
    assert "The Aware reader is told the journals' rule" in said.text()


def test_one_method_or_none_may_hold_up_and_the_level_judged_is_the_one_chosen():
    one = {"pet": {"coverage": 0.95}}
    assert hand_made(one).commentary.headline == "90% of nulls hidden: only PET clearly holds up."
    other_level = hand_made(one, shown_rho=0).commentary
    assert other_level.headline == "No nulls hidden: no method clearly holds up."


def test_too_few_worlds_give_no_verdict():
    said = hand_made(MIXED, worlds=49).commentary
    assert "at least 50" in said.headline
    assert "These do" not in said.text()


def test_the_table_starts_with_the_level_judged():
    given = {"fixed": {"bias": -0.25, "rmse": 0.4, "coverage": 0.7, "rejects": 0.2, "failed": 0.05}}
    columns = hand_made(given).commentary.tables["Scores"].columns
    assert {column.title: column.values[0] for column in columns} == {
        "Hidden": "90%",
        "Method": "Fixed effect",
        "Bias": "−0.25 ± 0.01",
        "Typical error": "0.40 ± 0.01",
        "Holds truth": "70.0% ± 1.0",
        "Power": "20.0% ± 1.0",
        "No answer": "5.0%",
    }
