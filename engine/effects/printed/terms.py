"""The vocabulary of reported statistics. Every repeat is bounded, so no text is slow to scan."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from engine.effects.printed.numerals import COUNT, NUMBER


class TermKind(Enum):
    T = auto()
    F = auto()
    CHI_SQUARE = auto()
    Z = auto()
    OTHER_TEST = auto()
    R = auto()
    D = auto()
    G = auto()
    PAIRED_D = auto()
    RATIO = auto()
    DIFFERENCE = auto()  # or a slope: anything in its own units, whose null value is 0
    PREVENTED = auto()  # a percentage that is 1 minus a ratio, as a vaccine's efficacy is
    LEVEL = auto()  # of one group, such as a prevalence: 0 is not its null value
    STARRED = auto()  # as in a regression table: 0.134** (0.056)
    UNNAMED = auto()  # a number before an interval or an SE
    SE = auto()
    INTERVAL = auto()
    P = auto()
    ONE_SIDED = auto()
    DF = auto()
    SIZE = auto()
    DESCRIPTIVE = auto()  # what follows it is about something else
    ASIDE = auto()  # it may stand within a result, and adds nothing


TESTS = frozenset({TermKind.T, TermKind.F, TermKind.CHI_SQUARE, TermKind.Z, TermKind.OTHER_TEST})
STANDARDISED = frozenset({TermKind.D, TermKind.G, TermKind.PAIRED_D})
IN_OWN_UNITS = frozenset(
    {TermKind.DIFFERENCE, TermKind.PREVENTED, TermKind.LEVEL, TermKind.STARRED, TermKind.UNNAMED}
)
EFFECTS = STANDARDISED | IN_OWN_UNITS | {TermKind.R, TermKind.RATIO}


@dataclass(frozen=True)
class Term:
    kind: TermKind
    start: int
    end: int
    parts: dict[str, str]  # the named groups of its pattern that matched


_WORD_START = r"(?<![^\WΔ])(?<!\w')(?<!\b\w\.)(?!(?<=\.)\d)"
_VALUE = rf"(?P<value>{NUMBER})"
_IS = r" ?(?:[=:]|of |was |is ) ?"
_RELATION = r" ?(?P<relation><=|>=|= ?<|[=<>:]|of |was |is ) ?"
_DF = r"\d{1,3},\d{3}(?:\.\d{1,4})?|\d{1,9}(?:[.,]\d{1,4})?"
_DF_NAME = r"(?i:d\.? ?f\.?|degrees? of freedom)"
_OPEN, _CLOSE = r" ?_?[(\[{] ?", r" ?[)\]}]"
_NAMED = r"(?:[- ](?:value|statistic|score|test|ratio|stat))?"
_SUBSCRIPT = r"(?:_?(?:obs|paired|Welch|change|int|interaction))?"
_ONE_DF = rf"(?:(?:{_OPEN}(?:{_DF_NAME} ?=? ?)?| ?_?)(?P<df>{_DF})(?: ?{_DF_NAME})?"
_WHOLE_DF = _ONE_DF.replace(_DF, r"\d{1,6}")
_WITH_N = rf"(?: ?[,;] ?(?:[Nn] ?= ?)?(?P<n>{COUNT}))?(?:{_CLOSE})?)?"
_CHI = (
    r"(?:[χXxvcG] ?\^? ?2|[Xχ]-squared?|(?i:chi[- ]?(?:squared?|sq|\^?2))"
    rf"|Wald(?! ?(?:[χXxzZtF]|[Cc]hi))){_NAMED}"
)

_LEVEL = r"\d\d(?:[.,]\d{1,3})?"
_CI = r"(?:C\.? ?[IL]\.?s?|ci|CrI|IC|KI|(?i:conf(?:idence|\.) (?:intervals?|limits?|int\.?)))"
_INTERVAL_NAME = (
    rf"(?:(?P<level>{_LEVEL}) ?(?:%|per ?cent)[- ]?(?:[A-Za-z-]{{2,16}} ){{0,2}}?)?{_CI}"
    rf"(?: ?_?\(?\.?(?P<level_after>{_LEVEL})(?: ?%\)?|(?= ?[=:\[(])))?(?: ?[(\[]CI[)\]])?"
)
_LIMITS = (
    rf"(?:LL ?=? ?)?(?P<low>{NUMBER})(?: ?%| (?!to |and )[A-Za-z/]{{1,8}})?"
    rf"(?: ?(?:to|and|[,;~/]|-) ?| )(?:UL ?=? ?)?(?P<high>{NUMBER})%?"
)
_UNIT = r"(?P<unit> ?%|(?: ?(?!CI|SE)[A-Za-z°μ][A-Za-z/]{0,11}2?){1,3}?)??"
# What may follow an estimate with no name of its own: "(0.52-0.97)", ", 0.52 to 0.97", "(0.18)".
_BARE_INTERVAL = (
    rf"{_UNIT}(?:,?{_OPEN}{_LIMITS}(?= ?[)\];,])"
    rf"|[,;] (?={NUMBER}%? ?(?:to|-)){_LIMITS.replace('low>', 'low_>').replace('high>', 'high_>')})"
)
_BARE_SE = rf"(?:\*{{0,3}}{_OPEN}(?P<value>{NUMBER}){_CLOSE}| ?(?:±|\+/-) ?(?P<value_>{NUMBER}))"
_GLOSS = (
    rf"(?:{_OPEN}[A-Za-z]{{1,5}}{_CLOSE})?"
    rf"(?:,?{_OPEN}(?P<level>{_LEVEL}) ?% ?{_CI}{_CLOSE})?"
)
_ANY_LINK = rf"{_GLOSS}(?:(?:{_IS}|, ?| ?\(| )?{_VALUE}(?!-[a-z]| ?% ?{_CI}))?"
_RATIO = (
    r"(?:(?:[acmps]|[ACS]|adj\.? ?)?(?:OR|RR|HR|IRR)|a?PR|RRR(?= ?=)|SIR|SMR|GMR|ROM|Exp ?\([Bbβ]\)"
    r"|(?i:(?:odds|hazards?|risk|rate|prevalence|incidence|mortality|mean)[- ]?ratios?"
    r"|relative (?:risks?|hazards?|odds|rates?)|ratio of (?:geometric )?means))"
    r"(?:_?adj(?:usted)?|s)?(?![A-Za-z])"
)
_DIFFERENCE = (
    r"(?:W?MD|A?RD|ARR|AT[ET]|M ?_?[Dd]iff(?:erence)?|ΔM|(?i:log[- ]?(?:OR|RR|HR|odds ratio)"
    r"|differences?|coef(?:ficient|f?\.)?|slope|estimate|est\.|beta|(?:in)?direct effect"
    r"|risk reduction))(?![A-Za-z])"
)
_PREVENTED = r"(?:VE|(?i:efficacy|vaccine effectiveness|relative (?:risk )?reduction))(?![A-Za-z])"
_LEVEL_OF_ONE = (
    r"(?:AUC|AUROC|[PN]PV|(?i:area under the|c[- ](?:statistic|index)|sensitivity(?! analys)"
    r"|specificity|prevalence|median|mean age|(?:response|survival) rate))(?![A-Za-z])"
)
_SE = r"(?:S\.? ?E\.?M?|s\.?e\.?|(?i:standard error|std\.? ?err(?:or|\.)?))"
_PEOPLE = r"(?:participants|subjects|patients|students|people|children|adults|respondents)"
_EACH = r"(?P<each> (?:per|in each|each|a) (?:group|condition|arm|cell)|/group| each)"


def _without_names(pattern: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern)


# At any one place in the text, the first pattern that matches wins.
_PATTERNS = (
    (TermKind.ASIDE, rf"(?:[ηωε][ _^2pG]{{0,6}}|[Rr] ?\^?2 ?)[=<>] ?{NUMBER}"),
    (TermKind.ASIDE, rf"per {NUMBER}"),
    (TermKind.DESCRIPTIVE, rf"(?:M|Mdn|[Mm]ean|[Mm]edian|(?:I|τ|[Tt]au) ?\^?2) ?= ?{NUMBER}"),
    (
        TermKind.T,
        rf"(?:t|T(?= ?\()){_NAMED}{_SUBSCRIPT}s?{_ONE_DF}(?:{_CLOSE})?)?{_RELATION}{_VALUE}",
    ),
    (
        TermKind.F,
        rf"F{_NAMED}{_SUBSCRIPT}s?(?:[12](?= ?\())?(?:(?:{_OPEN}(?:{_DF_NAME} ?=? ?)?| ?_?)"
        rf"(?P<first>\d{{1,4}}(?:\.\d{{1,4}}|,\d{{1,4}}(?=;|, ))?) ?[,;/] ?(?P<df>{_DF})"
        rf"(?:{_CLOSE})?)?{_RELATION}{_VALUE}",
    ),
    (TermKind.CHI_SQUARE, rf"{_CHI}{_WHOLE_DF}{_WITH_N}{_RELATION}{_VALUE}"),
    (TermKind.Z, rf"[zZ]{_NAMED}{_SUBSCRIPT}s?{_RELATION}{_VALUE}"),
    (TermKind.OTHER_TEST, rf"[UWHQ](?:{_OPEN}\d{{1,4}}{_CLOSE})? ?= ?{_VALUE}"),
    (
        TermKind.R,
        rf"(?:r(?:ho|_?(?:s|p|pb|xy))?|ρ|[φϕΦ]|phi)(?:{_OPEN}(?:[Nn] ?= ?(?P<n>{COUNT})|"
        rf"(?:{_DF_NAME} ?= ?)?(?P<df>{_DF})){_CLOSE}|_?(?P<df_>\d{{2,6}}))?{_IS}{_VALUE}",
    ),
    (TermKind.R, rf"(?i:correlation(?: coefficient)?){_IS}{_VALUE}"),
    (TermKind.PAIRED_D, rf"d ?_?z{_IS}{_VALUE}"),
    (TermKind.G, rf"g(?:_?s)?{_IS}{_VALUE}"),
    (TermKind.G, rf"Hedges'?s? g(?![a-z]){_ANY_LINK}"),
    (TermKind.D, rf"d(?:_?(?:s|av|rm|unb))?{_IS}{_VALUE}"),
    (
        TermKind.D,
        r"(?:Cohen'?s d(?! ?_?z)|SMD|(?i:standardi[sz]ed mean difference))"
        rf"(?![a-z]){_ANY_LINK}",
    ),
    (TermKind.PREVENTED, _PREVENTED),
    (TermKind.RATIO, rf"{_RATIO}{_ANY_LINK}"),
    (
        TermKind.DIFFERENCE,
        rf"(?P<symbol>[bBβγΔ])(?:_?\d{{1,2}}|_[a-z]{{1,12}}|\*)?"
        rf"{_GLOSS}(?:{_IS}|, ){_VALUE}",
    ),
    (TermKind.DIFFERENCE, rf"β {_VALUE}"),
    (TermKind.LEVEL, _LEVEL_OF_ONE),
    (TermKind.DIFFERENCE, rf"{_DIFFERENCE}{_ANY_LINK}"),
    (
        TermKind.SE,
        rf"{_SE}(?: ?_?\(?[bBβ]\)?| ?[(\[]SE[)\]])?(?:{_IS}|,? )?[$€£]?{_VALUE}",
    ),
    (
        TermKind.INTERVAL,
        rf"{_INTERVAL_NAME}(?:{_IS}|,| from| ranged from| between)? ?(?:[(\[{{] ?)?{_LIMITS}",
    ),
    (
        TermKind.P,
        rf"[pP](?:[- ]?val(?:ue)?)?(?: ?\(?(?P<sides>one|1|two|2)[- ]?(?:tailed|sided)\)?)?"
        rf"(?:{_RELATION}|,? (?=0?[.,]\d)){_VALUE}",
    ),
    (TermKind.ONE_SIDED, r"(?i:(?:one|1|single)[- ]?(?:tailed|sided|tail))"),
    (TermKind.DF, rf"{_DF_NAME} ?[=:]? ?(?P<df>{_DF})(?:(?:[,;] | and |/)(?P<second>{_DF}))?"),
    (TermKind.DF, rf"(?P<df>{_DF}) {_DF_NAME}(?! ?=)"),
    (
        TermKind.SIZE,
        rf"(?P<name>[Nn](?:_?[12]|_?[a-z]{{3,12}}(?= ?=)|s)?)(?: ?= ?[Nn]_?(?P<each_>2))? ?[=:] ?"
        rf"(?P<n>{COUNT})(?: (?:and|vs\.?) (?P<other>{COUNT}))?(?:(?: {_PEOPLE})?{_EACH})?",
    ),
    (TermKind.SIZE, rf"(?P<n>{COUNT})(?: {_PEOPLE})?{_EACH}"),
    (TermKind.SIZE, rf"(?P<n>{COUNT}) {_PEOPLE}"),
    (TermKind.STARRED, rf"{_VALUE} ?(?P<stars>(?:\* ?){{1,3}})(?=\( ?{NUMBER} ?\))"),
    (TermKind.UNNAMED, rf"{_VALUE}(?=σ?{_UNIT},? ?[(\[] ?{_SE}[ =:])"),
    (
        TermKind.UNNAMED,
        rf"{_VALUE}(?={_UNIT}[,;]? ?[(\[]? ?{_without_names(_INTERVAL_NAME)}"
        rf"|{_without_names(_BARE_INTERVAL)})(?! ?% ?{_CI})",
    ),
    (TermKind.ASIDE, rf"(?!{_CI}|Δ)[^\W\d]\w{{0,11}} ?[=<>] ?{NUMBER}"),
)


@cache
def _compiled() -> tuple[re.Pattern[str], list[re.Pattern[str]], re.Pattern[str], re.Pattern[str]]:
    """One pattern finds the next term, and the term's own then takes it apart."""
    any_term = "|".join(f"({_without_names(pattern)})" for _, pattern in _PATTERNS)
    return (
        re.compile(rf"{_WORD_START}(?:{any_term})"),
        [re.compile(pattern) for _, pattern in _PATTERNS],
        re.compile(_BARE_INTERVAL),
        re.compile(_BARE_SE),
    )


def terms(text: str) -> Iterator[Term]:
    """Those of a tidied text, in order."""
    any_term, patterns, bare_interval, bare_se = _compiled()
    place = 0
    while found := any_term.search(text, place):
        index = (found.lastindex or 0) - 1
        term = _term(_PATTERNS[index][0], patterns[index].match(text, found.start()) or found)
        yield term
        if term.kind in EFFECTS and "value" in term.parts:
            if tail := bare_interval.match(text, term.end):
                yield (term := _term(TermKind.INTERVAL, tail))
            elif term.kind in (TermKind.DIFFERENCE, TermKind.STARRED) and (
                tail := bare_se.match(text, term.end)
            ):
                yield (term := _term(TermKind.SE, tail))
        place = term.end


def _term(kind: TermKind, match: re.Match[str]) -> Term:
    """A name cannot stand twice in a pattern, so its second use ends in an underscore."""
    parts = {name.rstrip("_"): part for name, part in match.groupdict().items() if part}
    return Term(kind, match.start(), match.end(), parts)
