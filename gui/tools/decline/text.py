"""What happened in the regression world."""

from collections.abc import Iterator

from engine.tools.decline.run import Snapshot
from engine.tools.decline.settings import Decline
from gui.presentation.commentary import Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import counted, exact, number, p_value, percent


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
    table = Table.of_rows(("Studies", "Count", "Mean slope", "Error"), rows, prose=["Studies"])
    return Commentary(list(_paragraphs(frame)), {"Means": table})


def _paragraphs(frame: Frame[Decline, Snapshot]) -> Iterator[str]:
    world, now, s = frame.settings, frame.now, frame.summary

    def slope(key: str) -> str:
        return number(s[key], world.unit)

    if now.latest is None:
        yield "No study has been run yet."
        return
    if frame.close_up:
        estimate, p, published = now.latest
        fate = "It is published" if published else "It stays in the drawer"
        found = f"a slope of {number(estimate, world.unit)}, {p_value(p)}"
        yield f"Study {now.done:,} finds {found}. {fate}."
    opening = (
        f"The true slope is {exact(world.beta)}, and over {counted(now.done)} the mean is"
        f" {slope('mean_all')}."
    )
    if not s["significant"]:
        yield f"{opening} None is significant."
        return
    yield (
        f"{opening} The {percent(s['share_significant'])} that are significant average"
        f" {slope('mean_significant')}. Their exact replications average"
        f" {slope('mean_replication')}, and {percent(s['share_replicated'])} of those are"
        " significant in the same direction."
    )
    if s["published_before"] and s["published_after"]:
        yield (
            f"When the gate lifts, the mean published slope goes from {slope('mean_before')} to"
            f" {slope('mean_after')}. The effect itself never changed."
        )
