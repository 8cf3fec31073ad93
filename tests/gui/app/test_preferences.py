import pytest


def test_the_window_remembers(launch):
    first = launch()
    first.go_to("bias")
    first.type(estimate="1.5", p="0.01")
    first.window.close()
    second = launch()
    assert second.tab.tool.name == "bias"
    assert (second.tab.frame.settings.estimate, second.tab.frame.settings.p) == (1.5, 0.01)


@pytest.mark.parametrize(
    "damage",
    [b"\xff\x00[[[=", b"[General]\ntab=a,b\ngeometry=zz\n[last]\nsimulate=format = 9", None],
)
def test_damaged_or_unwritable_memory_does_not_stop_it(launch, tmp_path, damage):
    path = tmp_path / "window.ini"
    path.write_bytes(damage) if damage else path.mkdir()
    user = launch()
    assert user.tab.frame.finished
    assert user.window.close()
