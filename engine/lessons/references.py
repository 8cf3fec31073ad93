"""How a lesson speaks of a run's results: by paths into its summary. Nothing is ever evaluated.

series[rho=0.5, learner=aware].mean
"""

import math
import operator
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from engine.errors import InputError, quote

_PART = re.compile(r"(\w+)(?:\[([^\]]*)\])?(?:\.|$)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def look_up(path: str, summary: Mapping[str, Any]) -> float:
    """NaN where the run has no such value to give."""
    value: Any = summary
    rest = path.strip()
    while rest:
        part = _PART.match(rest)
        if not (part and isinstance(value, Mapping) and part[1] in value):
            known = f" It has {', '.join(value)}." if isinstance(value, Mapping) else ""
            raise InputError(f"This run has no result {quote(path.strip())}.{known}")
        value, rest = value[part[1]], rest[part.end() :]
        if part[2] is not None:
            value = _only_match(value, part[2], path)
    if isinstance(value, Mapping | list | str):
        raise InputError(f"{quote(path.strip())} is not a number.")
    return math.nan if value is None else value


def _only_match(records: Any, conditions: str, path: str) -> Any:
    wanted = [[word.strip() for word in pair.partition("=")] for pair in conditions.split(",")]
    matches = [
        record
        for record in (records if isinstance(records, list) else ())
        if isinstance(record, Mapping)
        and all(
            record.get(key) == (float(text) if _NUMBER.fullmatch(text) else text)
            for key, _, text in wanted
        )
    ]
    if len(matches) != 1:
        raise InputError(f"{quote(path.strip())} must pick out one result, not {len(matches)}.")
    return matches[0]


def holds(claim: str, summary: Mapping[str, Any]) -> bool:
    """Whether a chain such as "0.4 < mean_all < 0.6" is true of the run."""
    pieces = [piece.strip() for piece in re.split(f"({'|'.join(_COMPARISONS)})", claim)]
    if len(pieces) < 3:
        raise InputError(f"The claim {quote(claim)} must compare two things.")
    values = [
        float(text) if _NUMBER.fullmatch(text) else look_up(text, summary) for text in pieces[::2]
    ]
    return all(
        _COMPARISONS[sign](*pair) for sign, pair in zip(pieces[1::2], pairwise(values), strict=True)
    )
