"""Every method, in the order in which they are shown. A new one needs only its line here."""

from engine.literature import averaged, pooling, regression, selection, trim_fill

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
