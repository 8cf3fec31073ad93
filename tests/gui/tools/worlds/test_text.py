from tests.gui.frames import finished


def test_no_winner_is_named_within_monte_carlo_error():
    text = finished("worlds", rho=[0], n=200, mu=0.1, worlds=600, k=30).commentary.text()
    assert "There is no one winner" in text
    assert "Fixed effect, Random effects" in text
