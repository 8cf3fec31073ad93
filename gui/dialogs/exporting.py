"""Getting a frame out of the window: as a figure, onto the clipboard, or as a table."""

from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QApplication, QWidget

from engine.files.spreadsheet import write_csv
from gui.dialogs import paths
from gui.dialogs.toast import confirm
from gui.dialogs.waiting import wait_for
from gui.export.page import Page
from gui.presentation.frame import AnyFrame


def rendered(frame: AnyFrame, page: Page, panel: str | None, widest: int | None = None) -> QImage:
    """Call this off the GUI thread: matplotlib is slow to import."""
    from gui.export.figure import render

    QImageReader.setAllocationLimit(0)  # the page has a limit of its own
    return QImage.fromData(render(frame, page, panel, "png", widest))


def copy_figure(parent: QWidget, frame: AnyFrame, page: Page, panel: str | None) -> None:
    def copy(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        confirm(parent, "Figure copied.")

    wait_for(parent, "Drawing the figure…", lambda _: rendered(frame, page, panel), copy)


def export_table(parent: QWidget, frame: AnyFrame, name: str) -> None:
    if path := paths.to_save(parent, "CSV table", f"{frame.tool.name}-{name}.csv"):
        chunks = frame.tool.exports[name].chunks(frame.settings, frame.now)
        wait_for(
            parent,
            f"Writing {path.name}…",
            lambda clock: write_csv(path, chunks, clock.checkpoint),
            lambda _: confirm(parent, f"Saved {path.name}."),
        )
