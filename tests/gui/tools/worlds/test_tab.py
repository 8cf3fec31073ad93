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


def test_a_world_that_publishes_nothing_is_refused(user):
    user.go_to("worlds")
    user.type(n="10", mu="0", rho="1", alpha="0.0001")
    assert "fewer than 1 study in 1,000" in user.tab.results.veil.text
