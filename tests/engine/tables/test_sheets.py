import datetime

import pytest
from openpyxl import Workbook

from engine.errors import InputError
from engine.tables import find_reading, first_usable, paste_sheet, read_sheets, read_studies


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("study,d,se\rA,0.5,0.2\r", 2),
        ("\ufeffsep=;\nstudy;d;se\nA;0,5;0,2\n;;\n", 3),
        ("Effects of sleep, 2001, 2020\n\nstudy, d, se\n\nA, 0.5, 0.2", 5),
        ("study,d,Uncertainty\n,,se\nA,0.5,0.2", 3),
        ("study  d    se\n  A    0.5  0.2 \n", 2),
    ],
)
def test_the_table_is_found_and_keeps_its_row_numbers(text, row):
    sheet = paste_sheet(text)
    assert (sheet.headers, sheet.rows, sheet.body[0][0]) == (("study", "d", "se"), (row,), "A")


def test_blank_and_repeated_headers_get_names():
    headers = paste_sheet(",d,se,se\n1,0.5,0.2,0.2").headers
    assert headers == ("Column 1", "d", "se (column 3)", "se (column 4)")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_files_in_the_usual_encodings(tmp_path, encoding):
    path = tmp_path / "studies.csv"
    path.write_text("study;d;se\nMüller;0,5;0,2\n", encoding=encoding)
    assert read_sheets(path)[0].body == (("Müller", "0,5", "0,2"),)


def test_a_workbook_with_notes_an_offset_table_and_a_number_turned_date(tmp_path):
    book = Workbook()
    book.active.append(["Coded in", 2024, 5])
    book.create_sheet("Empty")
    data = book.create_sheet("Data")
    for row in (
        [],
        ["study", "d", "se"],
        ["$x$", 1.234, "0,2"],
        ["B", datetime.date(2024, 5, 1), 1],
    ):
        data.append([None, *row])
    book.save(tmp_path / "studies.XLSX")
    sheets = read_sheets(tmp_path / "studies.XLSX")
    sheet = sheets[first_usable(sheets)]
    studies = read_studies(sheet, find_reading(sheet))
    assert (sheet.name, studies.labels, studies.rows[0]) == ("Data", ("$x$",), 3)
    assert (studies.estimate[0], studies.se[0]) == (1.234, 0.2)
    assert studies.skipped == ((4, "“d” holds “2024-05-01”, which is not a number"),)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "d,se\n", "no rows"),
        ("a.xlsx", "d,se\n1,2", "cannot be read as a workbook"),
        ("a.csv", "d,se\n" + "1,2\n" * 100_001, "limit of 100,000 rows"),
    ],
    ids=["empty", "header only", "not a workbook", "too long"],
)
def test_unusable_files_are_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_sheets(tmp_path / name)


def test_long_reads_can_be_cancelled():
    def cancel():
        raise TimeoutError

    text = "d,se\n0.5,0.2"
    with pytest.raises(TimeoutError):
        paste_sheet(text, cancel)
    sheet = paste_sheet(text)
    with pytest.raises(TimeoutError):
        read_studies(sheet, find_reading(sheet), checkpoint=cancel)
