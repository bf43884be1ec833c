"""What a file shows of its rows that their tidied cells have lost: indents, hidden rows and missing quotes."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from refaid.words import bare

_DELIMITERS = "\t;,|"


@dataclass
class Markings:
    """Rows go by their numbers. `indents` are in spaces, by a row's number and a cell's bare text."""

    indents: dict[tuple[int, str], int] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    misquoted: set[int] = field(default_factory=set)

    def note_indents(self, number: int, cells: Sequence[str]) -> None:
        for cell in cells:
            if cell[:1].isspace() and cell.strip():
                self.indents[number, bare(cell)] = len(cell) - len(cell.lstrip())

    def indent(self, number: int, text: str) -> int:
        return self.indents.get((number, bare(text)), 0)


def markings_of_text(text: str, headings_row: int) -> Markings:
    markings = Markings()
    lines = [f"{line}\n" for line in text.split("\n")]
    delimiter = max(_DELIMITERS, key=lines[headings_row - 1].count)
    width = 0
    for number, (cells, written) in enumerate(_records(lines, delimiter), 1):
        if number == headings_row:
            width = len(cells)
        elif number > headings_row and any(cells):
            has_run_together = len(cells) != width or len([line for line in written if line.strip()]) > 1
            if has_run_together and _lacks_a_quote(written, delimiter):
                markings.misquoted.add(number)
            # Read again, as the first reading passes over the spaces before each cell.
            markings.note_indents(number, written[0].split(delimiter))
    return markings


def _records(lines: Sequence[str], delimiter: str) -> Iterator[tuple[list[str], Sequence[str]]]:
    """Each row's cells, and the lines that it was read from."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    start = 0
    try:
        for cells in reader:
            yield cells, lines[start : reader.line_num]
            start = reader.line_num
    except csv.Error:
        # The table itself was read, so it must be parted in some other way.
        return


def _lacks_a_quote(written: Sequence[str], delimiter: str) -> bool:
    """The inches of a 6" gun leave a quote unpaired too, but they open no cell."""
    if "".join(written).count('"') % 2 == 0:
        return False
    try:
        list(csv.reader(written, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True))
    except csv.Error:
        return True
    return False
