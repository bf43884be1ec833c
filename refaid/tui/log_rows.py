"""The log at the foot of the board."""

from collections.abc import Iterator, Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.engine.wording import Sentence, sentences_of, when
from refaid.reports.spans import Span, Spans, width, wrap
from refaid.tui.requests import OpenEntry
from refaid.words import shorten

INDENT = 5


def log_rows(view: Position, entries: Sequence[Entry], cells: int, count: int, back: int) -> list[Spans]:
    """Exactly `count` rows, newest last, ending `back` rows before the end of the log."""
    rows: list[Spans] = []
    for entry_rows in entries_as_rows(view, entries, cells):
        rows = entry_rows + rows
        if len(rows) >= count + back:
            break
    first = max(0, len(rows) - count - back)
    shown = rows[first : first + count]
    if back and shown and len(rows) > count:
        shown[-1] = [Span(" ▾ newer entries below: PageDown", "accent")]
    blank_rows: list[Spans] = [[] for _ in range(count - len(shown))]
    return blank_rows + shown


def entries_as_rows(view: Position, entries: Sequence[Entry], cells: int) -> Iterator[list[Spans]]:
    """Newest first, so that only what is on screen is ever worked out."""
    verdict_tone = "accent"
    for entry in reversed(entries):
        if sentences := sentences_of(entry, view):
            yield _entry_rows(entry, sentences, view, cells, verdict_tone)
            verdict_tone = "strong"


def _entry_rows(
    entry: Entry, sentences: Sequence[Sentence], view: Position, cells: int, verdict_tone: str
) -> list[Spans]:
    moment = shorten(when(entry.clock, view), 20)
    if view.viewer == REFEREE:
        click = OpenEntry(entry.n)
        lead = [Span(f" {entry.n:>3} {moment}  ", "dim", click)]
        lines = [[*lead, Span("struck out: ", "dim"), Span(old, "struck", click)] for old in entry.was]
    else:
        # Players see no numbers, since a gap in them would show that something is secret.
        click = None
        lead = [Span(f" {moment}  ", "dim")]
        lines = []

    lines.append(lead)
    for place, sentence in enumerate(sentences):
        words = [
            Span(sentence.before, "", click),
            Span(sentence.verdict, verdict_tone, click),
            Span(f"{sentence.after} ", "", click),
        ]
        # A sentence that would be broken starts a row, so that a batch reads as a list.
        if place > 0 and width(lines[-1]) + width(words) > cells:
            lines.append([Span(" " * INDENT)])
        lines[-1] += words
    return [row for line in lines for row in wrap(line, cells, INDENT)]
