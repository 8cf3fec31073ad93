"""The command line's flags, built from the parameter declarations."""

import argparse
import re
from collections.abc import Collection
from typing import Any, NoReturn

from engine.errors import InputError
from engine.parameters import Choice, Choices, Number, Numbers, Parameter, Settings, Switch, Text
from engine.parameters.settings import blaming


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            f"filedrawer {command}".strip(),
            description=description,
            epilog=epilog,
            allow_abbrev=False,
        )
        # argparse would take -2e-3, -0,5 or -inf for a flag.
        self._negative_number_matcher = re.compile(r"-([.,]?\d|inf|nan)", re.IGNORECASE)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_parameters(group: Any, settings: type[Settings], needed: Collection[str] = ()) -> None:
    """What is `needed` has a default only in the window."""
    for name, parameter in settings.parameters().items():
        options: dict[str, Any]
        match parameter.kind:
            case Switch():
                options = {"action": argparse.BooleanOptionalAction}
            case Numbers(fewest=2, most=2):
                options = {"nargs": 2, "metavar": ("LOW", "HIGH")}
            case Numbers():
                options = {"nargs": "+", "metavar": "X"}
            case Choices(item):
                options = {"nargs": "+", "metavar": "{" + ",".join(item.options) + "}"}
            case Choice(choices):
                options = {"metavar": "{" + ",".join(map(str, choices)) + "}"}
            case Number():
                options = {"metavar": "X"}
            case Text():
                options = {"metavar": "TEXT"}
            case _:
                continue
        words = parameter.help if name in needed else _help(parameter)
        group.add_argument(flag(name), help=words.replace("%", "%%"), **options)


def _help(parameter: Parameter) -> str:
    default = (
        parameter.blank if parameter.default is None else parameter.kind.show(parameter.default)
    )
    if isinstance(parameter.default, bool):
        default = "on" if parameter.default else "off"
    return f"{parameter.help} (default: {default})" if default else parameter.help


def given(arguments: argparse.Namespace, settings: type[Settings]) -> dict[str, Any]:
    """The values of the flags that were typed."""
    values: dict[str, Any] = {}
    for name, parameter in settings.parameters().items():
        if (typed := getattr(arguments, name, None)) is None:
            continue
        with blaming(name):
            match parameter.kind:
                case Numbers() as numbers:
                    values[name] = numbers.parse(" ".join(typed))
                case Choices(item):
                    values[name] = [item.parse(each) for each in typed]
                case Number() | Choice() | Text() as kind:
                    values[name] = kind.parse(typed)
                case _:
                    values[name] = typed
    return values


def check_in_force(settings: Settings, names: dict[str, Any]) -> None:
    """A flag that would be ignored is a mistake."""
    for name in names.keys() - settings.in_force().keys():
        if needs := settings.parameters()[name].needs:
            typed = f"no_{name}" if names[name] is False else name
            other, value = needs
            if value is ...:
                raise InputError(f"has no effect without `{other}`", typed)
            raise InputError(f"has no effect without `{other}` {value}", typed)
