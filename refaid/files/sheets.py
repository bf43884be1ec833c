"""Spreadsheets as people save them, read into rows of tidy text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from refaid import limits
from refaid.files import disk
from refaid.refusal import Refusal
from refaid.words import clean

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


class SheetRow(NamedTuple):
    number: int
    cells: list[str]


def read_sheets(path: Path) -> dict[str, list[SheetRow]]:
    """The rows that hold anything, by sheet name. A text file has one sheet, with no name."""
    data = disk.read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"{path} is an old or locked Excel file. Save it as xlsx or CSV, with no password.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path, data)
    return {"": text_rows(disk.read_text(path), str(path))}


def text_rows(text: str, name: str, pasted: bool = False) -> list[SheetRow]:
    """Comma, semicolon, tab or bar separated. A pasted grid may be lined up with spaces."""
    lines = text.split("\n")
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0], re.I)
    if declared:
        lines[0] = ""
    readings = []
    for delimiter in declared[1] if declared else "\t;,|":
        try:
            reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=delimiter != "\t")
            readings.append(list(reader))
        except csv.Error as error:
            raise Refusal(f"{name} cannot be read as a table: {error}. Look for a stray quote.") from error
    rows = max(readings, key=_regularity)
    if pasted and _regularity(rows)[0] < sum(map(bool, map(str.strip, lines))) / 2:
        rows = [re.split(r"\s{2,}" if re.search(r"\S {2,}\S", text) else r"\s+", line.strip()) for line in lines]
    # The rule under a Markdown table's headings is no row.
    return _tidied(
        [[] if re.fullmatch(r"(:?-{3,}:?)+", "".join(row).replace(" ", "")) and "|" in text else row for row in rows],
        name,
    )


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows split at all, then how many split alike."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)


def _tidied(rows: list[list[str]], name: str) -> list[SheetRow]:
    limits.within(sum(map(len, rows)), limits.SHEET_CELLS, f"cells in {name}")
    tidy = [SheetRow(number, [_cell(cell) for cell in cells]) for number, cells in enumerate(rows, 1)]
    filled = [row for row in tidy if any(row.cells)]
    used = sorted({at for row in filled for at, cell in enumerate(row.cells) if cell})
    return [SheetRow(row.number, [row.cells[at] for at in used if at < len(row.cells)]) for row in filled]


def _cell(text: str) -> str:
    text = " ".join(clean(text).replace("\u200b", "").split())
    # ="2-4" is how people stop a spreadsheet making a date of a range.
    return text[2:-1] if re.fullmatch(r'=".*"', text) else text


def _workbook(path: Path, data: bytes) -> dict[str, list[SheetRow]]:
    import openpyxl

    try:
        packed = zipfile.ZipFile(io.BytesIO(data)).infolist()
        limits.within(sum(each.file_size for each in packed), 4 * limits.FILE_BYTES, f"bytes in {path} unpacked")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (True, False))
    except Refusal:
        raise
    except Exception as error:
        # openpyxl reports a broken file with whatever its parsers happen to raise.
        raise Refusal(f"{path} is not an xlsx workbook that can be read. Save it again as xlsx or CSV.") from error
    sheets = {}
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        limits.within(sheet.max_row * sheet.max_column, 5 * limits.SHEET_CELLS, f"cells in {path}")
        rows = [[_value(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()]
        for row in formulas[sheet.title].iter_rows():
            for cell in row:
                if (
                    cell.data_type == "f"
                    and sheet[cell.coordinate].value is None
                    and sheet[cell.coordinate].data_type == "n"
                ):
                    raise Refusal(f"{path}, cell {cell.coordinate}: its formula has no saved value. Open and save it.")
        for merged in sheet.merged_cells.ranges:
            # A side merged down its units belongs to each; a title merged across stays one cell.
            for number in range(merged.min_row, min(merged.max_row, len(rows))):
                rows[number][merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
            # A result merged across columns has its roll beside it, as a title has not.
            for line in rows[merged.min_row - 1 : merged.max_row]:
                if any(line[: merged.min_col - 1]):
                    width = len(line[merged.min_col - 1 : merged.max_col])
                    line[merged.min_col - 1 : merged.max_col] = [line[merged.min_col - 1]] * width
        if tidy := _tidied(rows, str(path)):
            sheets[sheet.title] = tidy
    return sheets or {"": []}


def _value(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and "%" in number_format:
        return f"{value * 100:g}%"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
