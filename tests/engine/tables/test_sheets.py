import datetime
import zipfile

import pytest
from openpyxl import Workbook

from engine.errors import InputError
from engine.tables import Sheet, find_reading, first_usable, paste_sheet, read_sheets, read_studies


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


def test_a_header_on_two_rows_names_each_group():
    sheet = paste_sheet(",Control,,Drug,\nStudy,Events,Total,Events,Total\nA,9,50,3,50")
    assert sheet.headers[1:] == ("Control Events", "Control Total", "Drug Events", "Drug Total")
    assert read_studies(sheet, find_reading(sheet)).estimate[0] < 0


def test_semicolons_mean_decimal_commas():
    sheet = paste_sheet("d;se\n1,234;1,118\n2,105;1,287")
    assert read_studies(sheet, find_reading(sheet)).estimate.tolist() == [1.234, 2.105]


def test_a_huge_cell_is_not_blamed_on_a_quotation_mark():
    with pytest.raises(InputError, match="Row 3 has a cell longer than the limit"):
        paste_sheet("study,d,se\nA,0.5,0.2\n" + "x" * 200_000 + ",0.5,0.2\n")
    with pytest.raises(InputError, match="Row 2 has a quotation mark"):
        paste_sheet('study,d,se\n"A,0.5,0.2\n' + "B,0.5,0.2\n" * 20_000)


@pytest.mark.parametrize("end", ["", "x"])
def test_one_long_row_adds_no_columns(end):
    sheet = paste_sheet("d\tse\n0.5\t0.2" + "\t" * 16_000 + end + "\n0.4\t0.1" * 5)
    assert (sheet.headers, len(sheet.body)) == (("d", "se"), 6)


@pytest.mark.parametrize("stray", [None, "XFD1", "XFD4", "XFD5000", "A1048576", "XFD1048576"])
def test_hidden_rows_errors_and_dates_whatever_stray_cell_there_is(tmp_path, stray):
    book = Workbook()
    date = datetime.date(2024, 5, 1)
    for row in (["study", "d", "se"], ["A", 0.5, 0.2], ["B", 0.4, 0.1], ["C", "#DIV/0!", date]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    if stray:
        book.active[stray] = "x"
        other = book.create_sheet("Other", 0)
        other["A1"], other[stray] = "Notes", "x"
    book.save(tmp_path / "studies.xlsx")
    sheets = read_sheets(tmp_path / "studies.xlsx")
    sheet = sheets[first_usable(sheets)]
    studies = read_studies(sheet, find_reading(sheet))
    assert (sheet.hidden, studies.rows.tolist(), sheet.body[2][2]) == ({3}, [2, 3], "2024-05-01")
    assert studies.skipped[0] == (4, "“d” holds the spreadsheet error “#DIV/0!”")
    assert "Used 1 of the workbook's hidden rows." in studies.notes
    assert len(sheet.headers) <= 4


def test_an_opendocument_sheet_with_a_hidden_row_and_a_stray_cell(tmp_path):
    def row(*cells, attributes=""):
        return f"<t:table-row {attributes}>{''.join(cells)}</t:table-row>"

    def text(words):
        return f'<t:table-cell o:value-type="string"><x:p>{words}</x:p></t:table-cell>'

    half = '<t:table-cell o:value="0.54" t:number-columns-repeated="2"><x:p>,5</x:p></t:table-cell>'
    rows = [
        row(text("d"), text("se")),
        row(half, attributes='t:number-rows-repeated="2"'),
        row(half, attributes='t:visibility="filter"'),
        row("<t:table-cell/>", attributes='t:number-rows-repeated="1000000"'),
        row('<t:table-cell t:number-columns-repeated="16000"/>', text("x")),
    ]
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        content = f'<o:body {spaces}><t:table t:name="Data">{"".join(rows)}</t:table></o:body>'
        archive.writestr("content.xml", content)
    (sheet,) = read_sheets(tmp_path / "a.ods")
    assert (sheet.name, sheet.rows, sheet.hidden) == ("Data", (2, 3, 4), {4})
    assert sheet.body == ((0.54, 0.54),) * 3


def test_a_damaged_workbook_gets_a_clean_message(tmp_path):
    book = Workbook()
    book.active.append(["d", "se"])
    book.save(path := tmp_path / "a.xlsx")
    whole = path.read_bytes()
    for cut in range(0, len(whole), 211):
        path.write_bytes(whole[:cut] + b"\0" * 40 + whole[cut + 40 :])
        with pytest.raises(InputError):
            read_sheets(path)


@pytest.mark.parametrize(("sizes", "read"), [("306 2.498", [306, 2498]), ("30.000 9.000", [30, 9])])
def test_counts_may_group_their_thousands_with_points(sizes, read):
    sheet = paste_sheet("ai;n1i;ci;n2i\n" + "".join(f"3;{n};4;50\n" for n in sizes.split()))
    assert read_studies(sheet, find_reading(sheet)).sizes.first.tolist() == read


def test_a_count_kept_as_text_among_a_workbooks_numbers():
    sheet = Sheet.of("Data", ["r", "n"], [[0.1, 40.0], [0.2, "29.011"]])
    assert read_studies(sheet, find_reading(sheet)).sizes.total.tolist() == [40, 29011]
