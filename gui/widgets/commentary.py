"""The tables and sentences under a chart."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTabWidget, QTextBrowser, QWidget

from gui.presentation.commentary import Commentary
from gui.presentation.glossary import meaning_at
from gui.widgets.basics import explain_on_hover, guarded, row
from gui.widgets.table import TableView

WIDEST_TABLE = 0.7  # of the whole


class CommentaryView(QWidget):
    row_chosen = Signal(str, int)  # the table's name, and the row

    def __init__(self) -> None:
        super().__init__()
        self.pages = QTabWidget(documentMode=True, tabBarAutoHide=True)
        # The Tab key would stick at a bar that is hidden, if it stood in for its pages.
        self.pages.setFocusProxy(None)  # type: ignore[arg-type]
        self.pages.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.pages.currentChanged.connect(self._share_width)
        self.tables: dict[str, TableView] = {}
        self.words = QTextBrowser(openLinks=False)
        self.words.setTabChangesFocus(True)
        self.words.setUndoRedoEnabled(False)
        self.words.setFrameShape(QFrame.Shape.NoFrame)
        self.words.setAccessibleName("What happened")
        self.words.document().setDocumentMargin(8)
        explain_on_hover(self.words.viewport(), self._explain)
        self._said: tuple[str, ...] = ()
        layout = row(self.pages, self.words, spacing=4)
        layout.setStretch(0, 100)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_commentary(self, commentary: Commentary) -> None:
        for name in self.tables.keys() - commentary.tables.keys():
            self.pages.removeTab(self.pages.indexOf(self.tables[name]))
            self.tables.pop(name).deleteLater()
        for name, table in commentary.tables.items():
            (self.tables.get(name) or self._add_table(name)).show_table(table)
        self.words.setVisible(bool(commentary.headline or commentary.paragraphs))
        self.pages.setVisible(bool(commentary.tables))
        self._share_width()
        if (said := (commentary.headline, *commentary.paragraphs)) != self._said:
            self._said = said
            self._write(*said)

    def _add_table(self, name: str) -> TableView:
        view = self.tables[name] = TableView(name)
        view.activated.connect(
            lambda at: self.row_chosen.emit(name, int(view.cells.order[at.row()]))
        )
        view.refitted.connect(self._share_width)
        self.pages.addTab(view, name)
        return view

    def _write(self, headline: str, *paragraphs: str) -> None:
        self.words.clear()
        cursor, spacing, bold = (
            QTextCursor(self.words.document()),
            QTextBlockFormat(),
            QTextCharFormat(),
        )
        spacing.setBottomMargin(5)
        bold.setFontWeight(QFont.Weight.Bold)
        cursor.setBlockFormat(spacing)
        for text, style in ((headline, bold), *((text, QTextCharFormat()) for text in paragraphs)):
            if text and not cursor.atStart():
                cursor.insertBlock(spacing)
            cursor.insertText(text, style)
        self.words.moveCursor(QTextCursor.MoveOperation.Start)

    def _explain(self, place: QPoint) -> list[str]:
        cursor = self.words.cursorForPosition(place)
        return [meaning_at(cursor.block().text(), cursor.positionInBlock())]

    def _share_width(self) -> None:
        if isinstance(view := self.pages.currentWidget(), TableView):
            wanted = max(view.wanted_width, self.pages.tabBar().sizeHint().width())
            beside_words = min(wanted, int(WIDEST_TABLE * self.width()))
            self.pages.setMaximumWidth(self.width() if self.words.isHidden() else beside_words)
            bar = self.pages.tabBar()
            view.show_whole_rows(
                self.height() - (bar.sizeHint().height() if bar.count() > 1 else 0)
            )

    @guarded
    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._share_width()
