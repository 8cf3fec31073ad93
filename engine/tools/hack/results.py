"""The labs and the hands-on study as plain data."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from engine.files.spreadsheet import Columns
from engine.tools.hack.labs import Snapshot, blocks
from engine.tools.hack.settings import Researcher
from engine.tools.hack.study import Play


def summary(settings: Researcher, now: Snapshot) -> dict[str, Any]:
    tally = now.tally

    def per_lab(total: float) -> float | None:
        return total / now.done if now.done else None

    def per_paper(total: float) -> float | None:
        return total / tally.significant if tally.significant else None

    return {
        "mu": settings.mu,
        "n": settings.n,
        "studies": now.done,
        "most_tests": settings.most_tests if settings.hacks else 1,
        "significant": tally.significant,
        "share_significant": per_lab(tally.significant),
        "share_significant_as_planned": per_lab(int(tally.by_test[0])),
        "mean_significant": per_paper(tally.estimate),
        "mean_replication": per_paper(tally.replication),
        "mean_claimed_size": per_paper(tally.size),
        "mean_replication_size": per_paper(tally.replication_size),
        "share_replicated": per_paper(tally.replicated),
        "p_curve": [per_paper(count) for count in tally.p_curve.sum(axis=0).tolist()],
        "study": _played(settings.play) if settings.hands_on else None,
    }


def _played(play: Play) -> dict[str, Any]:
    """What the student has not yet been shown is null."""
    planned, *_ = play.trail.values()
    return {
        "tests": len(play.trail),
        "planned_p": planned.p,
        **asdict(play.result),
        "published": play.published,
        "ending": play.ending.value if play.revealed else None,
        "truth": play.assignment.truth if play.revealed else None,
        "replication": asdict(play.replication) if play.revealed else None,
    }


def labs(settings: Researcher, now: Snapshot) -> Iterator[Columns]:
    """Drawn again from the seed, since a run does not keep its labs."""
    start = 0
    for whole in blocks(settings):
        block = whole.first(now.done - start)
        yield {
            "lab": np.arange(start + 1, start + len(block) + 1),
            "planned_estimate": block.planned,
            "tests": block.tests,
            "estimate": block.estimate,
            "se": block.se,
            "df": block.df,
            "p": block.p(),
            "significant": block.significant,
            "hacked": block.hacked,
            "replication": block.replication,
            "replicates": block.replicates,
        }
        if (start := start + len(block)) >= now.done:
            return


def participants(settings: Researcher, _now: Snapshot) -> Iterator[Columns]:
    assignment, n = settings.play.assignment, settings.play.analysis.n
    story = assignment.story
    yield {
        "group": list(story.groups) * n,
        "subgroup": [story.subgroups[member % 2] for member in range(n) for _ in story.groups],
        **{
            f"{outcome.name} ({outcome.unit})": outcome.mean + outcome.sd * values[:n].ravel()
            for outcome, values in zip(story.outcomes, assignment.values, strict=True)
        },
    }
