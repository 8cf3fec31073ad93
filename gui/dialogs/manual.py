"""The manual: the project's own pages in docs/, offline."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from engine import ROOT
from gui.widgets.basics import letters, named, row

DOCS = ROOT / "docs"
ORDER = (
    "window", "glossary", "shortcuts", "workshop", "lessons", "model", "hacking", "calculator",
    "tables", "editing", "review", "averaged", "corrections", "worlds", "commands", "scenarios",
    "installing", "sources", "architecture", "performance",
)  # fmt: skip


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(DOCS / QUrl(name).path()))
        ratio = self.devicePixelRatioF()
        width = min(image.width(), int((self.width() - 70) * ratio))
        scaled = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        scaled.setDevicePixelRatio(ratio)
        return scaled


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str = "window.md") -> None:
        super().__init__(parent)
        self.setWindowTitle("File Drawer manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        paths = sorted(DOCS.glob("*.md"), key=lambda path: (*ORDER, path.stem).index(path.stem))
        self._pages = {path.name: path.read_text(encoding="utf-8") for path in paths}
        self.contents = named(QListWidget(), "Pages")
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.addItems(
            [text.partition("\n")[0].lstrip("# ") for text in self._pages.values()]
        )
        self.contents.setFixedWidth(letters(self, 30))
        self.reader = named(_Reader(openLinks=False), "Page")  # a link never leaves the app
        self.reader.document().setDocumentMargin(16)
        self.setLayout(row(self.contents, self.reader, margin=8))
        self.resize(min(letters(self, 140), parent.width()), parent.height() - 60)
        self.contents.currentRowChanged.connect(self._show_page)
        self.reader.anchorClicked.connect(self._follow)
        self.show()
        self.turn_to(page)

    def turn_to(self, page: str) -> None:
        if page in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(page))

    def _follow(self, link: QUrl) -> None:
        self.turn_to(link.fileName())
        block = self.reader.document().begin()
        while block.isValid():
            anchor = block.text().lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                top = self.reader.document().documentLayout().blockBoundingRect(block).top()
                self.reader.verticalScrollBar().setValue(int(top))
            block = block.next()

    def _show_page(self, index: int) -> None:
        self.reader.setMarkdown(list(self._pages.values())[index])
        document = self.reader.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setCellPadding(4)
                style.setBottomMargin(8)
                frame.setFormat(style)
        self.reader.moveCursor(QTextCursor.MoveOperation.Start)
