"""Decks and bags. The state keeps what has been drawn from each, and never an order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from refaid.engine.facts import OWN_DECKS
from refaid.refusal import Refusal
from refaid.words import remedy, shorten

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.engine.table import Table

Cards = Mapping[str, int] | Sequence[str]

# A deck's facts. Players are given only the first two, so to them a card drawn in secret is still in the deck.
DRAWN = "drawn"
LAST = "last"
DRAWN_IN_SECRET = "drawn in secret"
LAST_IN_SECRET = "last in secret"
OPEN_FACTS = (DRAWN, LAST)


class Deck(NamedTuple):
    """`Chapter.deck` explains the fields."""

    name: str
    cards: Mapping[str, int] | Callable[[Position], Cards]
    about: str = ""
    label: str = ""
    reshuffles: bool = False
    rule: Callable[[Table], None] | None = None
    has_own_button: bool = False  # one of the ruleset's lines does what draw would

    @property
    def title(self) -> str:
        return self.label or self.name[:1].upper() + self.name[1:]

    def contents(self, position: Position) -> Mapping[str, int]:
        """Every card, drawn or not."""
        return tallied(self.cards(position)) if callable(self.cards) else self.cards


def tallied(cards: Cards) -> dict[str, int]:
    if isinstance(cards, str):
        raise TypeError("a deck takes a list of cards, not one word")
    return {str(card): int(count) for card, count in Counter(cards).items() if count > 0}


def deck_key(deck: str) -> str:
    """Where a deck's facts are stored."""
    return f"deck:{deck}"


def decks_of(position: Position) -> dict[str, Deck]:
    """The ruleset's decks, and then those that the scenario or the referee has added."""
    decks = dict(position.rulebook.decks)
    for name, own in position.get(OWN_DECKS).items():
        decks.setdefault(name, Deck(name, own["cards"], reshuffles=own["reshuffles"]))
    return decks


def require_deck(position: Position, name: str) -> Deck:
    decks = decks_of(position)
    if name not in decks:
        raise no_such_deck(name, list(decks))
    return decks[name]


def no_such_deck(name: str, decks: Sequence[str]) -> Refusal:
    hint = remedy(name, decks) if decks else "Add one with a line such as deck add bag red x4 blue x5."
    return Refusal(f"No deck is called '{shorten(name)}'. {hint}")
