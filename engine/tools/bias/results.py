"""The calculator's results as plain data."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from engine.files.spreadsheet import Columns, by_column
from engine.tools.bias.run import Verdict, bias_curve
from engine.tools.bias.settings import Calculator


def summary(report: Calculator, verdict: Verdict) -> dict[str, Any]:
    return {"scale": "log ratio" if report.ratio else "plain", **asdict(verdict)}


def result(report: Calculator, verdict: Verdict) -> Iterator[Columns]:
    yield by_column([summary(report, verdict)])


def curve(report: Calculator, verdict: Verdict) -> Iterator[Columns]:
    truth = "true_log_ratio" if report.ratio else "true_value"
    yield dict(zip((truth, "bias", "posterior_density"), bias_curve(report, verdict), strict=True))
