"""A scenario's [decks]: the decks and bags that it adds."""

from dataclasses import dataclass, field
from typing import Any

from refaid import limits
from refaid.commands.card_lists import counted_cards
from refaid.commands.decks import put_deck
from refaid.engine.facts import OWN_DECKS
from refaid.engine.kinds import Word
from refaid.engine.playing_cards import JOKER, STANDARD, standard_cards
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.toml_validation import Faults, validate
from refaid.words import clean, fold, shorten

KEY = "decks"


@dataclass
class DeckTable:
    cards: list[str] | dict[str, int] = field(default_factory=list)
    jokers: int = 0
    reshuffles: bool = False


def add_decks(table: Table, data: Any, faults: Faults) -> None:
    decks = validate(data, dict[str, DeckTable], faults, KEY)
    faults.refuse()
    for name, deck in decks.items():
        with faults.at(f"{KEY}.{name}"):
            cards = counted_cards(_cards_of(deck), table)
            put_deck(table, Word().read(clean(name), table, "its name"), cards, deck.reshuffles)


def _cards_of(deck: DeckTable) -> list[tuple[str, int]]:
    cards: list[tuple[str, int]] = []
    if isinstance(deck.cards, dict):
        cards += deck.cards.items()
    else:
        for card in deck.cards:
            cards += standard_cards().items() if fold(card) == STANDARD else [(card, 1)]
    if deck.jokers:
        cards.append((JOKER, deck.jokers))
    for card, count in cards:
        if count < 1:
            raise Refusal(f"There cannot be {count} of '{shorten(card)}'. Give a number from 1 to {limits.CARDS:,}.")
    return cards


def deck_tables(position: Position) -> dict[str, dict[str, Any]]:
    """The referee's own decks, with every card put back."""
    tables = {}
    for name, own in position.get(OWN_DECKS).items():
        jokers = own["cards"].get(JOKER, 0)
        table = {"cards": own["cards"]}
        if own["cards"] == standard_cards(jokers):
            table = {"cards": [STANDARD], "jokers": jokers}
        tables[name] = table | {"reshuffles": own["reshuffles"]}
    return tables
