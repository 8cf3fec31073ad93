"""P-hacking: trying one analysis after another, and reporting the first that is significant.

The practices are those of Simmons, Nelson & Simonsohn (2011). Everything is in units of σ.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.errors import InputError
from engine.numerics.tails import critical
from engine.parameters import Number, Section, Settings, Switch, declare
from engine.world.hacking_data import EVEN, EVERYONE, ODD, Observations, TTest, correlate

MOST_OUTCOMES = 10
MOST_PEEKS = 20
MOST_VALUES_A_STUDY = 4_000_000  # a study's values are held all at once
SMALLEST_SPLIT = 4  # each half needs two members to have a spread
VALUES_AT_ONCE = 100_000  # few enough to stay in the processor's cache
LONG_SAMPLE = 400  # from here, numpy is quicker along a study's members than across studies

HACKING_LEVELS: dict[str, dict[str, Any]] = {
    "none": {"outcomes": 1, "peeks": 0, "drop_outliers": False, "subgroups": False},
    "some": {"outcomes": 2, "peeks": 1, "drop_outliers": False, "subgroups": False},
    "much": {"outcomes": 3, "peeks": 2, "drop_outliers": True, "subgroups": True},
}


@dataclass(frozen=True, kw_only=True)
class Hacking(Settings):
    """What researchers try when the planned test is not significant."""

    outcomes: int = declare(
        1, "Outcomes tried", Number(least=1, most=MOST_OUTCOMES, whole=True),
        "Hackers measure this many outcomes, and report whichever is significant.",
        section=Section.HACKING,
    )  # fmt: skip
    outcome_correlation: float = declare(
        0.5, "Outcomes correlate", Number(least=-1, most=1),
        "The correlation between any two outcomes. The nearer to 1, the less a second one helps.",
        section=Section.HACKING,
    )  # fmt: skip
    peeks: int = declare(
        0, "Peeks", Number(least=0, most=MOST_PEEKS, whole=True),
        "Hackers add participants and test again, up to this many times.",
        section=Section.HACKING,
    )  # fmt: skip
    peek_size: int = declare(
        10, "Added per peek", Number(least=1, most=MOST_VALUES_A_STUDY, whole=True),
        "How many participants join each group before the next test.",
        section=Section.HACKING,
    )  # fmt: skip
    drop_outliers: bool = declare(
        False, "Drop outliers", Switch(),
        "Hackers also test without the values more than 2 standard deviations from their group's"
        " mean.",
        section=Section.HACKING,
    )  # fmt: skip
    subgroups: bool = declare(
        False, "Try subgroups", Switch(),
        "Hackers also test each half of the participants on its own.",
        section=Section.HACKING,
    )  # fmt: skip
    hackers: float = declare(
        1.0, "Share who hack", Number(least=0, most=1),
        "The share of researchers who use these practices. The rest report the planned test.",
        section=Section.HACKING,
    )  # fmt: skip

    def check(self) -> None:
        super().check()
        if 1 + (self.outcomes - 1) * self.outcome_correlation < 0:
            raise InputError(
                f"must be at least -1/{self.outcomes - 1}, since {self.outcomes} outcomes cannot"
                " all disagree more than that. Raise it, or lower `outcomes`",
                "outcome_correlation",
            )

    def check_hacked_sizes(self, smallest: int, largest: int, groups: int) -> None:
        """Refuse planned sample sizes that cannot be hacked in this way."""
        if not self.hacks:
            return
        if self.subgroups and smallest < SMALLEST_SPLIT:
            raise InputError(
                f"needs at least {SMALLEST_SPLIT} participants a group to test each half, and a"
                f" study here has {smallest}. Turn it off, or give a larger `n`",
                "subgroups",
            )
        if self.hacked_values(largest, groups) > MOST_VALUES_A_STUDY:
            raise InputError(
                "would draw more than the limit of 4 million values in one hacked study. Lower"
                " `n`, `outcomes`, `peeks` or `peek_size`",
                "peek_size" if self.peeks * self.peek_size > largest else "n",
            )

    @property
    def most_tests(self) -> int:
        """How many tests a hacker runs before giving up."""
        parts, versions = 3 if self.subgroups else 1, 2 if self.drop_outliers else 1
        return (1 + self.peeks) * parts * self.outcomes * versions

    @property
    def hacks(self) -> bool:
        return self.hackers > 0 and self.most_tests > 1

    def hacked_values(self, n: float, groups: int) -> float:
        """How many values are drawn one by one for a hacked study that planned on `n` a group."""
        return (n + self.peeks * self.peek_size) * groups * self.outcomes


@dataclass(frozen=True)
class Reports:
    """The test that each study reports."""

    error: Floats  # its estimate, less the study's true effect
    se: Floats
    df: Ints
    significant: Bools  # and of the sign wanted, if one is
    hacked: Bools  # it is not the planned test
    tests: Ints  # how many were run, the planned one included

    @classmethod
    def planned(cls, error: Floats, se: Floats, df: Ints, significant: Bools) -> "Reports":
        """Before any hacking, in arrays of its own."""
        hacked, tests = np.zeros_like(significant), np.ones_like(df)
        return cls(error.copy(), se.copy(), df.copy(), significant.copy(), hacked, tests)


class Hackers:
    """Researchers who plan on `n` in each of one or two groups. A `sign` of 0 accepts either.

    Each outcome of each batch of participants has a random stream of its own. So the number of
    studies asked for at once changes nothing, and one more peek or outcome keeps the earlier luck.
    """

    def __init__(
        self, hacking: Hacking, n: int, groups: int, alpha: float, sign: int,
        random: np.random.Generator,
    ) -> None:  # fmt: skip
        self._hacking, self._n, self._groups = hacking, n, groups
        self._alpha, self._sign = alpha, sign
        self._looks = [n + peek * hacking.peek_size for peek in range(hacking.peeks + 1)]
        self._streams = [each.spawn(hacking.outcomes) for each in random.spawn(len(self._looks))]
        self._at_once = max(1, int(VALUES_AT_ONCE / hacking.hacked_values(n, groups)))
        # Once glibc has seen a block this large freed, it stops handing each batch's memory back to
        # the system (M_MMAP_THRESHOLD in mallopt(3)). Fetching it again took a quarter of the time.
        np.empty(2**20)

    def report(self, effect: Floats, error: Floats, se: Floats) -> Reports:
        """What becomes of studies with these true effects, and this planned test of each."""
        df = np.full(len(error), self._groups * (self._n - 1))
        significant = self._passes(effect, TTest(error, se, df))
        reports = Reports.planned(error, se, df, significant)
        for first in range(0, len(error), self._at_once):
            batch = slice(first, first + self._at_once)
            values = self._values(error[batch], se[batch])
            self._search(values, effect, reports, first)
        return reports

    def _values(self, error: Floats, se: Floats) -> Floats:
        """Noise whose planned test is the given one. Axes: outcome, study, group, member.

        A normal sample's mean and spread say nothing about the rest of it, so moving and
        stretching a fresh sample to fit them leaves the distribution exact.
        """
        n, groups = self._n, self._groups
        values = np.empty((self._hacking.outcomes, len(error), groups, self._looks[-1]))
        for start, stop, streams in zip(
            [0, *self._looks], self._looks, self._streams, strict=False
        ):
            for outcome, random in zip(values, streams, strict=True):
                outcome[..., start:stop] = random.standard_normal(
                    (len(error), groups, stop - start)
                )
        planned = values[0, ..., :n]
        means = planned.mean(axis=-1)
        planned -= means[..., None]
        variance = np.square(planned).sum(axis=-1).mean(axis=-1) / (n - 1)
        planned *= (se / np.sqrt(variance * groups / n))[:, None, None]
        if groups == 2:
            planned += (means.mean(axis=-1)[:, None] + np.outer(error, [0.5, -0.5]))[..., None]
        else:
            planned += error[:, None, None]
        correlate(values, self._hacking.outcome_correlation)
        return values

    def _search(self, values: Floats, effect: Floats, reports: Reports, first: int) -> None:
        """Fill in the reports from `first` on. No test's noise depends on the true effect."""
        hoping = np.flatnonzero(~reports.significant[first : first + values.shape[1]])
        for look, n in enumerate(self._looks):
            if not len(hoping):
                return
            studies = first + hoping
            tried = _in_order(list(self._tests(_by_member(values, hoping, n))), len(hoping))
            passes = self._passes(effect[studies], tried)
            # Where none passes this is 0: the first outcome, on all the data so far.
            choice, found = passes.argmax(axis=0), np.asarray(passes.any(axis=0))
            changed = np.flatnonzero((choice > 0) | (n > self._n))
            rows, chosen = studies[changed], (choice[changed], changed)
            reports.error[rows], reports.se[rows] = tried.estimate[chosen], tried.se[chosen]
            reports.df[rows], reports.significant[rows] = tried.df[chosen], found[changed]
            reports.hacked[rows] = True
            reports.tests[studies] = look * len(passes) + np.where(found, choice + 1, len(passes))
            hoping = hoping[~found]

    def _tests(self, values: Floats) -> Iterator[list[TTest]]:
        versions = (False, True) if self._hacking.drop_outliers else (False,)
        for part in (EVERYONE, ODD, EVEN) if self._hacking.subgroups else (EVERYONE,):
            sample = Observations(values[part])
            yield [sample.test(drop_outliers) for drop_outliers in versions]

    def _passes(self, effect: Floats, test: TTest) -> Bools:
        t = (effect + test.estimate) / test.se
        strength = self._sign * t if self._sign else np.abs(t)
        return np.greater(strength, critical_t(test.df, self._alpha))


def critical_t(df: Ints, alpha: float) -> Floats:
    """For two-sided tests. Many tests share few degrees of freedom, so each is worked out once."""
    if not df.size:
        return np.empty(df.shape)
    fewest = int(df.min())
    above = df - fewest
    table = np.zeros(int(above.max()) + 1)
    table[above] = 1
    used = np.flatnonzero(table)
    table[used] = [_critical_t(fewest + each, alpha) for each in used.tolist()]
    return table[above]


@lru_cache(maxsize=4096)
def _critical_t(df: int, alpha: float) -> float:
    return critical(alpha / 2, df)


def _by_member(values: Floats, studies: Ints, n: int) -> Floats:
    """The first n members of these studies. Axes: member, group, outcome, study."""
    if n > LONG_SAMPLE:
        return np.take(values[..., :n], studies, axis=1).transpose(3, 2, 0, 1)
    # numpy would add up a lone study in another order, and so move its last digit.
    studies = np.resize(studies, max(2, len(studies)))
    return np.ascontiguousarray(values[:, studies, :, :n].transpose(3, 2, 0, 1))


def _in_order(parts: list[list[TTest]], count: int) -> TTest:
    """A row for each test in the order tried: by part, then outcome, then without outliers."""

    def rows(name: str) -> Any:
        stacked = np.array([[getattr(test, name) for test in versions] for versions in parts])
        return stacked[..., :count].swapaxes(1, 2).reshape(-1, count)

    return TTest(rows("estimate"), rows("se"), rows("df"))
