"""The 52 playing cards and the joker: as they are stored, as people type them, and as they are shown."""

import re

from refaid.words import fold

JOKER = "joker"
STANDARD = "standard"  # stands for all 52 in a list of cards
RANKS = ("a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k")
SUIT_SIGNS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}

_RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANK_WORDS = {rank: rank for rank in RANKS} | dict(zip(_RANK_NAMES, RANKS, strict=True)) | {"t": "10", "knave": "j"}
_SUIT_WORDS = {
    "s": "s", "spade": "s", "spades": "s", "♠": "s", "♤": "s",
    "h": "h", "heart": "h", "hearts": "h", "♥": "h", "♡": "h",
    "d": "d", "diamond": "d", "diamonds": "d", "♦": "d", "♢": "d",
    "c": "c", "club": "c", "clubs": "c", "♣": "c", "♧": "c",
}  # fmt: skip
# A phone puts a variation selector after the sign of a suit.
_TYPED = re.compile(f"({'|'.join(_RANK_WORDS)}) ?(?:of )?({'|'.join(_SUIT_WORDS)})[\ufe0e\ufe0f]?")
_SHOWN = {rank + suit: rank.upper() + sign for suit, sign in SUIT_SIGNS.items() for rank in RANKS}


def standard_cards(jokers: int = 0) -> dict[str, int]:
    """The 52 playing cards, such as qh, 10s and as, and any jokers."""
    cards = dict.fromkeys(_SHOWN, 1)
    if jokers > 0:
        cards[JOKER] = jokers
    return cards


def is_playing_card(card: str) -> bool:
    return card in _SHOWN


def playing_card(typed: str) -> str | None:
    """QH, q♥ and queen of hearts are all qh."""
    found = _TYPED.fullmatch(fold(typed))
    return _RANK_WORDS[found[1]] + _SUIT_WORDS[found[2]] if found else None


def card_label(card: str) -> str:
    """qh is shown as Q♥, and any card that is no playing card as it was written."""
    return _SHOWN.get(card, card)
