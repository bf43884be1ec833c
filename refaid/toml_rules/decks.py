"""A ruleset's decks and bags, and its dice with symbols."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from refaid import api, limits
from refaid.commands.symbol_dice import throw_symbols
from refaid.dice.symbols import SymbolDice, symbols_in_words
from refaid.engine.playing_cards import JOKER, RANKS, STANDARD, is_playing_card, standard_cards
from refaid.toml_rules.schema import CardTable, DeckTable
from refaid.toml_rules.spelling import as_title, spaced
from refaid.toml_rules.sums.names import Lacking, Names
from refaid.words import counted, fold

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents

MOST_OF_A_CARD = limits.UNITS
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
OF_A_PLAYING_CARD = ("rank", "suit", "colour")
ACE = 14


class DeclaredDeck:
    def __init__(self, written: DeckTable) -> None:
        self.written = written
        self.tables: dict[str, CardTable] = {}
        listed = written.cards
        if isinstance(listed, list):
            listed = {card: str(count) for card, count in Counter(listed).items()}
        for card, table in listed.items():
            table = CardTable(table) if isinstance(table, str) else table
            for name in standard_cards() if fold(card) == STANDARD else [card]:
                self.tables[name] = table
        if written.jokers:
            self.tables[JOKER] = CardTable(str(written.jokers))
        self.cards = list(self.tables)

    @property
    def words(self) -> list[str]:
        """What can follow card and a dot."""
        words = [word for table in self.tables.values() for word in table.others]
        return [*words, *OF_A_PLAYING_CARD] if any(map(is_playing_card, self.cards)) else words

    def value_of(self, card: str, word: str) -> Any:
        """A card without that value has 0."""
        own = self.tables[card].others if card in self.tables else {}
        if word in own or word not in OF_A_PLAYING_CARD or not is_playing_card(card):
            return own.get(word, 0)
        rank, suit = card[:-1], card[-1]
        if word == "rank":
            return ACE if rank == "a" else RANKS.index(rank) + 1
        if word == "suit":
            return SUITS[suit]
        return "red" if suit in "hd" else "black"

    def as_it_stands(self, contents: Contents, position: api.Position) -> dict[str, int]:
        names = Names(contents, position, None)
        counts = {}
        for card, table in self.tables.items():
            with suppress(Lacking):
                counts[card] = min(names.number(table.count), MOST_OF_A_CARD)
        return counts


def declare_deck(rules: api.Ruleset, contents: Contents, name: str, rule: Callable[[api.Table], None] | None) -> None:
    deck = contents.decks[name]
    rules.deck(
        name,
        lambda position: deck.as_it_stands(contents, position),
        about=deck.written.about,
        label=as_title(name),
        reshuffles=deck.written.reshuffles,
        rule=rule,
    )
    rules.declared.decks[name] = rules.declared.decks[name]._replace(has_own_button=rule is not None)


def declare_plain_throw(rules: api.Ruleset, contents: Contents) -> None:
    def throw(table: api.Table, die: str, number: int) -> None:
        """Throws some of this game's own dice, and counts each symbol."""
        ruling = table.ruling(counted(number, f"{spaced(die)} die", f"{spaced(die)} dice"))
        faces, working = throw_symbols(table, SymbolDice(number, contents.dice[die]))
        ruling.announce(symbols_in_words(faces).upper(), working, as_written=True)

    number = api.Number(1, limits.DICE, default=1, asked=True, label="How many", suggest=range(1, 13))
    arguments = {"die": api.Choice(*contents.dice, label="Which dice"), "number": number}
    label = f"Throw {spaced(next(iter(contents.dice)))} dice" if len(contents.dice) == 1 else "Throw special dice"
    rules.command("throw", arguments, label=label, provenance=contents.file.provenance)(throw)
