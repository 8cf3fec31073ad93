"""Starting Qt, or saying why it cannot start."""

import ctypes
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from engine.errors import InputError

LIBRARIES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3"
    " libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0\n"
    "On Fedora: sudo dnf install mesa-libEGL mesa-libGL libxkbcommon-x11 xcb-util-cursor"
    " xcb-util-keysyms xcb-util-wm."
)


def open_window(path: Path | None) -> int:
    if not _has_display():
        raise InputError(
            "There is no display to open a window on. The commands need none: see"
            " filedrawer --help."
        )
    _check_libraries()
    from gui.app.application import run_window

    return run_window(path)


def self_test(words: Sequence[str]) -> int:
    from gui.cli.flags import Parser
    from gui.cli.output import strict_json

    parser = Parser("self-test", "Open the window, run and export every tab, and run the lessons.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args(words)
    if not _has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _check_libraries()
    from gui.app.application import run_self_test

    report = run_self_test()
    print(strict_json(report.summary()) if arguments.json else report.text())
    return 0 if report.ok else 1


def _has_display() -> bool:
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def _check_libraries() -> None:
    """Without one of these, Qt would abort with no word of which."""
    package = find_spec("PySide6")
    if sys.platform != "linux" or not (package and package.submodule_search_locations):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "offscreen" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    plugin = Path(
        package.submodule_search_locations[0], "Qt", "plugins", "platforms", f"libq{platform}.so"
    )
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        raise InputError(
            f"Qt needs a system library that is missing ({error}).\n{LIBRARIES}"
        ) from error
