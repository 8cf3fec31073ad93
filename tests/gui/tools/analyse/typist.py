"""Someone at the table's editor."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.gui.user import LEFT, pause

TABLE = """\
study,year,d,se,lab
Zebedee,2001,0.30,0.10,north
Bell,2002,0.10,0.20,south
Cruz,2003,0.50,0.10,north
Diaz,2004,0.20,0.20,south
"""
D = 3  # the grid's column, after the ticks


def paste(user, text=TABLE):
    QApplication.clipboard().setText(text.replace(",", "\t"))
    user.window.tabs.setFocus()
    user.press("Ctrl+V")
    return user.settle()


def click_cell(user, row, column):
    grid = user.tab.editor.grid
    assert grid.isVisible()
    grid.scrollTo(index := grid.cells.index(row, column))
    place = grid.visualRect(index)
    QTest.mouseClick(grid.viewport(), LEFT, pos=QPoint(place.left() + 10, place.center().y()))
    grid.setFocus()
    return user.settle()


def type_cells(user, row, column, *texts):
    """Tab goes from each to the next, and Enter ends the last."""
    click_cell(user, row, column)
    for number, text in enumerate(texts, 1):
        for letter in text:
            QTest.keyClicks(user.window.focusWidget(), letter)
        user.key(Qt.Key.Key_Tab if number < len(texts) else Qt.Key.Key_Return)
    pause(0)
    return user.settle()


def answer(user, text):
    """Press a button of the question on show, and return the question."""
    box = user.dialog(QMessageBox)
    question = box.text()
    (button,) = (each for each in box.buttons() if each.text().replace("&", "") == text)
    user.click(button)
    pause(0)
    user.settle()
    return question


def is_asking(user):
    return any(box.isVisible() for box in user.window.findChildren(QMessageBox))


def choose(menu, *texts):
    path = []  # held, since PySide 6.9 gives up a submenu with the action that led to it
    for text in texts:
        menu.aboutToShow.emit()
        (action,) = (each for each in menu.actions() if each.text() == text)
        path.append(action)
        menu = action.menu()
    path[-1].trigger()


def estimates(user):
    return user.settle().settings.studies.estimate.tolist()


def fixed(user):
    return user.settle().summary["methods"]["fixed"]["estimate"]
