"""What is left of a deck at the moment of a draw, and which of its cards the players have called out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from refaid.engine.chance import Face
from refaid.engine.playing_cards import card_label, is_playing_card, playing_card
from refaid.refusal import Refusal
from refaid.words import fold, listing, matching, remedy, shorten

MOST_WORDS_IN_A_CARD = 60


@lru_cache(maxsize=4_096)
def spelling(card: str) -> str:
    """All of a card's name that survives being typed after =, where commas and plus signs only part the words."""
    words = [word.strip("\"'“”„") for word in re.split(r"[\s,+]+", fold(card))]
    return " ".join(str(int(word)) if re.fullmatch("-?[0-9]{1,9}", word) else word for word in words if word)


def _leading_words(called: Sequence[Face]) -> dict[int, str]:
    """Every run of words from the first, by its length, the longest first."""
    lengths = range(min(len(called), MOST_WORDS_IN_A_CARD), 0, -1)
    return {length: " ".join(map(str, called[:length])) for length in lengths}


class Pile(dict[str, int]):
    """The cards left. A name is looked for in the whole deck, so that 1 never means 10 because the 1 has gone."""

    def __init__(self, deck: str, left: Mapping[str, int], whole: Iterable[str]) -> None:
        super().__init__(left)
        self.deck = deck
        self.whole = list(whole)

    def take_called(self, called: list[Face]) -> str:
        """Takes the words of one card off the front of what was called."""
        card, length = self._first_card(called)
        del called[:length]
        return self.still_left(card)

    def is_called_first(self, called: Sequence[Face]) -> bool:
        """Whether the words begin with the name of a card, or with the beginning of one."""
        return any(self.spelt(words) or self._begun(words) for words in _leading_words(called).values())

    def _first_card(self, called: Sequence[Face]) -> tuple[str, int]:
        runs = _leading_words(called)
        for length, words in runs.items():
            if card := self.spelt(words):
                return card, length
        for length, words in runs.items():
            if self._begun(words):
                return self.named(words), length
        raise self._no_such_card(runs[len(runs)])

    def spelt(self, words: str) -> str | None:
        """The card whose whole name this is."""
        if words in self.whole:
            return words
        wanted = spelling(words)
        for form in (wanted, playing_card(wanted)):
            for card in self.whole:
                if spelling(card) == form:
                    return card
        return None

    def _begun(self, words: str) -> list[str]:
        wanted = spelling(words)
        # A number is never the beginning of a larger one, and j is a jack rather than the joker.
        if re.fullmatch("-?[0-9]*", wanted) or (len(wanted) == 1 and any(map(is_playing_card, self.whole))):
            return []
        return matching(wanted, [card for card in self.whole if not is_playing_card(card)])

    def named(self, words: str) -> str:
        """A card of the whole deck, by its name or a beginning of it."""
        if card := self.spelt(words):
            return card
        begun = self._begun(words)
        if len(begun) > 1:
            raise Refusal(f"'{shorten(words)}' could be {listing(begun, 'or', most=10)}. Type more of it.")
        if not begun:
            raise self._no_such_card(words)
        return begun[0]

    def still_left(self, card: str) -> str:
        if card not in self:
            raise Refusal(
                f"No {card_label(card)} is left in {self.deck}: it has been drawn already. "
                f"Check the card, or put every card back with shuffle {self.deck}."
            )
        return card

    def _no_such_card(self, words: str) -> Refusal:
        hint = remedy(words, self or self.whole)
        if any(map(is_playing_card, self.whole)):
            hint = "Type a playing card as its rank and its suit, such as qh, 10s or as."
        return Refusal(f"There is no '{shorten(words)}' in {self.deck}. {hint}")
