"""The studies that trim and fill adds."""

import numpy as np
import pytest

from engine.literature.batch import Literatures
from engine.literature.pooling import RANDOM
from engine.literature.trim_fill import TRIM_FILL, filled_studies
from tests.engine.literature.drawing import draw_literatures


def test_pooling_with_the_filled_studies_gives_the_corrected_estimate():
    estimate, se = draw_literatures(np.random.default_rng(1), 10, 30, mu=0.2, tau=0.1, rho=0.8)
    direction = np.tile([1, -1], 5)
    estimate *= direction[:, None]
    literatures = Literatures.of(estimate, se, direction)
    fit = TRIM_FILL.answer(literatures)
    assert fit.details["filled"].max() > 3
    for i in range(10):
        added, added_se = filled_studies(literatures, i)
        assert len(added) == fit.details["filled"][i]
        assert (direction[i] * (added - fit.details["centre"][i]) < 0).all()
        whole = np.append(estimate[i], added)[None], np.append(se[i], added_se)[None]
        pooled = RANDOM.answer(Literatures.of(*whole))
        assert pooled.estimate[0] == pytest.approx(fit.estimate[i])
        assert pooled.se[0] == pytest.approx(fit.se[i])


@pytest.mark.parametrize("k", [3, 9])
def test_a_symmetric_or_withheld_literature_gains_no_studies(k):
    batch = np.linspace(-0.3, 0.9, k)[None], np.full((1, k), 0.2), np.array([1])
    added, _ = filled_studies(Literatures.of(*batch))
    assert len(added) == 0
