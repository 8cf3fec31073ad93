"""The studies that a table gives, ready for analysis."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.effects.raw import Measure
from engine.effects.reported import Scale


class Skipped(NamedTuple):
    row: int
    reason: str


class Sizes(NamedTuple):
    """How many took part in each study: in all, and in each group. NaN where unknown."""

    total: Floats
    first: Floats
    second: Floats


_UNKNOWN: Any = None  # stands for a value that depends on the number of studies


@dataclass(frozen=True, eq=False)
class Studies:
    """Estimates and SEs are on the scale of analysis; `scale.shown` turns them back."""

    labels: tuple[str, ...]
    years: Floats  # NaN where unknown
    estimate: Floats
    se: Floats
    scale: Scale
    rows: Ints  # numbers in the file, from 1
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    source: str
    clusters: Ints = _UNKNOWN  # rows of one study share a code: 0, 1, 2… by first appearance
    sizes: Sizes = _UNKNOWN
    events: Floats = _UNKNOWN  # a row for each of the two groups; NaN without counts
    degrees: Floats = _UNKNOWN  # of freedom, where estimate / SE is known to follow t; else NaN
    measure: Measure | None = None
    comparison: str = ""  # a sentence on which group is compared with which

    def __post_init__(self) -> None:
        unknown = np.full((3, len(self.se)), np.nan)
        defaults = {
            "clusters": np.arange(len(self.se)),
            "sizes": Sizes(*unknown),
            "events": unknown[:2],
            "degrees": unknown[0],
        }
        for name, default in defaults.items():
            if getattr(self, name) is _UNKNOWN:
                object.__setattr__(self, name, default)

    @property
    def cluster_count(self) -> int:
        return int(self.clusters.max(initial=-1)) + 1

    @property
    def se_depends_on_effect(self) -> bool:
        """Whether the SE is worked out from the effect, which misleads Egger's test."""
        return self.measure not in (None, Measure.MD)

    def take(self, which: Bools | Ints) -> "Studies":
        """Some of the studies, with their clusters numbered afresh."""
        indices = np.arange(len(self.se))[which]
        return replace(
            self,
            labels=tuple(self.labels[index] for index in indices.tolist()),
            years=self.years[indices],
            estimate=self.estimate[indices],
            se=self.se[indices],
            rows=self.rows[indices],
            clusters=_renumbered(self.clusters[indices]),
            sizes=Sizes(*(size[indices] for size in self.sizes)),
            degrees=self.degrees[indices],
            events=self.events[:, indices],
        )


def _renumbered(codes: Ints) -> Ints:
    _, first, sorted_codes = np.unique(codes, return_index=True, return_inverse=True)
    return first.argsort().argsort()[sorted_codes]
