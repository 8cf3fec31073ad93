import csv
from pathlib import Path

import numpy as np
import pytest

from engine.files.spreadsheet import write_csv
from engine.tools.registry import TOOLS
from engine.tools.scenarios import read_scenario
from engine.tools.tool import tool_named
from tests.engine.running import run, stopped

SMALL = {
    "simulate": {"studies": 50, "n": 5, "rho": [0, 1]},
    "decline": {"studies": 300},  # more than one chunk
    "worlds": {"worlds": 2, "k": 8, "rho": [0.5]},
}


def saved(path, chunks):
    write_csv(path, chunks)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


@pytest.mark.parametrize(
    ("name", "export"), [(name, export) for name in TOOLS for export in tool_named(name).exports]
)
def test_every_export_reads_back_to_the_last_digit(name, export, tmp_path):
    found = run(name, **SMALL.get(name, {}))
    chunks = found.tool.exports[export].chunks
    rows, table = saved(tmp_path / "a.csv", chunks(found.settings, found.now)), found.table(export)
    assert list(rows[0]) == list(table)
    for header, column in table.items():
        cells = [row[header] for row in rows]
        if column.dtype.kind in "fib":
            assert "nan" not in cells
            np.testing.assert_equal([float(cell or "nan") for cell in cells], column)
        else:
            assert cells == [
                "" if value is None or value != value else str(value) for value in column
            ]
    unstarted = stopped(name, 0, **SMALL.get(name, {}))
    assert len(saved(tmp_path / "a.csv", chunks(unstarted.settings, unstarted.now))) <= len(rows)


def test_labels_stay_text(tmp_path):
    table = read_scenario(
        Path(__file__).parents[1] / "tools" / "format_1" / "analyse.toml"
    ).settings.studies
    found, path = run("analyse", table=table), tmp_path / "a.csv"
    rows = saved(path, found.tool.exports["studies"].chunks(found.settings, found.now))
    assert [row["study"] for row in rows] == ['Müller, "Li"\n& Ó', "'=A1", "'+SUM(A:A)"]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = saved(path, [{"label": [" -1", "@a", "a\r=1"], "number": np.array([-1, np.nan, 2])}])
    assert [list(row.values()) for row in rows] == [["' -1", "-1.0"], ["'@a", ""], ["a\n=1", "2.0"]]


def test_a_cancelled_export_leaves_nothing(tmp_path):
    def cancel(rows):
        if rows == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_csv(tmp_path / "a.csv", [{"x": [1, 2]}] * 3, cancel)
    assert not list(tmp_path.iterdir())
