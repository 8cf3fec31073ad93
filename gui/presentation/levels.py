"""The bias levels of the simulated tabs: what each is called, and which is shown."""


def level_name(rho: float) -> str:
    names: dict[float, str] = {0: "No nulls hidden", 1: "All nulls hidden"}
    return names.get(rho, f"{100 * rho:.6g}% of nulls hidden")


def shown_level(levels: tuple[float, ...], chosen: float | None) -> int:
    return levels.index(max(levels) if chosen is None else chosen)
