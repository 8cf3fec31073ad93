"""Tables of studies: a file gives sheets, a sheet gets a reading, and that gives studies.

The three steps are `loading`, `choosing` and `extracting`. A `document` keeps a sheet with its
reading while the user edits it.
"""

from engine.effects.raw import Measure
from engine.tables.cells import Cell, cell_text, plain_text
from engine.tables.choosing.best_reading import find_reading, first_usable
from engine.tables.extracting.rows_to_studies import read_studies
from engine.tables.loading.files import SUFFIXES, paste_sheet, read_sheets, shows_hidden_rows
from engine.tables.reading import Candidate, Reading, UnclearTable, Wishes
from engine.tables.roles import Role
from engine.tables.sheets import Sheet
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
