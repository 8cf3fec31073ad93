"""File Drawer's entry point: open the window, or run a command."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

USAGE = """\
usage: filedrawer [FILE]
       filedrawer COMMAND [options]

See what publication bias does to what we believe. With no command, open the window, on a scenario,
a lesson or a table if one is given.

commands:
{tools}
  self-test  Is this computer ready? Runs and exports every tab

filedrawer COMMAND --help lists a command's options, and filedrawer --version gives the version."""


def main(words: Sequence[str] | None = None) -> int:
    # The arrays are small, so more threads only spin, and could change the last digit of a sum.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and long tables make many objects and no garbage, so collecting often only costs time.
    gc.set_threshold(200_000)
    # Installed, `engine` and `gui` live in a private folder beside this file.
    sys.path.insert(0, str(Path(__file__).parent))
    from engine.errors import InputError
    from engine.files.atomic import clean_up_when_ended

    clean_up_when_ended()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a Windows pipe would refuse ρ
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if words is None else words))
        sys.stdout.flush()
        return status
    except InputError as error:
        from gui.cli.flags import flag

        print(f"filedrawer: {error.told(flag)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # files have messages of their own, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as under `| head`
            print(f"filedrawer: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 1


def _dispatch(words: list[str]) -> int:
    from engine import __version__
    from engine.errors import InputError
    from engine.tools.registry import TOOLS

    match words:
        case ["-h" | "--help"]:
            lines = (f"  {name:<10} {entry.question}" for name, entry in TOOLS.items())
            print(USAGE.format(tools="\n".join(lines)))
        case ["--version"]:
            print(f"File Drawer {__version__}")
        case [command, *rest] if command in TOOLS:
            from gui.cli.command import Command
            from gui.cli.run import run_command

            run_command(TOOLS[command].part("gui.tools.{}.COMMAND", Command), rest)
        case ["self-test", *rest]:
            from gui.app.launch import self_test

            return self_test(rest)
        case [] | [_] if all(Path(word).is_file() for word in words):
            from gui.app.launch import open_window

            return open_window(Path(words[0]) if words else None)
        case _:
            raise InputError(
                f"{words[0]} is neither a command nor one file that exists. See filedrawer --help."
            )
    return 0


if __name__ == "__main__":
    sys.exit(main())
