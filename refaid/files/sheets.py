"""Spreadsheets as people save them, read into rows of tidy text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from refaid.files import sheet_limits
from refaid.files.sheet_limits import Tally
from refaid.files.sources import Source
from refaid.refusal import Refusal
from refaid.words import clean

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx")
_DELIMITERS = "\t;,|"
_RULE_CELL = re.compile(r"[-:+= ]*")
_DASHES_OF_A_RULE = re.compile("---|:-|-:")
_OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


class SheetRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        """Empty beyond the end of a short row."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that hold anything."""
        return list(filter(None, self.cells))


class _Regularity(NamedTuple):
    """How well a delimiter suits a text. More is better, and the first field counts most."""

    rows_split: int
    rows_split_alike: int


def sheets_in(source: Source) -> dict[str, list[SheetRow]]:
    """The rows that hold anything, by sheet name. Text has one sheet, with no name."""
    if source.data.startswith(_OLD_EXCEL_SIGNATURE):
        raise Refusal(f"{source.name} is an old or locked Excel file. Save it as xlsx or CSV, with no password.")
    if source.is_zip:
        return _workbook_sheets(source)
    return {"": text_rows(source.decoded().text, source.name, pasted=source.path is None)}


def is_workbook(source: Source) -> bool:
    """Or something else that is not text, which `sheets_in` refuses by name."""
    return source.is_zip or source.data.startswith(_OLD_EXCEL_SIGNATURE)


def _workbook_sheets(source: Source) -> dict[str, list[SheetRow]]:
    from refaid.files.workbooks import worksheets

    sheets = {}
    for sheet in worksheets(source.name, source.data):
        rows = tidy_numbered_rows(sheet.rows.items(), source.name)
        if rows:
            sheets[sheet.title] = rows
    return sheets or {"": []}


def text_rows(text: str, name: str, pasted: bool = False) -> list[SheetRow]:
    """Comma, semicolon, tab or bar separated. A pasted grid may be lined up with spaces."""
    refuse_too_many_lines(text, name)
    delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in text] or [","]
    if declared := re.match(r'"?sep=([^"\r\n])"?(?=\n|$)', text, re.I):
        delimiters = [declared[1]]
        # Blanked rather than removed, so that the rows keep their numbers.
        text = text[declared.end() :]
    regularities = {delimiter: _regularity(_split_at(delimiter, text, name)) for delimiter in delimiters}
    best = max(regularities, key=regularities.__getitem__)
    # With nothing to part the cells, a tab is the mark that changes the lines least.
    rows = _split_at(best if declared or regularities[best].rows_split else "\t", text, name)

    if pasted:
        lines = [line.strip() for line in text.split("\n")]
        if regularities[best].rows_split < (len(lines) - lines.count("")) / 2:
            has_wide_gaps = re.search(r"\S {2,}\S", text)
            rows = map(re.compile(r"\s{2,}" if has_wide_gaps else r"\s+").split, lines)
    if "|" in text:
        rows = ([] if _is_markdown_rule(row) else row for row in rows)
    return tidy_rows(rows, name)


def refuse_too_many_lines(text: str, name: str) -> None:
    if text.count("\n") > sheet_limits.ROWS:
        raise Refusal(
            f"{name} has more than {sheet_limits.ROWS:,} lines, counting the empty ones. {sheet_limits.COPY_THE_TABLE}"
        )


def delimited_rows(text: str, name: str, delimiter: str) -> list[SheetRow]:
    return tidy_rows(_split_at(delimiter, text, name), name)


def _split_at(delimiter: str, text: str, name: str) -> Iterator[list[str]]:
    """A row at a time, as a file of empty rows would take many times its size to keep."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        yield from reader
    except csv.Error as error:
        raise Refusal(
            f"{name} cannot be read as a table, because a cell at line {reader.line_num:,} is too long "
            "or does not end. Look there and above for a missing quotation mark."
        ) from error


def _regularity(rows: Iterable[list[str]]) -> _Regularity:
    rows_by_width = Counter(map(len, rows))
    counts = [rows_by_width[width] for width in rows_by_width if width > 1]
    return _Regularity(sum(counts), max(counts, default=0))


def _is_markdown_rule(row: Sequence[str]) -> bool:
    """The line of dashes under the headings of a Markdown or org table."""
    return bool(_DASHES_OF_A_RULE.search("|".join(row))) and all(map(_RULE_CELL.fullmatch, row))


def tidy_rows(rows: Iterable[list[str]], name: str) -> list[SheetRow]:
    """The rows and columns that hold anything, with each row's number."""
    return tidy_numbered_rows(enumerate(rows, 1), name)


def tidy_numbered_rows(rows: Iterable[tuple[int, list[str]]], name: str) -> list[SheetRow]:
    tally = Tally(name)
    filled = []
    for number, row in rows:
        if not any(row):
            continue
        tally.add_rows([row])
        cells = [_tidy_cell(cell) if cell else "" for cell in row]
        if any(cells):
            filled.append(SheetRow(number, cells))
    return without_empty_columns(filled)


def _tidy_cell(text: str) -> str:
    text = " ".join(clean(text).replace("\u200b", "").split())
    # ="2-4" is how people stop a spreadsheet making a date of a range.
    if len(text) > 2 and text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text


def without_empty_columns(rows: Sequence[SheetRow]) -> list[SheetRow]:
    used: set[int] = set()
    for row in rows:
        used.update(compress(count(), row.cells))
    is_used = [index in used for index in range(max(used, default=-1) + 1)]
    return [SheetRow(row.number, list(compress(row.cells, is_used))) for row in rows]
