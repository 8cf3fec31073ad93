import re

import numpy as np

from engine.stream import finish
from engine.tables import find_reading, paste_sheet, read_studies
from engine.tools.tool import tool_named
from gui.presentation.axes import ticks
from tests.engine.running import frame_of


def finished(name, **changes):
    tool = tool_named(name)
    settings = tool.settings.of(**changes)
    return frame_of(tool, settings, finish(tool.start(settings)))


def table_of(estimate, se):
    sheet = paste_sheet(
        "\n".join(["d\tse", *(f"{d}\t{s}" for d, s in zip(estimate, se, strict=True))])
    )
    return read_studies(sheet, find_reading(sheet))


def check(frame):
    for panel in frame.chart.panels:
        for axis in (panel.x, panel.y):
            assert np.isfinite([axis.low, axis.high]).all()
            assert axis.low != axis.high
            labels = [label for _, label in ticks(axis, axis.low, axis.high, 60) if label]
            assert len(set(labels)) == len(labels)
    text = " ".join(
        [frame.commentary.text(), *(table.text() for table in frame.commentary.tables.values())]
    )
    assert not re.search(r"\b(nan|inf|None)\b(?! is)", text)
