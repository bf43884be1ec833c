"""The log's entries as CSV."""

import csv
import io
from collections.abc import Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.views import log_of
from refaid.engine.wording import when


def as_csv(view: Position, entries: Sequence[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["entry", "turn", "when", "step", "text"])
    for logged in log_of(entries, view):
        clock = logged.entry.clock
        words = [when(clock, view), as_heading(clock.step), logged.text]
        writer.writerow([logged.n, clock.turn, *map(_cell, words)])
    # The mark tells Excel that the file is UTF-8.
    return "\ufeff" + text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return text
