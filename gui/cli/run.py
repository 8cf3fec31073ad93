"""Running a tool with no display."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.errors import InputError
from engine.files.atomic import check_writable
from engine.files.documents import has_comments
from engine.stream import stream
from engine.tools.scenarios import read_text
from engine.tools.tool import N, S
from gui.cli.command import Command, Output
from gui.cli.flags import flag, given
from gui.cli.output import ProgressLine, readable, strict_json
from gui.export.page import Page, lay_out
from gui.presentation.frame import Frame


def run_command(command: Command[S, N], words: Sequence[str]) -> None:
    arguments = command.parser().parse_args(words)
    settings, page = command.settings(arguments), Page.of(**given(arguments, Page))
    files = {
        name: (path, output)
        for name, output in command.outputs().items()
        if (path := getattr(arguments, f"{name}_path"))
    }
    _check_outputs(arguments, files)
    process, progress = command.tool.start(settings), ProgressLine()
    if figure := arguments.figure_path:
        empty = Frame(command.presenter, settings, process.snapshot())
        lay_out(empty.chart, page, arguments.panel, figure.suffix[1:].lower())
    try:
        for now in stream(process):
            progress.show(f"{now.done:,} of {now.total:,} {command.tool.counts}")
        frame = Frame(command.presenter, settings, now)
        for path, output in files.values():
            output.write(path, frame, arguments, progress.show)
    finally:
        progress.clear()
    print(strict_json(frame.summary) if arguments.json else readable(frame))


def _check_outputs(arguments: Namespace, files: Mapping[str, tuple[Path, Output[S, N]]]) -> None:
    for name in () if "figure" in files else ("panel", *Page.parameters()):
        if getattr(arguments, name) is not None:
            raise InputError("has no effect without `figure`", name)
    taken = {arguments.file.resolve(): "the input"} if arguments.file else {}
    for name, (path, output) in files.items():
        if path.suffix[1:].lower() not in output.endings:
            raise InputError(f"must name a file that ends in .{' or .'.join(output.endings)}", name)
        if (other := taken.get(path.resolve())) and name != "save":
            raise InputError(f"would overwrite {other}. Choose another name", name)
        if other and has_comments(read_text(path)):
            raise InputError(f"would lose the comments in {path.name}. Choose another name", name)
        taken[path.resolve()] = flag(name)
        try:
            check_writable(path)
        except InputError as error:
            raise InputError(f"{flag(name)}: {error.problem}") from None
