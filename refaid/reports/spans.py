"""Lines of text with a tone, which the terminal, the web page and plain output each draw their own way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    """`click` is what a click on it asks of the screen that shows it, such as a call. Text is never markup."""

    text: str
    tone: str = ""
    click: object = None


Spans = list[Span]


def width(spans: Iterable[Span]) -> int:
    text = "".join([span.text for span in spans])
    # Asked for every row that is drawn, and most rows are plain letters.
    return len(text) if text.isascii() and text.isprintable() else cell_len(text)


def plain(lines: Iterable[Sequence[Span]]) -> str:
    texts = []
    for line in lines:
        texts.append("".join(span.text for span in line).rstrip())
    return "\n".join(texts)


def fit(text: str, cells: int) -> str:
    """Padded or cut to a width on screen."""
    if cell_len(text) <= cells:
        return set_cell_size(text, cells)
    return set_cell_size(text, cells - 1) + "…"


def flow(pieces: Iterable[Spans], cells: int, gap: str = "  ") -> list[Spans]:
    """Sets pieces side by side, never breaking one across lines."""
    lines: list[Spans] = []
    used = cells
    for piece in pieces:
        if lines and used + len(gap) + width(piece) <= cells:
            lines[-1].extend([Span(gap), *piece])
            used += len(gap) + width(piece)
        else:
            lines.append(list(piece))
            used = width(piece)
    return lines


def column_widths(rows: Sequence[Sequence[Span]], most: int) -> list[int]:
    """The width of each column's widest cell, up to a limit. Rows may differ in length."""
    widths = [0] * max(map(len, rows), default=0)
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], cell_len(cell.text))
    return [min(most, widest) for widest in widths]


def table(rows: Sequence[Sequence[Span]], most: int = 28) -> list[Spans]:
    """Cells lined up in columns. The last of a row is neither padded nor cut."""
    widths = column_widths(rows, most)
    lines = []
    for row in rows:
        line = []
        for column, cell in enumerate(row[:-1]):
            line.append(cell._replace(text=fit(cell.text, widths[column])))
            line.append(Span("  "))
        line.extend(row[-1:])
        lines.append(line)
    return lines


def wrap(spans: Sequence[Span], cells: int, indent: int = 0) -> list[Spans]:
    """Breaks at spaces, and within a word only if it is longer than a line."""
    if width(spans) <= cells:
        return [list(spans)]
    indent = min(indent, cells // 2)
    lines: list[Spans] = [[]]
    used = 0
    for span in spans:
        for piece in _words_and_gaps(span.text, cells - indent):
            if used + cell_len(piece) > cells:
                if piece.isspace():
                    continue
                lines.append([Span(" " * indent)])
                used = indent
            _append_text(lines[-1], piece, span)
            used += cell_len(piece)
    return lines


def _words_and_gaps(text: str, longest: int) -> Iterator[str]:
    for word in re.findall(r"[^ ]+| +", text):
        if cell_len(word) > longest:
            # Two cells at least, since one letter may be that wide.
            yield from chop_cells(word, max(2, longest))
        else:
            yield word


def _append_text(line: Spans, text: str, like: Span) -> None:
    """Lengthens the line's last span if it looks and clicks the same, to keep the spans few."""
    if line and line[-1].tone == like.tone and line[-1].click == like.click:
        text = line.pop().text + text
    line.append(Span(text, like.tone, like.click))


def exactly(spans: Sequence[Span], cells: int) -> Spans:
    """Padded or cut to a width on screen."""
    spare = cells - width(spans)
    if spare >= 0:
        return [*spans, Span(" " * spare)]
    kept: Spans = []
    room = cells
    for span in spans:
        if cell_len(span.text) >= room:
            cut = ""
            if room > 0:
                cut = set_cell_size(span.text, room - 1) + "…"
            kept.append(span._replace(text=cut))
            break
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def button(label: str, click: object) -> Span:
    return Span(f"[{label}]", "button", click)


def apart(left: Sequence[Span], right: Sequence[Span], cells: int) -> Spans:
    """One row with these at its two ends. The left is cut if they would meet."""
    if not right:
        return exactly(left, cells)
    room = cells - width(right) - 1
    if room < 1:
        return exactly(right, cells)
    return [*exactly(left, room), Span(" "), *right]
