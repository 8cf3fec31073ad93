"""Exporting, saving, opening and remembering, through the window."""

import csv
import json

import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gui.dialogs.figure import FigureDialog
from gui.widgets.worker import Job
from main import main
from tests.gui.user import wait_until


def test_a_figure_is_previewed_saved_and_brings_its_run_back(user, chooses, tmp_path):
    user.type(mu="0.3", seed="42")
    exported = user.settle()
    user.click(user.tab.exports[0])
    dialog = user.dialog(FigureDialog)
    user.pick(dialog.formats, "PNG image")
    user.pick(dialog.panels, exported.chart.titles["density"])
    user.type(dialog.form, width="127", height="101.6", dpi="100")
    user.settle()
    assert dialog.preview.pixmap().width() / dialog.preview.pixmap().height() == pytest.approx(
        1.25, abs=0.01
    )
    chooses(path := tmp_path / "belief.png")
    user.click(dialog.save)
    user.settle()
    with Image.open(path) as image:
        assert image.size == (500, 400)
    user.type(mu="1")
    user.go_to("decline")
    user.drop(path)
    assert repr(user.tab.frame.summary) == repr(exported.summary)


def test_too_large_a_figure_is_refused(user):
    user.press("Ctrl+E")
    dialog = user.dialog(FigureDialog)
    user.pick(dialog.formats, "PNG image")
    user.type(dialog.form, width="2000", height="2000", dpi="300")
    assert "100 megapixels" in dialog.form.rows["dpi"].note.text()
    assert not dialog.save.isEnabled()


def test_a_figure_can_be_copied(user):
    user.press("Ctrl+Shift+C")
    user.settle()
    assert QApplication.clipboard().image().width() == 2000


def test_a_table_is_exported_through_the_real_dialog(user, tmp_path):
    def answer():
        dialog = user.dialog(QFileDialog)
        dialog.findChild(QLineEdit).setText(str(tmp_path / "rho 0.5"))
        dialog.accept()

    def look():
        folders.append((dialog := user.dialog(QFileDialog)).directory().path())
        dialog.reject()

    folders = []
    QTimer.singleShot(50, answer)
    user.menus.actions["Export table"].trigger()
    frame = user.settle()
    with (tmp_path / "rho 0.5.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1000
    QTimer.singleShot(50, look)
    user.menus.actions["Open"].trigger()
    assert folders == [tmp_path.as_posix()]
    assert float(rows[-1]["naive_mean_rho_0.5"]) == pytest.approx(
        frame.summary["series"][2]["mean"]
    )


def test_a_figure_is_exported_by_key_from_inside_a_field(user):
    user.field("mu").setFocus()
    user.press("Ctrl+E")
    assert user.dialog(FigureDialog).isVisible()


def test_a_folder_that_cannot_be_written_is_named(user, chooses, tmp_path):
    chooses(tmp_path / "missing" / "studies.csv")
    user.press("Ctrl+T")
    user.settle()
    assert "Cannot write" in user.dismiss()


def test_a_saved_scenario_gives_the_same_numbers_on_the_command_line(
    user, chooses, tmp_path, capsys
):
    user.go_to("decline")
    user.type(beta="0,7", seed="9")
    summary = user.settle().summary
    chooses(path := tmp_path / "mine.toml")
    user.press("Ctrl+S")
    user.settle()
    assert main(["decline", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == summary
    user.type(beta="2")
    recent = user.menus.recent
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert user.settle().summary == summary


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('format = 1\ntool = "simulate"\nmu = 2\nsgima = 3', "Did you mean sigma?"),
        ('format = 1\ntool = "simulate"\nmu = "2"', "mu must be a number"),
        ('format = 3\ntool = "simulate"', "It has format 3"),
    ],
)
def test_a_bad_scenario_leaves_the_settings_alone(user, tmp_path, text, words):
    before = user.tab.frame
    (tmp_path / "bad.toml").write_text(text)
    user.drop(tmp_path / "bad.toml")
    assert words in user.dismiss()
    assert user.tab.frame is before


def test_closing_in_the_middle_of_an_export_cancels_it(user, chooses, tmp_path):
    user.type(studies="5000000")
    user.settle()
    (path := tmp_path / "studies.csv").write_text("old")
    chooses(path)
    user.press("Ctrl+T")
    user.window.close()
    user.window.deleteLater()
    wait_until(Job.all_done, seconds=5)
    assert [each.read_text() for each in tmp_path.glob("*studies*")] == ["old"]
