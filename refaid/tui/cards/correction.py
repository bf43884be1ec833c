"""A correction that waits for its answer, as a list of before and after."""

from refaid.engine.entries import Entry, Proposed, Revision
from refaid.engine.position import Position
from refaid.engine.wording import text_of
from refaid.reports.fitting import Clause, fitted
from refaid.reports.gist import gist, matter_of, tally
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, width, wrap
from refaid.reports.telling import telling_of
from refaid.reports.toned_words import CITATION, at_most, joined, text_in, trimmed, with_sides_toned, without
from refaid.tui.card import Card
from refaid.words import clean, counted

ARROW = Span(" → ", "dim")


def correction_card(proposal: Proposed, view: Position, cells: int) -> Card:
    """It has as many rows as it needs."""
    if proposal.revisions:
        number_cells = max(len(str(revision.after.n)) for revision in proposal.revisions)
        rows = []
        last_cause = ""
        for revision in proposal.revisions:
            cause = _cause(revision.after, view)
            rows += _numbered(revision, "" if cause == last_cause else cause, view, cells, number_cells)
            last_cause = cause
        later = len(proposal.revisions) - 1
    else:
        sentences = (proposal.amendment.summary, *proposal.differences)
        rows = [row for sentence in sentences for row in wrap(with_sides_toned(sentence, view), max(1, cells), 2)]
        later = 0
    if proposal.winners:
        was, now = (_winner(side, view) for side in proposal.winners)
        rows.append([Span("The winner: "), was, ARROW, now._replace(tone=f"{now.tone} strong")])
    changed = counted(later, "later entry", "later entries") if later else "what came later"
    title = [Span(f"This changes {changed}", "accent")]
    return Card(
        title, [at_most(row, cells) for row in rows], [Span(clean(proposal.amendment.line), "dim")], tone="accent"
    )


def _winner(side: str | None, view: Position) -> Span:
    if side is None:
        return Span("none yet")
    return Span("a draw") if side == "draw" else Span(clean(view.label(side)), side_tone(view, side))


def _cause(after: Entry, view: Position) -> str:
    """Why it would be struck out, if it would. Its first sentence says only that it is."""
    return text_of(after, view).partition(". ")[2] if after.struck and after.call else ""


def _numbered(revision: Revision, cause: str, view: Position, cells: int, number_cells: int) -> list[Spans]:
    number = f"{revision.after.n:>{number_cells}}  "
    room = max(1, cells - len(number))
    first, *others = _before_and_after(revision, view, room)
    if cause:
        others += wrap([Span(clean(cause), "dim")], room)
    return [[Span(number, "dim"), *first], *([Span(" " * len(number)), *row] for row in others)]


def _before_and_after(revision: Revision, view: Position, cells: int) -> list[Spans]:
    before, after = revision.before, revision.after
    if before is None:
        return [_labelled("Late", after, view, cells)]
    if after.struck or after.waiting:
        fate = "needs more dice" if not after.struck else "struck out" if after.call else "dropped"
        ending = [ARROW, Span(fate, "alert")]
        return [[*trimmed(_gist(before, view, cells - width(ending)), "."), *ending]]
    if row := _changed_verdict(before, after, view, cells):
        return [row]
    return [_labelled("Was", before, view, cells), _labelled("Now", after, view, cells)]


def _changed_verdict(before: Entry, after: Entry, view: Position, cells: int) -> Spans:
    """One row, if it is the same ruling with another verdict and there is room to say so."""
    old, new = matter_of(telling_of(before, view)), matter_of(telling_of(after, view))
    if old is None or new is None or text_in(old.title) != text_in(new.title):
        return []
    was, now = (
        [Span(matter.chief.verdict)] if matter.chief else joined([[span] for span in tally(matter.batch, "")], ", ")
        for matter in (old, new)
    )
    title = without(CITATION, new.title)
    change = [Span(": " if title else ""), *was, ARROW, Span(text_in(now), "strong")]
    if was == now or width(change) + min(width(title), cells // 3) > cells:
        return []
    return fitted([Clause(title, change, needed=True)], cells)


def _labelled(label: str, entry: Entry, view: Position, cells: int) -> Spans:
    lead = Span(f"{label}: ", "dim")
    return [lead, *_gist(entry, view, cells - len(lead.text))]


def _gist(entry: Entry, view: Position, cells: int) -> Spans:
    if entry.struck:
        return [Span("struck out", "dim")]
    if entry.waiting:
        return at_most([Span(f"{clean(entry.line)}, waiting for dice")], cells)
    return gist(telling_of(entry, view), cells) or at_most([Span(clean(entry.line))], cells)
