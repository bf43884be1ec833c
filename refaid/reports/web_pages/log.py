"""The log for a web page, with the newest turn first."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from markupsafe import Markup

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.state import Clock
from refaid.engine.wording import sender_of
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span
from refaid.reports.story import events_of, heading_of, in_full, with_clocks_before
from refaid.reports.web_pages.html import spans_html
from refaid.words import clean


class LogLine(NamedTuple):
    clock: Clock
    html: Markup


class PageLog(NamedTuple):
    turns: list[tuple[str, list[Markup]]]
    has_more: bool


class LogWriter:
    """For one viewer. It keeps the lines that it has worded, since a new entry changes none of the others."""

    def __init__(self) -> None:
        self._looks: Hashable = None
        # By the identity of each entry. The entry is held too, so that no other can take its id.
        self._worded: dict[tuple[int, Clock], tuple[Entry, list[LogLine]]] = {}

    def log(self, entries: Sequence[Entry], view: Position, most: int | None = None) -> PageLog:
        looks = _all_that_words_depend_on(view)
        if looks != self._looks or len(self._worded) > 2 * len(entries):
            self._looks = looks
            self._worded.clear()
        newest_first = self._lines(entries, view)
        lines = list(islice(newest_first, most))
        turns = []
        for _, of_one_period in groupby(lines, key=lambda line: line.clock.tick):
            first, *earlier = of_one_period
            turns.append((heading_of(first.clock, view), [line.html for line in (first, *earlier)]))
        return PageLog(turns, has_more=next(newest_first, None) is not None)

    def _lines(self, entries: Sequence[Entry], view: Position) -> Iterator[LogLine]:
        for entry, clock_before in with_clocks_before(entries):
            key = id(entry), clock_before
            if key not in self._worded:
                self._worded[key] = entry, _lines_of(entry, clock_before, view)
            yield from reversed(self._worded[key][1])


def _all_that_words_depend_on(view: Position) -> Hashable:
    sides = tuple((view.label(side), side_tone(view, side), view.knows(side)) for side in view.sides)
    units = tuple((unit.id, unit.name, unit.named) for unit in view.state.units.values())
    return view.rulebook, sides, units


def _lines_of(entry: Entry, clock_before: Clock, view: Position) -> list[LogLine]:
    sender = sender_of(entry, view)
    from_phone = [Span(f" [{clean(sender)}]", "dim")] if sender else []
    events = events_of(entry, clock_before, view)
    return [LogLine(event.clock, spans_html([*in_full(event.telling), *from_phone])) for event in events]
