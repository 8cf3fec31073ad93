"""What was understood of pasted text, and what its results say together."""

from collections.abc import Iterator

from engine.effects.printed import Assumed, Passage, PrintedResult, Units
from engine.errors import quote
from engine.literature.p_curve import Shape
from engine.tools.bias.pasted import Together
from gui.presentation.commentary import Column, Table
from gui.presentation.numbers import counted, number, p_value

PASTED = "Pasted results"
MOST_REASONS = 5
_READ_AS = {
    Units.OWN: "Read as an estimate of {estimate}, in its own units.",
    Units.D: "Read as d = {estimate}.",
    Units.R: "Read as a correlation, r = {estimate}.",
    Units.SE: "It has no units and no sample size, so it is worked in standard errors.",
}
_ASSUMED = {
    Assumed.POSITIVE: "This test has no sign, so the effect is taken as positive.",
    Assumed.N_FROM_DF: "N is taken as the degrees of freedom plus 2.",
    Assumed.EQUAL_GROUPS: "N is taken as two equal groups.",
    Assumed.PAIRED: "It is taken as one group, measured twice.",
    Assumed.RATIO: "It has no name, but its interval leans like a ratio's.",
    Assumed.NEARER_LIMIT: "Its interval is lopsided, so the SE comes from the side of no effect.",
    Assumed.PREVENTED: "The share prevented is worked as a ratio: 60% is 0.4.",
    Assumed.SE_IN_BRACKETS: "It is taken as a coefficient, not a ratio, with its SE in brackets.",
    Assumed.ONE_SIDED: "Its p fits only a one-sided test.",
}
_SHAPES = {
    Shape.RIGHT_SKEWED: "The p-curve of {results} leans towards tiny p-values, which selection"
    " alone does not explain.",
    Shape.LEFT_SKEWED: "The p-curve of {results} is heaped just under 0.05, as p-hacking would"
    " leave it.",
    Shape.FLAT: "The p-curve of {results} is too flat to be evidence of an effect.",
    Shape.UNCLEAR: "The p-curve of {results} cannot tell a real effect from selection.",
}
INDEPENDENT = (
    "Tests of several results hold only if those are independent: one from each study, never"
    " several from the same people."
)


def understood(result: PrintedResult) -> str:
    read_as = "Read as a ratio of {estimate}." if result.ratio else _READ_AS[result.units]
    return " ".join([read_as.format(estimate=number(result.estimate)), *assumptions(result)])


def assumptions(result: PrintedResult) -> list[str]:
    return [_ASSUMED[each] for each in result.assumed]


def found(passage: Passage) -> str:
    results = counted(len(passage.results), "result", "results")
    if passage.unread:
        return f"The text has {results}, and {len(passage.unread):,} that could not be read."
    return f"The text has {results}."


def reasons(passage: Passage) -> Iterator[str]:
    for each in passage.unread[:MOST_REASONS]:
        yield f"{quote(each.text)} was not read. {each.reason}"
    if len(passage.unread) > MOST_REASONS:
        yield "For the others, point at their rows in the table of pasted results."


def tested_together(tests: Together) -> Iterator[str]:
    curve, alike = tests.p_curve, tests.too_alike
    if curve is None:
        yield "None is significant, so there is no p-curve."
        return
    results = counted(curve.count, "significant result", "significant results")
    yield _SHAPES[curve.verdict].format(results=results)
    if alike is None:
        yield "Too few are significant to test whether they are too alike."
    elif alike.p < 0.05:
        yield f"They are more alike than chance allows ({p_value(alike.p)}): some may be missing."
    else:
        yield f"They are not clearly more alike than chance allows ({p_value(alike.p)})."
    yield INDEPENDENT


def listing(passage: Passage) -> Table:
    """The results in order, and then what could not be read."""
    texts = [each.text for each in passage.results] + [each.text for each in passage.unread]
    outcomes = [p_value(each.strength.p) for each in passage.results]
    tips = ["Double-click to open it."] * len(outcomes) + [each.reason for each in passage.unread]
    outcomes += ["not read"] * len(passage.unread)
    return Table(
        [
            Column("In the text", texts, prose=True, tips=tips),
            Column("It gives", outcomes, tips=tips),
        ]
    )
