"""Slow work with a way to cancel it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from gui.widgets.basics import label
from gui.widgets.worker import Clock, Job

Result = TypeVar("Result")
PATIENCE = 300  # milliseconds before the dialog shows, and between its updates


def wait_for(
    parent: QWidget,
    doing: str,
    work: Callable[[Clock], Result],
    then: Callable[[Result], object],
    most: int = 0,
) -> None:
    """Do `work` off the GUI thread. Its checkpoint counts rows, or up to `most`."""
    dialog = QProgressDialog(parent, maximum=0)
    dialog.setWindowTitle("File Drawer")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setLabel(words := label(doing, wrap=False))
    dialog.reset()  # or it would show itself after four seconds
    ticker = QTimer(dialog, interval=PATIENCE)

    def close() -> None:
        ticker.stop()
        dialog.hide()
        dialog.deleteLater()

    def finished(result: Result) -> None:
        dialog.hide()
        then(result)

    def tick() -> None:
        if most and job.clock.count:
            dialog.setMaximum(most)
            dialog.setValue(job.clock.count)
        elif job.clock.count:
            words.setText(f"{doing} {job.clock.count:,} rows so far.")
        dialog.show()

    job = Job(dialog, lambda clock: [work(clock)], finished, close)
    dialog.canceled.connect(job.clock.cancel)
    dialog.canceled.connect(close)
    ticker.timeout.connect(tick)
    ticker.start()
