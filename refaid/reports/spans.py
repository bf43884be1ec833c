"""Lines of text with a tone, which the terminal, the web page and plain output each draw their own way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size


class Span(NamedTuple):
    """`line` is the table line that a click on it stands for. Text is never markup."""

    text: str
    tone: str = ""
    line: str = ""


Spans = list[Span]


def width(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def plain(lines: Iterable[Sequence[Span]]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def fit(text: str, cells: int) -> str:
    """Padded or cut to a width on screen."""
    return set_cell_size(text, cells) if cell_len(text) <= cells else set_cell_size(text, cells - 1) + "…"


def flow(pieces: Iterable[Spans], cells: int, gap: str = "  ") -> list[Spans]:
    """Sets pieces side by side, never breaking one across lines."""
    lines: list[Spans] = []
    used = cells
    for piece in pieces:
        if lines and used + len(gap) + width(piece) <= cells:
            lines[-1] += [Span(gap), *piece]
            used += len(gap) + width(piece)
        else:
            lines.append(list(piece))
            used = width(piece)
    return lines


def table(rows: Sequence[Sequence[Span]], most: int = 28) -> list[Spans]:
    """Cells lined up in columns."""
    count = max(map(len, rows), default=0)
    widths = [min(most, max(cell_len(row[at].text) for row in rows if at < len(row))) for at in range(count)]
    return [
        [
            span
            for at, cell in enumerate(row)
            for span in (
                [cell] if at == len(row) - 1 else [cell._replace(text=fit(cell.text, widths[at])), Span("  ")]
            )
        ]
        for row in rows
    ]
