"""A simulation so far."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.arrays import Bools, Floats, Ints
from engine.learners.running_sums import Opinion


@dataclass(frozen=True)
class Study:
    number: int
    n: int
    estimate: float
    se: float
    p: float
    significant: bool
    published: tuple[bool, ...]  # at each bias level


@dataclass(frozen=True)
class Sample:
    estimate: Floats
    se: Floats
    t: Floats
    published: Bools  # bias level, study


@dataclass(frozen=True)
class Snapshot:
    """Paths have a row for each of `numbers` and a column for each bias level."""

    done: int
    total: int
    truth: float
    limits: Mapping[str, Floats]
    numbers: Ints  # from 0 to `done`
    published: Floats
    published_nulls: Floats
    opinions: Mapping[str, Opinion]
    significant: int
    sample: Sample
    latest: Study | None
    latest_headline: Study | None  # significant, and published at every level
