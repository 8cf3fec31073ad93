"""Reading results out of running text: its terms, then its statements, then what each comes to."""

from engine.effects.printed.results import Assumed, Passage, Result, Units, Unread, read_passage

__all__ = ["Assumed", "Passage", "Result", "Units", "Unread", "read_passage"]
