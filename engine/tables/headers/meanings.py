"""What a header says: the kind of number that it names, and whose number that is.

"se_beta_adj" is an SE with the tag "beta adj", and so belongs to "beta_adj". Patterns are matched
against runs of whole words, in lower case and joined up.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.effects.raw import Measure
from engine.tables.roles import ESTIMATES, TESTS, Role


class Meaning(NamedTuple):
    role: Role | None = None
    tag: str = ""  # the header's other words
    measure: Measure | None = None
    vague: bool = False  # an estimate that could be of any kind, even a ratio


_RATIOS = {
    "(?:a|peto)?or|(?:peto)?oddsratios?": Measure.OR,
    "a?rr|riskratios?|relativerisk": Measure.RR,
    "rom|responseratio|ratioofmeans": Measure.ROM,
    "a?hr|irr|(?:hazard|haz|(?:incidence)?rate|prevalence)ratios?|exp(?:b|beta|coef|es)": None,
}
_VAGUE = "yi?|te|es|est|(?:point|effect)?estimates?|(?:treatment)?effects?(?:sizes?)?|point"
_DIFFERENCE = "(?:meandiff(?:erence)?|diff(?:erence)?inmeans)"
_EFFECTS = {
    **{
        f"(?:log|ln|l)(?:{names})|(?:{names})(?:log|ln)(?:scale)?": Meaning(
            Role.LOG_RATIO, "", kind
        )
        for names, kind in _RATIOS.items()
    },
    "(?:log|ln)(?:ratio|odds)": Meaning(Role.LOG_RATIO),
    **{names: Meaning(Role.RATIO, "", kind) for names, kind in _RATIOS.items()},
    "fishers?z|zr|zcor": Meaning(Role.FISHER_Z),
    f"(?:cohens?)?d|(?:hedges)?s?g|smd|(?:std|standardi[sz]ed){_DIFFERENCE}": Meaning(
        Role.ESTIMATE, "", Measure.SMD
    ),
    f"w?md|{_DIFFERENCE}": Meaning(Role.ESTIMATE, "", Measure.MD),
    "rd|riskdiff(?:erence)?": Meaning(Role.ESTIMATE, "", Measure.RD),
    "ri?|rxy|corr?|correlation(?:coefficient)?|pearsons?r": Meaning(Role.CORRELATION),
    "b|beta|β|coeff?|coefficient|slope|elasticity|pcc": Meaning(Role.ESTIMATE),
    _VAGUE: Meaning(Role.ESTIMATE, vague=True),
}
_CI = "(?:ci|cl|conf|confint|confidence(?:interval|limit)?)"
_BOUND = "(?:limit|bound)?"
# In this order: "CI lower" is a limit before it is an interval.
_UNCERTAINTIES = {
    Role.SE: "se[im]?|(?:std?|standard)err(?:or)?s?",
    Role.VARIANCE: "vi?|var|(?:sampling)?variances?",
    Role.LOWER: f"{_CI}?(?:lower|low|lo|lwr|l[blc]|lc[il]|llci){_BOUND}{_CI}?|{_CI}(?:l|start|min)",
    Role.UPPER: f"{_CI}?(?:upper|upp?|high|hi|upr|u[blc]|uc[il]|ulci){_BOUND}{_CI}?"
    f"|{_CI}(?:u|end|max)",
    Role.T: "[tz](?:val|value|stat|statistic|score)",
    Role.P: "p(?:val|value)?",
}
# These mean something only as a whole header.
_ALONE = {
    "(?:study|trial|paper|article|(?:first)?authors?)(?:name|label|id|(?:and)?year)?|studies|label"
    "|name|slab|studlab|studyorsubgroup|(?:short)?cit(?:e|ation)|reference|source|id": Role.LABEL,
    "(?:pub|publication|study)?(?:year|yr|date)(?:published|ofpublication|ofstudy)?": Role.YEAR,
    "diff(?:erence)?|theta|ate": Role.ESTIMATE,
    "ratio": Role.RATIO,
    "l": Role.LOWER,
    "u": Role.UPPER,
    f"{_CI}|interval": Role.INTERVAL,
    "[tz]|statistic": Role.T,
    "ni?|ntot(?:al)?|totaln|(?:total)?samplesize|studysize|participants": Role.N,
    "df|dof|degreesoffreedom": Role.DF,
}
# Stata spreads "[95% conf. interval]" over the two limits, and R heads them with their quantiles.
_PRINTED_LIMITS = {r"\[[^]]*conf[^]]*|2\.5 ?%": Role.LOWER, r"interval\]|97\.5 ?%": Role.UPPER}
# Words that do not tell one column from another. The last few are RevMan's methods.
_FILLER = re.compile(rf"of|the|for|i|meta|robust|value|{_CI}|interval|iv|mh|fixed|random")
_NO_EFFECT = re.compile(r"\b(?:id|no|number|type|weight|r 2|squared?)\b")
_OWNERS = (*_EFFECTS, "(?:log|ln)(?:es)?|z")
_LEVEL = re.compile(r"(?<![\d.])(?:[5-9]\d(?:\.\d+)?(?=\s*%)|(?:80|90|95|99)(?!\d))")
_REPEATED = re.compile(r" \(column \d+\)$")
SQUARED = "(?:(?<![bhm])eta|η|omega|ω)p?(?:sq(?:uared?)?|[²2])|rsq(?:uared?)?$|r²"
SHARE = re.compile(r"%|percent|pct|(?<![a-z])(?:prop(?:ortion)?|rates?)(?![a-z])", re.IGNORECASE)
_SQUARED_SE = (
    f"(?:{_UNCERTAINTIES[Role.SE]})(?:²|sq(?:uared?)?)|squared(?:{_UNCERTAINTIES[Role.SE]})"
)
_INVERSE = r"(?:^|[ (])1 ?/ ?\(?[sv]|(?<![a-z])(?:inv(?:erse)?[ _.-]?(?:of )?[sv])"
_NO_UNCERTAINTY = re.compile(rf"{_INVERSE}|var\w*[ _.](?:expl|accounted)", re.IGNORECASE)
_WEIGHTS = ("precision", "weight", "weights", "w", "wi")
_OTHER_LOG = re.compile(r"log[ _.]?(?:10|2)(?!\d)", re.IGNORECASE)
_LONGEST = 80


def is_repeated(header: str) -> bool:
    """Whether the file gives several columns this name."""
    return bool(_REPEATED.search(header))


@lru_cache(maxsize=4096)
def words(header: str) -> tuple[str, ...]:
    """In lower case, and without a confidence level."""
    text = _LEVEL.sub(" ", _REPEATED.sub("", header)[:_LONGEST]).replace("^2", "²")
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.replace("M-H", "MH"))
    return tuple(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def is_inverse(header: str) -> bool:
    """Whether it holds 1 / SE or 1 / variance, and is larger where a study is surer."""
    named = re.search(_INVERSE, header, re.IGNORECASE) or letters(header) in _WEIGHTS
    return bool(named) and meaning_of(header).role is None


def letters(header: str) -> str:
    return "".join(word for word in words(header) if word != "meta")


def own_name(header: str) -> str:
    """What the tag of another column would be, if it named this one."""
    return _tag(words(header)).replace(" ", "")


def names_only_interval(header: str) -> bool:
    """As RevMan's "M-H, Fixed, 95% CI" does, above cells that hold the estimate too."""
    return not own_name(header) and without(_CI, words(header)) is not None


def level_named(header: str) -> float | None:
    """The confidence level in a header such as "90% CI lower"."""
    if header.startswith("2.5"):
        return 0.95
    match = _LEVEL.search(_REPEATED.sub("", header))
    return float(match[0]) / 100 if match else None


def without(pattern: str, said: Sequence[str]) -> tuple[str, ...] | None:
    """The words left by the longest run that matches the pattern, if any does."""
    for start, end in _runs(len(said)):
        if re.fullmatch(pattern, "".join(said[start:end])):
            return (*said[:start], *said[end:])
    return None


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning:
    whole, said = letters(header), words(header)
    if _NO_UNCERTAINTY.search(header):
        return _before_brackets(header)
    if (rest := without(_SQUARED_SE, said)) is not None:
        return Meaning(Role.VARIANCE, _tag(rest))
    if _OTHER_LOG.match(header) and is_estimate(meaning_of(_OTHER_LOG.sub("log ", header))):
        return Meaning(Role.ESTIMATE)  # e to its power is not the ratio
    for pattern, role in _PRINTED_LIMITS.items():
        if re.fullmatch(pattern, header, re.IGNORECASE):
            return Meaning(role)
    for pattern, role in _ALONE.items():
        if re.fullmatch(pattern, whole):
            return Meaning(role)
    for pattern, effect in _EFFECTS.items():
        if re.fullmatch(pattern, whole):
            return effect
    for role, pattern in _UNCERTAINTIES.items():
        if role not in TESTS and (owner := _joined(pattern, whole)):
            return Meaning(role, owner)
        if (rest := without(pattern, said)) is not None:
            again = without(pattern, rest)  # "Standard error (SE)"
            return Meaning(role, _tag(rest if again is None else again))
    return _effect_among(said) or _before_brackets(header)


def is_estimate(meaning: Meaning) -> bool:
    return meaning.role in ESTIMATES


def _joined(pattern: str, word: str) -> str:
    """The effect that a single word joins to an uncertainty, as "sed" and "dvar" do."""
    if re.fullmatch(pattern, word):
        return ""
    for cut in range(1, len(word)):
        for kind, owner in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            if re.fullmatch(pattern, kind) and any(re.fullmatch(each, owner) for each in _OWNERS):
                return owner
    return ""


def _effect_among(said: Sequence[str]) -> Meaning | None:
    """As in "Effect size (d)" and "adjusted OR". The name that takes up most words wins."""
    found = [
        (rest, effect)
        for pattern, effect in _EFFECTS.items()
        if (rest := without(pattern, said)) is not None
    ]
    if not found or _NO_EFFECT.search(" ".join(said)):
        return None
    rest, effect = min(found, key=lambda each: (each[1].vague, len(each[0])))
    if (unvague := without(_VAGUE, rest)) is not None:
        rest = unvague
    if effect.role is Role.RATIO and (unlogged := without("log|ln|logged", rest)) is not None:
        rest, effect = unlogged, effect._replace(role=Role.LOG_RATIO)
    return effect._replace(tag=_tag(rest))


def _before_brackets(header: str) -> Meaning:
    """As in "N (analysed)" and "Study (first author)"."""
    main = re.split(r"[(\[]", header, maxsplit=1)[0]
    meaning = meaning_of(main) if main != header else Meaning()
    return Meaning() if is_estimate(meaning) and re.search(SQUARED, letters(header)) else meaning


def _tag(said: Sequence[str]) -> str:
    return " ".join(word for word in said if not _FILLER.fullmatch(word))


def _runs(count: int) -> Iterator[tuple[int, int]]:
    for length in range(min(count, 5), 0, -1):
        for start in range(count - length + 1):
            yield start, start + length
