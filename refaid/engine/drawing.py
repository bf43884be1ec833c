"""Takes cards out of a deck, and puts them back."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from refaid.engine.changes import ClearFact, SetFact
from refaid.engine.decks import DRAWN, DRAWN_IN_SECRET, LAST, LAST_IN_SECRET, deck_key, require_deck
from refaid.engine.draft import CardDrawn
from refaid.engine.entries import DRAW, Throw
from refaid.engine.piles import Pile
from refaid.refusal import Refusal

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.engine.table import Table


def pile_of(position: Position, deck: str) -> Pile:
    return Pile(deck, position.cards_left(deck), require_deck(position, deck).contents(position))


def draw_card(table: Table, name: str, side: str | None, secret: bool) -> str:
    deck, pile = require_deck(table, name), pile_of(table, name)
    if not pile.whole:
        raise Refusal(f"There is nothing in {name} as the game stands, so nothing can be drawn.")
    if not pile and not deck.reshuffles:
        raise Refusal(f"Nothing is left in {name}. Type shuffle {name} to put everything back.")
    if not pile:
        shuffle(table, name)
        table.announce(f"{deck.title} has run out, and is shuffled.")
        pile = pile_of(table, name)
    draft = table.draft
    card = draft.dice.draw(Throw(draft.unique(f"{name}@{draft.subject}"), DRAW, side=side, deck=name), pile)
    _take(table, CardDrawn(name, card, secret))
    return card


def _take(table: Table, drawn: CardDrawn) -> None:
    _count(table, drawn.deck, DRAWN_IN_SECRET if drawn.secret else DRAWN, drawn.card, 1)
    _store(table, drawn.deck, LAST_IN_SECRET, drawn.card if drawn.secret else None)
    if not drawn.secret:
        _store(table, drawn.deck, LAST, drawn.card)
    table.draft.card_drawn = drawn


def shuffle(table: Table, deck: str) -> None:
    require_deck(table, deck)
    _store(table, deck, DRAWN, None)
    _store(table, deck, DRAWN_IN_SECRET, None)


def forget(table: Table, deck: str) -> None:
    """Leaves no trace of any draw, for a deck that is replaced or taken out of the game."""
    for fact in (DRAWN, DRAWN_IN_SECRET, LAST, LAST_IN_SECRET):
        _store(table, deck, fact, None)


def put_back(table: Table, deck: str, card: str) -> None:
    require_deck(table, deck)
    in_the_open = card in table.deck_fact(deck, DRAWN, {})
    _count(table, deck, DRAWN if in_the_open else DRAWN_IN_SECRET, card, -1)


def exchange(table: Table, outcome: str, ruled: str) -> str | None:
    """Where the outcome is the card just drawn and the referee has ruled another, that one is taken in its place."""
    drawn = table.draft.card_drawn
    if drawn is None or drawn.card != outcome:
        return None
    pile = pile_of(table, drawn.deck)
    if ruled in table.draft.outcomes and ruled not in pile.whole:
        return None
    card = pile.named(ruled)
    if card != outcome:
        pile.still_left(card)
        _count(table, drawn.deck, DRAWN_IN_SECRET if drawn.secret else DRAWN, outcome, -1)
        _take(table, drawn._replace(card=card))
    return card


def _count(table: Table, deck: str, fact: str, card: str, more: int) -> None:
    counts = Counter[str](table.deck_fact(deck, fact, {}))
    counts[card] += more
    _store(table, deck, fact, {each: count for each, count in counts.items() if count > 0} or None)


def _store(table: Table, deck: str, fact: str, value: Any) -> None:
    if table.deck_fact(deck, fact) == value:
        return
    if value is None:
        table.draft.change(ClearFact(deck_key(deck), fact))
    else:
        table.draft.change(SetFact(deck_key(deck), fact, value))
