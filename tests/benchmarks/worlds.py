"""Many worlds against metafor, its first snapshot and its memory. Needs R, as literature.py."""

from engine.stream import stream
from engine.tools.tool import tool_named
from tests.benchmarks.literature import ask_r, exported
from tests.benchmarks.simulation import peak_megabytes
from tests.benchmarks.timing import fastest, report
from tests.engine.running import run

TIMED_IN_R = 10  # worlds, each at three levels


def speed():
    tool = tool_named("worlds")
    # First of all, so that it includes building the model average's table.
    first = fastest(lambda: next(stream(tool.start(tool.settings.of()))), rounds=1)[0]
    # metafor is given only its three slow steps: the ML fit, the selection model, trim and fill.
    theirs = 3 * 1000 * float(ask_r("times", exported(worlds=TIMED_IN_R))["metafor"])
    ours = fastest(lambda: run("worlds"), rounds=3)[0]
    report(
        f"1,000 worlds, 3 levels (metafor: {theirs:.0f} s, scaled up from {TIMED_IN_R})",
        f"{ours:.2f} s, {theirs / ours:.0f}x",
        "100x",
    )
    report("First snapshot", f"{first:.2f} s", "0.5 s")


def memory():
    # The fits of the first 2,000 worlds are kept.
    small, large = (peak_megabytes("worlds", worlds=count, rho=0.5) for count in (2000, 10_000))
    report(f"Peak memory, 10,000 worlds against 2,000 ({small:.1f} MB)", f"{large / small:.2f}x")


if __name__ == "__main__":
    speed()
    memory()
