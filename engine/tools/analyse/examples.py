"""The published literatures that come with the program, by way of the R package metadat."""

from dataclasses import replace
from functools import cache

from engine import ROOT
from engine.effects.reported import Scale
from engine.tables import Studies, guess_roles, paste_sheet, read_studies

EXAMPLES = {
    "passive_smoking": (
        "Passive smoking and lung cancer",
        Scale.RATIO,
        "Odds ratios from Hackshaw, Law & Wald (1997), BMJ 315, 980–988.",
    ),
    "magnesium": (
        "Magnesium after a heart attack",
        Scale.RATIO,
        "Odds ratios from Egger, Davey Smith & Altman (2001), Systematic Reviews in Health Care,"
        " 2nd ed.",
    ),
    "teacher_expectancy": (
        "Teachers' expectations and IQ",
        Scale.PLAIN,
        "Standardised mean differences from Raudenbush (1984), Journal of Educational Psychology"
        " 76, 85–97.",
    ),
    "red_romance": (
        "Red and attraction",
        Scale.PLAIN,
        "Standardised mean differences from Lehmann, Elliot & Calin-Jageman (2018), Evolutionary"
        " Psychology 16(4).",
    ),
}


@cache
def example(name: str) -> Studies:
    title, scale, credit = EXAMPLES[name]
    sheet = paste_sheet((ROOT / "assets" / "literatures" / f"{name}.csv").read_text("utf-8"))
    studies = read_studies(sheet, guess_roles(sheet))
    return replace(studies, source=title, scale=scale, notes=(credit,))
