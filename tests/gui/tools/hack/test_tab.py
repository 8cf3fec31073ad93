from PySide6.QtCore import Qt

from engine.tools.hack import TOOL
from engine.tools.scenarios import write_scenario


def play(user, *buttons):
    for each in buttons:
        user.click(each)
        user.settle()


def test_from_a_null_result_to_a_paper_a_thousand_labs_and_a_field(user):
    tab = user.go_to("hack")
    user.settle()
    desk = tab.desk
    assert not any([tab.form.isVisible(), desk.publish.isEnabled(), desk.labs.isVisible()])
    play(user, desk.outcomes[1], desk.drop, desk.add)
    assert "Significant" in user.words()
    play(user, desk.publish)
    assert "no effect at all" in user.words()
    assert not desk.drop.isEnabled()

    tab.controls.speed.setCurrentText("As fast as possible")
    play(user, desk.labs)
    hacked = tab.frame.summary
    assert (hacked["most_tests"], hacked["studies"]) == (8, 1000)
    assert hacked["share_significant"] > 0.2
    play(user, user.field("preregistered"))
    assert tab.frame.summary["share_significant"] == hacked["share_significant_as_planned"]
    play(user, user.field("preregistered"))

    user.click(tab.send)
    field = user.tab.settings()
    assert (field.design, field.outcomes, field.peeks, field.mu) == ("two-groups", 2, 1, 0)
    user.tab.player.stop()


def test_a_saved_study_reopens_where_it_was_left(user, tmp_path):
    tab = user.go_to("hack")
    play(user, tab.desk.parts[2], tab.desk.add)
    write_scenario(path := tmp_path / "mine.toml", TOOL, tab.settings())
    words = user.words()
    play(user, tab.desk.another)
    assert "socks" in tab.desk.question.text()
    assert tab.desk.parts[0].isChecked()
    user.drop(path)
    assert user.words() == words
    assert tab.desk.parts[2].isChecked()


def test_it_can_be_played_from_the_keyboard(user):
    tab = user.go_to("hack")
    user.settle()
    tab.desk.outcomes[0].setFocus()
    user.key(Qt.Key.Key_Down)
    tab.desk.file_away.setFocus()
    assert user.key(Qt.Key.Key_Space) is tab.desk.labs
    assert tab.settings().moves == ("outcome-2", "file-away")


def test_a_lesson_can_hold_the_desk(user):
    tab = user.go_to("hack")
    tab.load(TOOL.settings.of(), held=True)
    assert not tab.desk.isEnabled()
    tab.unlock()
    user.click(tab.controls.run)
    assert tab.desk.isEnabled()
    tab.player.stop()
