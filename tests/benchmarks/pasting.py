"""How long the calculator takes over the most text that it accepts, ordinary or awkward."""

import random
import time

from engine.effects.printed import read_passage
from tests.benchmarks.timing import report
from tests.engine.effects.test_printed import FORMS
from tests.engine.running import run

LIMIT = 100_000
PIECES = [*"0123456789.,-=<()[]%; ", "t(", "F(1,", "OR ", "95% CI ", " to ", "p", "χ2", "N=", "df"]
AWKWARD = ["1", "1,", "1 ", "(1", "1-", "1 a ", "-", ".1", " ", "\n", "t(", "OR 1 ", "z=1 ", "n=9 "]
AWKWARD += ["p=.1,", "95% ", "1 (1,", "r=.1,n=9;", "HR 2 (1-4) ", "η ", "ﷺ", "1,111,", "a=1"]


def seconds(text):
    """To read it, and to make the picture and the words."""
    text = ("z = 2.5. So " + text * (LIMIT // len(text) + 1))[:LIMIT]
    read_passage.cache_clear()
    start = time.process_time()
    frame = run("bias", result=text).frame
    _ = frame.chart, frame.commentary
    return time.process_time() - start


if __name__ == "__main__":
    seconds("Warming up. ")
    prose = "The groups were alike in age and sex, and nobody guessed the aim of the study. " * 3
    for name, text in {
        "a paper": "".join(f"{prose}It held, {form}. " for form, _, _ in FORMS),
        "nothing but results": "".join(f"So {form}. " for form, _, _ in FORMS),
    }.items():
        report(f"100,000 characters of {name}", f"{seconds(text):.2f} s", "1 s")
    rng = random.Random(1)
    fuzzed = ["".join(rng.choices(PIECES, k=rng.choice([2, 4, 8, 5000]))) for _ in range(24)]
    worst, text = max((seconds(text), text) for text in AWKWARD + fuzzed)
    report(f"The slowest of the awkward texts, {text[:12]!r} repeated", f"{worst:.2f} s", "1 s")
