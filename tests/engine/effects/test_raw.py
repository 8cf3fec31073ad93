"""Against metafor 4.8's escalc(measure, ...), with its defaults."""

import numpy as np
import pytest

from engine.effects.raw import Measure, from_counts, from_means

EVENTS = np.array([[4, 0, 12, 0, 9], [11, 3, 7, 0, 30]], dtype=float)
TOTALS = np.array([[123, 40, 12, 30, 200], [139, 38, 14, 31, 190]], dtype=float)
OF_COUNTS = {
    "OR": (
        [-0.93869414, -2.0776794, 3.2188758, 0.032260862, -1.3810724],
        [0.35712495, 2.3385747, 2.3466667, 4.0645329, 0.15593005],
    ),
    "RR": (
        [-0.88931133, -1.9959206, 0.65392647, 0.031748698, -1.2552661],
        [0.32558477, 2.235683, 0.06974359, 3.9364919, 0.13418129],
    ),
    "RD": (
        [-0.046616365, -0.077548468, 0.46153846, 0.00050403226, -0.11289474],
        [0.00078006866, 0.0023884218, 0.019511455, 0.00099255142, 0.00091468547],
    ),
}
MEANS = np.array([[55, 2.7, -3], [75, 2.1, -2]])
SDS = np.array([[47, 0.7, 1], [64, 0.4, 2]])
SIZES = np.array([[155, 3, 900], [156, 4, 700]], dtype=float)
OF_MEANS = {
    "SMD": ([-0.35516964, 0.93352514, -0.65732061], [0.013064676, 0.64558113, 0.0026747045]),
    "MD": ([-20, 0.6, -1], [40.508023, 0.20333333, 0.0068253968]),
    "ROM": ([-0.31015493, 0.25131443, 0.40546511], [0.0093790833, 0.031475416, 0.0015520282]),
}


@pytest.mark.parametrize("measure", OF_COUNTS)
def test_counts_with_and_without_empty_cells(measure):
    found = from_counts(Measure(measure), EVENTS, TOTALS)
    np.testing.assert_allclose(found, OF_COUNTS[measure], rtol=1e-6)


@pytest.mark.parametrize("measure", OF_MEANS)
def test_means(measure):
    found = from_means(Measure(measure), MEANS, SDS, SIZES)
    np.testing.assert_allclose(found, OF_MEANS[measure], rtol=1e-6)
