"""The sheets of a workbook, at a cost that follows the cells that are filled.

Calamine reads the values. But it lays each sheet out as a full rectangle, which one stray cell can
make enormous, and it does not say which rows are hidden. So the XML is looked at first.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from xml.etree import ElementTree

from engine.errors import InputError
from engine.tables.cells import Cell, Checkpoint
from engine.tables.loading.layout import MAX_CELLS, Line, check_size, make_sheet
from engine.tables.loading.opendocument import Placed, opendocument_tabs
from engine.tables.sheets import Sheet

MAX_UNPACKED_BYTES = 1_000_000_000
_COLUMN = re.compile(rb""" r=["']([A-Z]{1,3})\d""")
_PLACE = re.compile(rb""" r=["']([A-Z]{1,3})(\d+)["']""")
_FILLED_CELL = re.compile(rb"<((?:\w+:)?)c( [^>]*[^/>])>(.*?)</\1c>", re.DOTALL)
_HIDDEN_ROW = re.compile(rb"""row( [^>]*\bhidden=["'](?:1|true)["'][^>]*)>""")
_ROW_NUMBER = re.compile(rb""" r=["'](\d+)""")
_DATA = re.compile(rb"(<(?:\w+:)?sheetData\b[^>]*>).*(</(?:\w+:)?sheetData>)", re.DOTALL)


@dataclass(frozen=True)
class _Layout:
    """What the XML of one sheet shows."""

    hidden: frozenset[int] = frozenset()
    places: tuple[tuple[int, int], ...] = ()  # where each cell was, if they are now one column


def workbook_sheets(name: str, data: bytes, checkpoint: Checkpoint | None) -> list[Sheet]:
    """Hidden sheets come last."""
    from python_calamine import CalamineError

    damage = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, LookupError)
    try:
        return list(_sheets(name, data, checkpoint))
    except InputError:
        raise
    except (CalamineError, ValueError, RuntimeError, *damage) as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). Open it in a spreadsheet"
            " program and save it as .xlsx or .csv, without a password."
        ) from error


def _sheets(name: str, data: bytes, checkpoint: Checkpoint | None) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    layouts: dict[str, _Layout] = {}
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of 1 GB.")
        if "content.xml" in archive.namelist():
            for title, cells, hidden in opendocument_tabs(archive.open("content.xml"), checkpoint):
                yield replace(_from_cells(title, cells, checkpoint), hidden=hidden)
            return
        data, layouts = _with_layouts(archive, data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for tab in sorted(book.sheets_metadata, key=lambda t: t.visible != SheetVisibleEnum.Visible):
        grid = book.get_sheet_by_name(tab.name, load_merged_cells=False)
        if not grid.start:
            continue
        layout = layouts.get(tab.name, _Layout())
        rows: Iterator[tuple[int, Sequence[object]]]
        rows = enumerate(grid.iter_rows(preserve_errors=True), 1)
        if layout.places:
            placed = ((*layout.places[number - 1], _cell(row[0])) for number, row in rows)
            sheet = _from_cells(tab.name, placed, checkpoint)
        else:
            lines = (
                (number, tuple([each if type(each) is float else _cell(each) for each in row]))
                for number, row in rows
            )
            places = range(grid.start[1], grid.start[1] + grid.width)
            sheet = make_sheet(tab.name, lines, checkpoint, places=places)
        yield replace(sheet, hidden=layout.hidden.intersection(sheet.rows))


def _cell(value: object) -> Cell:
    """Dates, truth values and errors become text, so they never pass for numbers."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float | int) and not isinstance(value, bool):
        return float(value)
    return str(getattr(value, "value", value))


def _from_cells(name: str, cells: Iterable[Placed], checkpoint: Checkpoint | None) -> Sheet:
    rows: dict[int, dict[int, Cell]] = {}
    for number, column, cell in cells:
        if cell != "":
            rows.setdefault(number, {})[column] = cell
    places = sorted({column for row in rows.values() for column in row})
    if len(places) * len(rows) > MAX_CELLS:  # stray columns count only if they are this costly
        check_size(name, len(places), len(rows))
    lines: Iterator[Line] = (
        (number, tuple([row.get(column, "") for column in places])) for number, row in rows.items()
    )
    return make_sheet(name, lines, checkpoint, places=places)


def _with_layouts(archive: zipfile.ZipFile, data: bytes) -> tuple[bytes, dict[str, _Layout]]:
    """The workbook with its sparse sheets packed into one column each, and each sheet's layout."""
    layouts, packed = {}, {}
    for title, path in _sheet_paths(archive):
        xml = archive.read(path)
        tags = _HIDDEN_ROW.findall(xml) if b"hidden=" in xml else []
        hidden = frozenset(int(row[1]) for tag in tags if (row := _ROW_NUMBER.search(tag)))
        places: tuple[tuple[int, int], ...] = ()
        if _is_sparse(xml):
            packed[path], places = _packed(xml)
        layouts[title] = _Layout(hidden, places)
    if packed:
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as target:
            for path in archive.namelist():
                target.writestr(path, packed.get(path) or archive.read(path))
        data = copy.getvalue()
    return data, layouts


def _sheet_paths(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        path = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/")
        if path in archive.namelist():
            yield sheet.get("name", ""), path


def _is_sparse(xml: bytes) -> bool:
    columns = _COLUMN.findall(xml)
    if not columns:
        return False
    last = _PLACE.search(xml, max(xml.rfind(b" r=%c%b" % (mark, columns[-1])) for mark in b"\"'"))
    area = int(last[2] if last else 0) * (max(map(_column_index, set(columns))) + 1)
    return area > 5 * len(columns) + 10_000


def _packed(xml: bytes) -> tuple[bytes, tuple[tuple[int, int], ...]]:
    places, rows = [], []
    for prefix, attributes, content in _FILLED_CELL.findall(xml):
        if place := _PLACE.search(attributes):
            places.append((int(place[2]), _column_index(place[1])))
            moved = attributes.replace(place[0], b' r="A%d"' % len(places))
            cell = b"<%bc%b>%b</%bc>" % (prefix, moved, content, prefix)
            rows.append(b"<%brow>%b</%brow>" % (prefix, cell, prefix))
    return _DATA.sub(lambda data: data[1] + b"".join(rows) + data[2], xml), tuple(places)


def _column_index(name: bytes) -> int:
    """0 for A, and 26 for AA."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(name))) - 1
