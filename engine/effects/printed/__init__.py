"""Reading results out of running text: its terms, then its statements, then what each comes to."""

from engine.effects.printed.passage import Assumed, Passage, PrintedResult, Units, Unread
from engine.effects.printed.results import read_passage

__all__ = ["Assumed", "Passage", "PrintedResult", "Units", "Unread", "read_passage"]
