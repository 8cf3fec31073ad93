"""A simulation so far."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.arrays import Bools, Floats, Ints
from engine.learners.running_sums import Opinion


@dataclass(frozen=True)
class Study:
    number: int
    n: int  # in each arm, of the test reported
    df: float
    estimate: float
    se: float
    p: float
    significant: bool
    hacked: bool  # pushed over the line
    registered: bool
    honest_estimate: float  # that of the planned test
    published: tuple[bool, ...]  # at each bias level


@dataclass(frozen=True)
class Sample:
    """Evenly spaced studies in the order run: all of them, until there are too many to draw."""

    number: Ints  # from 1
    estimate: Floats
    honest_estimate: Floats  # that of the planned test
    se: Floats
    df: Floats
    t: Floats
    significant: Bools
    hacked: Bools  # pushed over the line
    registered: Bools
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
    published_mean: Floats  # of all the estimates published so far, at each bias level
    opinions: Mapping[str, Opinion]
    significant: int
    hacked: int
    sample: Sample
    latest: Study | None
    latest_headline: Study | None  # significant, and published at every level
