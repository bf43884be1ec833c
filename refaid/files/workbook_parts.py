"""The XML files inside an xlsx workbook, each read for the little that a table needs.

openpyxl's own reader makes an object of every style, link and merged cell, which a tiny file can have millions of.
It is used only for what it knows of number formats and dates.
"""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel, from_ISO8601

from refaid import limits
from refaid.files.sheet_limits import Tally
from refaid.files.xml_walking import Visitor
from refaid.refusal import Refusal

_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_TRUE = ("1", "true")
# Excel allows no more than these.
_LONGEST_FORMAT = 255
_DEEPEST_INDENT = 255


class Address(NamedTuple):
    """Both count from 1."""

    row: int
    column: int


def address_of(reference: str) -> Address:
    """From a reference such as B7."""
    found = _ADDRESS.fullmatch(reference)
    if not found:
        raise ValueError("A cell has no proper address.")
    return Address(int(found[2]), column_index_from_string(found[1]))


class Links(Visitor):
    """Where a workbook's other parts are. `kinds` has the last word of each one's type, such as styles."""

    def __init__(self) -> None:
        self.targets: dict[str, str] = {}
        self.kinds: dict[str, str] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "Relationship":
            self.targets[attributes["Id"]] = attributes["Target"]
            self.kinds[attributes["Id"]] = attributes["Type"].rpartition("/")[2]

    def first(self, kind: str) -> str | None:
        return next((self.targets[link] for link in self.targets if self.kinds[link] == kind), None)


class Tabs(Visitor):
    """`visible` has each sheet's title and its link."""

    def __init__(self) -> None:
        self.visible: list[tuple[str, str]] = []
        self.epoch = CALENDAR_WINDOWS_1900

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "sheet" and attributes.get("state", "visible") == "visible":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            self.visible.append((attributes.get("name", ""), link))
        elif tag == "workbookPr" and attributes.get("date1904") in _TRUE:
            self.epoch = CALENDAR_MAC_1904


class _WithText(Visitor):
    """Text comes in runs, one for each font. Japanese may be followed by a guide to saying it, which is left out."""

    def __init__(self) -> None:
        self._runs: list[str] = []
        self._runs_before_guide = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "rPh":
            self._runs_before_guide = len(self._runs)

    def end(self, tag: str, text: str) -> None:
        if tag == "t":
            self._runs.append(text)
        elif tag == "rPh":
            del self._runs[self._runs_before_guide :]

    def _take_text(self) -> str:
        text = "".join(self._runs)
        self._runs.clear()
        return text


class SharedStrings(_WithText):
    def __init__(self) -> None:
        super().__init__()
        self.strings: list[str] = []

    def end(self, tag: str, text: str) -> None:
        if tag == "si":
            # This is how a workbook writes an underscore that could be taken for the start of a code.
            self.strings.append(self._take_text().replace("_x005F_", "_"))
        else:
            super().end(tag, text)


class Styles(Visitor):
    """A cell names its style by a number."""

    def __init__(self) -> None:
        self._formats = dict(BUILTIN_FORMATS)
        self._format_numbers: list[int] = []
        self._indents: dict[int, int] = {}
        self._list = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("numFmts", "cellXfs"):
            self._list = tag
        elif tag == "numFmt" and self._list == "numFmts":
            self._formats[int(attributes["numFmtId"])] = attributes.get("formatCode", "")[:_LONGEST_FORMAT]
        elif tag == "xf" and self._list == "cellXfs":
            self._format_numbers.append(int(attributes.get("numFmtId", 0)))
        elif tag == "alignment" and self._list == "cellXfs":
            indent = int(float(attributes.get("indent", 0)))
            self._indents[len(self._format_numbers) - 1] = min(indent, _DEEPEST_INDENT)

    def end(self, tag: str, text: str) -> None:
        if tag == self._list:
            self._list = ""

    def number_format(self, style: int) -> str:
        if not 0 <= style < len(self._format_numbers):
            return ""
        return self._formats.get(self._format_numbers[style], "")

    def indent(self, style: int) -> int:
        return self._indents.get(style, 0)


class Book(NamedTuple):
    """What all the sheets of a workbook share."""

    name: str
    strings: list[str]
    styles: Styles
    epoch: datetime
    tally: Tally


class SheetCells(_WithText):
    """`cells` has only those that hold something. One that is indented begins with spaces."""

    def __init__(self, book: Book) -> None:
        super().__init__()
        self.cells: dict[Address, str] = {}
        self.hidden_rows: set[int] = set()
        self.merges: list[str] = []  # such as A1:C1
        self._book = book
        self._row = 0
        self._attributes: dict[str, str] = {}
        self._value = ""
        self._has_formula = False
        # A cell need not give its address, and then it follows the last that did.
        self._last_reference = ""
        self._cells_since = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self._start_cell(attributes)
        elif tag == "row":
            self._start_row(attributes)
        elif tag == "f":
            self._has_formula = True
        elif tag == "mergeCell":
            self.merges.append(attributes["ref"])
        else:
            super().start(tag, attributes)

    def end(self, tag: str, text: str) -> None:
        if tag == "v":
            self._value = text
        elif tag == "is":
            self._value = self._take_text()
        elif tag == "c":
            self._end_cell()
        else:
            super().end(tag, text)

    def _start_row(self, attributes: dict[str, str]) -> None:
        self._row = int(float(attributes["r"])) if "r" in attributes else self._row + 1
        self._last_reference, self._cells_since = "", 0
        if attributes.get("hidden") in _TRUE:
            self.hidden_rows.add(self._row)

    def _start_cell(self, attributes: dict[str, str]) -> None:
        self._attributes, self._value, self._has_formula = attributes, "", False
        if reference := attributes.get("r"):
            self._last_reference, self._cells_since = reference, 0
        else:
            self._cells_since += 1

    def _address(self) -> Address:
        row, column = address_of(self._last_reference) if self._last_reference else (self._row, 0)
        return Address(row, column + self._cells_since)

    def _end_cell(self) -> None:
        if self._value:
            style = int(self._attributes.get("s") or 0)
            if text := self._as_text(style):
                text = "  " * self._book.styles.indent(style) + text
                self._book.tally.add(1, len(text))
                self.cells[self._address()] = text
        elif self._has_formula and self._attributes.get("t", "n") == "n":
            row, column = self._address()
            raise Refusal(
                f"{self._book.name}, cell {get_column_letter(column)}{row}: its formula has no saved value. "
                "Open the file in your spreadsheet program, and save it again."
            )

    def _as_text(self, style: int) -> str:
        kind = self._attributes.get("t", "n")
        if kind == "s":
            return self._book.strings[int(self._value)]
        if kind == "b":
            return "yes" if int(self._value) else "no"
        if kind == "d":
            return str(from_ISO8601(self._value))
        if kind == "n":
            return _number_as_text(self._value, self._book.styles.number_format(style), self._book.epoch)
        return self._value


def _number_as_text(written: str, number_format: str, epoch: datetime) -> str:
    number = float(written)
    if _is_date_format(number_format):
        try:
            return str(from_excel(number, epoch, timedelta=is_timedelta_format(number_format)))
        except (OverflowError, ValueError):
            return "#VALUE!"
    if "%" in number_format:
        return f"{number * 100:g}%"
    if written.isdecimal() and len(written) > limits.DIGITS:
        # A float would lose the last digits of a long serial number.
        return written
    return str(int(number)) if number.is_integer() else str(number)


@lru_cache(maxsize=1_024)
def _is_date_format(number_format: str) -> bool:
    return is_date_format(number_format)
