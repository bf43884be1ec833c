"""Text set to a width, as paragraphs or in columns."""

from collections.abc import Sequence
from itertools import zip_longest

from refaid.reports.spans import Span, Spans, column_widths, exactly, wrap
from refaid.words import clean

GAP = 2


def paragraphs(text: str, cells: int, tone: str = "") -> list[Spans]:
    """Each line of the text begins a row."""
    return [row for line in text.splitlines() for row in wrap([Span(clean(line), tone)], cells)]


def prose(text: str, cells: int, tone: str = "") -> list[Spans]:
    """For text that its author has wrapped, such as a briefing. Only an empty line ends a paragraph."""
    rows: list[Spans] = []
    for paragraph in text.split("\n\n"):
        if words := paragraph.split():
            rows += [[], *paragraphs(" ".join(words), cells, tone)]
    return rows[1:]


def in_columns(items: Sequence[Sequence[Span]], cells: int, share: float = 0.3) -> list[list[Spans]]:
    """Each item's rows, its cells wrapped in their columns. None but the last takes more than `share` of the width.

    A click on an item's first cell is the whole item's.
    """
    cleaned = [[cell._replace(text=clean(cell.text)) for cell in item] for item in items]
    widths = [max(1, each) for each in column_widths(cleaned, int(cells * share))[:-1]]
    widths.append(max(2, cells - sum(widths) - GAP * len(widths)))
    return [_rows_of(item, widths) for item in cleaned]


def _rows_of(item: Sequence[Span], widths: Sequence[int]) -> list[Spans]:
    wrapped = [wrap([cell], cells) for cell, cells in zip(item, widths, strict=False)]
    rows = []
    for pieces in zip_longest(*wrapped):
        row: Spans = []
        for piece, cells in zip(pieces, widths, strict=False):
            row += [*exactly(piece or [], cells), Span(" " * GAP)]
        rows.append([span._replace(click=item[0].click) for span in row[:-1]])
    return rows


def columns(items: Sequence[Sequence[Span]], cells: int, share: float = 0.3) -> list[Spans]:
    return [row for rows in in_columns(items, cells, share) for row in rows]
