"""Chart descriptions and sentences, which need no window."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.effects.reported import Scale
from engine.tools.registry import TOOLS
from engine.tools.scenarios import presets
from engine.tools.tool import tool_named
from gui.presentation.axes import covering, ticks
from gui.presentation.chart import Axis
from gui.presentation.numbers import in_column, number, percent
from tests.engine.running import frame_of
from tests.gui.frames import check, finished, table_of


@pytest.mark.parametrize(
    "scenario",
    [each for name in TOOLS for each in presets(tool_named(name))],
    ids=lambda s: s.title,
)
def test_every_example_can_be_shown_from_its_first_moment(scenario):
    process = scenario.tool.start(scenario.settings)
    for target in (0, 1, 2, 15):
        process.advance(min(target, process.total))
        check(frame_of(scenario.tool, scenario.settings, process.snapshot(), close_up=target > 1))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("simulate", {"mu": 5e-41, "sigma": 1e-40}),
        ("simulate", {"mu": 1e9, "n": 10**9, "studies": 100_000}),
        ("simulate", {"mu": 1e9, "n": 10**9, "view": "drawer"}),
        ("simulate", {"n": 2, "alpha": 1e-12, "rho": [1], "view": "drawer"}),
        ("simulate", {"n": 2, "studies": 1, "learner": ["aware", "naive"]}),
        ("simulate", {"population": 10, "n": 10, "replace": False}),
        ("bias", {"estimate": 0}),
        ("bias", {"estimate": -1000, "se": 1, "tails": 2, "plausible": 0}),
        ("bias", {"estimate": 1.644854, "se": 1}),
        ("bias", {"estimate": 5.18026, "se": 1, "ratio": True}),
        ("bias", {"estimate": 1e-30, "se": 19, "ratio": True, "alpha": 1e-12}),
        ("decline", {"studies": 1, "n": 5}),
        ("decline", {"beta": -1e6, "tails": 2}),
        ("decline", {"beta": 0, "alpha": 1e-12, "studies": 100}),
        ("analyse", {"first": 1}),
        ("analyse", {"table": table_of([1] * 8, [1] * 8)}),
        ("analyse", {"table": table_of([1e40, 1], [1, 1e-40])}),
        ("worlds", {"worlds": 60, "k": 2}),
        ("worlds", {"worlds": 1}),
    ],
)
def test_extreme_settings_can_be_shown(name, changes):
    check(finished(name, **changes))


@given(st.floats(-30, 30), st.floats(-3, 3), st.floats(0.01, 4), st.integers(15, 120))
def test_a_tick_says_where_it_is(power, start, span, letters):
    unit = 10**power
    for axis in (
        Axis("", start * unit, (start + span) * unit),
        Axis("", start, start + 3 * span, Scale.RATIO),
    ):
        found = ticks(axis, axis.low, axis.high, letters)
        assert len(found) >= 2
        for place, label in found:
            text = label.replace("−", "-").replace(",", "").replace("k", "e3").replace("M", "e6")
            assert float(text) == pytest.approx(float(axis.scale.shown(place)), rel=1e-6, abs=0)


@given(
    st.lists(
        st.floats(-1e30, 1e30, allow_subnormal=False).filter(lambda x: x == 0 or abs(x) > 1e-99),
        min_size=1,
    )
)
def test_a_range_covers_its_values(values):
    low, high = covering(values)
    assert low < min(values) <= max(values) < high


def test_numbers_are_printed_to_the_digits_that_matter():
    assert [number(0.52556, 0.0055), number(-1234.5), number(-1e-5, 1), number(3.2e-9)] == [
        "0.5256",
        "−1,234",
        "0.0",
        "3.20e−09",
    ]
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


def test_a_column_of_ratios_keeps_its_decimals():
    shown = [in_column(np.log(ratio), Scale.RATIO, 0.014) for ratio in (0.48, 0.91, 12.5, 0.0021)]
    assert shown == ["0.480", "0.910", "12.500", "0.0021"]
