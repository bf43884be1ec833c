"""The strip under the heading that shows each deck: what is left, and the last card drawn."""

from collections.abc import Sequence

from refaid.engine.position import Position
from refaid.reports.decks import SeenDeck, card_span, last_card_span, seen_decks
from refaid.reports.panels import titled
from refaid.reports.spans import Span, Spans, exactly, flow, width
from refaid.reports.toned_words import joined
from refaid.tui.requests import OpenPage
from refaid.words import shorten

GAP = "   "
MOST_KINDS_LISTED = 6
LONGEST_NAME = 24
SHORT_NAME = 10
USUAL_ROWS = 2


def deck_rows(view: Position, cells: int) -> list[Spans]:
    """Every deck is shown. Small ones list their cards, if that takes no more rows."""
    decks = seen_decks(view)

    def rows_of(listed: Sequence[SeenDeck], longest: int) -> list[Spans]:
        return flow([_summary(seen, seen in listed, longest, view) for seen in decks], cells - 1, GAP)

    longest = LONGEST_NAME if len(rows_of([], LONGEST_NAME)) <= USUAL_ROWS else SHORT_NAME
    rows, listed = rows_of([], longest), list[SeenDeck]()
    for seen in decks:
        fuller = rows_of([*listed, seen], longest)
        fits = len(fuller) == len(rows) and all(width(row) < cells for row in fuller)
        if 0 < len(seen.left) <= MOST_KINDS_LISTED and fits:
            rows, listed = fuller, [*listed, seen]
    return [exactly([Span(" "), *row], cells) for row in rows]


def _summary(seen: SeenDeck, with_cards: bool, longest: int, view: Position) -> Spans:
    """Such as: Bag 8 left (red ×3, blue ×5), last red."""
    spans = [Span(shorten(seen.title, longest), "choice", OpenPage(titled(seen.title, seen.how_full))), Span(" ")]
    spans.append(Span(f"{seen.number_left} left") if seen.left else Span("empty", "alert"))
    if with_cards:
        cards = [[card_span(card, view), Span(f" ×{count}")] for card, count in seen.left.items()]
        spans += [Span(" ("), *joined(cards, ", "), Span(")")]
    if seen.last is not None:
        last = last_card_span(seen.last, view)
        spans += [Span(", last ", "dim"), last._replace(text=shorten(last.text, longest))]
    return spans
