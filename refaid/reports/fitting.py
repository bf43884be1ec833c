"""Fits several sentences on one row. Losses are the last to go, and whatever news is left out leaves a mark."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid.reports.spans import Span, Spans, width
from refaid.reports.toned_words import at_most, between, in_whole_words, joined, text_in, trimmed

LEAST_WORTH_SHOWING = 20  # cells of a sentence that is cut
LEAST_OF_A_NAME = 7
MORE = Span("…", "dim")


class Clause(NamedTuple):
    """To fit a row, the `rest` goes first, then clauses that are not needed, and then the `words` are cut."""

    words: Sequence[Span]
    crux: Sequence[Span] = ()
    rest: Sequence[Span] = ()
    needed: bool = False
    is_title: bool = False  # its words are a ruling's title
    is_loss: bool = False
    is_news: bool = True  # if not, it is shown whole or goes unmarked


def fitted(clauses: Sequence[Clause], cells: int) -> Spans:
    """The needed clauses, and as much of the others as there is room for, in their order."""
    shown = _shown(clauses, cells)
    if not _leaves_news_out(clauses, shown):
        return joined(shown)
    row = joined(_shown(clauses, cells - len(" …")))
    return at_most(row if text_in(row).endswith("…") else joined([row, [MORE]]), cells)


def _leaves_news_out(clauses: Sequence[Clause], shown: Sequence[Spans]) -> bool:
    return any(clause.is_news and not spans for clause, spans in zip(clauses, shown, strict=True))


def _shown(clauses: Sequence[Clause], cells: int) -> list[Spans]:
    """What there is room for of each."""
    clauses = _with_losses_needed(_with_room_for_the_last(clauses, cells), cells)
    shown = [[*clause.words, *clause.crux] if clause.needed else [] for clause in clauses]
    if width(joined(shown)) > cells:
        squeezed = iter(_squeezed([clause for clause in clauses if clause.needed], cells))
        return [next(squeezed) if clause.needed else [] for clause in clauses]
    for place in sorted(range(len(clauses)), key=lambda place: _rank(clauses[place])):
        clause, row = clauses[place], joined(shown)
        room = cells - width(row)
        if clause.needed:
            shown[place] += in_whole_words(clause.rest, room)
            continue
        if row:
            room -= len(" ")
        sentence = [*clause.words, *clause.crux, *clause.rest]
        if width(sentence) <= room:
            shown[place] = sentence
        elif not clause.is_news:
            continue
        elif room - width(clause.crux) >= LEAST_WORTH_SHOWING or not row:
            shown[place] = _squeezed([clause], room)[0]
        else:
            break
    return shown


def _rank(clause: Clause) -> tuple[bool, bool, bool]:
    return not clause.needed, not clause.is_loss, not clause.is_news


def _with_room_for_the_last(clauses: Sequence[Clause], cells: int) -> list[Clause]:
    """Of a chain such as a loss, a break point and a victory, the middle goes first."""
    clauses = list(clauses)
    for place in [place for place, clause in enumerate(clauses) if clause.needed][1:-1]:
        if _room_to_spare(clauses, cells) < 0:
            clauses[place] = clauses[place]._replace(needed=False)
    return clauses


def _with_losses_needed(clauses: Sequence[Clause], cells: int) -> list[Clause]:
    """As many of them as leave enough of every name to know it by."""
    clauses = list(clauses)
    for place, clause in enumerate(clauses):
        if clause.is_loss and not clause.needed and _least_cells(clause) <= _room_to_spare(clauses, cells):
            clauses[place] = clause._replace(needed=True)
    return clauses


def _room_to_spare(clauses: Sequence[Clause], cells: int) -> int:
    return cells + len(" ") - sum(_least_cells(clause) for clause in clauses if clause.needed)


def _least_cells(clause: Clause) -> int:
    words = 0 if clause.is_title else min(width(clause.words), LEAST_OF_A_NAME)
    return words + width(clause.crux) + len(" ")


def _squeezed(clauses: Sequence[Clause], cells: int) -> list[Spans]:
    """The words share what room their cruxes leave, the longest giving way first. A title has what losses leave."""
    room = cells - sum(width(clause.crux) for clause in clauses) - (len(clauses) - 1)
    has_losses = any(clause.is_loss for clause in clauses)
    shortest_first = sorted(range(len(clauses)), key=lambda place: width(clauses[place].words))
    last = [place for place in shortest_first if has_losses and clauses[place].is_title]
    pieces: list[Spans] = [[] for _ in clauses]
    for places in ([place for place in shortest_first if place not in last], last):
        for served, place in enumerate(places):
            clause, share = clauses[place], max(0, room) // (len(places) - served)
            words = _cut(clause, share)
            pieces[place] = [*words, *clause.crux] if words or not clause.words else trimmed(clause.crux, " :")
            room -= width(words)
    if width(joined(pieces)) > cells:
        # Not even the cruxes fit, so each piece has what those before it leave.
        for place, piece in enumerate(pieces):
            pieces[place] = at_most(piece, cells)
            cells -= width(piece) + len(" ")
    return pieces


def _cut(clause: Clause, cells: int) -> Spans:
    """Its words. A list of units is cut between names if it can be, and anything else between words."""
    words = clause.words
    if width(words) <= cells:
        return list(words)
    if cells < len("abc…"):
        return []
    if all(span.tone or span.text in (", ", " and ") for span in words):
        for ending in (" and others", "…"):
            for end in reversed(range(1, len(words))):
                shorter = [*words[:end], Span(ending)]
                if words[end - 1].tone and not words[end].tone and width(shorter) <= cells:
                    return shorter
    shorter = in_whole_words(words, cells)
    has_a_word = text_in(shorter) != "…"
    if clause.is_title and not has_a_word:
        return []
    # Part of the first name says more than its side alone would.
    cuts_the_first_name = words[0].tone and width(words[:1]) >= cells
    if has_a_word and not cuts_the_first_name:
        return shorter
    kept = text_in(at_most(words, cells)).rstrip().removesuffix("…").rstrip(" ,;:")
    return [*between(words, 0, len(kept)), Span("…")]
