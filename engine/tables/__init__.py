"""Tables of studies: a file gives sheets, a sheet gets a reading, and that gives studies."""

from engine.effects.raw import Measure
from engine.tables.cells import Cell, cell_text, plain_text
from engine.tables.choosing import find_reading, first_usable
from engine.tables.extraction import read_studies
from engine.tables.reading import Candidate, Reading, UnclearTable, Wishes
from engine.tables.roles import Role
from engine.tables.sheets import Sheet
from engine.tables.sources import SUFFIXES, paste_sheet, read_sheets, shows_hidden_rows
from engine.tables.studies import Sizes, Skipped, Studies

__all__ = [
    "SUFFIXES",
    "Candidate",
    "Cell",
    "Measure",
    "Reading",
    "Role",
    "Sheet",
    "Sizes",
    "Skipped",
    "Studies",
    "UnclearTable",
    "Wishes",
    "cell_text",
    "find_reading",
    "first_usable",
    "paste_sheet",
    "plain_text",
    "read_sheets",
    "read_studies",
    "shows_hidden_rows",
]
