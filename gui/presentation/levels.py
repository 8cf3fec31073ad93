"""What the simulated tabs draw alike: the truth, and a colour for each bias level."""

from gui.presentation.chart import Dash, Key, Level

TRUTH = Key("Truth", "ink", dash=Dash.DASHED)


def level_name(rho: float) -> str:
    names: dict[float, str] = {0: "No nulls hidden", 1: "All nulls hidden"}
    return names.get(rho, f"{100 * rho:.6g}% of nulls hidden")


def level_keys(levels: tuple[float, ...]) -> list[Key]:
    return [Key(level_name(rho), Level(rho)) for rho in levels]


def series_colour(levels: int, level: int, learner: int) -> int:
    """A colour tells the bias levels apart. With only one, it is free to tell the learners."""
    return level if levels > 1 else learner


def shown_level(levels: tuple[float, ...], chosen: float | None) -> int:
    return levels.index(max(levels) if chosen is None else chosen)
