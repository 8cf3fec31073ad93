from tests.gui.frames import finished


def test_the_file_drawer_says_when_it_shows_a_sample():
    def labels(studies):
        funnel = finished("simulate", view="drawer", studies=studies).chart.panels[0]
        return [mark.text for mark in funnel.marks if hasattr(mark, "text")]

    assert labels(1000) == []
    assert labels(100_000) == ["A fair sample: 1 study in 64"]
