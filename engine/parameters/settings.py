"""Settings: a frozen, always valid set of declared parameters."""

import dataclasses
import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import MappingProxyType
from typing import Any, Self

from engine.errors import InputError
from engine.parameters.kinds import Kind


class Section(StrEnum):
    """Where a parameter stands in a form. All but the first fold away under "More"."""

    FIRST = ""
    WORLD = "The world"
    PUBLICATION = "Publication"
    HACKING = "P-hacking"
    LEARNERS = "Readers"
    RESULT = "The result"
    TABLE = "The table"
    WHAT_IF = "What if"
    PICTURE = "The picture"


@dataclass(frozen=True)
class Parameter:
    label: str
    help: str
    kind: Kind
    default: Any
    section: Section = Section.FIRST
    one_of: str = ""  # parameters that share this name are alternatives: exactly one is given
    needs: tuple[str, Any] | None = None  # it counts only if another has this value; ... is any
    example: Any = None  # what to offer when this alternative is picked
    blank: str = ""  # what it means to give no value, where that is allowed
    display: bool = False  # it changes the picture, and not the run
    captioned: bool = True  # false where the picture itself shows it
    slider: tuple[float, float] | None = None  # the usual range, for a main field
    in_form: bool = True  # false where the tab has a control of its own for it

    @property
    def optional(self) -> bool:
        return bool(self.one_of or self.blank)

    def counts(self, values: Mapping[str, Any]) -> bool:
        if self.needs is None:
            return True
        other, wanted = self.needs
        return values.get(other) is not None if wanted is ... else values.get(other) == wanted


def declare(default: Any, label: str, kind: Kind, help: str, **traits: Any) -> Any:
    """A dataclass field that carries its `Parameter`."""
    parameter = Parameter(label, help, kind, default, **traits)
    return dataclasses.field(default=default, metadata={"parameter": parameter})


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a parameter's name to a kind's complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(error.problem, error.field or name) from None


@dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        given: dict[str, str] = {}
        for name, parameter in self.parameters().items():
            value = getattr(self, name)
            if value is None and parameter.optional:
                continue
            with blaming(name):
                object.__setattr__(self, name, parameter.kind.accept(value))
            if parameter.one_of and (rival := given.setdefault(parameter.one_of, name)) != name:
                raise InputError(f"cannot be given together with `{rival}`: choose one", name)
        for name, parameter in self.parameters().items():
            if parameter.one_of and parameter.one_of not in given:
                raise InputError("needs a value", name)
        self.check()

    def check(self) -> None:
        """Refuse values that are each allowed, but not together."""

    @classmethod
    @cache
    def parameters(cls) -> Mapping[str, Parameter]:
        """In the order shown. A subclass may change an inherited default by plain assignment."""
        declared: dict[str, Parameter] = {}
        for base in reversed(cls.__mro__[:-1]):
            traits = {field.name: field.metadata for field in dataclasses.fields(base)}
            for name in inspect.get_annotations(base):
                if traits[name]:
                    declared.pop(name, None)
                    declared[name] = traits[name]["parameter"]

        def place(name: str) -> tuple[int, bool, bool]:
            parameter = declared[name]
            return list(Section).index(parameter.section), parameter.display, name == "seed"

        return MappingProxyType(
            {
                name: dataclasses.replace(declared[name], default=getattr(cls, name))
                for name in sorted(declared, key=place)
            }
        )

    @classmethod
    def of(cls, **changes: Any) -> Self:
        """The defaults with these changes. Giving one alternative clears the others."""
        defaults = {name: parameter.default for name, parameter in cls.parameters().items()}
        return cls._built(defaults, changes)

    def changed(self, **changes: Any) -> Self:
        return self._built(self.values(), changes)

    @classmethod
    def _built(cls, values: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        parameters = cls.parameters()
        chosen = {parameters[name].one_of for name, value in changes.items() if value is not None}
        cleared = {name: None for name, p in parameters.items() if p.one_of and p.one_of in chosen}
        return cls(**{**values, **cleared, **changes})

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.parameters()}

    def in_force(self) -> dict[str, Any]:
        """The values that are given and that count."""
        values = self.values()
        return {
            name: values[name]
            for name, parameter in self.parameters().items()
            if values[name] is not None and parameter.counts(values)
        }

    def captioned(self) -> dict[str, Any]:
        """What a reader of a printed figure needs to know."""
        parameters = self.parameters()
        return {name: v for name, v in self.in_force().items() if parameters[name].captioned}

    def for_sharing(self) -> Self:
        """Without the user's own words, where the results do not need them."""
        return self

    def runs_like(self, other: "Settings") -> bool:
        """Whether the two differ at most in how the run is shown."""
        return all(
            parameter.display or getattr(self, name) == getattr(other, name)
            for name, parameter in self.parameters().items()
        )

    @property
    def seconds(self) -> float:
        """Roughly how long the run takes. Quick ones are run without being asked."""
        return 0.0
