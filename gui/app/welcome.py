"""An offer above the tabs at launch, which stands in the way of nothing."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gui.widgets.basics import button, label, row

WELCOME = "New here? A two-minute tour shows what publication bias is, and how this window works."
WELCOME_BACK = "You were in the lesson “{title}”. Your answers are kept."


class Banner(QFrame):
    def __init__(self, words: str, verb: str, accept: Callable[[], None]) -> None:
        super().__init__()
        self.accept = button(verb, accept)
        self.decline = button("No, thanks", self.hide, "It stays in the Lessons menu")
        layout = row(label(words), self.accept, self.decline)
        layout.setContentsMargins(14, 4, 8, 4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
