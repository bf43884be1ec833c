"""The cells of an xlsx workbook, as text. openpyxl is slow to import, so import this only to read one."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from refaid import limits
from refaid.refusal import Refusal

# openpyxl's codes for what a cell holds. An empty cell counts as a number.
_FORMULA = "f"
_NUMBER = "n"


def visible_sheets(path: Path, data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sheet's title and its rows of cells."""
    values, formulas = _load(path, data)
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        limits.within(sheet.max_row * sheet.max_column, 5 * limits.SHEET_CELLS, f"cells in {path}")
        rows = []
        for row in sheet.iter_rows():
            rows.append([_as_text(cell.value, cell.number_format) for cell in row])
        _refuse_unsaved_formulas(path, sheet, formulas[sheet.title])
        for merged in sheet.merged_cells.ranges:
            _fill_merged_cells(rows, merged)
        yield sheet.title, rows


def _load(path: Path, data: bytes) -> tuple[openpyxl.Workbook, openpyxl.Workbook]:
    """The workbook twice: with its formulas' saved values, and with the formulas themselves."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        unpacked_bytes = sum(member.file_size for member in members)
        limits.within(unpacked_bytes, 4 * limits.FILE_BYTES, f"bytes in {path} unpacked")
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data), data_only=False)
    except Refusal:
        raise
    except Exception as error:
        # openpyxl reports a broken file with whatever its parsers happen to raise.
        raise Refusal(f"{path} is not an xlsx workbook that can be read. Save it again as xlsx or CSV.") from error
    return values, formulas


def _refuse_unsaved_formulas(path: Path, values: Worksheet, formulas: Worksheet) -> None:
    for row in formulas.iter_rows():
        for cell in row:
            if cell.data_type != _FORMULA:
                continue
            saved = values[cell.coordinate]
            if saved.value is None and saved.data_type == _NUMBER:
                raise Refusal(f"{path}, cell {cell.coordinate}: its formula has no saved value. Open and save it.")


def _fill_merged_cells(rows: list[list[str]], merged: CellRange) -> None:
    """A workbook keeps the value of merged cells in the top left one alone."""
    top = merged.min_row - 1
    left = merged.min_col - 1
    # A side merged down its units belongs to each.
    for row in rows[top + 1 : merged.max_row]:
        row[left] = rows[top][left]
    # A result merged across columns belongs to each. A title, which has no roll to its left, stays one cell.
    for row in rows[top : merged.max_row]:
        if any(row[:left]):
            width = len(row[left : merged.max_col])
            row[left : merged.max_col] = [row[left]] * width


def _as_text(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and "%" in number_format:
        return f"{value * 100:g}%"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
