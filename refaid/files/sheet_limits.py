"""How large a table may be. A small file can stand for a vast one, so each reader counts as it goes."""

from collections.abc import Iterable, Sequence

from refaid import limits
from refaid.refusal import Refusal

ROWS = 1_048_576  # empty ones too: as many as a spreadsheet has
COLUMNS = 500
AREA = 500_000  # a table's rows times its columns, and so its empty cells too
CHARACTERS = 10_000_000
SHEETS = 500  # of a workbook, or tables of a document

# Longer text is read only as CSV, and is not searched for tables of other shapes.
DOCUMENT_LINES = 20_000
DOCUMENT_CHARACTERS = 1_000_000

COPY_THE_TABLE = "Copy the table that you want into a file of its own."


def is_short_enough_to_search(text: str) -> bool:
    return len(text) <= DOCUMENT_CHARACTERS and text.count("\n") <= DOCUMENT_LINES


class Tally:
    """The filled cells that have been read so far from the file with this `name`."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._cells = 0
        self._characters = 0

    def add_rows(self, rows: Iterable[Sequence[str]]) -> None:
        for row in rows:
            self.add(len(row) - row.count(""), sum(map(len, row)))

    def add(self, cells: int, characters: int) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > limits.SHEET_CELLS:
            raise Refusal(f"{self._name} has more than {limits.SHEET_CELLS:,} filled cells. {COPY_THE_TABLE}")
        if self._characters > CHARACTERS:
            raise Refusal(f"{self._name} has more than {CHARACTERS:,} characters in its cells. {COPY_THE_TABLE}")


class Area:
    """The room that a file's tables take, once their short rows are filled out with empty cells."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._cells = 0

    def widen(self, rows: int, columns_before: int, columns: int) -> None:
        """For a table that has been added already."""
        self._cells -= rows * columns_before
        self.add(rows, columns)

    def add(self, rows: int, columns: int) -> None:
        if columns > COLUMNS:
            raise Refusal(
                f"{self._name} has a table of {columns:,} columns, and the limit is {COLUMNS:,}. "
                "Remove the columns that you do not need."
            )
        self._cells += rows * columns
        if self._cells > AREA:
            raise Refusal(
                f"{self._name} has more than {AREA:,} cells, counting the empty ones between its rows and columns. "
                f"{COPY_THE_TABLE}"
            )
