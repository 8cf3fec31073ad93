"""A tool as a command: its flags, and the way from those to its settings."""

from argparse import Namespace
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic

from engine.errors import InputError
from engine.files.spreadsheet import write_csv
from engine.tools.scenarios import read_scenario, write_scenario
from engine.tools.tool import Export, N, S
from gui.cli.flags import Parser, add_parameters, check_in_force, flag, given
from gui.export.page import Page, formats_for
from gui.presentation.frame import Frame, Presenter

ShowProgress = Callable[[str], None]  # told how far a long write has got


@dataclass(frozen=True)
class Output(Generic[S, N]):
    """A file that a flag asks for."""

    about: str
    endings: Sequence[str]
    write: Callable[[Path, Frame[S, N], Namespace, ShowProgress], None]


class Command(Generic[S, N]):
    """A tool that takes more than scenarios and its declared parameters has a subclass."""

    file_name, file_help = "SCENARIO", "a scenario, which flags override"
    needed: Collection[str] = ()  # parameters that have a default only in the window

    def __init__(self, presenter: Presenter[S, N]) -> None:
        self.presenter, self.tool = presenter, presenter.tool

    def add_own_flags(self, parser: Parser) -> None:
        """Those that are not parameters."""

    def outputs(self) -> dict[str, Output[S, N]]:
        """By the name of the flag, in the order written."""
        first = next(iter(self.tool.exports))
        tables = {
            "table" if name == first else f"{name}_table": Output[S, N](
                export.about, ["csv"], partial(_write_table, export)
            )
            for name, export in self.tool.exports.items()
        }
        return {
            "figure": Output("the figure", formats_for(self.tool), _write_figure),
            **tables,
            "save": Output("the scenario", ["toml"], _write_scenario),
        }

    def parser(self) -> Parser:
        parser = Parser(self.tool.name, self.tool.question)
        parser.add_argument(
            "file", nargs="?", type=Path, metavar=self.file_name, help=self.file_help
        )
        self.add_own_flags(parser)
        add_parameters(parser.add_argument_group("settings"), self.tool.settings, self.needed)
        group = parser.add_argument_group("output")
        group.add_argument("--json", action="store_true", help="print one JSON object")
        for name, output in self.outputs().items():
            words = f"save {output.about} ({', '.join(output.endings)})"
            group.add_argument(
                flag(name), dest=f"{name}_path", type=Path, metavar="PATH", help=words
            )
        figure = parser.add_argument_group("figure")
        figure.add_argument("--panel", metavar="NAME", help="draw this panel alone")
        add_parameters(figure, Page)
        return parser

    def settings(self, arguments: Namespace) -> S:
        changes = given(arguments, self.tool.settings)
        settings = (
            self.from_file(arguments, changes) if arguments.file else self.from_flags(changes)
        )
        check_in_force(settings, changes)
        return settings

    def from_flags(self, changes: dict[str, Any]) -> S:
        return self.tool.settings.of(**changes)

    def from_file(self, arguments: Namespace, changes: dict[str, Any]) -> S:
        scenario = read_scenario(arguments.file)
        if not isinstance(scenario.settings, self.tool.settings):
            raise InputError(
                f"{arguments.file.name} is a scenario for {scenario.tool.name}, not"
                f" {self.tool.name}."
            )
        return scenario.settings.changed(**changes)


def _write_figure(path: Path, frame: Frame[S, N], arguments: Namespace, show: ShowProgress) -> None:
    from gui.export.saving import save_figure

    page = Page.of(**given(arguments, Page))
    save_figure(path, frame, page, arguments.panel, lambda done: show(f"{done}% drawn"))


def _write_table(
    export: Export[S, N], path: Path, frame: Frame[S, N], _arguments: Namespace, show: ShowProgress
) -> None:
    chunks = export.chunks(frame.settings, frame.now)
    write_csv(path, chunks, lambda rows: show(f"{rows:,} rows written"))


def _write_scenario(
    path: Path, frame: Frame[S, N], arguments: Namespace, _show: ShowProgress
) -> None:
    over_its_input = arguments.file and arguments.file.resolve() == path.resolve()
    title = read_scenario(path).title if over_its_input else ""
    write_scenario(path, frame.tool, frame.settings, title)
