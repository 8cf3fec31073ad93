"""Projector mode, themes, the keyboard, help and the self-test."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from engine import ROOT
from engine.lessons import built_in
from engine.tools.registry import TOOLS
from engine.tools.tool import tool_named
from gui.app import self_test
from gui.dialogs.manual import Manual
from gui.presentation.chart import Axis, Panel
from gui.presentation.theme import DARK
from gui.widgets.plots.panel import Plot

FIRST_LESSON = next(iter(built_in().values()))


def test_one_key_gives_projector_mode_and_another_leaves_it(user):
    chart = user.tab.results.chart
    usual = chart.plot("mean").fontInfo().pixelSize()
    user.press("F11")
    assert user.window.isFullScreen()
    assert not user.tab.side.isVisible()
    assert chart.plot("mean").fontInfo().pixelSize() >= 1.25 * usual
    user.press("Alt+4")
    assert [chart.plot(name).isVisible() for name in ("mean", "density")] == [False, True]
    user.press("Esc")
    assert chart.plot("mean").isVisible()
    user.press("Esc")
    assert not user.window.isFullScreen()
    assert user.tab.side.isVisible()
    assert chart.plot("mean").fontInfo().pixelSize() == usual


def test_what_is_first_opened_on_the_projector_is_large_too(user):
    usual = user.tab.fontInfo().pixelSize()
    user.press("F11")
    tab = user.go_to("decline")
    user.settle()
    sizes = [
        each.fontInfo().pixelSize() for each in (tab.controls.run, tab.results.chart.plot("time"))
    ]
    user.window.open_lesson(FIRST_LESSON)
    assert min(*sizes, user.window.lessons.page.go.fontInfo().pixelSize()) > usual


def test_a_lesson_and_the_form_both_fit_a_small_laptop(user):
    user.window.open_lesson(FIRST_LESSON)
    user.press("F9")
    user.settle()
    assert user.tab.side.isVisible()
    assert user.window.width() == 1366
    assert user.tab.controls.progress.width() > 40


def test_the_rule_plot_is_in_full_view_under_more(user):
    user.click(user.tab.form.more)
    user.settle()
    plot = user.tab.rule_plot
    assert plot.parentWidget().rect().contains(plot.geometry())


def test_the_plots_follow_the_theme(user):
    user.menus.actions["Dark"].trigger()
    user.settle()
    corner = user.tab.results.chart.plot("mean").grab().toImage().pixelColor(1, 1).name()
    user.menus.actions["Follow the system"].trigger()
    assert corner == DARK.background


@pytest.mark.parametrize("name", TOOLS)
def test_every_control_has_a_name(user, name):
    tab = user.go_to(name)
    assert all(
        each.accessibleName() for kind in (QLineEdit, QComboBox) for each in tab.findChildren(kind)
    )
    buttons = [each for each in tab.findChildren(QAbstractButton) if each.isVisible()]
    assert all(each.accessibleName() or each.text() for each in buttons)


@pytest.mark.parametrize("name", TOOLS)
def test_the_tab_key_goes_all_the_way_round(user, name):
    user.go_to(name)
    user.settle()
    user.press("Ctrl+0")
    visited = []
    while (focused := user.key(Qt.Key.Key_Tab)) not in visited:
        visited.append(focused)
    assert focused is visited[0]
    assert user.tab.results.commentary.words in visited


def test_more_counts_the_settings_that_it_hides(user):
    assert user.tab.form.more.text() == "More"
    user.type(tau="0.1", alpha="0.01")
    assert user.tab.form.more.text() == "More (2 changed)"


def test_the_manual_is_the_docs_folder(user):
    user.press("F1")
    manual = user.dialog(Manual)
    assert manual.contents.count() == len(list((ROOT / "docs").glob("*.md")))
    manual.turn_to("sources.md")
    assert "Esarey" in manual.reader.toPlainText()


def test_the_manual_lists_every_shortcut(user):
    page = (ROOT / "docs" / "shortcuts.md").read_text(encoding="utf-8")
    page = re.sub(
        r"(\w+\+)1 to \w+\+(\d)",
        lambda m: ", ".join(f"{m[1]}{n + 1}" for n in range(int(m[2]))),
        page,
    )
    listed = {
        key
        for cell in re.findall(r"^\| (.+?) \|", page, re.MULTILINE)[1:]
        for key in cell.split(", ")
    }
    actions = user.menus.actions.values()
    assert listed == {
        key.toString(QKeySequence.SequenceFormat.PortableText)
        for each in actions
        for key in each.shortcuts()
    }


def test_the_self_test_passes(qapp):
    report = self_test.self_test()
    assert report.failures == []
    assert (report.tabs, len(report.lessons)) == (list(TOOLS), len(built_in()))


def test_the_self_test_notices_a_wrong_number(qapp, monkeypatch):
    monkeypatch.setattr(self_test, "TOOLS", ["bias"])
    monkeypatch.setattr(self_test, "built_in", dict)
    monkeypatch.setitem(tool_named("bias").known.results, "expected_bias", (0.299, 1e-4))
    report = self_test.self_test()
    assert not report.ok
    assert "expected_bias is 0.301" in report.text()


def test_a_tick_at_the_very_end_of_an_axis_is_drawn(qtbot):
    qtbot.addWidget(plot := Plot())
    plot.resize(400, 120)
    plot.show()
    plot.show_panel(Panel("a", "", Axis("", 0, 1), Axis("", 0.065, 0.15), []))
    picture = plot.grab()
    with QPainter(picture) as painter:
        *_, labels = plot.centralWidget.getItem(0, 0).generateDrawSpecs(painter)
    assert [text for *_, text in labels] == ["0.10", "0.15"]
