"""Comparing and wording what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, lone surrogates and direction overrides would let text steer a terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")
_DASHES = str.maketrans("−–—‑‐", "-----")
# Each of these ligatures would unfold into a whole phrase.
_PHRASES = str.maketrans("\ufdfa\ufdfb", "  ")
# These letters have no decomposition, so stripping combining marks misses them.
_STROKED = str.maketrans("łøđħ", "lodh")


def clean(text: str) -> str:
    """Text that is safe to store and show on one line."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "", text)


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=65_536)
def fold(text: str) -> str:
    """Text without its case or accents."""
    letters = unicodedata.normalize("NFKD", plain_dashes(text).translate(_PHRASES)).casefold().translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()


@lru_cache(maxsize=65_536)
def bare(text: str) -> str:
    """Folded text without spaces or punctuation either, so that T-34b meets t34b."""
    return "".join(filter(str.isalnum, fold(text))) or fold(text)


@lru_cache(maxsize=65_536)
def words_in(name: str) -> tuple[str, ...]:
    """Folded, and parted at any punctuation: 1/95th Rifles has 1, 95th and rifles."""
    return tuple(re.findall(r"[^\W_]+", fold(name)))


def listing(items: Iterable[str], joiner: str = "and", most: int = 1_000) -> str:
    """As in 'a, b and c', or past the most, 'a, b and 5 more'."""
    words = list(items)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    if not words:
        return ""
    others, last = ", ".join(words[:-1]), words[-1]
    if others and last:
        return f"{others} {joiner} {last}"
    return others or last


def counted(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"{count} {one}"
    plural = many or f"{one}s"
    return f"{count} {plural}"


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    """Text as one word of a table line."""
    if text and not re.search(r"""[\s="']""", text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def nearest(word: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    """The known word that this one is most likely a slip for, if any is close."""
    # Imported here to keep it out of start-up.
    from difflib import get_close_matches

    folded = {fold(each): each for each in known}
    close = get_close_matches(fold(word), folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def remedy(word: str, known: Iterable[str]) -> str:
    """The sentence that follows 'there is no such word'."""
    choices = list(dict.fromkeys(known))
    if likely := nearest(word, choices):
        return f"Did you mean {likely}?"
    return f"Use {listing(choices, 'or', most=14)}." if choices else "There are none to choose from yet."


def matching(word: str, known: Iterable[str]) -> list[str]:
    """What the word may mean: an exact match beats a longer name."""
    choices = list(dict.fromkeys(known))
    if word in choices:
        return [word]
    for simplify in (fold, bare):
        same = [each for each in choices if simplify(each) == simplify(word)]
        if same:
            return same
    beginning = bare(word)
    if not beginning:
        return []
    return [each for each in choices if bare(each).startswith(beginning)]
