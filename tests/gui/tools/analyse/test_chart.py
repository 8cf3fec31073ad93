import numpy as np
import pytest

from engine.effects.reported import Scale
from gui.presentation.chart import Points
from tests.gui.frames import finished, table_of


@pytest.mark.parametrize("count", [30, 5000])
def test_the_funnel_clips_no_study(count):
    random = np.random.default_rng(1)
    estimate, se = (
        np.append(random.normal(size=count), -40),
        np.append(random.uniform(0.1, 1, count), 9),
    )
    funnel = finished("analyse", table=table_of(estimate, se)).chart.panels[0]
    dots = [mark for mark in funnel.marks if isinstance(mark, Points)]
    assert -40 in dots[-1].x
    for mark in dots:
        assert ((funnel.x.low < mark.x) & (mark.x < funnel.x.high) & (mark.y < funnel.y.low)).all()


def test_a_log_ratio_is_shown_as_a_ratio():
    frame = finished("analyse", table="passive_smoking")
    assert "37 studies give 1.245" in frame.commentary.text()  # exp(0.2189)
    assert frame.chart.panels[0].x.scale is Scale.RATIO


def test_the_words_claim_neither_proof_nor_absence_of_bias():
    assert "That is no proof" in finished("analyse", table="magnesium").commentary.text()
    random = np.random.default_rng(3)
    se = random.uniform(0.1, 0.5, 40)
    fair = finished("analyse", table=table_of(random.normal(0.3, se), se))
    assert "bias may still be there" in fair.commentary.text()
