"""What happened in the regression world."""

import math
from collections.abc import Iterator
from enum import Enum, auto

from engine.tools.decline.run import Snapshot
from engine.tools.decline.settings import Decline
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import counted, exact, number, p_value, percent


class Finding(Enum):
    NOT_STARTED = auto()
    NONE_SIGNIFICANT = auto()
    DECLINE = auto()
    NO_CLEAR_DECLINE = auto()


_HEADLINES = {
    Finding.NOT_STARTED: "The true slope is {truth}. No study has been run yet.",
    Finding.NONE_SIGNIFICANT: "The true slope is {truth}, and no study is significant.",
    Finding.DECLINE: "Significant studies average {original}, but their replications fall back to"
    " {again}. The truth was {truth} all along.",
    Finding.NO_CLEAR_DECLINE: "Significant studies average {original} and their replications"
    " {again}: no clear decline. The truth is {truth}.",
}


def finding(world: Decline, studies: int, significant: int, drop: float) -> Finding:
    """`drop` is the mean significant slope less its replications'. Two SEs of it count as clear."""
    if not significant:
        return Finding.NONE_SIGNIFICANT if studies else Finding.NOT_STARTED
    clear = world.gate.sign * drop > 2 * world.unit * math.sqrt(2 / significant)
    return Finding.DECLINE if clear else Finding.NO_CLEAR_DECLINE


def commentary(frame: Frame[Decline, Snapshot]) -> Commentary:
    world, s = frame.settings, frame.summary
    groups = {
        "All that were run": (s["studies"], s["mean_all"]),
        "The significant ones": (s["significant"], s["mean_significant"]),
        "Their replications": (s["significant"], s["mean_replication"]),
        "Published behind the gate": (s["published_before"], s["mean_before"]),
        "Published once it has lifted": (s["published_after"], s["mean_after"]),
    }
    grain = world.unit / 10
    rows = [
        (name, f"{count:,}", number(mean, grain), number(mean - world.beta, grain, "+"))
        for name, (count, mean) in groups.items()
    ]
    table = Table.of_rows(("Studies", "Count", "Average slope", "Off by"), rows, prose=["Studies"])
    original, again = s["mean_significant"], s["mean_replication"]
    headline = _HEADLINES[finding(world, s["studies"], s["significant"], original - again)].format(
        truth=exact(world.beta),
        original=number(original, world.unit),
        again=number(again, world.unit),
    )
    return Commentary(list(_paragraphs(frame)), {"Means": table}, headline)


def _paragraphs(frame: Frame[Decline, Snapshot]) -> Iterator[str]:
    world, now, s = frame.settings, frame.now, frame.summary

    def slope(key: str) -> str:
        return number(s[key], world.unit)

    if now.latest is None:
        yield "Each study measures the same slope, with its own luck."
        return
    if frame.close_up:
        estimate, p, published = now.latest
        yield f"Study {now.done:,} finds a slope of {number(estimate, world.unit)}, {p_value(p)}."
        yield "It is published." if published else "It stays in the drawer."
    yield (
        f"The true slope is {exact(world.beta)}, and over {counted(now.done)} the average is"
        f" {slope('mean_all')}."
    )
    if s["significant"]:
        yield (
            f"The {percent(s['share_significant'])} that are significant average"
            f" {slope('mean_significant')}. Their exact replications average"
            f" {slope('mean_replication')}, and {percent(s['share_replicated'])} of those are"
            " significant in the same direction."
        )
    if s["published_before"] and s["published_after"]:
        yield (
            f"When the gate lifts, the average published slope goes from {slope('mean_before')} to"
            f" {slope('mean_after')}. The effect itself never changed."
        )
