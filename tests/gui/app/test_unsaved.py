"""A user's table is never lost unasked, and never left behind."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSettings, Qt

from engine import ROOT
from engine.lessons.lesson import lesson_from
from engine.tools.scenarios import read_scenario
from tests.gui.tools.analyse.typist import (
    TABLE,
    D,
    answer,
    choose,
    click_cell,
    estimates,
    is_asking,
    paste,
    type_cells,
)

AS_PASTED = [0.3, 0.1, 0.5, 0.2]
FORMAT_1 = ROOT / "tests/engine/tools/format_1"
LESSON = lesson_from({"format": 2, "title": "A lesson", "step": [{"mystery": {"k": 200}}]})
REPLACEMENTS = {
    "example": lambda user: user.tab.examples.activated.emit(1),
    "reset": lambda user: user.menus.actions["Reset to defaults"].trigger(),
    "scenario": lambda user: user.drop(FORMAT_1 / "analyse.toml"),
    "table": lambda user: user.drop(ROOT / "assets/literatures/magnesium.csv"),
    "paste": lambda user: paste(user, "d,se\n1,1\n2,1\n"),
    "new": lambda user: user.press("Ctrl+N"),
}
DIE_WITH_A_TABLE = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from engine.tables import paste_sheet
from engine.tables.document import Document
from engine.tools.analyse import TOOL
from engine.tools.scenarios import Scenario
from gui.app.recovery import Recovery
recovery = Recovery(Path(sys.argv[1]))
table = Document(paste_sheet(sys.stdin.read()), "Left behind")
recovery.keep([Scenario(TOOL, TOOL.settings.of(table=table, without="Bell").settled())])
recovery.wait()
os._exit(9)
"""


def traces(folder, word=b"Zebedee"):
    return [path for path in folder.rglob("*") if path.is_file() and word in path.read_bytes()]


def kept(user, folder):
    assert user.window.safekeeping.recovery.wait()
    return traces(folder)


def test_whatever_would_replace_a_table_asks(user):
    paste(user)
    for name, replace in REPLACEMENTS.items():
        replace(user)
        assert "is not saved" in answer(user, "Cancel"), name
        assert estimates(user) == AS_PASTED
    assert user.tab.examples.currentIndex() == -1
    REPLACEMENTS["example"](user)
    answer(user, "Discard")
    assert (user.tab.frame.now.done, user.tab.unsaved()) == (16, [])


def test_only_work_is_asked_about(user, tmp_path):
    user.go_to("analyse")
    user.press("F4")
    click_cell(user, 0, 0)
    (tmp_path / "mine.csv").write_text(TABLE)
    user.drop(tmp_path / "mine.csv")
    assert not is_asking(user)
    type_cells(user, 0, D, "9")
    assert user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()
    click_cell(user, 0, 0)
    assert not user.window.close()


def test_a_cell_that_is_being_typed_in_is_work(user):
    user.go_to("analyse")
    user.press("F4")
    click_cell(user, 0, D)
    user.key(Qt.Key.Key_7)
    assert not user.window.close()
    answer(user, "Cancel")
    assert estimates(user)[0] == 7


def test_quitting_with_a_faulty_field_asks_and_saves(user, chooses, tmp_path):
    paste(user)
    user.press("F4")
    user.type(first="x")
    assert not user.window.close()
    chooses(None)
    answer(user, "Save…")
    assert user.window.isVisible()
    assert not user.window.close()
    chooses(path := tmp_path / "saved.toml")
    answer(user, "Save…")
    assert not user.window.isVisible()
    assert read_scenario(path).settings.studies.estimate.tolist() == AS_PASTED
    assert traces(tmp_path) == [path]


def test_a_failed_save_drops_nothing(user, chooses, tmp_path):
    paste(user)
    user.window.close()
    chooses(tmp_path / "no such folder" / "saved.toml")
    answer(user, "Save…")
    assert "Cannot write" in user.dismiss()
    assert user.window.isVisible()
    assert kept(user, tmp_path)


def test_a_clean_exit_leaves_nothing(launch, tmp_path):
    user = launch()
    paste(user)
    user.press("F4")
    user.type(axis="Zebedee's score")
    (copy,) = kept(user, tmp_path)
    if os.name == "posix":
        assert [path.stat().st_mode & 0o077 for path in (copy, *copy.parents[:2])] == [0, 0, 0]
    user.window.close()
    answer(user, "Discard")
    assert (user.window.isVisible(), traces(tmp_path)) == (False, [])
    assert launch().settle().settings.table.example


def test_a_table_of_any_length_outlives_its_process(launch, tmp_path):
    rows = TABLE + "".join(f"S{n}x,2000,0.{n},0.3,east\n" for n in range(2500))
    command = [sys.executable, "-c", DIE_WITH_A_TABLE, tmp_path / "recovery"]
    assert subprocess.run(command, input=rows, text=True, cwd=ROOT, check=False).returncode == 9
    user = launch()
    assert (estimates(user)[:3], user.tab.frame.now.done) == ([0.3, 0.5, 0.2], 2503)
    assert len(kept(user, tmp_path)) == 1
    user.window.close()
    assert "Left behind" in answer(user, "Discard")
    assert list((tmp_path / "recovery").iterdir()) == []


def test_a_second_window_leaves_the_first_alone(launch, tmp_path):
    first = launch()
    paste(first)
    type_cells(first, 0, D, "0.77")
    copies = kept(first, tmp_path)
    second = launch()
    assert not second.window.safekeeping.has_unsaved
    assert second.window.close()
    assert traces(tmp_path) == traces(tmp_path, b"0.77") == copies != []


def test_a_lesson_only_borrows_the_tab(user, tmp_path):
    paste(user)
    type_cells(user, 0, D, "0.9")
    user.window.start_lesson(LESSON)
    assert len(estimates(user)) > 100
    assert kept(user, tmp_path)
    user.tab.change({"direction": "negative"})
    user.window.lessons.leave()
    assert estimates(user) == [0.9, *AS_PASTED[1:]]
    user.press("Ctrl+Z")
    assert estimates(user) == AS_PASTED


def test_a_table_pasted_during_a_lesson_displaces_none(user):
    paste(user)
    user.window.start_lesson(LESSON)
    paste(user, "d,se\n1,1\n2,1\n")
    user.window.lessons.leave()
    assert estimates(user) == [1, 2]
    user.click(user.tab.notice.bring_back)
    assert estimates(user) == AS_PASTED
    user.window.close()
    answer(user, "Discard")
    answer(user, "Cancel")
    assert len(user.tab.unsaved()) == 2


@pytest.mark.parametrize(("name", "is_own"), [("analyse", True), ("saved_example", False)])
def test_what_the_first_release_remembered_opens_once(launch, tmp_path, name, is_own):
    store = QSettings(str(tmp_path / "window.ini"), QSettings.Format.IniFormat)
    store.setValue("tab", "analyse")
    store.setValue("last/analyse", (FORMAT_1 / f"{name}.toml").read_text("utf-8"))
    store.sync()
    user = launch()
    assert user.settle().now.done == (3 if is_own else 16)
    assert b"studies" not in (tmp_path / "window.ini").read_bytes()
    assert user.window.close() != is_own
    if is_own:
        answer(user, "Discard")
    assert launch().settle().now.done == 37


def test_recent_files_can_be_cleared(user, tmp_path):
    (tmp_path / "Zebedee.csv").write_text("d,se\n1,1\n2,1\n")
    user.drop(tmp_path / "Zebedee.csv")
    user.window.preferences.save()
    (store,) = traces(tmp_path)
    assert os.name != "posix" or store.stat().st_mode & 0o077 == 0
    choose(user.menus.recent, "Clear this list")
    assert traces(tmp_path) == []


def test_it_says_once_if_no_copy_can_be_kept(launch, tmp_path):
    (tmp_path / "recovery").write_text("in the way")
    user = launch()
    paste(user)
    assert not user.window.safekeeping.recovery.wait()
    user.settle()
    assert "would not survive a crash" in user.dismiss()
    type_cells(user, 0, D, "1")
    assert not is_asking(user)
