import pytest

from engine.literature.averaged.posterior import FamilyWeight
from engine.literature.averaged.stories import Family
from gui.tools.analyse import verdict
from gui.tools.analyse.verdict import Agreement, Finding, Fragility, Leaning, Remedy, Side, Sway
from tests.gui.tools.analyse.hand_made import answer, influence, what_if

FACE = 0.5, 0.3, 0.7


def signed(sign, estimate, low, high):
    return answer(sign * estimate, *sorted((sign * low, sign * high)))


@pytest.mark.parametrize(
    ("low", "high", "side"),
    [(0.1, 1, Side.ABOVE), (-1, -0.1, Side.BELOW), (-1, 1, Side.INCLUDES), (0, 1, Side.INCLUDES)],
)
def test_the_side_of_an_interval(low, high, side):
    assert answer((low + high) / 2, low, high).side is side


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("face", "averaged", "expected"),
    [
        (FACE, (0.45, 0.2, 0.7), Finding.HOLDS),
        (FACE, (0.6, 0.2, 0.9), Finding.HOLDS),
        (FACE, (0.25, 0.05, 0.6), Finding.SMALLER),
        (FACE, (0.4, 0.025, 0.7), Finding.HOLDS),
        (FACE, (0.4, 0.001, 0.7), Finding.BORDERLINE),
        (FACE, (0.4, 0, 0.7), Finding.BORDERLINE),
        (FACE, (0.4, -0.001, 0.7), Finding.BORDERLINE),
        (FACE, (0.4, -0.025, 0.7), Finding.IN_DOUBT),
        (FACE, (-0.2, -0.4, 0.001), Finding.OVERSTATED),  # no evidence for the effect claimed
        ((0.1, -0.1, 0.3), (0.2, 0.001, 0.4), Finding.BORDERLINE),
        (FACE, (0.3, -0.1, 0.6), Finding.IN_DOUBT),
        (FACE, (0.1, -0.1, 0.3), Finding.OVERSTATED),
        (FACE, (-0.2, -0.3, -0.1), Finding.REVERSED),
        ((0.1, -0.1, 0.3), (0, -0.2, 0.2), Finding.NEVER_CLEAR),
        ((0.1, -0.1, 0.3), (0.2, 0.1, 0.3), Finding.ONLY_CORRECTED),
    ],
)
def test_what_becomes_of_the_face_value_in_either_direction(sign, face, averaged, expected):
    assert verdict.finding(signed(sign, *face), signed(sign, *averaged)) is expected


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("intervals", "expected"),
    [
        ([], Agreement.NONE_GIVEN),
        ([(0.1, 0.5)], Agreement.ONLY_ONE),
        ([(0.1, 0.5), (0.2, 0.6)], Agreement.EACH_RULES_OUT),
        ([(0.1, 0.2), (0.5, 0.6)], Agreement.DIFFER_IN_SIZE),
        ([(-0.1, 0.5), (0.2, 0.6)], Agreement.SPLIT),
        ([(-0.5, -0.1), (0.2, 0.6)], Agreement.SPLIT),
        ([(-0.1, 0.1), (-0.2, 0.2)], Agreement.NONE_RULES_OUT),
        ([(-3, 0.01), (-0.01, 3)], Agreement.NONE_RULES_OUT),  # however far apart the estimates
    ],
)
def test_how_the_corrections_stand_to_each_other(sign, intervals, expected):
    corrections = [signed(sign, (low + high) / 2, low, high) for low, high in intervals]
    assert verdict.agreement(corrections) is expected


@pytest.mark.parametrize(
    ("posterior", "expected"),
    [
        ((0.1, 0.1, 0.8), Leaning.NEITHER),  # the largest weight is only the prior's
        ((0.4, 0.1, 0.5), Leaning.AS_FOUND),
        ((0.01, 0.5, 0.49), Leaning.HIDDEN),
        ((0.01, 0.01, 0.98), Leaning.HACKED),
        ((0.01, 0.11, 0.88), Leaning.HIDDEN_OR_HACKED),
    ],
)
def test_the_stories_are_judged_by_how_far_the_data_move_them(posterior, expected):
    weights = list(map(FamilyWeight, Family, (0.1, 0.1, 0.8), posterior))
    assert verdict.leaning(weights) is expected


def test_advice_comes_only_with_a_wide_interval_and_fits_its_cause():
    face, narrow, wide = answer(*FACE), answer(0.45, 0.2, 0.7), answer(0.6, 0.1, 1.1)
    assert verdict.remedies(face, narrow, 5, 1.0) == []
    assert verdict.remedies(face, wide, 30, 0.3) == [Remedy.LARGE_STUDY]
    assert verdict.remedies(face, answer(0.3, -0.05, 0.55), 30, 0.3) == [Remedy.LARGE_STUDY]
    assert verdict.remedies(face, wide, 5, 0.3)[1:] == [Remedy.MORE_STUDIES]
    assert verdict.remedies(face, wide, 30, 0.9)[1:] == [Remedy.UNPUBLISHED_RESULTS]
    assert verdict.remedies(answer(*FACE, i2=80), wide, 30, 0.3)[1:] == [Remedy.ALIKE_STUDIES]


@pytest.mark.parametrize(
    ("unclear_at", "vanishes_at", "expected"),
    [
        (None, None, Fragility.SURVIVES),
        (0.6, None, Fragility.COULD_BLUR),
        (0.6, 0.9, Fragility.COULD_VANISH),
        (0.0, 0.9, Fragility.UNCLEAR_ALREADY),
    ],
)
def test_what_hidden_nulls_would_do(unclear_at, vanishes_at, expected):
    assert verdict.fragility(what_if(unclear_at, vanishes_at)) is expected


def test_how_one_study_sways_the_conclusion():
    face = answer(*FACE)
    assert verdict.sway(face, influence(0.3, 0.7, (False, False, False))) is None
    assert verdict.sway(face, influence(0.1, 0.3, (True, True, False))) is Sway.ALONE
    assert verdict.sway(face, influence(-0.1, 0.7)) is Sway.ALONE
    assert verdict.sway(face, influence(-0.1, 0.7, (True, True, False))) is Sway.ANY_OF_SEVERAL
