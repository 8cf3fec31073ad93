import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from tests.gui.tools.analyse.typist import (
    TABLE,
    D,
    choose,
    click_cell,
    estimates,
    fixed,
    paste,
    type_cells,
)

AS_PASTED = [0.3, 0.1, 0.5, 0.2]


def test_a_cell_is_fixed_undone_and_redone(user):
    paste(user)
    assert fixed(user) == pytest.approx(87.5 / 250)
    type_cells(user, 0, D, "0.6")
    assert fixed(user) == pytest.approx(117.5 / 250)
    assert user.tab.editor.grid.currentIndex().row() == 1
    user.press("Ctrl+Z")
    assert estimates(user) == AS_PASTED
    user.press("Ctrl+Y")
    assert estimates(user) == [0.6, *AS_PASTED[1:]]
    user.click(user.tab.editor.undo)
    type_cells(user, 1, D, "0,4")
    assert estimates(user) == [0.3, 0.4, 0.5, 0.2]
    assert not user.tab.editor.redo.isEnabled()


def test_a_tick_stays_with_its_row(user):
    paste(user)
    frame = click_cell(user, 2, 0)
    assert frame.settings.left_out.ticked_out == ("Cruz",)
    assert fixed(user) == pytest.approx(37.5 / 150)
    type_cells(user, 2, 1, "Cole")
    click_cell(user, 0, 1)
    user.click(user.tab.editor.remove_rows)
    assert estimates(user) == [0.1, 0.2]
    click_cell(user, 1, 0)
    assert user.settle().settings.studies.labels == ("Bell", "Cole", "Diaz")


def test_a_table_is_typed_from_nothing(user):
    user.press("Ctrl+N")
    assert user.settle() is None
    assert "empty" in user.tab.results.veil.text
    assert not user.tab.unsaved()
    type_cells(user, 0, 1, "Ames", "2001", "0.4", "0.2")
    type_cells(user, 1, 1, "Bell", "2002", "0.1", "0.1")
    assert fixed(user) == pytest.approx(20 / 125)
    type_cells(user, 2, 1, "Ames", "2001", "0.3", "0.2")
    assert (user.tab.frame.summary["k"], user.tab.frame.summary["clusters"]) == (3, 2)


def test_counts_are_typed_and_their_measure_chosen(user):
    choose(user.go_to("analyse").new_button.menu(), "Events in two groups")
    type_cells(user, 0, 1, "Ames", "2001", "10", "50", "20", "50")
    assert estimates(user) == pytest.approx([math.log((10 / 40) / (20 / 30))])
    user.press("F4")
    user.pick(user.tab.choosers.boxes["measure"], "Risk ratio")
    assert estimates(user) == pytest.approx([math.log(0.5)])


def test_cells_are_copied_pasted_and_cleared(user):
    paste(user)
    click_cell(user, 3, D)
    QApplication.clipboard().setText("0.7\t0.3\n0.8\t0.4\n")
    QTest.keySequence(user.tab.editor.grid, "Ctrl+V")
    assert estimates(user) == [0.3, 0.1, 0.5, 0.7, 0.8]
    click_cell(user, 0, D)
    QTest.keySequence(user.tab.editor.grid, "Ctrl+C")
    assert QApplication.clipboard().text() == "0.30\n"
    user.key(Qt.Key.Key_Delete)
    assert [row for row, _ in user.settle().settings.studies.skipped] == [2]


def test_rows_are_filtered_and_groups_compared(user):
    paste(user)
    user.press("F4")
    choosers = user.tab.choosers
    assert choosers.only.isVisible()
    user.pick(choosers.boxes["by"], "lab")
    groups = user.settle().summary["groups"]
    found = {group["name"]: group["methods"]["fixed"]["estimate"] for group in groups}
    assert found == pytest.approx({"north": 0.4, "south": 0.15})
    choose(choosers.filters, "lab", "south")
    assert (estimates(user), choosers.only.text()) == ([0.1, 0.2], "lab: south")
    user.press("Ctrl+Z")
    assert (estimates(user), choosers.only.text()) == (AS_PASTED, "All rows")


def test_outcomes_are_never_pooled_by_lifting_a_filter(user):
    rows = "A,death,0.1,0.1\nB,death,0.2,0.1\nA,pain,0.7,0.1\nB,pain,0.8,0.1\n"
    assert paste(user, f"study,outcome,d,se\n{rows}") is None
    user.pick(answers := user.tab.editor.answers, answers.itemText(0))
    assert estimates(user) == [0.1, 0.2]
    choose(user.tab.choosers.filters, "All rows")
    assert user.settle() is None
    answers.activated.emit(1)
    assert estimates(user) == [0.7, 0.8]


def test_a_column_is_added(user):
    paste(user)
    choose(user.tab.editor.column_menu(1), "Add a column…")
    user.dialog(QInputDialog).setTextValue("age")
    user.dialog(QInputDialog).accept()
    assert type_cells(user, 0, 6, "old").settings.table.sheet.body[0][-1] == "old"


def test_a_slip_that_changes_the_conclusion_is_marked(user):
    paste(user, "study,d,se\n" + "".join(f"S{n}x,0.{60 + n},0.1\n" for n in range(6)))
    assert not user.tab.editor.grid.cells.remarks.suspect
    type_cells(user, 4, 2, "6.5")
    cells = user.tab.editor.grid.cells
    washes = [cells.data(cells.index(row, 2), Qt.ItemDataRole.BackgroundRole) for row in range(6)]
    assert [row for row, wash in enumerate(washes) if wash] == [4]
    assert user.tab.editor.status.text().startswith("Row 6 ")


def test_edits_go_to_a_new_file_and_never_to_the_source(user, chooses, tmp_path):
    (source := tmp_path / "mine.csv").write_text(TABLE)
    user.drop(source)
    assert type_cells(user, 0, D, "-0.6").settings.studies.source == "mine.csv (edited)"
    chooses(source)
    user.click(user.tab.editor.save)
    user.settle()
    assert "never changes" in user.dismiss()
    user.press("Ctrl+T")
    user.settle()
    assert "never changes" in user.dismiss()
    assert (source.read_text(), len(user.tab.unsaved())) == (TABLE, 1)
    chooses(copy := tmp_path / "copy.csv")
    user.click(user.tab.editor.save)
    user.settle()
    assert copy.read_text("utf-8-sig") == TABLE.replace("0.30", "-0.6")
    assert not user.tab.unsaved()
