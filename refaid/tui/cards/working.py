"""All that the log keeps of one entry."""

from collections.abc import Sequence

from refaid.engine.entries import DRAW, Entry, Throw
from refaid.engine.position import REFEREE, Position
from refaid.engine.seen_rulings import seen_throw
from refaid.engine.wording import LABELLED, sentence_of, with_outcome_picked_out
from refaid.reports.clock import step_words, turn_heading
from refaid.reports.gist import whole
from refaid.reports.pointing import PointAtEntry
from refaid.reports.routine import is_routine
from refaid.reports.shown_throws import shown_throw
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, wrap
from refaid.reports.telling import PLAIN_DICE, Told, telling_of
from refaid.reports.toned_words import at_most, joined, toned
from refaid.tui.card import Card
from refaid.tui.cards.thrown_dice import bracketed
from refaid.words import clean

INDENT = 2


def working_card(entry: Entry, view: Position, cells: int) -> Card:
    """It has as many rows as it needs. Players get only the sentences and dice that they may know of."""
    lines = _sentences(entry, view)
    title = [Span("Working", "strong")]
    if view.viewer == REFEREE:
        title = [Span(f"Entry {entry.n}", "strong")]
        lines = [*_as_typed(entry), *lines, *_throws(entry.dice, view), *_history(entry)]
    else:
        lines += _throws([throw.stored for told in telling_of(entry, view) for throw in told.throws], view)
    moment = ", ".join(filter(None, [turn_heading(entry.clock, view), step_words(entry.clock, view)]))
    rows = [at_most(row, cells) for line in lines for row in wrap(line, max(1, cells), INDENT)]
    return Card(title, rows, [Span(clean(moment), "dim")])


def _as_typed(entry: Entry) -> list[Spans]:
    line = [Span("> ", "dim"), Span(clean(entry.line), "accent")] if entry.line else []
    if entry.follows is not None:
        line += [Span("  for ", "dim"), Span(f"entry {entry.follows}", "choice", PointAtEntry(entry.follows))]
    return [line] if line else []


def _sentences(entry: Entry, view: Position) -> list[Spans]:
    lines = []
    for part in entry.parts:
        sentence = sentence_of(part, view)
        if sentence is None:
            continue
        if is_routine(part, entry, view):
            lines.append([Span(clean(str(sentence)), "dim")])
            continue
        told = Told(toned(part.words, view))
        if ruling := part.ruling:
            title, working, remark = (toned(words, view) for words in (ruling.title, ruling.working, ruling.remark))
            told = Told(title, is_ruling=True, working=working, verdict=clean(ruling.verdict), remark=remark)
        line = whole(told)
        if with_outcome_picked_out(sentence, entry).verdict:
            line = [span._replace(tone="strong") if span.tone == "alert" else span for span in line]
        mark = f" [{part.provenance}]"
        if part.provenance in LABELLED and not str(sentence).endswith(mark):
            line = [*line, Span(mark, "dim")]
        lines.append(line)
    return lines


def _throws(throws: Sequence[Throw], view: Position) -> list[Spans]:
    is_batch = len({throw.subject for throw in throws}) > 1
    return [_throw(throw, view, is_batch) for throw in throws]


def _throw(throw: Throw, view: Position, is_batch: bool) -> Spans:
    """Such as: German d10 for attack, Inf 3: [8] +7 CP = 15, thrown at the table."""
    shown = shown_throw(throw)
    whose = [Span(clean(view.label(throw.side)), side_tone(view, throw.side))] if throw.side else []
    what = throw.dice
    if throw.purpose not in (PLAIN_DICE, throw.side):
        what += f" for {throw.purpose}"
    subject = seen_throw(throw, view).subject
    if subject.isdecimal() and not view.unit(throw.subject):
        subject = f"#{subject}" if is_batch else ""
    if subject:
        what += f", {subject}"
    if throw.unused:
        sum_words, how = "", "not used"
    elif throw.wanted:
        sum_words, how = "", "was still wanted"
    else:
        sum_words, how = shown.sum_words(), _who_threw(throw)
    result = joined([bracketed(shown, view), [Span(sum_words)] if sum_words else [], [Span(how, "dim")]])
    return [Span("• ", "dim"), *joined([whose, [Span(f"{clean(what)}:")], result])]


def _who_threw(throw: Throw) -> str:
    if throw.dice == DRAW and not throw.die:
        return "drawn at the table" if throw.at_table else "drawn by the aid"
    return "thrown at the table" if throw.at_table else "rolled by the aid"


def _history(entry: Entry) -> list[Spans]:
    lines = [[Span("Was: ", "dim"), Span(clean(text), "struck")] for text in reversed(entry.was)]
    if entry.kept:
        lines.append([Span("This ruling was let stand through a correction.", "dim")])
    return lines
