"""The bias levels of the simulated tabs: what each is called, and which is shown."""

from gui.presentation.numbers import exact_percent


def level_name(rho: float) -> str:
    names: dict[float, str] = {0: "No nulls hidden", 1: "All nulls hidden"}
    return names.get(rho, f"{exact_percent(rho)} of nulls hidden")


def shown_level(levels: tuple[float, ...], chosen: float | None) -> int:
    return levels.index(max(levels) if chosen is None else chosen)
