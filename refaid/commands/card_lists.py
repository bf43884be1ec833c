"""What a deck is to hold, as the referee types it: red x4 blue x5, or standard jokers=2."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from refaid import limits
from refaid.commands.arguments import Phrase
from refaid.commands.tokens import Token
from refaid.engine.kinds import Count, Flag, Number, Word
from refaid.engine.piles import spelling
from refaid.engine.playing_cards import JOKER, STANDARD, standard_cards
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import clean, fold, quote, shorten

_COUNT = Count(limits.CARDS)


class _ListedWord(NamedTuple):
    text: str
    quoted: bool = False
    ends_a_name: bool = True


def counted_cards(cards: Iterable[tuple[str, int]], position: Position) -> dict[str, int]:
    """Adds up the cards of one name, and refuses any that could not be called out."""
    counts: dict[str, int] = {}
    by_spelling: dict[str, str] = {}
    for written, count in cards:
        card = Word().read(" ".join(clean(written).split()), position, "a card's name")
        if not spelling(card):
            raise Refusal(f"'{card}' could not be typed after =. Give the card a name with a letter or a digit.")
        first = by_spelling.setdefault(spelling(card), card)
        if fold(first) != fold(card):
            raise Refusal(f"'{shorten(first)}' and '{shorten(card)}' would be typed alike. Give one another name.")
        counts[first] = counts.get(first, 0) + count
    if not counts:
        raise Refusal("A deck needs at least one card. List them, as in red x4 blue x5, or write standard.")
    limits.within(len(counts), limits.KINDS_OF_CARD, "different cards")
    limits.within(sum(counts.values()), limits.CARDS, "cards")
    return counts


class CardList(Phrase):
    """Stored as a deck's `cards`, and whether it `reshuffles`."""

    takes_pairs = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        cards = list(_cards_in(_words_of([token for token in tokens if not token.key]), position))
        reshuffles = False
        for token in tokens:
            if token.key in ("jokers", "joker"):
                jokers = Number(0, limits.CARDS).read(token.text, position, "jokers")
                cards += [(JOKER, jokers)] if jokers else []
            elif token.key in ("reshuffles", "reshuffle"):
                reshuffles = Flag().read(token.text, position, "reshuffles")
            elif token.key:
                raise Refusal(
                    f"A deck takes no {shorten(token.key)}=, but only jokers= and reshuffles=. "
                    "Put a count after its card, as in red x4."
                )
        return {"cards": counted_cards(cards, position), "reshuffles": reshuffles}, len(tokens)

    def write(self, stored: Any, position: Position) -> str:
        cards, words = dict(stored["cards"]), []
        if standard_cards().items() <= cards.items():
            words.append(STANDARD)
            cards = {card: count for card, count in cards.items() if card not in standard_cards()}
        for card, count in cards.items():
            words.append(_as_one_name(card, position))
            if count > 1:
                words.append(f"x{count}")
        if stored["reshuffles"]:
            words.append("reshuffles=yes")
        return " ".join(words)

    def usage(self, name: str) -> str:
        return "CARD [xN]..."


def _as_one_name(card: str, position: Position) -> str:
    would_be_misread = fold(card) == STANDARD or _COUNT.fits(card, position) or "," in card
    return f'"{card}"' if would_be_misread and quote(card) == card else quote(card)


def _words_of(tokens: Sequence[Token]) -> list[_ListedWord]:
    """In a list that has commas, a name runs on to the next comma or count. In any other, each word is a card."""
    has_commas = any("," in token.text for token in tokens if not token.quoted)
    words: list[_ListedWord] = []
    for token in tokens:
        if token.quoted:
            words.append(_ListedWord(token.text, quoted=True))
            continue
        *before_commas, last = token.text.split(",")
        words += [_ListedWord(text) for text in before_commas]
        words.append(_ListedWord(last, ends_a_name=not has_commas))
    return words


def _cards_in(words: Sequence[_ListedWord], position: Position) -> Iterator[tuple[str, int]]:
    for name, count in _names_and_counts(words, position):
        if fold(name.text) == STANDARD and not name.quoted:
            yield from ((card, count) for card in standard_cards())
        else:
            yield name.text, count


def _names_and_counts(words: Sequence[_ListedWord], position: Position) -> list[tuple[_ListedWord, int]]:
    names: list[_ListedWord] = []
    counts: dict[int, int] = {}  # by the place of the name
    for word in words:
        last = len(names) - 1
        runs_on = bool(names) and not names[last].ends_a_name and last not in counts
        if not word.quoted and _COUNT.fits(word.text, position):
            if not names or last in counts:
                raise Refusal(f"{word.text} follows no card. Put a count after its card, as in red x4 blue x5.")
            counts[last] = _COUNT.read(word.text, position, "count")
        elif runs_on and not word.quoted:
            names[last] = word._replace(text=f"{names[last].text} {word.text}".strip())
        elif word.text or word.quoted:
            names.append(word)
    return [(name, counts.get(place, 1)) for place, name in enumerate(names)]
