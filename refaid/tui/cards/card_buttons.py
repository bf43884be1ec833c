"""The dice tray's buttons for the cards that are left in a deck."""

from collections.abc import Sequence

from refaid.engine.playing_cards import RANKS, SUIT_SIGNS, card_label, is_playing_card
from refaid.reports.spans import Span, Spans, button, width
from refaid.tui.cards.buttons import button_rows
from refaid.tui.requests import GiveFace
from refaid.words import clean, shorten

LONGEST_CARD = 24


def card_button(card: str) -> Span:
    return button(shorten(clean(card_label(card)), LONGEST_CARD), GiveFace(card))


def card_button_rows(lead: Sequence[Span], cards: Sequence[str], cells: int) -> list[Spans]:
    """Playing cards have a row for each suit and a column for each rank, so that each is easily found.

    The `lead` buttons come first, since a long deck may have to be scrolled through.
    """
    suits = [suit for suit in SUIT_SIGNS if any(rank + suit in cards for rank in RANKS)]
    rows = [_suit_row(suit, cards, is_tight=False) for suit in suits]
    if any(width(row) > cells for row in rows):
        rows = [_suit_row(suit, cards, is_tight=True) for suit in suits]
    if any(width(row) > cells for row in rows):
        return button_rows([*lead, *map(card_button, cards)], cells)
    others = [card_button(card) for card in cards if not is_playing_card(card)]
    return button_rows([*lead, *others], cells) + rows


def _suit_row(suit: str, cards: Sequence[str], is_tight: bool) -> Spans:
    """A tight row gives its suit once, at the left."""
    row = [Span(f"{SUIT_SIGNS[suit]} ", "strong")] if is_tight else []
    for rank in RANKS:
        card = rank + suit
        shown = button(rank.upper(), GiveFace(card)) if is_tight else card_button(card)
        if row and not is_tight:
            row.append(Span(" "))
        row.append(shown if card in cards else Span(" " * width([shown])))
    return row
