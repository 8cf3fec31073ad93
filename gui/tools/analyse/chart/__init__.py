"""The panels of a real literature: four in view, and the rest to choose from."""

from collections.abc import Callable
from functools import partial

from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from gui.presentation.chart import Changes, Chart, Panel, Spare
from gui.presentation.frame import Frame
from gui.tools.analyse.chart import answers, forest, selection, studies
from gui.tools.analyse.review import Review

PANELS: dict[str, tuple[str, Callable[[Review, str, str], Panel]]] = {
    "posterior": ("The true effect, allowing for selection", answers.posterior),
    "stories": ("Which story fits these results?", answers.stories),
    "funnel": ("Funnel plot", studies.funnel),
    "methods": ("What each method concludes", answers.methods),
    "forest": ("Forest plot", forest.forest),
    "path": ("The evidence, study by study", studies.path),
    "z": ("Test statistics", studies.z_values),
    "p_curve": ("p-curve", selection.p_curve),
    "what_if": ("What if nulls were hidden?", selection.what_if),
    "groups": ("Groups side by side", answers.groups),
    "influence": ("Leaving one study out", answers.influence),
}


def chart(frame: Frame[Analysis, Snapshot]) -> Chart:
    review = Review(frame.settings, frame.now)
    shown = frame.settings.panels or _usual(review)
    spares = {
        name: Spare(name, title, partial(build, review, name, title))
        for name, (title, build) in PANELS.items()
    }

    def swap(old: str, new: str) -> Changes:
        return {"panels": tuple(new if name == old else name for name in shown)}

    return Chart.of(
        *(spares.pop(name).build() for name in shown),
        spares=tuple(spares.values()),
        swap=swap,
        credit=frame.settings.credit,
    )


def _usual(review: Review) -> tuple[str, ...]:
    settings, now = review.settings, review.now
    no_average = now.done == now.total and not review.answers.averaged
    first, second = ("forest", "path") if no_average else ("posterior", "stories")
    last = "what_if" if settings.rho else "methods"
    return first, "groups" if settings.groups else second, "funnel", last
