"""The offer of a tour, above the tabs at the first launch. It stands in the way of nothing."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gui.widgets.basics import button, label, row

WELCOME = "New here? A two-minute tour shows what publication bias is, and how this window works."


class Banner(QFrame):
    def __init__(self, take_tour: Callable[[], None], answered: Callable[[], None]) -> None:
        super().__init__()
        self.tour = button("Take the tour", take_tour)
        self.decline = button("No, thanks", lambda: None, "The tour stays in the Lessons menu")
        layout = row(label(WELCOME), self.tour, self.decline)
        layout.setContentsMargins(14, 4, 8, 4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for each in (self.tour, self.decline):
            each.clicked.connect(self.hide)
            each.clicked.connect(lambda: answered())
