"""What each statement of a text comes to: an estimate with its uncertainty, or a reason."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.effects.printed import evidence
from engine.effects.printed.evidence import PrintedP, Sides, Strength
from engine.effects.printed.numerals import Numerals, Rounded, decimal, tidied
from engine.effects.printed.passage import Assumed, Passage, PrintedResult, Units, Unread
from engine.effects.printed.statements import Statement, statements
from engine.effects.printed.terms import EFFECTS, IN_OWN_UNITS, STANDARDISED, TESTS, Term, TermKind
from engine.effects.reported import Scale, Uncertainty, lean_like_ratios
from engine.errors import InputError
from engine.numerics.tails import critical


@lru_cache(maxsize=1)  # a slider asks again for every picture
def read_passage(pasted: str) -> Passage:
    text = tidied(pasted)
    numerals, found = Numerals(text), list(statements(text))
    results, unread = [], []
    for statement in found:
        words = text[statement.terms[0].start : statement.terms[-1].end]
        for opening, closing in ("[]", "()"):
            if words.count(opening) > words.count(closing):
                words += closing
        try:
            result = _Reading(statement, numerals, alone=len(found) == 1).result()
            results.append(replace(result, text=words))
        except InputError as error:
            unread.append(Unread(words, error.problem))
    return Passage(tuple(results), tuple(unread))


class _Reading:
    def __init__(self, statement: Statement, numerals: Numerals, alone: bool) -> None:
        self.statement, self.numerals, self.alone = statement, numerals, alone
        self.sizes, self.p = evidence.sizes_of(statement), PrintedP.of(statement)

    def result(self) -> PrintedResult:
        effects = [term for term in self.statement.terms if term.kind in EFFECTS]
        effect = next(filter(self._has_error, effects), effects[0] if effects else None)
        test = self.statement.first(*TESTS - {TermKind.OTHER_TEST})
        if test := test or self.statement.first(TermKind.OTHER_TEST):
            result = self._from_test(test, effect)
        elif effect:
            result = self._from_effect(effect)
        else:
            raise InputError("A p-value alone is not enough: its statistic is needed too.")
        if not result.strength.size < 1e9:
            raise InputError("The result is past the limit of a billion standard errors.")
        return self._checked(replace(result, n=result.n or self.sizes.total))

    def _has_error(self, effect: Term) -> bool:
        return any(
            self.statement.belonging_to(effect, kind) for kind in (TermKind.SE, TermKind.INTERVAL)
        )

    def _checked(self, result: PrintedResult) -> PrintedResult:
        if self.p is None:
            return result
        if (sides := self.p.sides(result.strength)) is None:
            raise self.p.contradiction(result.strength)
        if sides is Sides.ONE:
            assumed = () if self.p.said_one_sided else (Assumed.ONE_SIDED,)
            return replace(result, one_sided=True, assumed=result.assumed + assumed)
        p = self.p.number.value
        rounded_across = self.p.exact and p != 0.05 and (p < 0.05) != (result.strength.p < 0.05)
        if rounded_across and result.form is not Uncertainty.T and result.units is not Units.R:
            # As in "0.85 (0.72 to 1.00), p = 0.048", where only p shows which side it fell.
            return self._by_p(result.estimate, result) or result
        return result

    def _by_p(self, estimate: float, like: PrintedResult) -> PrintedResult | None:
        if not (self.p and self.p.exact) or estimate == (1 if like.ratio else 0):
            return None
        p = self.p.number.value
        p = 2 * min(p, 1 - p) if self.p.said_one_sided else p
        size = critical(p / 2, like.strength.df)
        strength = Strength(size, size, size, like.strength.df)
        return (
            replace(like, strength=strength, form=Uncertainty.P, uncertainty=p) if p < 1 else None
        )

    def _number(self, effect: Term, printed: str) -> Rounded:
        may_be_large = effect.kind in IN_OWN_UNITS
        return self.numerals.read(printed) if may_be_large else decimal(printed)

    def _from_test(self, test: Term, effect: Term | None) -> PrintedResult:
        strength = evidence.of_test(self.statement, test, self.numerals)
        total, groups, size = self.sizes.total, self.sizes.groups, strength.size
        if strength.df_unstated and total and total > 2:
            strength = replace(strength, df=total - 2)
        df, signed = strength.df, test.kind in (TermKind.T, TermKind.Z)
        sign = -1 if test.parts["value"].startswith("-") else 1
        if size == 0:
            return PrintedResult(0, strength, Uncertainty.SE, 1, Units.SE)
        result = PrintedResult(sign * size, strength, Uncertainty.T, sign * size, Units.SE)
        if df and not total:
            paired = effect is not None and effect.kind is TermKind.PAIRED_D
            assumed = Assumed.PAIRED if paired else Assumed.N_FROM_DF
            result = replace(result, n=round(df) + (1 if paired else 2), assumed=(assumed,))
        if effect and (named := self._with_effect(result, effect)):
            return named
        if not signed:
            result = replace(result, assumed=(*result.assumed, Assumed.POSITIVE))
        if groups and test.kind in (TermKind.T, TermKind.F) and df and df <= sum(groups) - 2:
            d = size * math.sqrt(1 / groups[0] + 1 / groups[1])
            return replace(result, estimate=sign * d, units=Units.D)
        r = size / math.sqrt(size**2 + df if df else total or size**2)
        return replace(result, estimate=sign * r, units=Units.R) if r < 0.9999 else result

    def _with_effect(self, tested: PrintedResult, effect: Term) -> PrintedResult | None:
        """The test gives the strength, and the effect printed with it gives the units."""
        printed = self._number(effect, effect.parts["value"])
        value, units = printed.value, _UNITS.get(effect.kind, Units.OWN)
        if evidence.analysed(printed, _SCALES.get(effect.kind, Scale.PLAIN)).value == 0:
            return None
        if units is not Units.OWN and tested.estimate < 0:
            value = -abs(value)  # d and r are often printed without the test's sign
        result = replace(tested, estimate=value, units=units, ratio=effect.kind is TermKind.RATIO)
        error = self.statement.belonging_to(effect, TermKind.SE)
        if error and effect.kind is TermKind.DIFFERENCE:
            se = self._number(effect, error.parts["value"]).value
            if se > 0 and tested.strength.least <= abs(value) / se <= tested.strength.most:
                strength = replace(tested.strength, size=abs(value) / se)
                return replace(result, strength=strength, form=Uncertainty.SE, uncertainty=se)
        return result

    def _from_effect(self, effect: Term) -> PrintedResult:
        if effect.kind is TermKind.UNNAMED and not (self.alone or self.p):
            raise InputError("Nothing says what this estimates. Put its name first, as in HR 0.71.")
        if effect.kind is TermKind.LEVEL:
            raise InputError(
                "It describes one group or one test, so 0 does not mean no effect. Give a"
                " difference or a ratio."
            )
        printed = self._number(effect, effect.parts["value"])
        centre = evidence.analysed(printed, _SCALES.get(effect.kind, Scale.PLAIN))
        df = evidence.degrees_of(self.statement, effect, self.numerals)
        units, ratio = _UNITS.get(effect.kind, Units.OWN), effect.kind is TermKind.RATIO
        bare = PrintedResult(printed.value, Strength(0, 0, 0, df), Uncertainty.SE, 1, units, ratio)
        if effect.kind is TermKind.R and (df or self.sizes.total):
            df = df or (self.sizes.total or 0) - 2
            if df < 2:
                raise InputError("A correlation needs an N of at least 4.")
            strength, n = evidence.of_correlation(printed, df), self.sizes.total or round(df) + 2
            return replace(bare, strength=strength, uncertainty=1 / math.sqrt(df - 1), n=n)
        interval = self.statement.belonging_to(effect, TermKind.INTERVAL)
        error = self.statement.belonging_to(effect, TermKind.SE)
        # The SE beside a ratio may be that of its log or of itself, so it is never used.
        if error and not ratio and effect.kind is not TermKind.R:
            se = self._number(effect, error.parts["value"])
            if effect.kind is TermKind.STARRED:
                bare = replace(bare, assumed=(Assumed.SE_IN_BRACKETS,))
                evidence.check_stars(printed.value, se.value, effect.parts["stars"].count("*"))
            if se.value or not interval:
                strength = evidence.of_quotient(centre, se, df)
                return replace(bare, strength=strength, uncertainty=se.value)
        if interval:
            return self._from_interval(bare, effect, interval)
        if effect.kind in STANDARDISED and (total := self.sizes.total) and total > 3:
            return self._from_sizes(bare, effect, printed, total)
        if by_p := self._by_p(printed.value, bare):
            return by_p
        raise InputError(_LACKING.get(units, _LACKING_RATIO if ratio else _LACKING_SE))

    def _from_interval(self, bare: PrintedResult, effect: Term, interval: Term) -> PrintedResult:
        parts = effect.parts | interval.parts
        printed = [self._number(effect, parts[name]) for name in ("value", "low", "high")]
        if printed[1].value > printed[2].value:
            printed[1:] = printed[:0:-1]
        value, lower, upper = (number.value for number in printed)
        if lower == upper:
            raise InputError("The interval's limits are the same, so it gives no standard error.")
        if not lower <= value <= upper:
            raise InputError(f"{value:g} lies outside its own interval, {lower:g} to {upper:g}.")
        level = decimal(parts.get("level_after") or parts.get("level", "95")).value / 100
        if level < 0.5:
            raise InputError(f"A confidence level of {level:.0%} is too low to be meant.")
        scale = _SCALES.get(effect.kind, Scale.PLAIN)
        if effect.kind is TermKind.PREVENTED:
            # The most that is prevented is the least that remains.
            printed = [_remaining(printed[at]) for at in (0, 2, 1)]
            scale, assumed = Scale.RATIO, (Assumed.PREVENTED,)
            bare = replace(bare, estimate=printed[0].value, ratio=True, assumed=assumed)
        if effect.kind is TermKind.UNNAMED and lower > 0 and _leans_like_a_ratio(printed):
            scale, bare = Scale.RATIO, replace(bare, ratio=True, assumed=(Assumed.RATIO,))
        return _by_limits(bare, printed, scale, level)

    def _from_sizes(
        self, bare: PrintedResult, effect: Term, d: Rounded, total: int
    ) -> PrintedResult:
        """By the t test that the sizes imply. With only a total, the p may tell the design."""
        first, second = self.sizes.groups or (total / 2, total / 2)
        equal = () if self.sizes.groups else (Assumed.EQUAL_GROUPS,)
        designs = [(math.sqrt(1 / first + 1 / second), total - 2, equal)]
        paired = (1 / math.sqrt(total), total - 1, (Assumed.PAIRED,))
        designs = [paired] if effect.kind is TermKind.PAIRED_D else designs
        readings = []
        for se, df, assumed in designs if self.sizes.groups else [*designs, paired]:
            if effect.kind is TermKind.G:
                se *= 1 - 3 / (4 * df - 1)  # Hedges (1981)
            strength = evidence.of_quotient(d, Rounded(se, 0), df)
            readings.append(replace(bare, strength=strength, uncertainty=se, assumed=assumed))
        return next((r for r in readings if not self.p or self.p.sides(r.strength)), readings[0])


def _by_limits(
    bare: PrintedResult, printed: list[Rounded], scale: Scale, level: float
) -> PrintedResult:
    value, lower, upper = (number.value for number in printed)
    centre, low, high = (evidence.analysed(number, scale) for number in printed)
    if low.value == high.value or evidence.lean(centre, low, high) > evidence.MOST_LEAN:
        raise InputError(
            f"The interval {lower:g} to {upper:g} is too lopsided around {value:g} to give a"
            " standard error. Check the numbers."
        )
    arms = 2 * critical((1 - level) / 2, bare.strength.df)
    width = high.value - low.value
    se = Rounded(width / arms, min(high.slack + low.slack, 0.9 * width) / arms)
    found = evidence.of_quotient(centre, se, bare.strength.df)
    least, most = (
        found.least * (1 - evidence.OTHER_TEST),
        found.most * (1 + evidence.OTHER_TEST),
    )
    strength = Strength(found.size, least, most, found.df)
    inner = centre.value - low.value if centre.value > 0 else high.value - centre.value
    product = low.value * high.value
    if product and inner and centre.value and (product > 0) != (found.p < 1 - level):
        # A bootstrap's interval leans. Its width must not undo the verdict that its limit gives.
        nearer = 2 * inner / arms
        size = abs(centre.value) / nearer
        strength = Strength(size, min(least, size), max(most, size), found.df)
        assumed = (*bare.assumed, Assumed.NEARER_LIMIT)
        return replace(bare, strength=strength, uncertainty=nearer, assumed=assumed)
    form, ends = Uncertainty.INTERVAL, (lower, upper)
    return replace(bare, strength=strength, form=form, uncertainty=ends, level=round(level, 6))


def _remaining(percent: Rounded) -> Rounded:
    return Rounded(round(1 - percent.value / 100, 12), percent.slack / 100)


def _leans_like_a_ratio(printed: list[Rounded]) -> bool:
    logs = [evidence.analysed(number, Scale.RATIO) for number in printed]
    value, lower, upper = (number.value for number in printed)
    leans = evidence.lean(*printed) > 0 or upper - value > 1.5 * (value - lower)
    column = np.array([[lower], [value], [upper]])
    return evidence.lean(*logs) <= 0 and (leans or lean_like_ratios(column))


_SCALES = {TermKind.RATIO: Scale.RATIO, TermKind.R: Scale.CORRELATION}
_UNITS = {TermKind.R: Units.R} | dict.fromkeys(STANDARDISED, Units.D)
_LACKING = {
    Units.R: "A correlation needs its N, its degrees of freedom, its interval or its exact p.",
    Units.D: "A d or g needs its group sizes, its test, its interval or its exact p.",
}
_LACKING_RATIO = "A ratio needs its interval or its exact p."
_LACKING_SE = "An estimate needs its standard error, its interval, its test or its exact p."
