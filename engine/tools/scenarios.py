"""Scenario files: one tool's settings as TOML, on their own or inside an exported PNG."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from engine import ROOT
from engine.errors import InputError
from engine.files.atomic import replacing
from engine.files.documents import FORMAT, check_keys, parse_document, typed, within
from engine.files.text import MAX_FILE_BYTES, decode, read_bytes
from engine.parameters import Choice, Settings
from engine.parameters.settings import blaming
from engine.tools.registry import TOOLS
from engine.tools.tool import AnyTool, tool_named

SUFFIXES = (".toml", ".png")
PNG_KEY = "File Drawer scenario"
_HEADING = ("format", "tool", "title")
_JSON = json.JSONEncoder(ensure_ascii=False)


@dataclass(frozen=True)
class Scenario:
    tool: AnyTool
    settings: Settings
    title: str = ""


def scenario_from(table: Mapping[str, Any]) -> Scenario:
    """A key that is left out takes the default that it had in the table's `format`."""
    with blaming("tool"):
        name = Choice(dict.fromkeys(TOOLS, "")).accept(typed(table, "tool", str))
    tool = tool_named(name)
    values = {key: value for key, value in table.items() if key not in _HEADING}
    if table["format"] == 1:
        values = tool.from_format_1(values)
    check_keys(values, [*_HEADING, *tool.settings.parameters()])
    return Scenario(tool, tool.settings.of(**values), typed(table, "title", str, ""))


def parse_scenario(text: str) -> Scenario:
    return scenario_from(parse_document(text))


def read_text(path: Path) -> str:
    """The TOML in a file, or the scenario that a PNG carries."""
    if path.suffix.lower() != ".png":
        return decode(read_bytes(path))
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(path) as image:
            return str(image.info[PNG_KEY])
    except (OSError, SyntaxError, ValueError, KeyError):
        raise InputError(
            f"{path.name} carries no scenario. Only a PNG as File Drawer exported it does."
        ) from None


def read_scenario(path: Path) -> Scenario:
    text = read_text(path)
    with within(path.name):
        return parse_scenario(text)


def scenario_text(tool: AnyTool, settings: Settings, title: str = "") -> str:
    """Defaults are written out too, so that a file means the same whatever they become."""
    parameters, in_force = settings.parameters(), settings.in_force()
    stored = {
        name: parameters[name].kind.stored(value)
        for name, value in settings.values().items()
        if name in in_force or value not in (None, parameters[name].default)
    }
    heading = {"format": FORMAT, "tool": tool.name} | ({"title": title} if title else {})
    return "".join(_lines(heading | stored))


def _lines(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """A row to a line. TOML libraries give each cell a line, which nobody could read."""
    for key, value in sorted(table.items(), key=lambda entry: isinstance(entry[1], dict)):
        match value:
            case dict():
                yield f"\n[{prefix}{key}]\n"
                yield from _lines(value, f"{prefix}{key}.")
            case [list() | dict(), *_]:
                yield f"{key} = [\n"
                yield from (f"    {_inline(row)},\n" for row in value)
                yield "]\n"
            case _:
                yield f"{key} = {_inline(value)}\n"


def _inline(value: Any) -> str:
    """Finite numbers, text and lists are written in TOML as in JSON, but for one character."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(each)}' for key, each in value.items())} }}"
    return _JSON.encode(value).replace("\x7f", r"\u007f")


def shareable_text(tool: AnyTool, settings: Settings) -> str | None:
    """The scenario, if it holds none of the user's own data. Those must never travel unseen."""
    settings, parameters = settings.for_sharing(), settings.parameters()
    private = any(parameters[name].kind.private for name in settings.in_force())
    return scenario_text(tool, settings) if tool.shareable and not private else None


def write_scenario(path: Path, tool: AnyTool, settings: Settings, title: str = "") -> None:
    data = scenario_text(tool, settings, title).encode()
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path.name} would be larger than the limit of 50 MB, and so could not be opened"
            " again. Save the table as a table."
        )
    with replacing(path) as file:
        file.write(data)


@cache
def presets(tool: AnyTool) -> tuple[Scenario, ...]:
    paths = sorted((ROOT / "assets" / "scenarios" / tool.name).glob("*.toml"))
    return tuple(parse_scenario(path.read_text(encoding="utf-8")) for path in paths)
