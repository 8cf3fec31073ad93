from PySide6.QtWidgets import QMessageBox

from tests.gui.tools.analyse.typist import paste
from tests.gui.user import wait_until


def test_many_worlds_copies_the_simulation_or_imitates_my_studies(user):
    user.type(n="12", rho="0.7")
    worlds = user.go_to("worlds")
    user.type(worlds="60")
    user.click(worlds.copy_world)
    copied = user.settle().settings
    assert (copied.n, copied.rho, copied.expected_sign_only, copied.worlds) == (
        12,
        (0.7,),
        False,
        60,
    )
    user.click(worlds.like_studies)
    like = user.settle().settings
    assert (like.k, like.mu, like.tau) == (37, 0.219, 0.15)
    assert "Over 60 worlds" in user.words()


def test_an_unclear_table_is_not_imitated(user):
    paste(user, "study,d,se_d,g,se_g\nA,0.5,0.2,0.48,0.19\nB,0.3,0.1,0.29,0.1\n")
    worlds = user.go_to("worlds")
    before = user.settle().settings
    user.click(worlds.like_studies)
    wait_until(lambda: user.window.findChild(QMessageBox))
    assert "first choose how to read it" in user.dismiss()
    assert user.settle().settings == before


def test_a_world_that_publishes_nothing_is_refused(user):
    user.go_to("worlds")
    user.type(n="10", mu="0", rho="1", alpha="0.0001")
    assert "fewer than 1 study in 1,000" in user.tab.results.veil.text
