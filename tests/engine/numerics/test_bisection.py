import numpy as np
import pytest

from engine.numerics.bisection import bisect


def test_each_element_gets_its_own_root():
    cubes = np.array([[-27.0, 0.0], [2.0, 1000.0]])
    assert bisect(lambda x: x**3 - cubes, -20, 20) == pytest.approx(np.cbrt(cubes), abs=1e-14)


def test_a_root_outside_its_bracket_gives_the_nearer_end():
    assert bisect(lambda x: x - 5, [0, 7], [1, 9]) == pytest.approx([1, 7], abs=1e-14)
