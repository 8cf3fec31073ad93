"""The speed of the bias calculator's statistics."""

import numpy as np

from engine.one_result import opinions
from engine.one_result.bias import expected_bias
from engine.one_result.design_analysis import design_analysis
from tests.benchmarks.timing import fastest, report


def second_opinions(z, alpha, tails):
    opinions.median_unbiased(z, 1, alpha, tails)
    opinions.shrunk(z, 1)
    opinions.right_sign(z)
    opinions.replicates(z, alpha, tails)
    opinions.replication_size(z, alpha, tails)
    design_analysis(1, 1, alpha, tails)


def measure(alpha, tails):
    estimates = np.random.default_rng(1).normal(0, 3, 100_000)
    one, many, rest = fastest(
        lambda: expected_bias(2, 1, alpha, tails),
        lambda: expected_bias(estimates, 1, alpha, tails),
        lambda: second_opinions(8, alpha, tails),
    )
    gate = f"{tails}-tailed, α = {alpha}"
    report(f"One expected bias, {gate}", f"{one * 1e3:.2f} ms", "1 ms")
    report(f"100,000 expected biases, {gate}", f"{many:.2f} s", "1 s")
    report(f"All second opinions, {gate}", f"{rest * 1e3:.2f} ms", "4 ms")


if __name__ == "__main__":
    measure(0.05, 1)
    measure(0.05, 2)
    measure(1e-12, 2)
