"""The cells of an xlsx workbook, as text. openpyxl is slow to import, so import this only to read one."""

import posixpath
from itertools import product
from typing import NamedTuple, TypeVar

from refaid import limits
from refaid.files import sheet_limits
from refaid.files.sheet_limits import Area, Tally
from refaid.files.workbook_parts import Address, Book, Links, SharedStrings, SheetCells, Styles, Tabs, address_of
from refaid.files.xml_walking import Visitor, XmlWalker
from refaid.files.zips import ZIP_FAULTS, Zip
from refaid.refusal import Refusal
from refaid.words import clean, shorten

_SAVE_AS_CSV = "Save the sheet that you want as CSV."

V = TypeVar("V", bound=Visitor)


class VisibleSheet(NamedTuple):
    """Rows go by their numbers, from 1. Empty rows and columns are left out. An indented cell begins with spaces."""

    title: str
    rows: dict[int, list[str]]
    hidden_rows: set[int]


class _Merge(NamedTuple):
    columns: range
    rows: range


class _Package:
    """The files inside a workbook, by their paths."""

    def __init__(self, name: str, data: bytes) -> None:
        self._zip = Zip(name, data, _SAVE_AS_CSV)
        self._walker = XmlWalker(name, _SAVE_AS_CSV)
        _refuse_other_zips(name, self._zip.members)
        self._paths = {member.lower(): member for member in self._zip.members}

    def read(self, path: str, visitor: V) -> V:
        self._walker.walk(self._zip.read(self._paths[path.lower()]), visitor)
        return visitor

    def read_if_there(self, path: str, visitor: V) -> V:
        return self.read(path, visitor) if path.lower() in self._paths else visitor


def worksheets(name: str, data: bytes) -> list[VisibleSheet]:
    try:
        return _sheets_in(name, _Package(name, data))
    except (*ZIP_FAULTS, LookupError) as error:
        # A part or an attribute is missing, or there is no number where one must be.
        raise Refusal(f"{name} is not an xlsx workbook that can be read. Save it again as xlsx or CSV.") from error


def _refuse_other_zips(name: str, members: list[str]) -> None:
    if any(member.startswith("xl/") for member in members):
        return
    if any(member.lower().endswith(".ros") for member in members):
        raise Refusal(f"{name} is an army list, not a table. Bring it into a game with import.")
    if "content.xml" in members or any(member.startswith(("Index/", "word/")) for member in members):
        raise Refusal(f"{name} is a kind of document that refaid cannot read. Copy its table, or export it as CSV.")
    raise Refusal(f"{name} is a zip archive, not a spreadsheet. Unpack it, and name the file inside.")


def _sheets_in(name: str, package: _Package) -> list[VisibleSheet]:
    main = _path("", package.read_if_there("_rels/.rels", Links()).first("officeDocument") or "xl/workbook.xml")
    folder, file = posixpath.split(main)
    links = package.read(_path(folder, f"_rels/{file}.rels"), Links())
    tabs = package.read(main, Tabs())
    if len(tabs.visible) > sheet_limits.SHEETS:
        raise Refusal(
            f"{name} has {len(tabs.visible):,} sheets, and the limit is {sheet_limits.SHEETS:,}. {_SAVE_AS_CSV}"
        )
    shared = package.read_if_there(_path(folder, links.first("sharedStrings") or "sharedStrings.xml"), SharedStrings())
    styles = package.read_if_there(_path(folder, links.first("styles") or "styles.xml"), Styles())
    book = Book(name, shared.strings, styles, tabs.epoch, Tally(name))
    area, merger = Area(name), _Merger(name, book.tally)
    sheets: dict[str, VisibleSheet] = {}
    for number, (written_title, link) in enumerate(tabs.visible, 1):
        if links.kinds.get(link) != "worksheet":
            continue
        sheet = package.read_if_there(_path(folder, links.targets[link]), SheetCells(book))
        merger.fill(sheet)
        title = shorten(clean(written_title), limits.NAME_LENGTH) or "Sheet"
        while title in sheets:
            title = f"{title} ({number})"
        sheets[title] = VisibleSheet(title, _rows_of(sheet.cells, area), sheet.hidden_rows)
    return list(sheets.values())


def _path(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(folder, target)).lstrip("/")


def _rows_of(cells: dict[Address, str], area: Area) -> dict[int, list[str]]:
    numbers = sorted({address.row for address in cells})
    columns = sorted({address.column for address in cells})
    area.add(len(numbers), len(columns))
    places = {column: place for place, column in enumerate(columns)}
    rows = {number: [""] * len(columns) for number in numbers}
    for address, text in cells.items():
        rows[address.row][places[address.column]] = text
    return rows


class _Merger:
    """A workbook keeps the value of merged cells in the top left one alone. This gives it to the others."""

    def __init__(self, name: str, tally: Tally) -> None:
        self._name, self._tally = name, tally
        self._cells_merged = 0

    def fill(self, sheet: SheetCells) -> None:
        if not sheet.merges:
            return
        # From the left, as what lies to the left of a merge settles how it is filled.
        merges = sorted(map(self._counted, sheet.merges), key=lambda merge: merge.columns.start)
        for merge in merges:
            _clear_covered_cells(sheet.cells, merge)
        # Going from the right leaves each row with its first filled column.
        first_columns: dict[int, int] = dict(sorted(sheet.cells, reverse=True))
        last_row = max(first_columns, default=0)
        for merge in merges:
            left = merge.columns.start
            text = sheet.cells.get(Address(merge.rows.start, left))
            if not text:
                continue
            # A side merged down its units belongs to each.
            for row in range(merge.rows.start, min(merge.rows.stop, last_row + 1)):
                first_columns[row] = min(left, first_columns.get(row, left))
                # A result merged across columns belongs to each. A title, with no roll to its left, stays one cell.
                for column in merge.columns if first_columns[row] < left else [left]:
                    if Address(row, column) not in sheet.cells:
                        self._tally.add(1, len(text))
                        sheet.cells[Address(row, column)] = text

    def _counted(self, reference: str) -> _Merge:
        first, _, last = reference.partition(":")
        top, left = address_of(first)
        bottom, right = address_of(last or first)
        if bottom < top or right < left:
            raise ValueError("A range of merged cells runs backwards.")
        merge = _Merge(range(left, right + 1), range(top, bottom + 1))
        self._cells_merged += len(merge.rows) * len(merge.columns)
        if self._cells_merged > limits.SHEET_CELLS:
            raise Refusal(
                f"{self._name} has more than {limits.SHEET_CELLS:,} merged cells, counting those at {reference}. "
                "Unmerge them, or save the sheet as CSV."
            )
        return merge


def _clear_covered_cells(cells: dict[Address, str], merge: _Merge) -> None:
    """Some programs keep what was in the cells before they were merged, though it can no longer be seen."""
    for row, column in product(merge.rows, merge.columns):
        if (row, column) != (merge.rows.start, merge.columns.start):
            cells.pop(Address(row, column), None)
