"""The decline effect's 5,000 regressions against a loop of R's lm. Needs Rscript."""

import subprocess
from itertools import count

from tests.benchmarks.timing import fastest, report
from tests.engine.running import run

LOOP = """
pass <- function() system.time(for (study in 1:5000) {
  x <- runif(1000); y <- 0.5 * x + rnorm(1000, sd = 4); coef(summary(lm(y ~ x)))[2, ]
})[["elapsed"]]
cat(min(pass(), pass()))
"""

if __name__ == "__main__":
    theirs = float(subprocess.check_output(["Rscript", "-"], input=LOOP, text=True))
    seeds = count(1)  # a seed's draws of x are kept, which would flatter a repeat
    (ours,) = fastest(lambda: run("decline", seed=next(seeds)), rounds=20)
    report(
        f"5,000 regressions and their replications (lm: {theirs:.1f} s)",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.0f}x",
        "50x",
    )
