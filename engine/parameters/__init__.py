"""A parameter is declared once. Its field, tooltip, flag, scenario key and checks all follow."""

from engine.parameters.kinds import Choice, Choices, Kind, Number, Numbers, Switch, Text
from engine.parameters.settings import Parameter, Section, Settings, declare

__all__ = [
    "Choice",
    "Choices",
    "Kind",
    "Number",
    "Numbers",
    "Parameter",
    "Section",
    "Settings",
    "Switch",
    "Text",
    "declare",
]
