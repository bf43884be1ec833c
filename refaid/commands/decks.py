"""The lines for decks and bags."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from refaid import limits
from refaid.commands.arguments import Phrase
from refaid.commands.card_lists import CardList
from refaid.commands.tokens import Token
from refaid.engine import drawing
from refaid.engine.amounts import NAMED_BY_THE_RULE, Amount
from refaid.engine.decks import DRAWN, DRAWN_IN_SECRET, decks_of, no_such_deck, require_deck
from refaid.engine.entries import EVERYONE
from refaid.engine.facts import OWN_DECKS
from refaid.engine.kinds import Count, Kind, SideName, Word
from refaid.engine.playing_cards import card_label
from refaid.engine.position import REFEREE, Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import Holder
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import counted, fold, listing, matching, quote

chapter = Chapter()

MOST_DRAWN_AT_ONCE = 60
MOST_CARDS_TOLD = 8
NO_DECK = "This game has no deck. Add one with a line such as deck add bag red x4 blue x5."


class DeckName(Phrase):
    """It may be left out where the game has only one deck."""

    takes_nothing = True
    label = "Deck"

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        decks = position.decks()
        for length in range(len(tokens), 0, -1):
            found = matching(" ".join(token.text for token in tokens[:length]), decks)
            if len(found) == 1:
                return found[0], length
        if tokens and not Count().fits(tokens[0].text, position):
            raise no_such_deck(tokens[0].text, decks)
        if not decks:
            raise Refusal(NO_DECK)
        if len(decks) > 1:
            raise Refusal(f"This game has several decks. Name one: {listing(decks, 'or')}.")
        return decks[0], 0

    def options(self, position: Position) -> Sequence[str]:
        return [quote(deck) for deck in position.decks()]


class CardName(Phrase):
    """The rest of the line. Only its deck can say which card that is."""

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        words = " ".join(token.text for token in tokens)
        if "deck" not in args:
            raise Refusal("Name the deck before the card, as in deck return bag red.")
        return drawing.pile_of(position, args["deck"]).named(words), len(tokens)

    def options(self, position: Position) -> Sequence[str]:
        return [quote(card) for deck in position.decks() for card in cards_out(position, deck)]


class Witness(Kind):
    """Who alone sees a card: a side, or the referee."""

    def read(self, word: str, position: Position, name: str) -> Any:
        return REFEREE if fold(word) in (REFEREE, "me") else SideName().read(word, position, name)

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        return stored if stored == REFEREE else SideName().load(stored, position, args)

    def options(self, position: Position) -> Sequence[str]:
        return [*position.sides, REFEREE]

    def usage(self, name: str) -> str:
        return "SIDE|referee"


def cards_out(position: Position, deck: str) -> list[str]:
    """Those drawn and not yet put back."""
    return list(position.deck_fact(deck, DRAWN, {}) | position.deck_fact(deck, DRAWN_IN_SECRET, {}))


def _has_cards_out(position: Position, _: Holder) -> bool:
    return any(cards_out(position, deck) for deck in position.decks())


def _left_in_words(position: Position, deck: str) -> str:
    left = sum(position.cards_left(deck).values())
    return f"{left} left." if left else "None left."


@chapter.command(
    "draw",
    {
        "deck": DeckName(),
        "count": Count(MOST_DRAWN_AT_ONCE, label="How many"),
        "to": Witness(default=None, keyed=True, label="In secret to"),
    },
    label="Draw",
    offered=lambda position, _: not all(deck.has_own_button for deck in decks_of(position).values()),
)
def draw(table: Table, deck: str, count: int, to: str | None) -> None:
    """Draws from a deck or bag, or records what was drawn at the table: draw bag, or draw cards = qh."""
    found = require_deck(table, deck)
    if found.rule and (to or count > 1):
        raise Refusal(f"These rules draw from {deck} in their own way, one at a time. Type just draw {quote(deck)}.")
    if found.rule:
        found.rule(table)
        return
    left = sum(table.cards_left(deck).values())
    if 0 < left < count and not found.reshuffles:
        raise Refusal(f"Only {left} left in {deck}. Draw fewer, or put everything back with shuffle {quote(deck)}.")

    side = None if to == REFEREE else to
    ruling = table.ruling(found.title)
    cards = [table.draw_card(deck, side=side, secret=to is not None) for _ in range(count)]
    if count == 1:
        cards = [_decide_card(table, deck, cards[0])]
    else:
        _reckon_hand(table, cards)
    verdict = ", ".join(card_label(card).upper() for card in cards)
    ruling.confide(side if to else EVERYONE, verdict, as_written=True, remark=", drawn in secret" if to else "")
    # The number would give away hidden units and secret draws.
    table.confide(None, _left_in_words(table, deck))


def _decide_card(table: Table, deck: str, card: str) -> str:
    pile = drawing.pile_of(table, deck)
    table.draft.outcomes = [each for each in pile.whole if each in pile or each == card]
    table.draft.reckoning.told_as = card_label(card)
    return table.decide(card, final=True)


def _reckon_hand(table: Table, cards: Sequence[str]) -> None:
    """Several cards have no one outcome, so the odds are of how many there will be of each."""
    table.report(cards=list(cards))
    for card, count in Counter(cards).items():
        table.draft.reckoning.amounts[Amount(NAMED_BY_THE_RULE, card_label(card))] = count
    table.draft.close()


@chapter.command("shuffle", {"deck": DeckName()}, label="Shuffle", offered=_has_cards_out)
def shuffle(table: Table, deck: str) -> None:
    """Puts every card back in a deck or bag."""
    table.shuffle(deck)
    table.announce(f"Shuffled {require_deck(table, deck).title}, with everything put back.")


@chapter.command(
    "deck return",
    {"deck": DeckName(), "card": CardName(default=None, label="Card", asked=True)},
    label="Put a card back",
    offered=_has_cards_out,
)
def return_card(table: Table, deck: str, card: str | None) -> None:
    """Puts one card back in its deck or bag: deck return cards qh. With no card named, it is the last drawn."""
    title, out = require_deck(table, deck).title, cards_out(table, deck)
    card = card or table.last_card(deck)
    if card is None or not out:
        raise Refusal(f"Nothing has been drawn from {deck}, so there is nothing to put back.")
    if card not in out:
        others = listing(map(card_label, out), "or", most=MOST_CARDS_TOLD)
        raise Refusal(f"No {card_label(card)} has been drawn from {deck}. You can put back {others}.")
    is_open = card in table.deck_fact(deck, DRAWN, {})
    table.put_back(deck, card)
    table.confide(EVERYONE if is_open else None, f"{title}: {card_label(card)} is put back.")


@chapter.command(
    "deck add",
    {
        "name": Word(label="Call it", example="bag"),
        "cards": CardList(label="What is in it", example="red x4 blue x5", suggest=("standard", "standard joker x2")),
    },
    label="Add a deck or bag",
)
def add_deck(table: Table, name: str, cards: dict[str, Any]) -> None:
    """Adds a deck or bag: deck add bag red x4 blue x5, or deck add cards standard jokers=2."""
    is_new = put_deck(table, name, cards["cards"], cards["reshuffles"])
    title = require_deck(table, name).title
    table.announce(f"{'Added' if is_new else 'Replaced'} {title}, with {cards_in_words(cards['cards'])}.")


def put_deck(table: Table, name: str, cards: Mapping[str, int], reshuffles: bool) -> bool:
    """In place of any of that name. True if there was none."""
    if "draw" in table.rulebook.own_commands:
        raise Refusal("You cannot add a deck to this game, because its rules use the word draw for something else.")
    if fold(name) in map(fold, table.rulebook.decks):
        raise Refusal(f"The rules already have a deck called {name}. Give yours another name.")
    if Count().fits(name, table):
        raise Refusal(f"{name} would be taken for a count. Give the deck a name first, as in deck add bag red x4.")
    decks = dict(table.get(OWN_DECKS))
    namesake = next((other for other in decks if fold(other) == fold(name)), None)
    if namesake:
        drawing.forget(table, namesake)
    if namesake and namesake != name:
        del decks[namesake]
    decks[name] = {"cards": dict(cards), "reshuffles": reshuffles}
    limits.within(len(decks), limits.DECKS, "decks")
    table.set(OWN_DECKS, None, decks)
    return namesake is None


def cards_in_words(cards: Mapping[str, int]) -> str:
    """Such as: red x4 and blue x5. Of many different cards, only their number."""
    if len(cards) > MOST_CARDS_TOLD:
        return counted(sum(cards.values()), "card")
    return listing(f"{card_label(card)} x{count}" if count > 1 else card_label(card) for card, count in cards.items())


@chapter.command(
    "deck remove",
    {"deck": DeckName()},
    label="Remove a deck",
    offered=lambda position, _: bool(position.get(OWN_DECKS)),
)
def remove_deck(table: Table, deck: str) -> None:
    """Takes a deck or bag that you added out of the game."""
    title = require_deck(table, deck).title
    if deck in table.rulebook.decks:
        raise Refusal(f"{title} is part of the rules, and cannot be removed. Only a deck that you added can.")
    drawing.forget(table, deck)
    table.set(OWN_DECKS, None, {name: own for name, own in table.get(OWN_DECKS).items() if name != deck})
    table.announce(f"Removed {title}.")
