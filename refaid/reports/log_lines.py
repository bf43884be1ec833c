"""The log as one row an entry, under a heading for each Player Turn or period."""

import re
from collections.abc import Hashable, Iterator, Sequence

from refaid.engine.changes import Owe
from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import Clock
from refaid.engine.wording import sender_of
from refaid.reports.clock import turn_heading
from refaid.reports.gist import gist
from refaid.reports.pointing import PointAtEntry
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans
from refaid.reports.telling import telling_of
from refaid.reports.toned_words import CITATION, WHO_THREW, at_most, text_in
from refaid.words import clean

MOST_REMEMBERED = 20_000

# The referee's rows, by the identity of their entries. Each entry is held too, so that no other can take its id.
_remembered: dict[int, tuple[Entry, Hashable, Spans]] = {}


def log_lines(entries: Sequence[Entry], view: Position, cells: int) -> Iterator[Spans]:
    """Newest first, so a heading comes after its entries. Only the rows that are asked for are worked out."""
    number_cells = max(2, len(str(len(entries))))
    looks = cells, number_cells, tuple((view.label(side), side_tone(view, side)) for side in view.sides)
    clock = view.clock
    for place in reversed(range(len(entries))):
        entry = entries[place]
        if view.viewer == REFEREE:
            row = _referees_row(entry, view, cells, number_cells, looks)
        else:
            # Players see no numbers, since a gap in them would show that something is secret.
            row = at_most(_indented(gist(telling_of(entry, view), cells - 1)), cells)
        if not row:
            continue
        if entry.clock.tick != clock.tick and (not entry.struck or _is_in_its_turn(entries, place, clock)):
            yield _heading(clock, view, cells)
            clock = entry.clock
        yield row
    yield _heading(clock, view, cells)


def _is_in_its_turn(entries: Sequence[Entry], place: int, later: Clock) -> bool:
    """What is struck out keeps its clock, which may be that of a game that was never played."""
    earlier = next((entries[at] for at in reversed(range(place)) if not entries[at].struck), entries[0])
    return earlier.clock.tick <= entries[place].clock.tick < later.tick


def _indented(row: Spans) -> Spans:
    return [Span(" "), *row] if row else []


def _heading(clock: Clock, view: Position, cells: int) -> Spans:
    return at_most([Span(clean(turn_heading(clock, view)), "dim")], cells)


def _referees_row(entry: Entry, view: Position, cells: int, number_cells: int, looks: Hashable) -> Spans:
    known = _remembered.get(id(entry))
    if known and known[1] == looks:
        return list(known[2])
    number = f"{entry.n:>{number_cells}}  "
    words = entry_gist(entry, view, cells - len(number))
    row = []
    if words:
        click = PointAtEntry(entry.n)
        row = [span._replace(click=click) for span in at_most([Span(number, "dim"), *words], cells)]
    # A waiting line loses its row when it has its dice.
    if not entry.waiting or entry.struck:
        if len(_remembered) >= MOST_REMEMBERED:
            _remembered.clear()
        _remembered[id(entry)] = entry, looks, row
    return list(row)


def entry_gist(entry: Entry, view: Position, cells: int) -> Spans:
    """For the referee. Nothing if the headings or a later entry say all that it does."""
    cells = max(1, cells)
    if entry.struck:
        fate = "Struck out" if entry.call else "Dropped"
        return at_most([Span(f"{fate}: {clean(_recalled(entry))}", "dim")], cells)
    if entry.waiting:
        return at_most(_still_waiting(entry, view), cells)
    telling = telling_of(entry, view)
    if entry.call is None and entry.n > 0 and telling:
        # A correction goes on to quote the entry that it changed, which has a row of its own.
        news = text_in(telling[0].words).partition(": ")[0]
        return [] if news.endswith(" dropped") else at_most([Span(f"{news}.", "dim")], cells)
    if entry.was and not telling:
        return at_most([Span(f"{clean(entry.line)} (corrected)", "dim")], cells)
    marks = ["(corrected)"] if entry.was else []
    if sender := sender_of(entry, view):
        marks.append(f"[{clean(sender)}]")
    return gist(telling, cells, marks=marks)


def _recalled(entry: Entry) -> str:
    """Only its text is kept, so this is the first sentence of that, without the working."""
    if not entry.was or not entry.was[-1]:
        return entry.line
    text = CITATION.sub("", WHO_THREW.sub("", entry.was[-1]))
    # A name such as 1. Leichtes does not end a sentence.
    sentence = re.split(r"(?<=\D\.) ", text, maxsplit=1)[0]
    return re.sub(r": .*: ", ": ", sentence)


def _still_waiting(entry: Entry, view: Position) -> Spans:
    for change in entry.changes:
        if isinstance(change, Owe) and (owed := view.state.due.get(change.owed.id)) and owed.entry == entry.n:
            return [Span(f"{clean(owed.title)}.", "dim")]
    return []
