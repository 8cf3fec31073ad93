"""The form's small plot of the chance of publication."""

import numpy as np
import pytest

from engine.tools.simulate.settings import Simulation
from gui.presentation.chart import Level, Line, Rule
from gui.tabs.rule_chart import panel

P = [0.003, 0.03, 0.07, 0.5]


@pytest.mark.parametrize(
    ("world", "chances"),
    [
        ({}, [1, 1, 0.2, 0.2]),
        ({"alpha": 0.01}, [1, 0.2, 0.2, 0.2]),
        ({"registered": 0.5}, [1, 1, 0.6, 0.6]),
        ({"rule": "steps"}, [1, 0.76, 0.44, 0.2]),
    ],
)
def test_each_level_has_a_line_of_its_chance_of_publication(world, chances):
    marks = panel(Simulation.of(rho=[0, 0.8], **world)).marks
    drawn = {
        line.colour: np.interp(np.log(P), line.x, line.y).tolist()
        for line in marks
        if isinstance(line, Line)
    }
    assert drawn == {Level(0): [1] * 4, Level(0.8): pytest.approx(chances)}


def test_the_handles_lie_on_the_steps():
    marks = panel(Simulation.of(rho=0.8, rule="steps")).marks
    rules = [mark for mark in marks if isinstance(mark, Rule)]
    assert [np.exp(each.at) for each in rules if each.vertical] == pytest.approx([0.01, 0.05, 0.1])
    assert [each.at for each in rules if not each.vertical] == pytest.approx([1, 0.76, 0.44, 0.2])
