"""Reading a table of studies: a file gives sheets, columns get roles, and rows become studies."""

from engine.tables.cells import Cell, cell_text
from engine.tables.columns import choose_roles, first_usable, guess_roles
from engine.tables.roles import Role
from engine.tables.sheets import Sheet
from engine.tables.sources import SUFFIXES, paste_sheet, read_sheets
from engine.tables.studies import Skipped, Studies, read_studies

__all__ = [
    "SUFFIXES",
    "Cell",
    "Role",
    "Sheet",
    "Skipped",
    "Studies",
    "cell_text",
    "choose_roles",
    "first_usable",
    "guess_roles",
    "paste_sheet",
    "read_sheets",
    "read_studies",
]
