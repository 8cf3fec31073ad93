"""Your studies on the command line, which takes a table as well as a scenario."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from engine import tables
from engine.errors import InputError
from engine.parameters.settings import blaming
from engine.tools import scenarios
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from engine.tools.bias.settings import CONFIDENCE
from gui.cli.command import Command
from gui.cli.flags import Parser

TABLE_FLAGS = "estimate", "se", "sheet", "level"


class StudiesCommand(Command[Analysis, Snapshot]):
    file_name, file_help = "TABLE", "a table of studies, or a scenario, which flags override"

    def add_own_flags(self, parser: Parser) -> None:
        columns = parser.add_argument_group("reading a table")
        columns.add_argument("--estimate", metavar="COLUMN", help="the column of estimates")
        columns.add_argument("--se", metavar="COLUMN", help="the column of standard errors")
        columns.add_argument("--sheet", metavar="NAME", help="the workbook's sheet")
        columns.add_argument("--level", help="that of the table's intervals (default: 0.95)")

    def from_flags(self, changes: dict[str, Any]) -> Analysis:
        """The window opens on an example. A command must never answer for one by mistake."""
        raise InputError("Name a table of studies, or a scenario: filedrawer analyse TABLE.")

    def from_file(self, arguments: Namespace, changes: dict[str, Any]) -> Analysis:
        if arguments.file.suffix.lower() not in scenarios.SUFFIXES:
            return Analysis.of(**changes, table=_table(arguments))
        for name in TABLE_FLAGS:
            if getattr(arguments, name) is not None:
                raise InputError("applies to a table, and a scenario's rows are already read", name)
        return super().from_file(arguments, changes)


def _table(arguments: Namespace) -> object:
    with blaming("level"):
        level = CONFIDENCE.parse(arguments.level or "0.95")
    sheets = tables.read_sheets(arguments.file)
    named = {sheet.name.casefold(): sheet for sheet in sheets}
    names = ", ".join(f"“{sheet.name}”" for sheet in sheets)
    if arguments.sheet and arguments.sheet.casefold() not in named:
        raise InputError(f"must name one of the file's sheets: {names}", "sheet")
    sheet = (
        named[arguments.sheet.casefold()]
        if arguments.sheet
        else sheets[tables.first_usable(sheets)]
    )
    try:
        roles = tables.choose_roles(sheet, arguments.estimate, arguments.se)
        studies = tables.read_studies(sheet, roles, level)
    except InputError as error:
        if error.field:
            raise
        raise InputError(f"{arguments.file.name}: {error.problem}") from None
    notes = (f"Of the sheets {names}, read “{sheet.name}”.",) * (len(sheets) > 1) + studies.notes
    return replace(studies, source=arguments.file.name, notes=notes)
