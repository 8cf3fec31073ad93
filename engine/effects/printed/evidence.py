"""How strong a statement's numbers say its result is, and whether its p agrees."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from engine.effects.printed.numerals import Numerals, Rounded, count, decimal
from engine.effects.printed.statements import Statement
from engine.effects.printed.terms import STANDARDISED, Term, TermKind
from engine.effects.reported import Scale
from engine.errors import InputError
from engine.numerics.tails import two_sided

FEWEST_UNSTATED_DF = 10  # a p may come from a t distribution whose df the paper leaves out
OTHER_TEST = 0.1  # beside an interval, p is often a log-rank or exact test's: z may differ so much
LEAST_STARRED, SURELY_THREE_STARS = 1.64, 3.5  # values of t
MOST_LEAN = 0.15  # of an interval's width, beyond rounding


@dataclass(frozen=True)
class Strength:
    """The size of a t or z, and the range that it may have had before the paper's rounding."""

    size: float
    least: float
    most: float
    df: float | None = None
    df_unstated: bool = False

    @property
    def p(self) -> float:
        return two_sided(self.size, self.df)


@dataclass(frozen=True)
class PrintedSizes:
    total: int | None = None
    groups: tuple[int, int] | None = None


def sizes_of(statement: Statement) -> PrintedSizes:
    """Its own, or else those of its sentence, if they can be read in only one way."""
    given = [term for term in statement.terms if "n" in term.parts] or statement.loose_sizes
    if len(given) > 3:
        return PrintedSizes()
    if not statement.first(TermKind.R, *STANDARDISED):  # "120 of 1000 patients" is seldom the total
        given = [term for term in given if term.kind is not TermKind.SIZE or "name" in term.parts]
    counts = [count(t.parts[part]) for t in given for part in ("n", "other") if part in t.parts]
    if each := [count(term.parts["n"]) for term in given if "each" in term.parts]:
        counts = 2 * each[:1]
    elif len(counts) == 3 and 2 * max(counts) == sum(counts):
        counts.remove(max(counts))
    elif len(counts) == 2 and any(term.parts.get("name") == "N" for term in given):
        counts = counts[:1] if counts[0] == counts[1] else []
    if not 1 <= len(counts) <= 2 or min(counts) < 2:
        return PrintedSizes()
    return PrintedSizes(sum(counts), (counts[0], counts[1]) if len(counts) == 2 else None)


def degrees_of(statement: Statement, term: Term, numerals: Numerals) -> float | None:
    for each in (term, statement.first(TermKind.DF)):
        if each and "df" in each.parts:
            if not 1 <= (df := numerals.degrees(each.parts["df"])) <= 1e9:
                raise InputError(f"A test needs at least 1 degree of freedom, not {df:g}.")
            return df
    return None


def of_test(statement: Statement, test: Term, numerals: Numerals) -> Strength:
    if test.kind is TermKind.OTHER_TEST:
        raise InputError("U, W, H and Q cannot be read. Give the test's z, if the paper has it.")
    if {"<", ">"} & set(test.parts["relation"]):
        raise InputError("The statistic is only a bound, and its value is needed.")
    directions = df = degrees_of(statement, test, numerals)
    if test.kind in (TermKind.T, TermKind.Z):
        value, is_t = decimal(test.parts["value"]), test.kind is TermKind.T
        return Strength(abs(value.value), *value.sizes, df if is_t else None, is_t and not df)
    if test.kind is TermKind.F:
        directions, df = _both_degrees(statement, test, numerals)
    if directions not in (1, None):
        raise InputError(
            f"A test of {directions:g} degrees of freedom at once has no single direction, so it"
            " has no one effect to judge. Use a contrast: a t, an F(1, …) or a χ²(1)."
        )
    value = numerals.read(test.parts["value"])
    if value.value < 0:
        raise InputError("An F or a χ² cannot be negative.")
    size, least, most = map(math.sqrt, (value.value, *value.sizes))
    strength = Strength(size, least, most, df if test.kind is TermKind.F else None)
    if directions is None and not _shows_one_df(statement, strength):
        raise InputError("A χ² needs its degrees of freedom, as in χ²(1), or its exact p.")
    return strength


def _both_degrees(statement: Statement, test: Term, numerals: Numerals) -> tuple[float, float]:
    if "first" in test.parts:
        both = [test.parts["first"], test.parts["df"]]
    else:
        parts = (statement.first(TermKind.DF) or test).parts
        both = (
            [parts["df"], parts["second"]] if "second" in parts else parts.get("df", "").split(",")
        )
    if len(both) != 2 or not 1 <= (df := numerals.degrees(both[1])) <= 1e9:
        raise InputError("An F needs both of its degrees of freedom, as in F(1, 38).")
    return decimal(both[0]).value, df


def _shows_one_df(statement: Statement, strength: Strength) -> bool:
    p = PrintedP.of(statement)
    return bool(p and p.exact and p.sides(strength) is Sides.TWO)


def of_quotient(estimate: Rounded, se: Rounded, df: float | None) -> Strength:
    if se.value <= 0:
        raise InputError(f"A standard error must be above 0, not {se.value:g}.")
    (least, most), (finest, coarsest) = estimate.sizes, se.sizes
    return Strength(abs(estimate.value) / se.value, least / coarsest, most / finest, df, not df)


def check_stars(estimate: float, bracketed: float, stars: int) -> None:
    """Regression tables put an SE or a t in brackets, under a coefficient or an odds ratio."""
    is_se = 0 < bracketed < min(LEAST_STARRED, abs(estimate))
    if not is_se or (stars < 3 and estimate / bracketed > SURELY_THREE_STARS):
        raise InputError(
            "The stars leave it unclear what these two numbers are. Name them, as in b = 4.1,"
            " SE = 1.9."
        )


def of_correlation(r: Rounded, df: float) -> Strength:
    size, least, most = (
        each * math.sqrt(df / max(1 - each**2, 1e-300)) for each in (abs(r.value), *r.sizes)
    )
    return Strength(size, least, most, df)


def analysed(number: Rounded, scale: Scale) -> Rounded:
    """On the scale of analysis, where rounding matters more near a ratio's 0 or r's ±1."""
    value = number.value
    if scale is Scale.RATIO:
        if value <= 0:
            raise InputError(f"A ratio and its limits must be above 0, not {value:g}.")
        return Rounded(math.log(value), -math.log1p(-min(number.slack / value, 0.5)))
    if scale is Scale.CORRELATION:
        if abs(value) >= 1:
            raise InputError(f"A correlation must lie between −1 and 1, not {value:g}.")
        return Rounded(math.atanh(value), number.slack / (1 - value**2))
    return number


def lean(estimate: Rounded, low: Rounded, high: Rounded) -> float:
    """How far an interval is off centre beyond rounding, as a share of its width."""
    off = abs(high.value + low.value - 2 * estimate.value)
    return (off - high.slack - low.slack - 2 * estimate.slack) / (high.value - low.value)


class Sides(Enum):
    TWO = auto()
    ONE = auto()


@dataclass(frozen=True)
class PrintedP:
    number: Rounded
    relation: str  # =, < or >
    said_one_sided: bool

    @classmethod
    def of(cls, statement: Statement) -> "PrintedP | None":
        if not (term := statement.first(TermKind.P)):
            return None
        number = decimal(term.parts["value"])
        if not 0 <= number.value <= 1:
            raise InputError(f"A p-value must lie between 0 and 1, not {number.value:g}.")
        relation = next((sign for sign in "<>" if sign in term.parts.get("relation", "")), "=")
        one_sided = term.parts.get("sides") in ("one", "1") or statement.first(TermKind.ONE_SIDED)
        return cls(number, relation, bool(one_sided))

    @property
    def exact(self) -> bool:
        return self.relation == "=" and 1e-300 < self.number.value < 1

    def sides(self, strength: Strength) -> Sides | None:
        """The test under which the statistic gives this p, if there is one."""
        lowest = two_sided(strength.most, strength.df)
        highest = two_sided(
            strength.least, FEWEST_UNSTATED_DF if strength.df_unstated else strength.df
        )
        value = self.number.value
        low, high = {"=": self.number.sizes, "<": (0, value), ">": (value, 1)}[self.relation]
        readings = [(Sides.TWO, lowest, highest), (Sides.ONE, lowest / 2, highest / 2)]
        if self.said_one_sided:  # the result may also have gone the unexpected way
            readings = [readings[1], (Sides.ONE, 1 - highest / 2, 1 - lowest / 2), readings[0]]
        return next((sides for sides, a, b in readings if a <= high and low <= b), None)

    def contradiction(self, strength: Strength) -> InputError:
        return InputError(
            f"The text gives p {self.relation} {self.number.value:g}, but its statistic gives"
            f" p = {strength.p:.3g}. Neither rounding nor a one-sided test explains that, so check"
            " both numbers."
        )
