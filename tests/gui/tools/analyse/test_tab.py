import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from gui.tools.analyse.preview import Preview
from tests.gui.user import LEFT, wait_until

TABLE = "study;estimate;se\n=A1;0,435;0,1\n<b>B</b>;0,2;0,3\n$x$;;0,2\nTotal;0,41;0,09\n"


def test_pasted_cells_are_previewed_and_every_row_is_accounted_for(user):
    QApplication.clipboard().setText(TABLE.replace(";", "\t"))
    user.window.tabs.setFocus()
    user.press("Ctrl+V")
    user.settle()
    preview = user.dialog(Preview)
    assert preview.read.tables["Studies"].cells.text(0, 4) == "4.35"
    user.click(preview.use)
    frame = user.settle()
    assert frame.settings.table.labels == ("=A1", "<b>B</b>")
    assert "Skipped 2 rows: row 4" in user.words()
    assert "at least 6 studies" in user.words()
    studies = user.tab.results.commentary.tables["Studies"].cells
    assert "&lt;b&gt;" in studies.data(studies.index(1, 0), Qt.ItemDataRole.ToolTipRole)
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in user.tab.findChildren(QLabel)
    )


def test_a_sheet_and_a_role_can_be_changed(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, header in ((book.active, ["d", "se"]), (book.create_sheet("Odd"), ["d", "noise"])):
        for row in (header, [0.5, 0.04], [0.3, 0.09]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    user.drop(tmp_path / "book.xlsx")
    preview = user.dialog(Preview)
    user.pick(preview.sheet, "Odd")
    user.settle()
    assert not preview.use.isEnabled()
    assert "No column is known to hold" in preview.read.words.toPlainText()
    user.pick(preview.cells.cellWidget(0, 1), "Variance")
    user.settle()
    user.click(preview.use)
    assert user.settle().settings.table.se == pytest.approx([0.2, 0.3])


def test_a_cancelled_preview_changes_nothing(user, tmp_path):
    user.go_to("analyse")
    before = user.settle().settings
    (tmp_path / "t.csv").write_text(TABLE)
    user.drop(tmp_path / "t.csv")
    QTest.keyClick(user.dialog(Preview), Qt.Key.Key_Escape)
    assert user.settle().settings is before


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
    assert "1 study gives" in user.words()
