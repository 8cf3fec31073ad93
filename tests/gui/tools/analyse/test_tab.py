import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.gui.tools.analyse.typist import answer, choose, estimates, paste
from tests.gui.user import LEFT, wait_until

TABLE = "study;estimate;se\n=A1;0,435;0,1\n<b>B</b>;0,2;0,3\n$x$;;0,2\nTotal;0,41;0,09\n"


def workbook(path, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for number in hidden:
            sheet.row_dimensions[number].hidden = True
    book.save(path)
    return path


def test_pasted_cells_are_analysed_at_once_and_every_row_is_accounted_for(user):
    QApplication.clipboard().setText(TABLE.replace(";", "\t"))
    user.window.tabs.setFocus()
    user.press("Ctrl+V")
    studies = user.settle().settings.studies
    assert (studies.labels, estimates(user)) == (("=A1", "<b>B</b>"), [0.435, 0.2])
    editor = user.tab.editor
    assert editor.status.text().startswith("Row 4 is skipped")
    cells = editor.grid.cells
    inks = [cells.data(cells.index(row, 1), Qt.ItemDataRole.ForegroundRole) for row in range(4)]
    assert [ink is not None for ink in inks] == [False, False, True, True]
    assert "&lt;b&gt;" in cells.data(cells.index(1, 1), Qt.ItemDataRole.ToolTipRole)
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in user.tab.findChildren(QLabel)
    )
    assert user.tab.results.width() > 0.58 * user.window.width()


def test_a_sheet_and_a_role_can_be_changed(user, tmp_path):
    body = [[0.5, 0.04], [0.3, 0.09]]
    path = workbook(tmp_path / "book.xlsx", Main=[["d", "se"], *body], Odd=[["d", "noise"], *body])
    user.drop(path)
    editor = user.tab.editor
    user.pick(editor.sheets, "Sheet “Odd”")
    assert user.settle() is None
    assert user.tab.results.veil.text.startswith("book.xlsx, sheet “Odd”: ")
    assert "--" not in user.tab.results.veil.text
    choose(editor.column_menu(2), "Variance")
    assert user.settle().settings.studies.se == pytest.approx([0.2, 0.3])
    assert editor.grid.cells.heading(2).startswith("noise\nVariance")


def test_an_unclear_table_offers_its_readings(user):
    assert paste(user, "study,d,se_d,g,se_g\nA,0.5,0.2,0.48,0.19\nB,0.3,0.1,0.29,0.1\n") is None
    answers = user.tab.editor.answers
    assert answers.isVisible()
    (with_g,) = (at for at in range(answers.count()) if "“g”" in answers.itemText(at))
    answers.activated.emit(with_g)
    assert estimates(user) == [0.48, 0.29]
    assert not answers.isVisible()
    user.press("Ctrl+Z")
    assert user.settle() is None
    assert answers.isVisible()


@pytest.mark.parametrize(
    ("choice", "expected"),
    [("Only the visible rows", [0.5, 0.1]), ("All the rows", [0.5, 0.3, 0.1])],
)
def test_it_asks_about_hidden_rows(user, tmp_path, choice, expected):
    rows = [["d", "se"], [0.5, 0.2], [0.3, 0.1], [0.1, 0.3]]
    user.drop(workbook(tmp_path / "book.xlsx", hidden=[3], Data=rows))
    assert "hides 1 row of its 3" in answer(user, choice)
    assert estimates(user) == expected
    assert user.tab.frame.settings.left_out.hidden == 3 - len(expected)
    assert not user.tab.unsaved()


def test_a_drop_is_accepted(user, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(str(tmp_path / "t.csv"))])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    )
    user.window.dropEvent(drop)
    assert drop.isAccepted()
    assert estimates(user) == [0.435, 0.2]


def test_a_file_that_cannot_be_read_changes_nothing(user, tmp_path):
    before = paste(user).settings
    (tmp_path / "t.xlsx").write_text("no workbook")
    user.drop(tmp_path / "t.xlsx")
    assert "t.xlsx" in user.dismiss()
    assert user.settle().settings is before


@pytest.mark.parametrize(("kind", "start"), [("Web page", b"<!"), ("PDF", b"%PDF")])
def test_the_report_is_saved(user, chooses, tmp_path, kind, start):
    paste(user)
    chooses(path := tmp_path / ("a.pdf" if kind == "PDF" else "a.html"))
    choose(user.tab.report.menu(), kind)
    user.settle()
    assert path.read_bytes().startswith(start)


def test_a_sorted_study_opens_in_the_calculator(user):
    commentary = user.go_to("analyse").results.commentary
    studies = user.settle().now.literature
    table = commentary.tables["Studies"]
    commentary.pages.setCurrentWidget(table)
    header = table.horizontalHeader()
    place = header.rect().center()
    place.setX(header.sectionViewportPosition(4) + 12)
    QTest.mouseClick(header.viewport(), LEFT, pos=place)
    cell = table.visualRect(table.cells.index(0, 0)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=cell)
    QTest.keyClick(table, Qt.Key.Key_Return)
    verdict, lowest = user.settle().now, np.argmin(studies.estimate / studies.se)
    assert user.tab.tool.name == "bias"
    assert verdict.expected_bias == pytest.approx(studies.expected_bias[lowest], rel=1e-4)


def test_a_literature_replays(user):
    tab = user.go_to("analyse")
    user.settle()
    user.click(tab.controls.step)
    wait_until(lambda: tab.frame and tab.frame.now.done == 1)
    assert "1 study" in user.words()


def test_the_slider_goes_back_in_time_and_its_end_means_all(user):
    (slider,) = user.go_to("analyse").form.rows["first"].sliders["first"].sliders
    user.settle()
    assert slider.value() == slider.maximum()
    QTest.keyClick(slider, Qt.Key.Key_Left)
    assert user.settle().now.done == 36
    QTest.keyClick(slider, Qt.Key.Key_Right)
    assert user.settle().settings.first is None
