"""Colours, each with one meaning. They start from Okabe & Ito's, for colour-blind readers."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gui.presentation.chart import Colour, Level

LEVEL_STOPS = 0.0, 0.2, 0.5, 0.8, 1.0


@dataclass(frozen=True)
class Theme:
    background: str
    window: str  # around the plots
    stripe: str  # every other row of a table
    wash: str  # what is pointed at, or done so far
    edge: str  # between one part of the window and the next
    ink: str  # the truth, and lines to judge by
    muted: str  # the file drawer, and whatever is only context
    published: str  # results as they are printed, taken at face value
    corrected: str  # what allows for bias, or is free of it: a correction, a replication
    hacked: str  # significant only after other tests were tried
    wrong: str  # bias, a miss, a fault
    levels: tuple[str, ...]  # at LEVEL_STOPS; they run one way in lightness, to survive grey

    def __getitem__(self, colour: Colour) -> str:
        if isinstance(colour, Level):
            return _on_ramp(self.levels, colour.rho)
        return str(getattr(self, colour))


@lru_cache(maxsize=256)
def _on_ramp(stops: tuple[str, ...], rho: float) -> str:
    channels = zip(*(bytes.fromhex(stop[1:]) for stop in stops), strict=True)
    return f"#{bytes(round(float(np.interp(rho, LEVEL_STOPS, each))) for each in channels).hex()}"


LIGHT = Theme(
    background="#ffffff",
    window="#f2f4f7",
    stripe="#f7f8fa",
    wash="#dcebf8",
    edge="#cfd5de",
    ink="#1d2430",
    muted="#667080",
    published="#0b6bb5",
    corrected="#00875f",
    hacked="#d98200",
    wrong="#cc3311",
    levels=("#2a9fd0", "#2f6fe0", "#7a2dbb", "#8c1058", "#520c2c"),
)
DARK = Theme(
    background="#1b1e24",
    window="#262a32",
    stripe="#21252c",
    wash="#27405a",
    edge="#444b58",
    ink="#e6e9ee",
    muted="#98a1ae",
    published="#5aaef0",
    corrected="#2fc79b",
    hacked="#f5b73d",
    wrong="#ff7a5c",
    levels=("#2f9fc9", "#739dff", "#c795ff", "#ff9ad2", "#ffd3e2"),
)
