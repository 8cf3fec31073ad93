"""What each tab has of its own, and what passes between them."""

import pytest


@pytest.mark.parametrize("width", [900, 1366])
@pytest.mark.parametrize("name", ["analyse", "bias", "worlds"])
def test_no_number_in_a_table_is_cut_short(user, name, width):
    user.window.resize(width, 740)
    commentary = user.go_to(name).results.commentary
    user.settle()
    view = commentary.pages.currentWidget()
    for column in range(view.cells.columnCount() - 1):
        assert view.columnWidth(column) >= view.sizeHintForColumn(column)
