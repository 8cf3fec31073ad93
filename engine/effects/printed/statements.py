"""Which terms of a text belong together, as the report of one result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from engine.effects.printed.terms import EFFECTS, IN_OWN_UNITS, TESTS, Term, TermKind, terms

_FULL_STOP = re.compile(r"(?<!\bvs)(?<!\bal)[.!?] [A-Z]")
_WORD = re.compile(r"[^\W\d]+")
# Words that may stand before a second statistic of the same result.
_LINKS = frozenset(
    {"cohen", "hedges", "s", "pearson", "welch", "wald", "partial", "adjusted", "standardized"}
    | {"standardised", "effect", "size", "with", "a", "an", "two", "tailed", "sided"}
)
# These begin another clause, whose p or interval is not this result's.
_TURNS = frozenset({"but", "whereas", "while", "not", "nor", "than", "for", "heterogeneity"})
_OF_A_MEASURE = (TermKind.LEVEL, TermKind.PREVENTED)
_COMPARES = re.compile(r"\b(?:by|(?:low|high|long|short|great)er|(?:in|de)creased?|reduced)\b")
MOST_WORDS = 4  # between a statistic and its p, SE or interval: enough for a unit and a link


@dataclass
class Statement:
    terms: list[Term]
    loose_sizes: list[Term] = field(default_factory=list)  # in its sentence, and in no statement

    def first(self, *kinds: TermKind) -> Term | None:
        return next((term for term in self.terms if term.kind in kinds), None)

    def belonging_to(self, effect: Term, kind: TermKind) -> Term | None:
        """The SE or interval that follows this effect before any other does."""
        for term in self.terms[self.terms.index(effect) + 1 :]:
            if term.kind is kind:
                return term
            if term.kind in EFFECTS:
                break
        return None


def statements(text: str) -> Iterator[Statement]:
    for sentence in _sentences(text):
        found: list[Statement] = []
        loose: list[Term] = []
        current, end = None, 0
        for term in _named(sentence, text):
            if current and _continues(current, term, text[end : term.start]):
                if term.kind is not TermKind.ASIDE:
                    current.terms.append(term)
            elif current and term.kind is TermKind.P and (second := _split(current)):
                found.append(current := Statement([*second, term], loose))
            elif term.kind in TESTS | EFFECTS | {TermKind.P, TermKind.DESCRIPTIVE}:
                found.append(current := Statement([term], loose))
            else:
                current = None
                if term.kind is TermKind.SIZE:
                    loose.append(term)
            end = term.end
        for statement in found:
            if statement.terms[0].kind is not TermKind.DESCRIPTIVE:
                yield statement
            else:
                loose += [term for term in statement.terms if term.kind is TermKind.SIZE]


def _sentences(text: str) -> list[list[Term]]:
    sentences: list[list[Term]] = [[]]
    end = 0
    for term in terms(text):
        if _FULL_STOP.search(text, end, term.start + 1):
            sentences.append([])
        sentences[-1].append(term)
        end = term.end
    return sentences


def _named(sentence: list[Term], text: str) -> Iterator[Term]:
    """In "the hazard ratio for death was 0.71 (…)", the number takes the name before it."""
    name: Term | None = None
    for term in sentence:
        if name and name.kind in _OF_A_MEASURE and _COMPARES.search(text, name.end, term.start):
            name = None  # "sensitivity rose by 8%" is a difference
        if term.kind is TermKind.UNNAMED and name:
            has_unit = term.parts.get("unit", "").strip() not in ("", "with", "with a")
            if name.kind is TermKind.PREVENTED:
                fits = term.parts.get("unit", "").strip() in ("%", "percent", "per cent")
            else:
                fits = not has_unit or (name.kind in IN_OWN_UNITS and "value" not in name.parts)
            if fits:
                term = replace(term, kind=name.kind, parts=name.parts | term.parts)
        elif term.kind in _OF_A_MEASURE and name and "value" not in name.parts:
            continue  # "the difference in median survival" is a difference
        elif term.kind in EFFECTS - {TermKind.UNNAMED}:
            name = term
        if term.kind not in EFFECTS or "value" in term.parts:
            yield term


def _continues(statement: Statement, term: Term, gap: str) -> bool:
    words = [word.lower() for word in _WORD.findall(gap)]
    kinds = [each.kind for each in statement.terms]
    if term.kind is TermKind.DESCRIPTIVE or len(kinds) > 12:
        return False
    if term.kind in TESTS | EFFECTS:
        tested = not (TESTS - {TermKind.OTHER_TEST}).isdisjoint(kinds)
        marks = ",([" if TermKind.P in kinds else ",([;"
        return (
            kinds[0] not in (TermKind.DESCRIPTIVE, TermKind.P, TermKind.LEVEL)
            # In "4.1 (SE 0.4), t(38) = …" and "14 (12 to 16) (HR …)", the first is one group's.
            and kinds[:2] != [TermKind.UNNAMED, TermKind.SE]
            and not (
                kinds[:2] == [TermKind.UNNAMED, TermKind.INTERVAL] and term.kind is TermKind.RATIO
            )
            and (
                term.kind not in (*kinds, TermKind.UNNAMED)
                or _is_standardised_twin(statement, term)
            )
            and not (tested and (term.kind in TESTS or "df" in term.parts))
            and any(mark in gap for mark in marks)
            and _LINKS.issuperset(words)
        )
    if term.kind is TermKind.P and (TermKind.P in kinds or kinds[0] is TermKind.DESCRIPTIVE):
        return False
    if term.kind is TermKind.INTERVAL and kinds[-1] in EFFECTS:
        return len(words) <= 3 * MOST_WORDS  # it must hold its estimate, which shows a mismatch
    return len(words) <= MOST_WORDS and _TURNS.isdisjoint(words)


def _is_standardised_twin(statement: Statement, term: Term) -> bool:
    """As in "b = 0.42, SE = 0.18, β = .21"."""
    symbols = [each.parts.get("symbol") for each in statement.terms]
    return term.parts.get("symbol") == "β" and "β" not in symbols and symbols[0] in ("b", "B")


def _split(statement: Statement) -> list[Term]:
    """A second p shows that the statistic after the first began a new result. Take that off."""
    passed_p = False
    for place, term in enumerate(statement.terms):
        if passed_p and term.kind in TESTS | {TermKind.R, TermKind.RATIO, TermKind.DIFFERENCE}:
            statement.terms, rest = statement.terms[:place], statement.terms[place:]
            return rest
        passed_p = passed_p or term.kind is TermKind.P
    return []
