"""What the simulated tabs draw alike: the truth, and a colour for each bias level."""

from gui.presentation.chart import Dash, Key

TRUTH = Key("Truth", "ink", dash=Dash.DASHED)


def level_keys(levels: tuple[float, ...]) -> list[Key]:
    return [Key(f"ρ = {rho:g}", level) for level, rho in enumerate(levels)]


def series_colour(levels: int, level: int, learner: int) -> int:
    """A colour tells the bias levels apart. With only one, it is free to tell the learners."""
    return level if levels > 1 else learner


def shown_level(levels: tuple[float, ...], chosen: float | None) -> int:
    return levels.index(max(levels) if chosen is None else chosen)
