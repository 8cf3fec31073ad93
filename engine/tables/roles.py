"""What a column can hold, and the names that people give to each kind."""

import re
from enum import StrEnum


class Role(StrEnum):
    IGNORE = "ignore"
    LABEL = "label"
    YEAR = "year"
    ESTIMATE = "estimate"
    RATIO = "ratio"
    LOG_RATIO = "log-ratio"
    CORRELATION = "correlation"
    FISHER_Z = "fisher-z"
    SE = "se"
    VARIANCE = "variance"
    LOWER = "lower"
    UPPER = "upper"
    INTERVAL = "interval"
    P = "p"
    T = "t"
    N = "n"
    DF = "df"
    EVENTS_1 = "events1"
    NON_EVENTS_1 = "nonevents1"
    MEAN_1 = "mean1"
    SD_1 = "sd1"
    N_1 = "n1"
    EVENTS_2 = "events2"
    NON_EVENTS_2 = "nonevents2"
    MEAN_2 = "mean2"
    SD_2 = "sd2"
    N_2 = "n2"

    @property
    def label(self) -> str:
        """For a drop-down."""
        return _LABELS.get(self, self.value.capitalize())


ESTIMATES = (Role.LOG_RATIO, Role.FISHER_Z, Role.ESTIMATE, Role.RATIO, Role.CORRELATION)
UNCERTAINTIES = (
    Role.SE, Role.VARIANCE, Role.LOWER, Role.UPPER, Role.INTERVAL, Role.N, Role.T, Role.P
)  # fmt: skip

_LABELS = {
    Role.RATIO: "Ratio (OR, RR, HR)",
    Role.FISHER_Z: "Fisher's z",
    Role.SE: "Standard error",
    Role.LOWER: "Lower limit",
    Role.UPPER: "Upper limit",
    Role.INTERVAL: "Both limits",
    Role.P: "p (two-sided)",
    Role.T: "t or z",
    Role.N: "Sample size",
    Role.DF: "Degrees of freedom",
}

# Patterns for a header's letters, in lower case and with all else left out.
_RATIO = "(?:a?(?:or|rr|hr)|irr|(?:odds|risk|hazard|rate|response)?ratio|relativerisk)"
_LOG_RATIO = f"(?:(?:log|ln){_RATIO}|{_RATIO}(?:log|ln)(?:scale)?|logodds)"
_FISHER_Z = "(?:fishers?z|zr)"
_EFFECT = (
    "(?:yi?|te|es|b|beta|β|coef|coefficient|est|(?:point|effect)?estimate|effect(?:size)?s?"
    "|(?:cohens?)?d|(?:hedges)?s?g|[sw]?md|rd|(?:std|standardi[sz]ed)?(?:mean|risk)diff(?:erence)?)"
)
_OF = f"(?:{_EFFECT}|{_RATIO}|{_LOG_RATIO}|{_FISHER_Z}|log|ln)?"
_CI = "(?:ci|cl|conf|confidence(?:interval)?)"
_NAMES = {
    Role.LABEL: "(?:study|trial|paper|article|(?:first)?authors?)(?:name|label|id|year)?"
    "|studies|label|name|slab|studlab|citation|reference|source|id",
    Role.YEAR: "(?:pub|publication)?(?:year|yr|date)(?:published|ofpublication)?",
    Role.ESTIMATE: _EFFECT,
    Role.RATIO: _RATIO,
    Role.LOG_RATIO: _LOG_RATIO,
    Role.CORRELATION: "ri?|corr?|correlation|pearsons?r",
    Role.FISHER_Z: _FISHER_Z,
    Role.SE: f"{_OF}(?:sei?|(?:std?|standard)err(?:or)?s?)(?:of)?{_OF}",
    Role.VARIANCE: f"{_OF}(?:vi?|var|(?:sampling)?variance)(?:of)?{_OF}",
    Role.LOWER: f"{_OF}{_CI}?(?:lower|low|lo|lwr|l[blc]?)(?:limit|bound)?{_CI}?{_OF}",
    Role.UPPER: f"{_OF}{_CI}?(?:upper|high|hi|upr|u[blc]?)(?:limit|bound)?{_CI}?{_OF}",
    Role.INTERVAL: f"{_CI}|interval",
    Role.P: "p(?:val|value)?",
    Role.T: "[tz](?:val|value|stat|statistic|score)?|statistic",
    Role.N: "ni?|ntotal|totaln|samplesize",
    Role.DF: "df|dof|degreesoffreedom",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _NAMES.items()}
_LEVEL = re.compile(r"(?<![\d.])(?:[5-9]\d(?:\.\d+)?(?=\s*%)|(?:80|90|95|99)(?!\d))")


def letters(header: str) -> str:
    """Digits other than a confidence level stay, since v7 and se² are not v and se."""
    return re.sub(r"[\W_]", "", _LEVEL.sub("", header.casefold()))


def role_named(header: str) -> Role:
    """The role that a header suggests. In "Effect (OR)" the brackets say which kind of effect."""
    before, *brackets = re.split(r"[(\[]", header[:100], maxsplit=1)
    whole, main, aside = (_role_of(part) for part in (header[:100], before, "".join(brackets)))
    if main is Role.ESTIMATE and aside in ESTIMATES:
        return aside
    return whole if main is Role.IGNORE or whole in ESTIMATES else main


def level_named(header: str) -> float | None:
    """The confidence level in a header such as "90% CI lower"."""
    match = _LEVEL.search(header)
    return float(match[0]) / 100 if match else None


def _role_of(name: str) -> Role:
    name = letters(name)
    return next((role for role, known in _PATTERNS.items() if known.fullmatch(name)), Role.IGNORE)
