"""A field's hackers, at each of its sample sizes, and the sizes at which their studies appear."""

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.world.design import Design
from engine.world.field import Field
from engine.world.hacking import Hackers, Reports

ALIKE = 1.12  # sizes within this ratio are read as one, which keeps a fit to a few dozen groups


def reported_design(field: Field) -> Design:
    """The planned sizes, followed by enough of those that peeks and subgroups lead to."""
    if not field.share_hacking:
        return field.plan
    looks = field.plan.n[:, None] + field.peek_size * np.arange(field.peeks + 1)
    sizes = field.plan.n.tolist()
    for n in np.unique([looks, looks // 2] if field.subgroups else looks).tolist():
        if not any(n / ALIKE <= other <= n * ALIKE for other in sizes):
            sizes.append(n)
    return Design(np.array(sizes), field.plan.arms)


class FieldHackers:
    def __init__(self, field: Field, random: np.random.Generator) -> None:
        self._field, self._streams = field, random.spawn(len(field.plan))
        self._by_group: dict[int, Hackers] = {}

    def report(
        self, hacking: Bools, group: Ints, effect: Floats, error: Floats, se: Floats
    ) -> Reports:
        """The test that each study reports, given its true effect and its planned test."""
        df = self._field.plan.df[group].astype(np.int64)
        reports = Reports.planned(error, se, df, np.zeros(len(df), dtype=np.bool_))
        for index in np.unique(group[hacking]).tolist():
            rows = np.flatnonzero(hacking & (group == index))
            found = self._hackers(index).report(effect[rows], error[rows], se[rows])
            for name, values in vars(found).items():
                getattr(reports, name)[rows] = values
        return reports

    def _hackers(self, group: int) -> Hackers:
        """Made when first needed, since each opens many random streams."""
        if group not in self._by_group:
            field, random = self._field, self._streams[group]
            n, arms = int(field.plan.n[group]), field.plan.arms
            self._by_group[group] = Hackers(field, n, arms, field.alpha, field.wanted_sign, random)
        return self._by_group[group]
