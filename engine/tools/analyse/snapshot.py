"""What is known of a literature, once its first `done` estimates have been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats, Ints
from engine.learners import naive
from engine.literature.asymmetry import Asymmetry
from engine.literature.averaged.posterior import Posterior
from engine.literature.difference import Difference
from engine.literature.influence import Influence
from engine.literature.p_curve import PCurve
from engine.literature.pooled import Pooled
from engine.literature.too_good import TooAlike, TooMany
from engine.literature.what_if import WhatIf


@dataclass(frozen=True, eq=False)
class Literature:
    """The studies in order of publication. `order` finds them in the table."""

    order: Ints
    estimate: Floats
    se: Floats
    expected_bias: Floats
    shrunk: Floats
    path: naive.Belief
    direction: int


@dataclass(frozen=True)
class GroupFits:
    """A group, analysed as if it were the whole table."""

    name: str
    k: int
    clusters: int
    direction: int
    fits: Mapping[str, Pooled]


@dataclass(frozen=True)
class Snapshot:
    """None stands for what these studies cannot give."""

    done: int
    total: int
    literature: Literature
    fits: Mapping[str, Pooled] = field(default_factory=dict)
    clusters: int = 0
    weights: Floats = field(default_factory=lambda: np.empty(0))  # shares of the pooled mean
    # The estimates and SEs that trim and fill adds.
    filled: tuple[Floats, Floats] = (np.empty(0), np.empty(0))
    posterior: Posterior | None = None
    asymmetry: Asymmetry | None = None
    p_curve: PCurve | None = None
    too_many: TooMany | None = None
    too_alike: TooAlike | None = None
    what_if: WhatIf | None = None
    influence: Influence | None = None
    groups: tuple[GroupFits, ...] = ()
    difference: Difference | None = None
