"""Your studies on the command line, which takes a table as well as a scenario."""

import shlex
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine import tables
from engine.errors import InputError, quote
from engine.parameters import Choice
from engine.parameters.settings import blaming
from engine.tables import Measure, Role, UnclearTable, Wishes
from engine.tables.document import Document
from engine.tools import scenarios
from engine.tools.analyse.kinds import PANELS, Filters
from engine.tools.analyse.run import Snapshot
from engine.tools.analyse.settings import Analysis
from engine.tools.bias.settings import CONFIDENCE
from gui.cli.command import Command, Output, ShowProgress
from gui.cli.flags import Parser, flag
from gui.presentation.frame import Frame
from gui.tools.analyse.report import ENDINGS, write_report

TABLE_FLAGS = "estimate", "se", "variance", "column", "sheet", "level"
_FORMS: dict[str, dict[str, Any]] = {  # of the parameters whose kinds only this tool has
    "measure": {"metavar": "{" + ",".join(Measure) + "}"},
    "cluster": {"metavar": "COLUMN"},
    "by": {"metavar": "COLUMN"},
    "only": {"metavar": "COLUMN=VALUE", "action": "append"},
    "without": {"metavar": "LABEL", "action": "extend", "nargs": "+"},
    "panels": {"metavar": "{" + ",".join(PANELS) + "}", "nargs": "+"},
}


class StudiesCommand(Command[Analysis, Snapshot]):
    file_name, file_help = "TABLE", "a table of studies, or a scenario, which flags override"

    def add_own_flags(self, parser: Parser) -> None:
        add = parser.add_argument_group("reading a table").add_argument
        add("--estimate", metavar="COLUMN", help="the column of estimates")
        add("--se", metavar="COLUMN", help="the column of standard errors")
        add("--variance", metavar="COLUMN", help="the column of sampling variances")
        roles = f"any column by its role, which is one of {', '.join(Role)}"
        add("--column", metavar="ROLE=COLUMN", action="append", help=roles)
        add("--sheet", metavar="NAME", help="the workbook's sheet")
        add("--level", help="that of the table's intervals (default: 0.95)")
        add("--visible-rows", action="store_true", help="leave out rows that the workbook hides")
        add("--all-outcomes", action="store_true", help="pool the rows of several outcomes")
        add = parser.add_argument_group("choosing studies and panels").add_argument
        for name, form in _FORMS.items():
            parameter = Analysis.parameters()[name]
            add(flag(name), help=f"{parameter.help} (default: {parameter.blank})", **form)

    def outputs(self) -> dict[str, Output[Analysis, Snapshot]]:
        return super().outputs() | {"report": Output("the report", ENDINGS, _write_report)}

    def from_flags(self, changes: dict[str, Any]) -> Analysis:
        """The window opens on an example. A command must never answer for one by mistake."""
        raise InputError("Name a table of studies, or a scenario: filedrawer analyse TABLE.")

    def from_file(self, arguments: Namespace, changes: dict[str, Any]) -> Analysis:
        is_scenario = arguments.file.suffix.lower() in scenarios.SUFFIXES
        settings = (
            self._from_scenario(arguments, changes)
            if is_scenario
            else Analysis.of(**changes, table=_table(arguments))
        )
        if arguments.visible_rows:
            if not tables.shows_hidden_rows(arguments.file):
                raise InputError("cannot see what an .xls hides. Save it as .xlsx", "visible_rows")
            hidden = sorted(settings.table.sheet.hidden)
            settings = settings.changed(without=(*(settings.without or ()), *hidden))
        try:
            settings = settings.settled()
            _ = settings.studies
        except UnclearTable as error:
            raise InputError(_question(error, arguments.sheet, is_scenario)) from None
        return settings

    def _from_scenario(self, arguments: Namespace, changes: dict[str, Any]) -> Analysis:
        for name in TABLE_FLAGS:
            if getattr(arguments, name) is not None:
                raise InputError("applies to a table, and a scenario's rows are already read", name)
        if "cluster" in changes or changes.get("independent"):  # either overrides the other
            changes = {"cluster": None, "independent": False} | changes
        settings = super().from_file(arguments, changes)
        if arguments.all_outcomes:
            table = settings.table
            return settings.changed(table=table.wishing(replace(table.wishes, all_outcomes=True)))
        return settings


def _table(arguments: Namespace) -> Document:
    wishes, sheets = _wishes(arguments), tables.read_sheets(arguments.file)
    return Document.from_file(arguments.file, sheets, _sheet(sheets, arguments.sheet)).wishing(
        wishes
    )


def _wishes(arguments: Namespace) -> Wishes:
    with blaming("level"):
        level = None if arguments.level is None else CONFIDENCE.parse(arguments.level)
    with blaming("column"):
        roles = Choice({role.value: role.label for role in Role})
        pairs = Filters().accept(arguments.column or []) or ()
        columns = {Role(roles.parse(role)): header for role, header in pairs}
    return Wishes(
        arguments.estimate,
        arguments.se,
        arguments.variance,
        columns,
        level=level,
        all_outcomes=arguments.all_outcomes,
    )


def _sheet(sheets: Sequence[tables.Sheet], name: str | None) -> int:
    if name is None:
        return tables.first_usable(sheets)
    for index, sheet in enumerate(sheets):
        if sheet.name.casefold() == name.casefold():
            return index
    names = ", ".join(quote(sheet.name) for sheet in sheets)
    raise InputError(f"must name one of the file's sheets: {names}", "sheet")


def _question(error: UnclearTable, sheet: str | None, is_scenario: bool) -> str:
    """Each candidate with the exact flags that choose it."""
    lines = [error.problem]
    for title, wishes in error.candidates:
        asked = replace(wishes, column={}, level=None) if is_scenario else wishes
        words = [*(["--sheet", sheet] if sheet else []), *asked.arguments()]
        lines.append(f"  {title}:\n      {shlex.join(words)}")
    if error.candidates:
        lines.append("Run it again with the flags of one of these.")
    return "\n".join([*lines, error.advice]).rstrip()


def _write_report(
    path: Path, frame: Frame[Analysis, Snapshot], _arguments: Namespace, _show: ShowProgress
) -> None:
    write_report(path, frame)
