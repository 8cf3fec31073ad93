"""What became of the labs, in words."""

from collections.abc import Mapping
from typing import Any

from engine.tools.hack.settings import Researcher
from engine.tools.hack.study import REPLICATION_SIZE
from gui.presentation.commentary import Commentary, Table
from gui.presentation.numbers import exact, number, percent

# By whether there is an effect, and whether anyone hacks.
_HEADLINES = {
    (False, True): (
        "These labs have no effect to find, yet {share} of {labs} found one. Without hacking,"
        " {planned} would have."
    ),
    (False, False): (
        "These labs have no effect to find. With one test each, {share} of {labs} found one by"
        " chance."
    ),
    (True, True): (
        "These labs study a true effect of {mu}, and {share} of {labs} found an effect. Without"
        " hacking, {planned} would have."
    ),
    (True, False): (
        "These labs study a true effect of {mu}. With one test each, {share} of {labs} found an"
        " effect."
    ),
}


def commentary(settings: Researcher, summary: Mapping[str, Any]) -> Commentary:
    tables = {"The labs": _table(summary)}
    if not summary["studies"]:
        return Commentary([_strategy(settings)], tables, "The labs are about to start.")
    headline = _HEADLINES[settings.mu != 0, settings.hacks].format(
        share=percent(summary["share_significant"], 1),
        planned=percent(summary["share_significant_as_planned"], 1),
        labs=f"{summary['studies']:,}",
        mu=exact(settings.mu),
    )
    paragraphs = [_strategy(settings)]
    if summary["significant"]:
        paragraphs.append(
            "The significant results claim an effect of"
            f" {number(summary['mean_claimed_size'], 0.1)} standard deviations on average."
            f" Replications {REPLICATION_SIZE} times as large find"
            f" {number(summary['mean_replication_size'], 0.1)} in the direction claimed, and"
            f" confirm {percent(summary['share_replicated'])} of them."
        )
    return Commentary(paragraphs, tables, headline)


def _table(summary: Mapping[str, Any]) -> Table:
    rows = [
        ("Significant at the planned test", percent(summary["share_significant_as_planned"], 1)),
        ("Significant in the end", percent(summary["share_significant"], 1)),
        ("Of those, confirmed by replication", percent(summary["share_replicated"], 1)),
    ]
    return Table.of_rows(("Labs", "Share"), rows, prose=["Labs"])


def _strategy(settings: Researcher) -> str:
    if settings.preregistered:
        return "Every lab has preregistered: it runs the one test that it planned, and no other."
    if not settings.hacks:
        return "Every lab runs only its planned test. Allow more outcomes or peeks, and watch."
    template = (
        "Each lab tries every combination of these moves, up to {tests} tests, and stops at the"
        " first that is significant. Preregistering would hold it to one."
        if settings.hackers == 1
        else "{hackers} of labs try every combination of these moves, up to {tests} tests, and"
        " stop at the first that is significant. The rest run one test."
    )
    return template.format(tests=f"{settings.most_tests:,}", hackers=percent(settings.hackers))
