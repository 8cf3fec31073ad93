import numpy as np
import pytest

from gui.presentation.chart import Level, Line, Points, Rule
from tests.gui.tools.worlds.hand_made import hand_made


def marks(panel, kind, colour):
    return [mark for mark in panel.marks if isinstance(mark, kind) and mark.colour == colour]


def strokes(line):
    return np.column_stack([line.x[::3], line.y[::3], line.y[1::3]]).tolist()


def test_the_ladder_marks_the_intervals_that_miss_by_their_own_ends():
    # Were the intervals symmetric about the estimate, the first would miss and the second hold.
    intervals = (0.9, 0.45, 0.95), (0.6, 0.55, 1.2), (0.2, 0.1, 0.4), (np.nan,) * 3
    ladder = hand_made({}, intervals=intervals, method="averaged").chart.panels[-1]
    assert ladder.title == "Model average: 2 of 3 intervals miss (90% of nulls hidden)"
    assert strokes(*marks(ladder, Line, "wrong")) == [[2, 0.55, 1.2], [3, 0.1, 0.4]]
    assert strokes(*marks(ladder, Line, "muted"))[0] == [1, 0.45, 0.95]
    assert marks(ladder, Points, "ink")[0].x.tolist() == [4]
    assert [(key.label, key.colour) for key in ladder.keys] == [
        ("Holds the truth", "muted"),
        ("Misses it", "wrong"),
        ("No answer", "ink"),
    ]


@pytest.mark.parametrize(
    ("name", "value"), [("spread", 0.25), ("rmse", 0.4), ("coverage", 0.7), ("rejects", 0.2)]
)
def test_each_score_is_drawn_in_its_methods_row_and_its_levels_colour(name, value):
    given = {"pet": {"bias": -0.25, "rmse": 0.4, "coverage": 0.7, "rejects": 0.2}}
    (panel,) = hand_made(given).chart.only(name).panels
    (dots,), (others,) = marks(panel, Points, Level(0.9)), marks(panel, Points, Level(0))
    assert [panel.y.names[round(y)] for y in dots.y[dots.x == value]] == ["PET"]
    assert value not in others.x


def test_rejections_are_false_positives_only_when_nothing_is_there():
    (power,) = hand_made({}).chart.only("rejects").panels
    (false,) = hand_made({}, mu=0, planned_effect=0.5).chart.only("rejects").panels
    assert (power.title, marks(power, Rule, "ink")) == ("Power", [])
    assert (false.title, marks(false, Rule, "ink")[0].at) == ("False positives", 0.05)
