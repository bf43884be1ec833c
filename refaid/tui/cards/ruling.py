"""The latest ruling: which entry that is, and its card."""

from collections.abc import Sequence
from itertools import islice

from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.reports.gist import Matter, gist, labels_of, matter_of, with_own_labels
from refaid.reports.pointing import PointAtEntry
from refaid.reports.spans import Span, Spans, button, width
from refaid.reports.telling import Told, sides_hurt, telling_of
from refaid.reports.toned_words import CITATION, at_most, overlaid, text_in, without
from refaid.tui.card import Card
from refaid.tui.cards.batch_rows import batch_rows
from refaid.tui.cards.verdict_rows import consequence_rows, verdict_rows

LOOK_BACK = 200  # entries
NARROW = 60  # cells, below which a long title leaves room only for the entry's number
MARGINS = 3  # cells of the frame between a title and a note
PROVENANCE_WORDS = {"house": "house rule", "referee": "referee"}


def has_ruling(entry: Entry, view: Position) -> bool:
    if not (entry.dice or entry.decisions or any(part.ruling for part in entry.parts)):
        return False
    return any(told.is_ruling for told in telling_of(entry, view))


def latest_ruling(entries: Sequence[Entry], view: Position) -> Entry | None:
    """A correction makes the entry that it changed the latest, for the referee: players are not told of it."""
    recent = list(islice(reversed(entries), LOOK_BACK))
    for entry in recent:
        meant = entry
        if entry.corrects is not None and view.viewer == REFEREE:
            meant = next((each for each in recent if each.n == entry.corrects), entry)
        if has_ruling(meant, view) or _is_own_loss(meant, view):
            return meant
    return None


def _is_own_loss(entry: Entry, view: Position) -> bool:
    """A side reads of it whatever the cause, so that the card does not show whether a hidden unit fired."""
    if view.viewer not in view.sides or entry.follows is not None:
        return False
    return any(view.viewer in sides_hurt(part, entry, view) for part in entry.parts)


def followers_of(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """The answers to its questions, and to theirs, oldest first."""
    later = []
    for each in reversed(entries):
        if each.n == entry.n:
            break
        later.append(each)
    followers, numbers = [], {entry.n}
    for each in reversed(later):
        if each.follows in numbers:
            followers.append(each)
            numbers.add(each.n)
    return followers


def ruling_row(entry: Entry, view: Position, cells: int) -> Spans:
    row = gist(telling_of(entry, view), cells, verdict_tone="lit")
    if view.viewer != REFEREE:
        return row
    return [span._replace(click=PointAtEntry(entry.n)) for span in row]


def ruling_card(entry: Entry, view: Position, cells: int, rows: int, followers: Sequence[Entry] = ()) -> Card:
    telling = telling_of(entry, view)
    answers = [told for follower in followers for told in telling_of(follower, view)]
    pointer = PointAtEntry(entry.n) if view.viewer == REFEREE else None
    note = [Span(f"entry {entry.n}", "dim", pointer)] if pointer else []
    matter = matter_of(telling)
    if matter is None:
        lines = consequence_rows(with_own_labels([*telling, *answers], []), cells, rows)
        title = [Span("Losses", "strong")] if any(told.is_loss for told in telling) else []
        return Card(title, [at_most(line, cells) for line in lines], note)

    consequences = _consequences(matter, answers)
    if matter.chief:
        lines = verdict_rows(matter.chief, matter.batch, consequences, view, cells, rows)
    else:
        working = [button("Working", pointer)] if pointer else []
        lines = batch_rows(matter.batch, consequences, working, view, cells, rows)
    title, asides = _title(matter, corrected=bool(pointer and entry.was))
    if note and cells < NARROW and width([*title, *asides, *note]) + MARGINS > cells:
        note = [note[0]._replace(text=str(entry.n))]
    # Cut here and not by the frame, which would take off the words house rule.
    title = [*at_most(title, max(cells // 2, cells - width([*asides, *note]) - MARGINS)), *asides]
    return Card(title, [at_most(line, cells) for line in lines[: max(0, rows)]], note)


def _consequences(matter: Matter, answers: Sequence[Told]) -> list[Told]:
    """What led up to the ruling matters less than what came of it, and running totals least."""
    said = with_own_labels([*matter.after, *answers, *matter.before], labels_of(matter.rulings))
    return sorted(said, key=lambda told: told.is_running_total)


def _title(matter: Matter, corrected: bool) -> tuple[Spans, Spans]:
    """The title, and the dim words that follow it."""
    title = overlaid(without(CITATION, matter.title), "strong") or [Span("Ruling", "strong")]
    asides = CITATION.findall(text_in(matter.title))
    asides += [PROVENANCE_WORDS[provenance] for provenance in labels_of(matter.rulings)]
    if corrected and "referee" not in asides:
        asides.append("corrected")
    return title, [Span(f" {', '.join(asides)}", "dim")] if asides else []
