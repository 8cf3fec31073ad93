"""A literature, replayed in order of publication."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Ints
from engine.effects.reported import Scale
from engine.learners import naive
from engine.literature.asymmetry import asymmetry
from engine.literature.averaged.posterior import posterior_of
from engine.literature.independent import p_curve_of, too_alike_of, too_many_of
from engine.literature.influence import influence
from engine.literature.random_effects import row_weights
from engine.literature.robust import cautious_se
from engine.literature.trim_fill import filled_studies
from engine.literature.what_if import what_if
from engine.one_result.bias import expected_bias
from engine.one_result.opinions import shrunk
from engine.tools.analyse.groups import fitting, fitting_groups, literatures_of
from engine.tools.analyse.settings import Analysis
from engine.tools.analyse.snapshot import Literature, Snapshot

__all__ = ["ALPHA", "TAILS", "AnalysisRun", "Snapshot"]

ALPHA, TAILS = 0.05, 2  # the gate that each study is taken to have faced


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
        seen = literatures_of(table, rows, literature.direction)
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
            p_curve=p_curve_of(seen),
            too_many=too_many_of(seen),
            too_alike=too_alike_of(seen),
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
