"""A methods paragraph and a results paragraph, written for a paper."""

from collections.abc import Iterable, Iterator

from engine import __version__
from engine.effects.reported import Scale
from engine.literature import group_difference, p_curve, too_good, what_if
from engine.literature.averaged import AVERAGED, DESCRIPTION
from engine.literature.citation import Citation
from engine.literature.pooling import CLUSTER_SOURCES, RANDOM
from engine.literature.selection import SELECTION
from gui.presentation.numbers import counted, listed, number, p_value, percent
from gui.tools.analyse import verdict
from gui.tools.analyse.review import Review, extent
from gui.tools.analyse.text import selection, sentences, tables
from gui.tools.analyse.verdict import Answers, MethodAnswer

MOST_GROUPS = 6  # in a paragraph; the table has them all
_SCALES = {
    Scale.RATIO: "Ratios were analysed as logarithms, and are reported as ratios.",
    Scale.CORRELATION: "Correlations were analysed as Fisher's z, and are reported as"
    " correlations.",
}


class References:
    """Whatever is cited through this is listed, so the text and the list cannot part ways."""

    def __init__(self) -> None:
        self._cited: set[str] = set()

    def cite(self, *sources: Citation) -> str:
        """As it stands between brackets."""
        self._cited.update(source.full for source in sources)
        return "; ".join(f"{source.authors}, {source.year}" for source in sources)

    def listed(self) -> list[str]:
        return sorted(self._cited)


def methods(review: Review, references: References) -> str:
    return _joined((*_data(review), *_pooling(review, references), *_probes(review, references)))


def _data(review: Review) -> Iterator[str]:
    studies = review.settings.studies
    yield f"We analysed {review.extent} with File Drawer {__version__}."
    ticked_out, filtered, hidden = review.settings.left_out
    if unused := len(ticked_out) + filtered + hidden + len(studies.se) - review.now.done:
        yield f"We left out a further {counted(unused, 'row', 'rows')} of the table."
    if studies.measure:
        yield f"The effect size was the {studies.measure.label}."
    yield studies.comparison
    yield _SCALES.get(review.scale, "")


def _pooling(review: Review, references: References) -> Iterator[str]:
    face, cite = review.answers.face_value, references.cite
    if not face:
        return
    source = cite(*face.method.sources)
    if face.method is not RANDOM:
        yield f"We took the inverse-variance weighted mean ({source})."
    elif review.clustered:
        yield (
            "We pooled them with a three-level random-effects model, with results nested in"
            f" studies, fitted by restricted maximum likelihood ({source}). The regressions used"
            f" cluster-robust errors ({cite(*CLUSTER_SOURCES)}), trim and fill used each study's"
            " mean, and the tests on significant results used one from each study."
        )
    else:
        yield (
            "We pooled them with a random-effects model, fitted by restricted maximum likelihood,"
            f" with a Hartung–Knapp interval that was not allowed to be narrower than the normal"
            f" one ({source})."
        )
    if review.now.difference:
        yield (
            f"We analysed each group by “{review.settings.by}” on its own, and compared their means"
            f" with Welch's test ({cite(group_difference.SOURCE)})."
        )
    if review.settings.direction == "auto":
        yield f"Judging from the data, we took publication to favour results {_side(review)}."
    else:
        yield f"We assumed that publication favours results {_side(review)}."
    if review.answers.averaged:
        yield "Our main estimate allowing for publication bias was a model average."
        yield DESCRIPTION
    if others := review.answers.other_corrections:
        named = listed(f"{each.method.title} ({cite(*each.method.sources)})" for each in others)
        yield f"For comparison we applied these standard corrections: {named}."


def _side(review: Review) -> str:
    upwards = review.now.literature.direction > 0
    return f"above {review.no_effect}" if upwards else f"below {review.no_effect}"


def _probes(review: Review, references: References) -> Iterator[str]:
    now, cite, tests = review.now, references.cite, []
    if now.asymmetry:
        tests.append(f"{now.asymmetry.title} of funnel asymmetry ({cite(now.asymmetry.source)})")
    if SELECTION.key in review.answers.given:
        tests.append("the selection model's likelihood-ratio test")
    if now.too_many:
        tests.append(f"the test of excess significance ({cite(too_good.TOO_MANY_SOURCE)})")
    if now.too_alike:
        tests.append(f"the test of insufficient variance ({cite(too_good.TOO_ALIKE_SOURCE)})")
    if now.p_curve:
        tests.append(f"the p-curve ({cite(*p_curve.SOURCES)})")
    if tests:
        yield f"We looked for selection with {listed(tests)}."
        yield (
            f"A test counted as a sign of selection at the one-sided {verdict.SIGN_AT:.0%} level,"
            " with no adjustment for the number of tests. The p-values given for"
            " asymmetry and for too few null results are two-sided."
        )
    if now.what_if:
        yield (
            "In a what-if analysis we supposed that a given share of null results was unpublished"
            f" ({cite(what_if.SOURCE)})."
        )
    if now.influence:
        yield "We also refitted the pooled mean, leaving out one study at a time."


def results(review: Review) -> str:
    face, averaged = review.answers.face_value, review.answers.averaged
    if not face:
        return _joined((sentences.headline(review), *sentences.stories(review)))
    return _joined(
        (
            *_face_value(review, face),
            *(_averaged(review, face, averaged) if averaged else ()),
            *sentences.stories(review),
            *selection.signs(review),
            *selection.p_curve(review),
            *sentences.other_corrections(review),
            *selection.what_if(review),
            *selection.supposed(review),
            *sentences.decisive_study(review),
            *sentences.group_difference(review),
            *_groups(review),
        )
    )


def _face_value(review: Review, face: MethodAnswer) -> Iterator[str]:
    yield (
        f"At face value, the pooled effect of {review.extent} is {review.value(face)} (95% CI"
        f" {review.interval(face)})."
    )
    if (tau2 := face.detail("tau2")) is not None:
        details = face.details
        yield (
            f"The true effects vary with τ = {number(tau2**0.5, face.se)} (I² ="
            f" {details['i2']:.0f}%;"
            f" Q = {number(details['q'], 1)}, {p_value(details['q_p'])}), and the 95% prediction"
            f" interval is {tables.prediction(review, face)}."
        )
    yield (
        f"The share of results that are significant in the favoured direction is"
        f" {percent(review.now.significant / review.now.done)} ({review.now.significant:,} of"
        f" {review.now.done:,})."
    )


def _averaged(review: Review, face: MethodAnswer, averaged: MethodAnswer) -> Iterator[str]:
    yield (
        f"Allowing for selection, the {AVERAGED.title.lower()} is {review.value(averaged)} (95%"
        f" credible interval {review.interval(averaged)})."
    )
    yield sentences.FINDINGS[verdict.finding(face, averaged)]
    if review.now.posterior:
        weights = listed(
            f"{percent(weight)} for “{family.value}” (prior {percent(prior)})"
            for family, prior, weight in review.now.posterior.weights(0)
        )
        yield f"The posterior weights are {weights}."


def _groups(review: Review) -> Iterator[str]:
    for group in review.now.groups if len(review.now.groups) <= MOST_GROUPS else ():
        if face := Answers.of(group.fits).face_value:
            yield (
                f"For “{group.name}” ({extent(group.k, group.clusters)}) the face value is"
                f" {review.value(face)} (95% CI {review.interval(face)})."
            )


def _joined(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))
