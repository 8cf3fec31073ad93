"""The example literatures against metafor 4.8 on R 4.3.

fixed, random   rma(yi, sei=sei, method="EE"), and the same with method="REML"
pet, peese      lm(yi ~ sei, weights=1/sei^2), and the same on sei^2
trim_fill       trimfill(random, side=the side opposite to direction)
selection       selmodel(rma(yi, sei=sei, method="ML"), type="stepfun", steps=0.025)

On the magnesium trials selmodel's default start ends on the lower of two peaks. The values
here are those of the higher one.
"""

import numpy as np
import pytest

from engine.literature.methods import METHODS
from tests.engine.literature.drawing import example

METAFOR = {
    "passive_smoking": {
        "k": 37,
        "direction": 1,
        "fixed": 0.185760204,
        "fixed_se": 0.0373033008,
        "random": 0.218889232,
        "random_se": 0.049395534,
        "tau2": 0.022394531,
        "i2": 29.5693829,
        "q": 47.4979458,
        "egger_p": 0.0227641997,
        "pet": 0.00503732308,
        "pet_se": 0.0859023266,
        "peese": 0.120080765,
        "peese_se": 0.0519033989,
        "trim_fill": 0.174471104,
        "filled": 7,
        "selection": 0.194401539,
        "selection_se": 0.0797834815,
        "selection_tau2": 0.0166226297,
        "selection_weight": 0.764395243,
        "selection_p": 0.732253294,
    },
    "magnesium": {
        "k": 16,
        "direction": -1,
        "fixed": 0.0147544548,
        "fixed_se": 0.0305129031,
        "random": -0.76658988,
        "random_se": 0.21180112,
        "tau2": 0.292637832,
        "i2": 73.6401919,
        "q": 47.0593478,
        "egger_p": 4.72866354e-05,
        "pet": 0.0996171438,
        "pet_se": 0.0337396236,
        "peese": 0.0336419877,
        "peese_se": 0.0420736424,
        "trim_fill": -0.391533462,
        "filled": 7,
        "selection": 0.0376724936,
        "selection_se": 0.0275686948,
        "selection_tau2": 0,
        "selection_weight": 0.0332161831,
        "selection_p": 0.0290143339,
    },
    "teacher_expectancy": {
        "k": 19,
        "direction": 1,
        "fixed": 0.0603655663,
        "fixed_se": 0.0364678501,
        "random": 0.083701242,
        "random_se": 0.0516406714,
        "tau2": 0.0188182882,
        "i2": 41.8466704,
        "q": 35.8295363,
        "egger_p": 0.0574255743,
        "pet": -0.179031123,
        "pet_se": 0.126694865,
        "peese": -0.05239252,
        "peese_se": 0.0665488325,
        "trim_fill": 0.0281984972,
        "filled": 3,
        "selection": 0.0158105091,
        "selection_se": 0.0400485073,
        "selection_tau2": 0,
        "selection_weight": 0.170398243,
        "selection_p": 0.0775756611,
    },
    "red_romance": {
        "k": 81,
        "direction": 1,
        "fixed": 0.136715753,
        "fixed_se": 0.0161306401,
        "random": 0.20733288,
        "random_se": 0.0451475005,
        "tau2": 0.103211206,
        "i2": 81.8799348,
        "q": 246.968345,
        "egger_p": 0.0461537253,
        "pet": 0.0698679881,
        "pet_se": 0.0431515372,
        "peese": 0.0994184117,
        "peese_se": 0.032150922,
        "trim_fill": 0.20733288,
        "filled": 0,
        "selection": 0.132799568,
        "selection_se": 0.0655245131,
        "selection_tau2": 0.0811283295,
        "selection_weight": 0.54845406,
        "selection_p": 0.184048912,
    },
}


def analyse(name):
    literature = example(name)
    fits = {key: method.answer(literature) for key, method in METHODS.items()}
    values = {"k": literature.k, "direction": literature.direction[0]}
    for method, fit in fits.items():
        assert fit.reason(0) is None
        prefix = "selection_" if method == "selection" else ""
        values |= {method: fit.estimate[0], f"{method}_se": fit.se[0]}
        values |= {f"{method}_low": fit.low[0], f"{method}_high": fit.high[0]}
        values |= {prefix + key: detail[0] for key, detail in fit.details.items()}
    return values


@pytest.mark.parametrize("name", METAFOR)
def test_every_method_agrees(name):
    ours = analyse(name)
    for key, expected in METAFOR[name].items():
        tolerance = 1e-3 if key.startswith("selection") else 1e-4
        assert ours[key] == pytest.approx(expected, rel=tolerance, abs=tolerance), key


def test_the_peak_where_metafor_stops_on_magnesium_is_the_rival():
    ours = analyse("magnesium")
    assert ours["selection_log_likelihood"] == pytest.approx(-17.30, abs=0.005)
    assert ours["selection_rival"] == pytest.approx(-0.383, abs=0.001)
    assert ours["selection_rival_log_likelihood"] == pytest.approx(-18.84, abs=0.005)


def test_a_single_peak_has_no_rival():
    assert np.isnan(analyse("red_romance")["selection_rival"])


def test_the_selection_interval_on_magnesium_holds_both_peaks():
    ours = analyse("magnesium")
    assert (
        ours["selection_low"] < ours["selection_rival"] < ours["selection"] < ours["selection_high"]
    )
