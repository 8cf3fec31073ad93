"""The one exception that means "the input is at fault", as opposed to the program."""

import re
from collections.abc import Callable


class InputError(ValueError):
    """A problem that the user can fix, in words that say how.

    With a `field`, the problem continues a sentence that starts with that parameter's name:
    InputError("must be above 0, not -1", "sigma"). It may name other parameters in backticks.
    The form, the command line and the scenario reader each put in their own names for them.
    """

    def __init__(self, problem: str, field: str | None = None) -> None:
        super().__init__(f"{field} {problem}" if field else problem)
        self.problem = problem
        self.field = field

    def told(self, name_of: Callable[[str], str] = str) -> str:
        """The whole sentence, with the reader's own name for each parameter."""
        problem = re.sub(r"`(\w+)`", lambda match: name_of(match[1]), self.problem)
        sentence = f"{name_of(self.field)} {problem}" if self.field else problem
        return sentence if sentence.endswith((".", "?")) else f"{sentence}."


def quote(value: object) -> str:
    """A user's value, short enough for a message, and never taken for a parameter's name."""
    text = str(value).replace("`", "'")
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
