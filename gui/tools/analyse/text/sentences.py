"""The conclusions in words. The window, the terminal and the report all use these."""

from collections.abc import Iterator

import numpy as np

from engine.literature.averaged import AVERAGED
from engine.literature.selection import SELECTION
from gui.presentation.numbers import counted, effect, interval, listed, p_value
from gui.tools.analyse import verdict
from gui.tools.analyse.review import Review
from gui.tools.analyse.verdict import Agreement, Finding, Leaning, Remedy, Side, Sway

FINDINGS = {
    Finding.HOLDS: "The effect remains.",
    Finding.SMALLER: "An effect remains, but probably a smaller one.",
    Finding.BORDERLINE: "The evidence is borderline: the interval ends almost at no effect.",
    Finding.IN_DOUBT: "These studies cannot tell whether the effect is real.",
    Finding.OVERSTATED: "The effect is smaller than it looks, and may be nothing.",
    Finding.NEVER_CLEAR: "Neither shows a clear effect.",
    Finding.ONLY_CORRECTED: "Only the corrected estimate shows an effect.",
    Finding.REVERSED: "The effect may run the other way.",
}
LEANINGS = {
    Leaning.NEITHER: "The model average cannot tell whether the studies were published as found.",
    Leaning.AS_FOUND: "In the model average, the results fit best with studies that were published"
    " as found.",
    Leaning.HIDDEN: "In the model average, the results fit best with a literature from which some"
    " null results are missing.",
    Leaning.HACKED: "In the model average, the results fit best with a literature in which some"
    " analyses were adjusted until they were significant. That is a pattern in the numbers, and no"
    " finding about any author.",
    Leaning.HIDDEN_OR_HACKED: "In the model average, the results fit best with a literature that"
    " favours significant results, whether through missing nulls or adjusted analyses. That is a"
    " pattern in the numbers, and no finding about any author.",
}
REMEDIES = {
    Remedy.LARGE_STUDY: "The interval is wide. Large preregistered studies would narrow it.",
    Remedy.MORE_STUDIES: "With so few studies, any further one would help.",
    Remedy.UNPUBLISHED_RESULTS: "Nearly every result is significant, so search registries and"
    " theses for unpublished ones.",
    Remedy.ALIKE_STUDIES: "The effects differ widely, so try groups of studies that are more"
    " alike.",
}
AGREEMENTS = {
    Agreement.ONLY_ONE: "The rest are withheld, and one alone is weak evidence.",
    Agreement.NONE_RULES_OUT: "They agree: not one can rule out an effect of nothing.",
    Agreement.EACH_RULES_OUT: "They roughly agree, and each rules out an effect of nothing.",
    Agreement.DIFFER_IN_SIZE: "Each rules out an effect of nothing, but they differ on its size.",
    Agreement.SPLIT: "They disagree.",
}
SWAYS = {
    Sway.ALONE: "One study alone changes the conclusion.",
    Sway.ANY_OF_SEVERAL: "The face value is borderline: any one of several studies changes the"
    " conclusion.",
}
WITHOUT_ROW = "Without {row}, the face value moves from {before} to {after}."
WITHOUT_CLUSTER = (
    "Without the study that includes {row}, the face value moves from {before} to {after}."
)
SIDES = {
    Side.ABOVE: "The interval is above {null} for {methods}.",
    Side.INCLUDES: "The interval includes {null} for {methods}.",
    Side.BELOW: "The interval is below {null} for {methods}.",
}


def headline(review: Review) -> str:
    face, averaged = review.answers.face_value, review.answers.averaged
    if not face:
        return (
            "These studies cannot be pooled." if review.now.done else "No study has been read yet."
        )
    if not averaged:
        return (
            f"At face value, from {review.extent}: {review.value(face)} (95% interval"
            f" {review.interval(face)}). That is too little to allow for selection."
        )
    # Few digits, but enough to see on which side of no effect the interval ends.
    scale, width = review.scale, averaged.width
    error = min(width / 2, max(10 * averaged.margin, width / 10))
    return (
        f"At face value, {review.extent} give {effect(face.estimate, scale, error)}. Allowing for"
        f" selection: {effect(averaged.estimate, scale, error)} (95% interval"
        f" {interval(averaged.low, averaged.high, scale, error)})."
        f" {FINDINGS[verdict.finding(face, averaged)]}"
    )


def significant(review: Review) -> str:
    return (
        f"Significant in the favoured direction ({review.favoured}): {review.now.significant:,} of"
        f" {review.now.done:,}."
    )


def stories(review: Review) -> Iterator[str]:
    if review.now.posterior and review.answers.averaged:
        yield LEANINGS[verdict.leaning(review.now.posterior.weights(0))]
    elif reason := review.now.fits[AVERAGED.key].reason(0):
        yield reason


def what_would_help(review: Review) -> list[str]:
    face, averaged, now = review.answers.face_value, review.answers.averaged, review.now
    if not (face and averaged):
        return []
    remedies = verdict.remedies(face, averaged, now.clusters, now.significant / now.done)
    return [REMEDIES[remedy] for remedy in remedies]


def other_corrections(review: Review) -> Iterator[str]:
    corrections = review.answers.other_corrections
    agreement = verdict.agreement(corrections)
    if agreement is Agreement.NONE_GIVEN:
        yield "No standard correction can be trusted with these studies."
        return
    values = listed(f"{review.value(each)} ({each.method.title})" for each in corrections)
    yield f"The standard corrections give {values}."
    yield AGREEMENTS[agreement]
    for side, sentence in SIDES.items() if agreement is Agreement.SPLIT else ():
        if titles := [each.method.title for each in corrections if each.side is side]:
            yield sentence.format(null=review.no_effect, methods=listed(titles))


def second_peak(review: Review) -> Iterator[str]:
    selection = review.answers.given.get(SELECTION.key)
    if selection and (rival := selection.detail("rival")) is not None:
        yield (
            "The selection model's likelihood has a second, lower peak at"
            f" {effect(rival, review.scale, selection.se)}, where other programs may stop."
        )


def decisive_study(review: Review) -> Iterator[str]:
    without, face = review.now.influence, review.answers.face_value
    if not (without and face and (sway := verdict.sway(face, without))):
        return
    at, scale = without.decisive or 0, review.scale
    low, high = float(without.low[at]), float(without.high[at])
    error = (high - low) / 4
    yield SWAYS[sway]
    yield (WITHOUT_CLUSTER if review.clustered else WITHOUT_ROW).format(
        row=_named(review, without.rows[at]),
        before=f"{review.value(face)} ({review.interval(face)})",
        after=f"{effect(without.estimate[at], scale, error)} ({review.between(low, high)})",
    )


def outlier(review: Review) -> Iterator[str]:
    if (without := review.now.influence) and without.outlier is not None:
        yield (
            f"{_named(review, without.outlier)} lies far beyond the other results. Check"
            f" that it was entered correctly."
        )


def _named(review: Review, place: int) -> str:
    row = review.settings.studies.rows[review.now.literature.order[place]]
    return f"“{review.labels(np.array([place]))[0]}” (row {row})"


def group_difference(review: Review) -> Iterator[str]:
    difference, column = review.now.difference, review.settings.by
    if not review.now.groups:
        return
    if not difference:
        yield f"Fewer than two groups by “{column}” have enough studies to be compared."
        return
    if verdict.groups_differ(difference):
        yield (
            f"At face value, the groups by “{column}” differ (Welch's test,"
            f" {p_value(difference.p)})."
        )
    else:
        yield (
            f"At face value, the groups by “{column}” do not clearly differ (Welch's test,"
            f" {p_value(difference.p)})."
        )
    if untested := len(review.now.groups) - difference.degrees[0] - 1:
        yield f"That test leaves out {counted(untested, 'group', 'groups')} with only one study."
    if sum(group.clusters for group in review.now.groups) > review.now.clusters:
        yield "Some studies are in more than one group, which the test does not allow for."
