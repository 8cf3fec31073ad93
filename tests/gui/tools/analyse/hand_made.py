"""Analyses whose fits and tests are written by hand, so that the right conclusion is plain."""

from dataclasses import replace
from functools import cache

import numpy as np

from engine.literature.asymmetry import Asymmetry
from engine.literature.citation import Citation
from engine.literature.influence import Influence
from engine.literature.methods import METHODS
from engine.literature.pooled import Pooled
from engine.literature.what_if import WhatIf
from engine.tables import paste_sheet
from engine.tables.document import Document
from gui.tools.analyse.verdict import Answers
from tests.gui.frames import finished, table_of

LABS = """study,year,lab,d,se
Ames,2001,North,0.5,0.2
Bo,2002,South,0.1,0.3
Cole,2003,North,0.3,0.2
Dunn,2004,South,0.2,0.1
Eze,2005,West,,0.1
"""
NOTHING_ELSE = dict.fromkeys(
    ("asymmetry", "p_curve", "too_many", "too_alike", "what_if", "influence")
)


def fit(estimate, low, high, **details):
    numbers = (np.array([each], float) for each in (estimate, (high - low) / 4, low, high))
    return Pooled(*numbers, {name: np.array([value], float) for name, value in details.items()})


def answer(estimate, low, high, **details):
    return Answers.of({"random": fit(estimate, low, high, **details)}).given["random"]


def selection(estimate, low, high, weight=1.0, p=1.0):
    return fit(estimate, low, high, weight=weight, p=p)


def asymmetry(p, towards_favoured=True, doubt=None):
    source = Citation("Egger et al.", 1997, "Egger, M. (1997).")
    return Asymmetry("Egger's test", source, 2.5, 10.0, p, towards_favoured, doubt)


def what_if(unclear_at, vanishes_at):
    estimate = np.array([0.4, 0.2, -0.1])
    rho = np.array([0, 0.5, 1])
    return WhatIf(rho, estimate, estimate - 0.1, estimate + 0.2, vanishes_at, unclear_at)


def influence(low, high, changes=(False, True, False)):
    """The sixth study is the one whose absence gives this interval."""
    lows, highs = np.array([0.3, low, 0.32]), np.array([0.7, high, 0.72])
    decisive = 1 if any(changes) else None
    return Influence(
        np.array([2, 5, 7]), (lows + highs) / 2, lows, highs, np.array(changes), decisive, None
    )


def typed(text):
    return Document(paste_sheet(text), "Typed")


def literature(count=12):
    """Made-up studies, named Study A, Study B and so on while the letters last."""
    random = np.random.default_rng(5)
    se = random.uniform(0.1, 0.4, count)
    labels = tuple(f"Study {chr(65 + at) if count < 27 else at}" for at in range(count))
    return replace(table_of(random.normal(0.3, se), se), labels=labels)


@cache
def real():
    return analysed(literature())


def analysed(studies, **settings):
    return finished("analyse", table=studies, **settings)


def frame(fits=(), families=None, **snapshot):
    """A method that is not among `fits` is withheld, but for the two in the headline."""
    base = real()
    given = {"random": fit(0.5, 0.3, 0.7), "averaged": fit(0.45, 0.2, 0.7), **dict(fits)}
    withheld = fit(0, 0, 0).unless((np.array([True]), "Withheld by hand."))
    changes = {**NOTHING_ELSE, "fits": {key: given.get(key) or withheld for key in METHODS}}
    if families:
        changes["posterior"] = replace(base.now.posterior, families=np.array([families]))
    return replace(base, now=replace(base.now, **changes | snapshot))
