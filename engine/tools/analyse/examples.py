"""The published literatures that come with the program, by way of the R package metadat."""

from dataclasses import replace
from functools import cache

from engine import ROOT
from engine.tables import Wishes, paste_sheet
from engine.tables.document import Document

EXAMPLES = {
    "passive_smoking": (
        "Passive smoking and lung cancer",
        "Odds ratios from Hackshaw, Law & Wald (1997), BMJ 315, 980–988.",
    ),
    "magnesium": (
        "Magnesium after a heart attack",
        "Odds ratios from Egger, Davey Smith & Altman (2001), Systematic Reviews in Health Care,"
        " 2nd ed.",
    ),
    "teacher_expectancy": (
        "Teachers' expectations and IQ",
        "Standardised mean differences from Raudenbush (1984), Journal of Educational Psychology"
        " 76, 85–97.",
    ),
    "red_romance": (
        "Red and attraction",
        "Standardised mean differences from Lehmann, Elliot & Calin-Jageman (2018), Evolutionary"
        " Psychology 16(4).",
    ),
}


@cache
def example(name: str) -> Document:
    title, credit = EXAMPLES[name]
    sheet = paste_sheet((ROOT / "assets" / "literatures" / f"{name}.csv").read_text("utf-8"))
    return Document(replace(sheet, name=title), title, credit=credit, example=name).settle(Wishes())
