"""One result, against values computed in R 4.3 and those printed by Esarey (2013)."""

from dataclasses import astuple

import pytest

from engine.one_result.bias import bias_at, expected_bias
from engine.one_result.design_analysis import design_analysis
from engine.one_result.opinions import median_unbiased, replicates, right_sign, shrunk

BIAS_CURVE = [
    # beta, se, alpha, tails, bias
    (-15, 0.5, 0.05, 1, 15.838195771),
    (-1, 0.5, 0.05, 1, 1.9441189567),
    (0, 0.5, 0.05, 1, 1.0313564038),
    (0.25, 0.5, 0.05, 1, 0.8211682125),
    (0.5, 0.5, 0.05, 1, 0.62434778769),
    (1, 0.5, 0.05, 1, 0.29319312602),
    (2, 0.5, 0.05, 1, 0.012573773422),
    (3, 0.5, 0.05, 1, 1.5177006129e-05),
    (-15, 0.5, 0.05, 2, -3.7089188055e-172),
    (-1, 0.5, 0.05, 2, -0.38610625876),
    (0, 0.5, 0.05, 2, 0),
    (0.25, 0.5, 0.05, 2, 0.74633030364),
    (0.5, 0.5, 0.05, 2, 0.7251493276),
    (1, 0.5, 0.05, 2, 0.38610625876),
    (2, 0.5, 0.05, 2, 0.025423806321),
    (3, 0.5, 0.05, 2, 5.6968931788e-05),
]
EXPECTED_BIAS = [
    # estimate, se, alpha, tails, expected_bias
    (0.895376814055, 0.439396171, 0.05, 1, 0.30105611119),
    (2, 0.439396171, 0.05, 1, 0.017570620325),
    (-0.89537681406, 0.439396171, 0.05, 1, -0.30105611119),
    (0.3, 0.439396171, 0.05, 1, 0.68519259614),
    (1.3, 0.439396171, 0.05, 1, 0.13500183629),
    (0.895376814055, 0.439396171, 0.005, 1, 0.54972345097),
    (2, 0.439396171, 0.005, 1, 0.064666689721),
    (-0.89537681406, 0.439396171, 0.005, 1, -0.54972345097),
    (0.3, 0.439396171, 0.005, 1, 1.0170284439),
    (1.3, 0.439396171, 0.005, 1, 0.30334119083),
    (0.895376814055, 0.439396171, 0.05, 2, 0.31752980757),
    (2, 0.439396171, 0.05, 2, 0.028328008249),
    (-0.89537681406, 0.439396171, 0.05, 2, -0.31752980757),
    (0.3, 0.439396171, 0.05, 2, 0.25081139084),
    (1.3, 0.439396171, 0.05, 2, 0.17629401881),
    (0.895376814055, 0.439396171, 0.005, 2, 0.55314027474),
    (2, 0.439396171, 0.005, 2, 0.085012861353),
    (-0.89537681406, 0.439396171, 0.005, 2, -0.55314027474),
    (0.3, 0.439396171, 0.005, 2, 0.40410416084),
    (1.3, 0.439396171, 0.005, 2, 0.35197395375),
]
DESIGNS = [
    # effect, se, alpha, power, type_s, type_m
    (2, 8.1, 0.05, 0.057012940635, 0.23961765446, 9.5366275941),
    (3, 3.3, 0.05, 0.14871694562, 0.01384174273, 2.7192437616),
    (0.5, 1, 0.05, 0.079097534161, 0.087835202683, 4.7885936766),
    (2.8, 1, 0.05, 0.79955687144, 1.2108426227e-06, 1.1252187818),
]
OPINIONS = [
    # z, median_unbiased, median_unbiased_low, median_unbiased_high, shrunk, right_sign, replicates
    (
        1.96,
        3.6016731183e-05,
        -0.78141921608,
        0.78195389685,
        1.2403681571,
        0.92705439255,
        0.29390898835,
    ),
    (
        2.05,
        0.099690211435,
        -0.72180999498,
        3.0226798734,
        1.3160334178,
        0.93674609862,
        0.31440207262,
    ),
    (2.5, 1.5431084864, -0.41865313226, 4.3291065828, 1.7207599555, 0.97188682142, 0.42874688035),
    (3, 2.7133761366, -0.022975682162, 4.936182865, 2.2075109113, 0.99073511814, 0.56837144459),
    (4, 3.9723084757, 1.6546959552, 5.9594347261, 3.2198045421, 0.99950729107, 0.81249633655),
    (6, 5.9999665048, 4.0317818189, 7.9599639681, 5.3917898373, 0.99999993349, 0.9906972599),
]


@pytest.mark.parametrize(("beta", "se", "alpha", "tails", "bias"), BIAS_CURVE)
def test_bias_curve(beta, se, alpha, tails, bias):
    assert bias_at(beta, se, alpha, tails) == pytest.approx(bias, abs=1e-6 * se)


@pytest.mark.parametrize(("estimate", "se", "alpha", "tails", "bias"), EXPECTED_BIAS)
def test_expected_bias(estimate, se, alpha, tails, bias):
    assert expected_bias(estimate, se, alpha, tails) == pytest.approx(bias, abs=1e-6 * se)


@pytest.mark.parametrize(("estimate", "printed"), [(0.895377, 0.299), (2, 0.016)])
def test_esarey_2013(estimate, printed):
    # The source stops its integral at ±3 SE, which loses up to 0.002, and its 200,000 draws
    # have a Monte Carlo error of 0.001.
    assert expected_bias(estimate, 0.439396, 0.05, 1) == pytest.approx(printed, abs=0.003)


@pytest.mark.parametrize("row", DESIGNS)
def test_design_analysis(row):
    assert astuple(design_analysis(*row[:3], tails=2)) == pytest.approx(row[3:], abs=1e-6)


@pytest.mark.parametrize("row", OPINIONS)
def test_second_opinions(row):
    z = row[0]
    ours = (*median_unbiased(z, 1, 0.05, 2), shrunk(z, 1), right_sign(z), replicates(z, 0.05, 2))
    assert ours == pytest.approx(row[1:], abs=1e-5)
