"""Dice whose faces show symbols, such as d{sword,sword,flag,blank}."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from refaid import limits
from refaid.refusal import Refusal
from refaid.words import fold, plain_dashes, shorten

BLANK = "blank"
MOST_FACES = 100
_WRITTEN = re.compile(r"\s*([0-9]{0,9})d\{((?=[^{}]*?[^\W\d_])[^{}]*)\}(.*)", re.I)
# More dice, a modifier or a number to meet, which would be no part of the throw.
_NOTATION = re.compile(r"(?<![^\s(])(?:[-+<>]=? ?[0-9]\S*|\+\S*|[0-9]+[-+](?!\S)|[0-9]*d(?:[0-9]+(?!\w)|\{\S*))")
_BETWEEN_SYMBOLS = re.compile(r"[\s+&/-]+")


class SymbolDie(NamedTuple):
    """A face with several symbols has hyphens between them, so that it can be typed as one word."""

    name: str
    faces: tuple[str, ...]

    @classmethod
    def of(cls, name: str, faces: Iterable[str]) -> "SymbolDie":
        die = cls(name, tuple("-".join(_words_of(face)) or BLANK for face in faces))
        if not die.faces:
            raise Refusal("A die needs at least one face. List them, such as sword, flag and blank.")
        limits.within(len(die.faces), MOST_FACES, "faces to a symbol die")
        for face in die.faces:
            limits.within(len(face), limits.NAME_LENGTH, "characters on one face")
            if not re.fullmatch(r"[\w-]+", face):
                raise Refusal(f"'{shorten(face)}' cannot be typed as a face. Use words, such as sword or flag.")
        return die

    @property
    def symbols(self) -> list[str]:
        return list(symbols_on(self.faces))

    @property
    def written(self) -> str:
        return "d{" + ",".join(self.faces) + "}"


class SymbolDice(NamedTuple):
    number: int
    die: SymbolDie

    @property
    def written(self) -> str:
        return f"{self.number}{self.die.written}"


def _words_of(face: str) -> list[str]:
    return [word for word in _BETWEEN_SYMBOLS.split(fold(face)) if word]


def symbols_on(faces: Iterable[str]) -> Counter[str]:
    return Counter(symbol for face in faces for symbol in face.split("-"))


def symbols_in_words(faces: Iterable[str]) -> str:
    """Such as: 2 sword, 1 flag, 2 showing 6."""
    return ", ".join(
        f"{count} showing {symbol}" if symbol.isdecimal() else f"{count} {symbol}"
        for symbol, count in symbols_on(faces).most_common()
    )


def looks_like_symbol_dice(text: str) -> bool:
    return _WRITTEN.fullmatch(text) is not None


@lru_cache(maxsize=64)
def read_symbol_dice(text: str) -> tuple[SymbolDice, str]:
    """The dice at the start of a line, and the words after them."""
    found = _WRITTEN.fullmatch(text)
    if found is None:
        raise Refusal(f"Cannot read '{shorten(text)}' as symbol dice. Write them like 3d{{sword,flag,blank}}.")
    number = int(found[1] or "1")
    if number == 0:
        raise Refusal(f"{shorten(text)} comes to no dice at all. Throw at least one.")
    limits.within(number, limits.DICE, "dice in one roll")
    _refuse_notation_after(found[3])
    return SymbolDice(number, SymbolDie.of("symbol", found[2].split(","))), found[3].strip()


def _refuse_notation_after(words: str) -> None:
    """Words in quotes are only a label."""
    if words.lstrip().startswith("="):
        raise Refusal("Put a space on each side of the =, as in 2d{sword,flag} = sword flag.")
    if found := re.match(r"\S+", words) or _NOTATION.search(re.sub('"[^"]*"', "", plain_dashes(words))):
        raise Refusal(
            f"Symbol dice are only counted, so they cannot take '{shorten(found[0])}'. Change the number of dice, or "
            "throw other dice on a line of their own. If it is only a label, put it in quotes."
        )
