"""What a field's settings amount to, for the notes in its form."""

from contextlib import suppress

from engine.errors import InputError
from engine.world.field import Field
from engine.world.hacking import HACKING_LEVELS
from gui.presentation.numbers import counted, listed, percent


def studies(field: Field) -> str:
    """Which design the studies have, and how large they are."""
    if field.plan.arms == 2:
        return f"Each study has two groups of {_sizes(field)}."
    if field.power:
        with suppress(InputError):  # two groups may be past a limit
            two = _sizes(field.changed(design="two-groups"))
            return f"Each study is one sample of {_sizes(field)}. Two groups would need {two} each."
    return f"Each study is one sample of {_sizes(field)}."


def _sizes(field: Field) -> str:
    least, most = field.sample_sizes.min(), field.sample_sizes.max()
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def hacking_level(field: Field) -> str | None:
    """The name of the ready-made strength that is in force, if one is."""
    if not field.hacks:
        return "none"
    values = field.values().items()
    return next((name for name, level in HACKING_LEVELS.items() if level.items() <= values), None)


def hacking(field: Field) -> str:
    """What researchers try, and how many may not."""
    practices = {
        f"{field.outcomes} outcomes": field.outcomes > 1,
        counted(field.peeks, "peek", "peeks"): field.peeks > 0,
        "dropping outliers": field.drop_outliers,
        "subgroups": field.subgroups,
    }
    sentences = []
    if field.hacks:
        tried = listed(name for name, used in practices.items() if used)
        sentences.append(
            f"Researchers try {tried}."
            if field.hackers == 1
            else f"{percent(field.hackers)} of researchers try {tried}."
        )
    if field.registered:
        sentences.append(f"{percent(field.registered)} of studies are registered.")
    return " ".join(sentences)


def usual_effects(field: Field) -> tuple[float, float]:
    """The range of the true effect's slider. It stops short of no effect if n would be endless."""
    sized_for_truth = field.planned_effect is None and bool(field.power or field.power_range)
    reach = field.expected_sign * field.sigma
    near, far = field.mu0 + (reach / 10 if sized_for_truth else 0), field.mu0 + reach
    return min(near, far), max(near, far)
