"""What scenario and lesson files share: TOML, a format number, and no unknown keys."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from engine.errors import InputError, quote

FORMAT = 2
DEEPEST = 16
_TOO_DEEP = f"Its keys or lists are nested past the limit of {DEEPEST} levels."
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""
_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:{_KEY_PART}){{{4 * DEEPEST}}}", re.MULTILINE)
_TYPES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def parse_document(text: str) -> dict[str, Any]:
    """Its `format` must be one that this version reads."""
    if _LONG_KEY.search(text):  # whose parts would take time and memory in their square
        raise InputError(_TOO_DEEP)
    try:
        document = tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError as error:
        raise InputError(
            f"It is not valid TOML: {error}. Numbers take a decimal point, and text takes quotes."
        ) from error
    if _deeper_than(DEEPEST, document):
        raise InputError(_TOO_DEEP)
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise InputError(f"It must have the line format = {FORMAT}.")
    if version > FORMAT:
        raise InputError(
            f"It has format {version}, and this File Drawer reads up to format {FORMAT}. Open it"
            " with a newer version."
        )
    return document


def _deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return not levels or any(_deeper_than(levels - 1, each) for each in inside)


def has_comments(text: str) -> bool:
    """Of valid TOML. Inside a string one mark is as good as another, and outside it is not."""
    try:
        tomllib.loads(text.removeprefix("\ufeff").replace("#", "?"))
    except ValueError:
        return True
    return False


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            near = get_close_matches(key.lower(), known, n=1)
            hint = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(known)}."
            raise InputError(f"The key {quote(key)} is unknown. {hint}")


def typed(table: Mapping[str, Any], key: str, kind: type, default: Any = None) -> Any:
    """The value of a key that is required, unless it has a default."""
    value = table.get(key, default)
    if value is None:
        raise InputError(f"The key {key} is missing.")
    if not isinstance(value, kind):
        raise InputError(f"{key} must be {_TYPES[kind]}, not {quote(value)}.")
    return value


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in which file a fault is, with parameters named by their keys."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error.told()}") from None
