"""Every method, in the order in which they are shown. A new one needs only its line here."""

from collections.abc import Iterator

from engine.arrays import Floats, Ints
from engine.literature import averaged, pooling, regression, selection, trim_fill
from engine.literature.batch import Literatures
from engine.literature.pooled import Pooled

METHODS = {
    method.key: method
    for method in (
        pooling.FIXED,
        pooling.RANDOM,
        regression.PET,
        regression.PEESE,
        regression.PET_PEESE,
        trim_fill.TRIM_FILL,
        selection.SELECTION,
        averaged.AVERAGED,
    )
}

TITLES = {key: method.title for key, method in METHODS.items()}


def fit_methods(estimate: Floats, se: Floats, direction: Ints) -> Iterator[tuple[str, Pooled]]:
    literatures = Literatures.of(estimate, se, direction)
    return ((key, method.answer(literatures)) for key, method in METHODS.items())
