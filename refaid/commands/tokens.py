"""Splits a line into words. Quotes hold spaces together; a backslash is an ordinary character."""

import re
from functools import lru_cache
from typing import NamedTuple

from refaid.words import fold

_TOKEN = re.compile(
    r"""(?:(?P<key>[^\s="'“„]+)=)?(?:"(?P<a>[^"]*)"|[“„](?P<b>[^“”]*)[“”]|'(?P<c>.*?)')(?=[\s,]|$),?|\S+"""
)


class Token(NamedTuple):
    """For key=value, `text` is the value."""

    text: str
    start: int
    key: str | None = None
    quoted: bool = False

    @property
    def unclosed(self) -> bool:
        return not self.quoted and self.text[:1] in ('"', "“", "„")


def split(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        inside = next((text for text in found.group("a", "b", "c") if text is not None), None)
        key, equals, value = found[0].partition("=")
        if inside is not None and found["key"]:
            tokens.append(Token(inside, found.start(), key_word(found["key"]), quoted=True))
        elif inside is not None:
            tokens.append(Token(inside, found.start(), quoted=True))
        elif equals and re.fullmatch(r"[^\W\d][\w.-]*", key):
            tokens.append(Token(value, found.start(), key_word(key)))
        else:
            tokens.append(Token(found[0], found.start()))
    return tokens


def unquoted(words: str) -> str:
    """For words that are to stand together as the value of one key."""
    return " ".join(token.text for token in split(words))


@lru_cache(maxsize=1_024)
def key_word(key: str) -> str:
    return re.sub(r"[-\s]+", "_", fold(key))
