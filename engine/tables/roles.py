"""The parts that a column can play in a reading."""

from enum import StrEnum

from engine.effects.reported import Scale


class Role(StrEnum):
    LABEL = "label"
    YEAR = "year"
    ESTIMATE = "estimate"
    RATIO = "ratio"
    LOG_RATIO = "log-ratio"
    CORRELATION = "correlation"
    FISHER_Z = "fisher-z"
    SE = "se"
    RATIO_SE = "ratio-se"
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
    SE_1 = "se1"
    N_1 = "n1"
    EVENTS_2 = "events2"
    NON_EVENTS_2 = "nonevents2"
    MEAN_2 = "mean2"
    SD_2 = "sd2"
    SE_2 = "se2"
    N_2 = "n2"

    @property
    def label(self) -> str:
        """For a drop-down."""
        return _LABELS.get(self, self.value.capitalize())


# Each kind of estimate, with the scale that its results are shown on.
ESTIMATES = {
    Role.LOG_RATIO: Scale.RATIO,
    Role.FISHER_Z: Scale.CORRELATION,
    Role.ESTIMATE: Scale.PLAIN,
    Role.RATIO: Scale.RATIO,
    Role.CORRELATION: Scale.CORRELATION,
}
SPREADS = (Role.SE, Role.RATIO_SE, Role.VARIANCE)
LIMITS = (Role.LOWER, Role.UPPER, Role.INTERVAL)
TESTS = (Role.T, Role.P)
UNCERTAINTIES = (*SPREADS, *LIMITS, *TESTS)

# What is known of two groups: the first group's role, then the second's.
EVENTS = (Role.EVENTS_1, Role.EVENTS_2)
NON_EVENTS = (Role.NON_EVENTS_1, Role.NON_EVENTS_2)
MEANS = (Role.MEAN_1, Role.MEAN_2)
SDS = (Role.SD_1, Role.SD_2)
MEAN_SES = (Role.SE_1, Role.SE_2)
SIZES = (Role.N_1, Role.N_2)
# Each of these is enough to work out an effect.
RAW_FORMS = (
    (*EVENTS, *NON_EVENTS),
    (*EVENTS, *SIZES),
    (*MEANS, *SDS, *SIZES),
    (*MEANS, *MEAN_SES, *SIZES),
)
COUNTS = (Role.N, *EVENTS, *NON_EVENTS, *SIZES)

_OF_A_GROUP = {
    EVENTS: "Events, group {}",
    NON_EVENTS: "Non-events, group {}",
    MEANS: "Mean, group {}",
    SDS: "SD, group {}",
    MEAN_SES: "SE of the mean, group {}",
    SIZES: "Size, group {}",
}
_LABELS = {
    Role.RATIO: "Ratio (OR, RR, HR)",
    Role.LOG_RATIO: "Log ratio",
    Role.FISHER_Z: "Fisher's z",
    Role.SE: "Standard error",
    Role.RATIO_SE: "SE of the unlogged ratio",
    Role.LOWER: "Lower limit",
    Role.UPPER: "Upper limit",
    Role.INTERVAL: "Both limits",
    Role.P: "p (two-sided)",
    Role.T: "t or z",
    Role.N: "Sample size",
    Role.DF: "Degrees of freedom",
    **{
        role: label.format(group)
        for pair, label in _OF_A_GROUP.items()
        for group, role in enumerate(pair, 1)
    },
}
