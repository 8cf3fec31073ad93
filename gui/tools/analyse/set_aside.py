"""A notice of unsaved work that a lesson, or a crash, has put out of sight."""

from PySide6.QtWidgets import QFrame

from gui.tabs.document_tab import AnyDocumentTab
from gui.widgets.basics import button, column, label, row


class SetAside(QFrame):
    def __init__(self, tab: AnyDocumentTab) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._tab, self.words = tab, label()
        self.bring_back = button("Bring it back", lambda: tab.take_up(tab.set_aside[0]))
        self.drop = button("Close it…", lambda: tab.drop(tab.set_aside[0]))
        self.setLayout(column(self.words, row(self.bring_back, self.drop), margin=6))
        tab.work_changed.connect(self._refresh)

    def _refresh(self) -> None:
        waiting = self._tab.set_aside
        self.setVisible(bool(waiting))
        if waiting:
            name = self._tab.name_of(waiting[0])
            self.words.setText(f"Your unsaved work on “{name}” is set aside.")
