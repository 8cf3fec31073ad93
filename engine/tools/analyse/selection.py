"""Which of a table's studies are analysed, and in which groups."""

from typing import NamedTuple

from engine.arrays import Ints


class Group(NamedTuple):
    name: str
    members: Ints  # places in the studies in use


class LeftOut(NamedTuple):
    """Rows that could be read, and that the user chose not to use."""

    ticked_out: tuple[str, ...] = ()  # their labels
    filtered: int = 0  # how many do not match `only`
    hidden: int = 0  # how many were hidden in the workbook
