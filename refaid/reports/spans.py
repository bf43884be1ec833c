"""Lines of text with a tone, which the terminal, the web page and plain output each draw their own way."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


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
            for span in ([cell] if at == len(row) - 1 else [cell._replace(text=fit(cell.text, widths[at])), Span("  ")])
        ]
        for row in rows
    ]


def wrap(spans: Sequence[Span], cells: int, indent: int = 0) -> list[Spans]:
    """Breaks at spaces, and within a word only if it is longer than a line."""
    if width(spans) <= cells:
        return [list(spans)]
    indent = min(indent, cells // 2)
    lines: list[Spans] = [[]]
    used = 0
    for span in spans:
        for word in re.findall(r"[^ ]+| +", span.text):
            for piece in chop_cells(word, max(2, cells - indent)) if cell_len(word) > cells - indent else [word]:
                if used + cell_len(piece) > cells:
                    if piece.isspace():
                        continue
                    lines.append([Span(" " * indent)])
                    used = indent
                joined = lines[-1].pop().text if lines[-1] and lines[-1][-1][1:] == span[1:] else ""
                lines[-1].append(span._replace(text=joined + piece))
                used += cell_len(piece)
    return lines


def exactly(spans: Sequence[Span], cells: int) -> Spans:
    """Padded or cut to a width on screen."""
    spare = cells - width(spans)
    if spare >= 0:
        return [*spans, Span(" " * spare)]
    kept: Spans = []
    for span in spans:
        if cell_len(span.text) >= cells:
            return [
                *kept,
                span._replace(text=set_cell_size(span.text, max(0, cells - 1)) + "…" * (cells > 0)),
            ]
        kept.append(span)
        cells -= cell_len(span.text)
    return kept


def framed(title: Span, lines: Sequence[Spans], cells: int, tone: str = "dim") -> list[Spans]:
    heading = title._replace(text=f" {fit(title.text, cells - 4).rstrip()} ")
    edge = Span("│", tone)
    return [
        [Span("╭", tone), heading, Span("─" * (cells - 2 - cell_len(heading.text)) + "╮", tone)],
        *([edge, Span(" "), *exactly(line, cells - 4), Span(" "), edge] for line in lines),
        [Span("╰" + "─" * (cells - 2) + "╯", tone)],
    ]
