"""Lessons: steps that set up a tab, ask for a prediction, and explain with the run's numbers."""

import tomllib
from functools import cache
from pathlib import Path

from engine import ROOT

TOUR = ROOT / "assets" / "tour.toml"


@cache
def built_in() -> dict[str, Path]:
    """By title, in order."""
    paths = sorted((ROOT / "assets" / "lessons").glob("*.toml"))
    # The steps can wait: reading them all would delay the window.
    heads = (path.read_text(encoding="utf-8").partition("[[step]]")[0] for path in paths)
    return {tomllib.loads(head)["title"]: path for head, path in zip(heads, paths, strict=True)}
