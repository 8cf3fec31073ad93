"""Bad input and the limits: each refusal names its field."""

import math
import re

import pytest

from engine.errors import InputError
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named

EIGHT = [level / 8 for level in range(8)]
THREE = ["naive", "fixed-n", "aware"]
REFUSED = {
    "simulate": [
        ({"sigma": 0}, "sigma", "above 0"),
        ({"rho": [0.5, 1.1]}, "rho", "0 and 1"),
        ({"rho": [0.5, 0.5]}, "rho", "repeat"),
        ({"rho": [*EIGHT, 1]}, "rho", "1 to 8"),
        ({"power": 0.05}, "power", "above alpha"),
        ({"power_range": [0.01, 0.5]}, "power_range", "above alpha"),
        ({"power_range": [0.9, 0.2]}, "power_range", "rise"),
        ({"power": 0.8, "n": 9}, "n", "together with power"),
        ({"power": None}, "power", "needs a value"),
        ({"mu": 2, "mu0": 2}, "power", "planned_effect or n"),
        ({"mu": 1e-6}, "power", "1 billion"),
        ({"mu": 1e10}, "mu", "billion times sigma"),
        ({"n": 10**9 + 1}, "n", "1 000 000 000"),
        ({"n": 1}, "n", "of 2 and"),
        ({"studies": 10**8 + 1}, "studies", "100 000 000"),
        ({"rho": EIGHT[:5], "learner": THREE}, "learner", "limit of 12"),
        ({"learner": ["wise"]}, "learner", "one of naive"),
        ({"population": 10**7 + 1}, "population", "10 000 000"),
        ({"population": 20, "replace": False}, "population", "34 observations"),
        ({"population": 100, "n": 21, "studies": 10**8}, "studies", "2 billion"),
        ({"rule": "steps", "step_risk": [0, 1]}, "step_risk", "4 numbers"),
        ({"view": "drawer", "shown_rho": 0.3}, "shown_rho", "one of rho"),
    ],
    "decline": [
        ({"noise": -1}, "noise", "above 0"),
        ({"alpha": 0.5}, "alpha", "below 0.5"),
        ({"studies": 2_000_001}, "studies", "2 billion"),
    ],
    "bias": [
        ({"se": 0}, "se", "above 0"),
        ({"p": 1}, "p", "below 1"),
        ({"estimate": 3, "ci": [1, 2]}, "estimate", "outside"),
        ({"estimate": -1, "ratio": True}, "estimate", "above 0"),
        ({"estimate": 2, "ci": [1.01, 3.96]}, "ci", "ratio"),
        ({"ratio": True, "plausible": 0}, "plausible", "above 0"),
    ],
    "worlds": [
        ({"mu": 0, "n": 9, "alpha": 0.001, "rho": [1]}, "rho", "1 study in 1,000"),
        ({"rho": [0], "worlds": 5_000_001}, "worlds", "500 million"),
        ({"population": 99, "worlds": 10**6}, "worlds", "2 billion"),
        ({"k": 100_001}, "k", "100 000"),
    ],
    "analyse": [({"table": {"studies": [{"estimate": 1, "se": 0}]}}, "table", "Study 1: se")],
}


@pytest.mark.parametrize(
    ("tool", "changes", "field", "words"),
    [(tool, *case) for tool, cases in REFUSED.items() for case in cases],
)
def test_a_refusal_names_the_field_and_the_way_out(tool, changes, field, words):
    settings = tool_named(tool).settings
    with pytest.raises(InputError) as refusal:
        settings.of(**changes)
    assert refusal.value.field == field
    assert words in refusal.value.told()
    assert set(re.findall(r"`(\w+)`", refusal.value.problem)) <= set(settings.parameters())


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    "value",
    [math.nan, -math.inf, 10**400, "x", [[1]], {"a": 1}],
    ids=lambda value: type(value).__name__,
)
def test_no_parameter_takes_nonsense(tool, value):
    settings = tool_named(tool).settings
    for name, parameter in settings.parameters().items():
        # Any word may be a column's name, and any number a row's. The table says if they are.
        if parameter.kind.private and name != "table" and isinstance(value, str | int):
            continue
        with pytest.raises(InputError) as refusal:
            settings.of(**{name: value})
        assert refusal.value.field == name


@pytest.mark.parametrize(
    ("tool", "changes"),
    [
        ("simulate", {"studies": 10**8, "n": 10**9, "rho": tuple(EIGHT)}),
        ("simulate", {"population": 10**7, "n": 20, "studies": 10**8}),
        ("simulate", {"rho": tuple(EIGHT[:4]), "learner": tuple(THREE)}),
        ("decline", {"studies": 2_000_000}),
        ("worlds", {"rho": (0,), "worlds": 5_000_000}),
    ],
)
def test_the_limits_themselves_are_allowed(tool, changes):
    assert changes.items() <= tool_named(tool).settings.of(**changes).values().items()


def test_one_alternative_clears_the_others_and_the_view_does_not_change_the_run():
    settings = tool_named("simulate").settings.of(n=9)
    assert (settings.power, settings.changed(power=0.5).n) == (None, None)
    assert settings.runs_like(settings.changed(level=0.9))
    assert not settings.runs_like(settings.changed(seed=2))
