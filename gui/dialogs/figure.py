"""The dialog that exports a figure, with a preview of the very file."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from engine.errors import InputError
from gui.dialogs import paths
from gui.dialogs.exporting import copy_figure, rendered
from gui.dialogs.toast import confirm
from gui.dialogs.waiting import wait_for
from gui.export.page import FORMATS, MM_PER_INCH, Page, formats_for, lay_out
from gui.presentation.frame import AnyFrame
from gui.widgets.basics import STRETCH, button, column, holding, label, letters, row
from gui.widgets.forms.editors import DropDown
from gui.widgets.forms.form import Form
from gui.widgets.worker import Clock, Job

PREVIEW = QSize(760, 500)  # pixels, if the screen has room


class FigureDialog(QDialog):
    _last: ClassVar[tuple[Page, str]] = Page.of(), "png"  # a talk needs many alike

    def __init__(self, parent: QWidget, frame: AnyFrame, panel: str | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tab, self._frame, self._job = parent, frame, list[Job]()
        self._page, file_format = self._last
        self.panels, self.formats = DropDown("What to draw"), DropDown("File type")
        self.panels.addItem("All panels", None)
        for name, title in frame.chart.titles.items():
            self.panels.addItem(title, name)
        self.panels.setCurrentIndex(max(self.panels.findData(panel), 0))
        for name in formats_for(frame.tool):
            self.formats.addItem(FORMATS[name], name)
        self.formats.setCurrentIndex(max(self.formats.findData(file_format), 0))
        self.form, self._size = Form(self._page), label(muted=True)
        self.preview = label("Drawing…")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFrameShape(QFrame.Shape.StyledPanel)
        self._room = PREVIEW.boundedTo(self.screen().availableSize() * 0.66)
        self.preview.setFixedSize(self._room + QSize(16, 16))
        self.preview.setAccessibleName("Preview")
        self.save, self.copy = button("Save…", self._save), button("Copy", self._copy)
        self.save.setDefault(True)
        buttons = row(self.save, self.copy, button("Close", self.reject))
        side = holding(column(self.panels, self.formats, self.form, self._size, STRETCH, buttons))
        side.setFixedWidth(letters(self, 36))
        self.setLayout(row(side, self.preview, margin=12, spacing=12))
        for changed in (self.form.edited, self.panels.activated, self.formats.activated):
            changed.connect(self._refresh)
        self.finished.connect(self._cancel)
        self._refresh()

    def _cancel(self) -> None:
        while self._job:
            self._job.pop().cancel()

    def _refresh(self) -> None:
        self._cancel()
        frame, panel, file_format = (
            self._frame,
            self.panels.currentData(),
            self.formats.currentData(),
        )
        self.preview.setEnabled(False)
        try:
            page = self.form.read()
            layout = lay_out(frame.chart, page, panel, file_format)
        except InputError as error:
            self.form.mark(error)
            self._allow(False, "")
            return
        self._page, FigureDialog._last = page, (page.changed(title=None), file_format)
        size = f"{layout.width * MM_PER_INCH:.0f} × {layout.height * MM_PER_INCH:.0f} mm"
        pixels = f"{int(layout.width * layout.dpi)} × {int(layout.height * layout.dpi)} pixels"
        sizes = {"png": f"{size}, {pixels}", "gif": f"Ten seconds, {pixels}. It ends like this."}
        self._allow(True, sizes.get(file_format, size))
        scale = min(self._room.width() / layout.width, self._room.height() / layout.height)
        widest = int(scale * self.devicePixelRatioF() * max(layout.width, layout.height))
        self._job = [
            Job(self, lambda _: [rendered(frame, page, panel, widest)], self._show_preview)
        ]

    def _allow(self, allowed: bool, size: str) -> None:
        self.save.setEnabled(allowed)
        self.copy.setEnabled(allowed)
        self._size.setText(size)

    def _show_preview(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))
        self.preview.setEnabled(True)

    def _copy(self) -> None:
        copy_figure(self._tab, self._frame, self._page, self.panels.currentData())
        self.accept()

    def _save(self) -> None:
        tab, frame, page, panel = self._tab, self._frame, self._page, self.panels.currentData()
        name = f"{frame.tool.name}{f'-{panel}' if panel else ''}.{self.formats.currentData()}"

        def write(path: Path, clock: Clock) -> None:
            from gui.export.saving import save_figure

            save_figure(path, frame, page, panel, clock.checkpoint)

        if path := paths.to_save(self, self.formats.currentText(), name):
            self.accept()
            wait_for(
                tab,
                f"Writing {path.name}…",
                partial(write, path),
                lambda _: confirm(tab, f"Saved {path.name}."),
                most=100,
            )
