"""What is left in each deck and the card last drawn from it, as one viewer may know them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from refaid.engine.decks import Deck, decks_of
from refaid.engine.guard import guarded
from refaid.engine.playing_cards import RANKS, SUIT_SIGNS, card_label, is_playing_card
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, flow
from refaid.words import clean, fold

LINE_CELLS = 60


class SeenDeck(NamedTuple):
    deck: Deck
    left: Mapping[str, int]
    total: int
    last: str | None

    @property
    def title(self) -> str:
        return clean(self.deck.title)

    @property
    def number_left(self) -> int:
        return sum(self.left.values())

    @property
    def how_full(self) -> str:
        return f"{self.number_left} of {self.total} left"


def seen_decks(view: Position) -> list[SeenDeck]:
    seen = []
    for name, deck in decks_of(view).items():
        # A slip in a ruleset's function must not stop the game being read. Drawing from the deck reports it.
        with suppress(Refusal), guarded(view.rulebook):
            seen.append(SeenDeck(deck, view.cards_left(name), sum(deck.contents(view).values()), view.last_card(name)))
    return seen


def deck_json(seen: SeenDeck) -> dict[str, Any]:
    return {
        "name": seen.deck.name,
        "left": seen.number_left,
        "total": seen.total,
        "cards": dict(seen.left),
        "last": seen.last,
    }


def card_span(card: str, view: Position) -> Span:
    """A card that is named for a side has its colour."""
    side = next((side for side in view.sides if fold(card) in (side, fold(view.label(side)))), None)
    return Span(clean(card_label(card)), side_tone(view, side))


def last_card_span(card: str, view: Position) -> Span:
    span = card_span(card, view)
    return span._replace(tone=f"{span.tone} strong".strip())


def card_with_count(card: str, count: int, view: Position) -> Spans:
    return [card_span(card, view), Span(f" ×{count}")] if count > 1 else [card_span(card, view)]


def deck_lines(seen: SeenDeck, view: Position, with_about: bool = True) -> list[Spans]:
    lines = [[Span(clean(seen.deck.about), "dim")]] if seen.deck.about and with_about else []
    if seen.last is not None:
        lines.append([Span("Last drawn: "), last_card_span(seen.last, view)])
    for suit, sign in SUIT_SIGNS.items():
        ranks = [_rank_with_count(rank, seen.left[rank + suit]) for rank in RANKS if rank + suit in seen.left]
        if ranks:
            lines.append([Span(f"{sign} {' '.join(ranks)}")])
    others = [card_with_count(card, count, view) for card, count in seen.left.items() if not is_playing_card(card)]
    lines += flow(others, LINE_CELLS, gap=" · ")
    return lines if seen.left else [*lines, [Span("Nothing is left.", "dim")]]


def _rank_with_count(rank: str, count: int) -> str:
    return f"{rank.upper()}×{count}" if count > 1 else rank.upper()
