"""Between a test statistic and its p-value: by t, or without degrees of freedom by the normal."""

from scipy.special import ndtr, ndtri, stdtr, stdtrit


def two_sided(size: float, df: float | None) -> float:
    return 2 * float(stdtr(df, -size) if df else ndtr(-size))


def critical(tail: float, df: float | None) -> float:
    """The statistic that leaves `tail` above it."""
    return -float(stdtrit(df, tail) if df else ndtri(tail))
