"""A ruling's card."""

from collections.abc import Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.reports.gist import Matter, gist, labels_of, matter_of, with_own_labels
from refaid.reports.latest_ruling import consequences_of
from refaid.reports.pointing import PointAtEntry
from refaid.reports.spans import Span, Spans, button, width
from refaid.reports.telling import telling_of
from refaid.reports.toned_words import CITATION, at_most, overlaid, text_in, without
from refaid.tui.card import Card
from refaid.tui.cards.batch_rows import batch_rows
from refaid.tui.cards.verdict_rows import consequence_rows, verdict_rows

NARROW = 60  # cells, below which a long title leaves room only for the entry's number
MARGINS = 3  # cells of the frame between a title and a note
PROVENANCE_WORDS = {"house": "house rule", "referee": "referee"}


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

    consequences = consequences_of(matter, answers)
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


def _title(matter: Matter, corrected: bool) -> tuple[Spans, Spans]:
    """The title, and the dim words that follow it."""
    title = overlaid(without(CITATION, matter.title), "strong") or [Span("Ruling", "strong")]
    asides = CITATION.findall(text_in(matter.title))
    asides += [PROVENANCE_WORDS[provenance] for provenance in labels_of(matter.rulings)]
    if corrected and "referee" not in asides:
        asides.append("corrected")
    return title, [Span(f" {', '.join(asides)}", "dim")] if asides else []
