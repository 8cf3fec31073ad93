"""A literature, replayed in order of publication."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.effects.reported import Scale
from engine.learners import naive
from engine.literature.asymmetry import Asymmetry, asymmetry
from engine.literature.averaged.posterior import Posterior, posterior_of
from engine.literature.group_difference import Difference
from engine.literature.influence import Influence, influence
from engine.literature.p_curve import PCurve
from engine.literature.p_value_tests import p_curve_of, too_alike_of, too_many_of
from engine.literature.pooled import Z_CRITICAL, Pooled
from engine.literature.random_effects import row_weights
from engine.literature.robust import cautious_se
from engine.literature.too_good import TooAlike, TooMany
from engine.literature.trim_fill import filled_studies
from engine.literature.what_if import WhatIf, what_if
from engine.one_result.bias import expected_bias
from engine.one_result.opinions import shrunk
from engine.tools.analyse.groups import GroupFits, fitting, fitting_groups, literatures_of
from engine.tools.analyse.settings import Analysis

ALPHA, TAILS = 0.05, 2  # the gate that each study is taken to have faced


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

    @property
    def significant(self) -> int:
        """How many results so far are, in the favoured direction."""
        studies = self.literature
        z = (studies.estimate / studies.se)[: self.done]
        return int(np.count_nonzero(studies.direction * z >= Z_CRITICAL))


class AnalysisRun:
    def __init__(self, settings: Analysis) -> None:
        self._table, self._groups = settings.studies, settings.groups
        self._chosen_direction = {"positive": 1, "negative": -1}.get(settings.direction)
        order = np.argsort(self._table.years, kind="stable")[: settings.first]
        estimate, se = self._table.estimate[order], self._table.se[order]
        whole = literatures_of(self._table, order, self._chosen_direction)
        path = naive.path(estimate, se)
        if whole.clusters is not None:
            path = naive.Belief(path.mean, cautious_se(se, whole.clusters[0]))
        literature = Literature(
            order,
            estimate,
            se,
            expected_bias(estimate, se, ALPHA, TAILS),
            shrunk(estimate, se),
            path,
            int(whole.direction[0]),
        )
        self.total, self.done = len(order), 0
        self._now = Snapshot(0, self.total, literature)
        self._goal, self._steps = 0, iter(list[Snapshot | None]())

    def advance(self, target: int) -> None:
        """Take one step in the analysis of the first `target` studies, or of an earlier target."""
        if target <= self.done:
            return
        if not self.done < self._goal <= target:
            self._goal, self._steps = target, self._analysing(target)
        if finished := next(self._steps):
            self._now, self.done = finished, finished.done

    def snapshot(self) -> Snapshot:
        return self._now

    def _analysing(self, count: int) -> Iterator[Snapshot | None]:
        """None wherever the work can be left for a moment, and then the result."""
        table, literature = self._table, self._now.literature
        rows = literature.order[:count]
        # The direction is that of the whole literature, so it holds still during the replay.
        seen = literatures_of(table, rows, literature.direction)
        seen = replace(seen, guessed=self._chosen_direction is None)
        fits = yield from fitting(seen)
        groups, difference = yield from fitting_groups(
            table, self._members(rows), self._chosen_direction
        )
        without_each = influence(seen)
        yield None
        yield Snapshot(
            count,
            self.total,
            literature,
            fits,
            clusters=seen.studies,
            weights=seen.shared(row_weights)[0],
            filled=filled_studies(seen),
            posterior=None if fits["averaged"].reason(0) else seen.shared(posterior_of),
            asymmetry=asymmetry(
                seen,
                table.se_depends_on_effect or table.scale is Scale.RATIO,
                np.array([table.sizes.first[rows], table.sizes.second[rows]])[:, None],
                table.events[:, None, rows],
            ),
            p_curve=p_curve_of(seen, table.degrees[rows]),
            too_many=too_many_of(seen, table.degrees[rows]),
            too_alike=too_alike_of(seen, table.degrees[rows]),
            what_if=what_if(seen),
            influence=without_each,
            groups=groups,
            difference=difference,
        )

    def _members(self, rows: Ints) -> dict[str, Ints]:
        """Those of `rows` in each group that has any, in the same order."""
        place = np.full(len(self._table.se), -1)
        place[rows] = np.arange(len(rows))
        places = {name: np.sort(place[members]) for name, members in self._groups}
        return {name: rows[at[at >= 0]] for name, at in places.items() if at[-1] >= 0}
