"""Colours. The palette starts from Okabe & Ito's, which colour-blind readers can tell apart."""

from dataclasses import dataclass

from gui.presentation.chart import Colour

BLUE, GREEN, RED, PURPLE, ORANGE = range(5)


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str
    muted: str
    palette: tuple[str, ...]

    def __getitem__(self, colour: Colour) -> str:
        return self.palette[colour] if isinstance(colour, int) else str(getattr(self, colour))


LIGHT = Theme(
    "#ffffff",
    "#1d2430",
    "#667080",
    ("#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#8a8a22"),
)
DARK = Theme(
    "#1b1e24",
    "#e6e9ee",
    "#98a1ae",
    ("#4aa3e8", "#2fc79b", "#ff8240", "#e39bc4", "#f5c242", "#a8ddfa", "#c9547f", "#b5b545"),
)
