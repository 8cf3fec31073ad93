"""Terms explain themselves wherever the pointer rests on them."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QToolTip

from engine.literature.methods import METHODS
from gui.presentation.glossary import meaning_at, meanings


def tip(widget, place):
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, place, widget.mapToGlobal(place))
    )
    return QToolTip.text()


@pytest.mark.parametrize("method", METHODS.values(), ids=list(METHODS))
def test_every_method_gives_its_own_meaning(method):
    assert meanings(method.title) == [f"{method.title}: {method.meaning}"]


def test_the_longest_term_counts_and_parts_of_words_do_not():
    assert meaning_at("the standard errors", 15).startswith("Standard error:")
    assert meaning_at("P-HACKING helps", 0).startswith("P-hacking:")
    assert meanings("A powerful spaghetti isn't dull") == []


def test_a_term_is_explained_in_sentences_tables_axes_and_forms(user):
    results = user.tab.results
    words = results.commentary.words
    cursor = words.document().find("significant")
    cursor.movePosition(QTextCursor.MoveOperation.Left, n=1)
    assert "cut-off" in tip(words.viewport(), words.cursorRect(cursor).center())
    row = user.tab.form.rows["power"]
    assert "Small studies" in tip(row, row.rect().center())
    results = user.go_to("worlds").results
    user.settle()
    plot = results.chart.plot("spread")
    place = plot.place_of(plot.panel.x.low, plot.panel.y.names.index("PET")).toPoint()
    place.setX(place.x() - 15)
    assert METHODS["pet"].meaning[:25] in tip(plot.viewport(), place)
    cells = next(iter(results.commentary.tables.values())).cells
    (pet, *_) = (
        cells.index(row, column)
        for row in range(cells.rowCount())
        for column in range(cells.columnCount())
        if cells.text(row, column) == "PET"
    )
    assert METHODS["pet"].meaning[:25] in cells.data(pet, Qt.ItemDataRole.ToolTipRole)
