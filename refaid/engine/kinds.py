"""Kinds of value that a fact can hold or a command can take, each read from one word."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from refaid import limits
from refaid.dice import notation
from refaid.refusal import Refusal
from refaid.words import fold, listing, matching, nearest, plain_dashes, quote, remedy, shorten

if TYPE_CHECKING:
    from refaid.engine.position import Position

    Suggestions = Sequence[object] | Callable[[Position], Iterable[object]]

REQUIRED: Any = object()


class Kind:
    """As an argument it is optional once it has a `default`, and typed as name=value when `keyed`.

    A form heads its field with `label`, and shows `example` while it is empty. `suggest` gives the words for its
    buttons, and never limits what is typed. An `asked` argument is optional when typed, but buttons ask for it.
    `captions` are what the buttons say, for words that would be cryptic there.
    """

    repeats: ClassVar[bool] = False  # takes every following word that fits
    # On the class, as a ruleset's own kind may set them there, or never call __init__.
    label: str = ""
    example: str = ""
    suggest: Suggestions | None = None
    asked: bool = False
    captions: Mapping[str, str] | None = None

    def __init__(
        self,
        *,
        default: Any = REQUIRED,
        keyed: bool = False,
        label: str = "",
        example: str = "",
        suggest: Suggestions | None = None,
        asked: bool = False,
        captions: Mapping[str, str] | None = None,
    ) -> None:
        self.default, self.keyed = default, keyed
        if label:
            self.label = label
        if example:
            self.example = example
        if suggest is not None:
            self.suggest = suggest
        if asked:
            self.asked = asked
        if captions:
            self.captions = captions

    def fits(self, word: str, position: Position) -> bool:
        """Whether an optional argument should take this word."""
        try:
            self.read(word, position, "")
        except Refusal:
            return False
        return True

    def read(self, word: str, position: Position, name: str) -> Any:
        """The value as it is stored: plain JSON."""
        raise NotImplementedError

    def write(self, stored: Any, position: Position) -> str:
        """The words that would be read as this value, quoted as they are typed."""
        if self.repeats:
            return " ".join(quote(as_word(value)) for value in stored)
        return quote(as_word(stored))

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        """The value as a rule receives it."""
        return stored

    def options(self, position: Position) -> Sequence[str]:
        return self._suggested_or((), position)

    def _suggested_or(self, usual: Sequence[str], position: Position) -> Sequence[str]:
        if self.suggest is None:
            return usual
        suggested = self.suggest(position) if callable(self.suggest) else self.suggest
        return [f"{word:.10g}" if isinstance(word, float) else str(word) for word in suggested]

    def usage(self, name: str) -> str:
        return name.upper()


def is_required(kind: Kind) -> bool:
    return kind.default is REQUIRED


class Number(Kind):
    """A whole number, or with `decimals` any number."""

    def __init__(self, low: int | None = None, high: int | None = None, decimals: bool = False, **how: Any) -> None:
        super().__init__(**how)
        self.low, self.high, self.decimals = low, high, decimals

    def read(self, word: str, position: Position, name: str) -> Any:
        text = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", plain_dashes(word).strip())
        # 1,000 is a thousand to one reader and one to another, so three places are never guessed at.
        if re.fullmatch(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}([.,]([0-9]{{1,2}}|[0-9]{{4,9}}))?", text):
            number = float(text.replace(",", "."))
            inside = (self.low is None or number >= self.low) and (self.high is None or number <= self.high)
            if inside and number.is_integer():
                return int(number)
            if inside and self.decimals:
                return number
        raise Refusal(f"{name} must be {self._allowed()}, not '{shorten(word)}'.")

    def _allowed(self) -> str:
        number = "a number" if self.decimals else "a whole number"
        if self.low is None:
            return number if self.high is None else f"{number} up to {self.high}"
        if self.high is None:
            return f"{number} from {self.low} up"
        return f"{number} from {self.low} to {self.high}"

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(r"[+-]?[0-9.,]+", plain_dashes(word)) is not None

    def options(self, position: Position) -> Sequence[str]:
        if self.low is None or self.high is None or self.high - self.low > 12:
            return self._suggested_or((), position)
        return self._suggested_or([str(number) for number in range(self.low, self.high + 1)], position)


class Modifier(Number):
    """+N or -N; 0 when left out."""

    def __init__(self, *, default: Any = 0, **how: Any) -> None:
        super().__init__(default=default, **how)

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(r"[+-][0-9]+", plain_dashes(word)) is not None

    def write(self, stored: Any, position: Position) -> str:
        return f"{stored:+}"

    def usage(self, name: str) -> str:
        return "+N|-N"


class Count(Number):
    """xN; 1 when left out."""

    def __init__(self, most: int = limits.DICE, *, default: Any = 1, **how: Any) -> None:
        super().__init__(1, most, default=default, **how)

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(r"[x×]-?[0-9]+|[0-9]+[x×]", word.lower()) is not None

    def read(self, word: str, position: Position, name: str) -> Any:
        return super().read(word.lower().strip("x×"), position, "The count")

    def write(self, stored: Any, position: Position) -> str:
        return str(stored) if self.keyed else f"x{stored}"

    def usage(self, name: str) -> str:
        return "N" if self.keyed else "xN"


class Flag(Kind):
    """yes or no."""

    def read(self, word: str, position: Position, name: str) -> Any:
        if fold(word) in ("yes", "y", "true", "on", "1"):
            return True
        if fold(word) in ("no", "n", "false", "off", "0"):
            return False
        raise Refusal(f"{name} must be yes or no, not '{shorten(word)}'.")

    def options(self, position: Position) -> Sequence[str]:
        return ("yes", "no")


class Choice(Kind):
    """One of some words, or any unambiguous beginning of one."""

    def __init__(self, *words: str, **how: Any) -> None:
        super().__init__(**how)
        self.words = words

    def read(self, word: str, position: Position, name: str) -> Any:
        return choose(word, self.options(position) if self.suggest is None else self.words, name)

    def options(self, position: Position) -> Sequence[str]:
        return self._suggested_or(self.words, position) or self.words

    def usage(self, name: str) -> str:
        return "|".join(self.words) if 0 < len(self.words) <= 4 else name.upper()


class Ticks(Choice):
    """Any of some words, in any order; the rule receives a list."""

    repeats = True
    most: Mapping[str, int] = {}  # how many times a click can give a word, where that is more than once

    def __init__(self, *words: str, **how: Any) -> None:
        how.setdefault("default", [])
        super().__init__(*words, **how)

    def fits(self, word: str, position: Position) -> bool:
        return True

    def usage(self, name: str) -> str:
        return ",".join(self.words) if self.keyed else "] [".join(self.words)


class Word(Kind):
    """Any one word, or several in quotes. With a `pattern` it must match, as `example` does."""

    def __init__(self, pattern: str = ".+", example: str = "", **how: Any) -> None:
        super().__init__(**how)
        self.pattern, self.example = pattern, example

    def read(self, word: str, position: Position, name: str) -> Any:
        limits.within(len(word), limits.NAME_LENGTH, f"characters in {name}")
        if not word.strip():
            raise Refusal(f"{name} is empty. Give it a word, or leave it out.")
        if not re.fullmatch(self.pattern, word.strip()):
            raise Refusal(f"Cannot read '{shorten(word)}' as {name}. Write it like {self.example}.")
        return word.strip()

    def options(self, position: Position) -> Sequence[str]:
        return self._suggested_or([self.example] if self.example else [], position)


class Words(Word):
    """One or more words; the rule receives a list."""

    repeats = True

    def fits(self, word: str, position: Position) -> bool:
        return True

    def usage(self, name: str) -> str:
        return f"{name.upper()}..."


class DiceTest(Kind):
    """Dice with a comparison, such as 2d6<=7."""

    def read(self, word: str, position: Position, name: str) -> Any:
        dice = notation.parse(word)
        if not dice.test:
            raise Refusal(f"{name} needs a score to reach. Write it like 2d6<=7 or d6>=5.")
        return dice.text

    def options(self, position: Position) -> Sequence[str]:
        return self._suggested_or(("2d6<=7",), position)


class SideName(Kind):
    """A side, by any unambiguous beginning of its name."""

    def read(self, word: str, position: Position, name: str) -> Any:
        found = sides_named(word, position)
        if len(found) > 1:
            raise Refusal(f"'{shorten(word)}' could be {listing(map(position.label, found), 'or')}. Type more of it.")
        if not found:
            raise no_such_side(word, position)
        return found[0]

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        # A correction can take away the line that brought the side into the game.
        if position.rulebook.rules.is_open and stored not in position.sides:
            raise no_such_side(stored, position)
        return stored

    def options(self, position: Position) -> Sequence[str]:
        return self._suggested_or(position.sides, position) or position.sides


def no_such_side(word: str, position: Position) -> Refusal:
    labels = [position.label(side) for side in position.sides]
    hint = f"The sides are {listing(labels)}."
    if likely := nearest(word, labels):
        hint = f"Did you mean {likely}?"
    return Refusal(f"There is no side called {shorten(word)}. {hint}")


def side_words(position: Position) -> dict[str, str]:
    return {
        word: side.name
        for side in position.rulebook.setup.sides
        for word in (*side.aliases, side.label, position.label(side.name), side.name)
    }


def sides_named(word: str, position: Position) -> list[str]:
    words = side_words(position)
    found = matching(word, words) or matching(fold(word).removesuffix("s"), words)
    return list(dict.fromkeys(words[each] for each in found))


def choose(word: str, choices: Sequence[str], name: str) -> str:
    found = matching(word, choices)
    if len(found) > 1:
        raise Refusal(f"'{word}' could be {listing(found, 'or', most=10)}. Type more of it.")
    if not found:
        raise Refusal(f"{name} cannot be '{shorten(word)}'. {remedy(word, choices)}")
    return found[0]


def as_word(value: object) -> str:
    """A stored value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(as_word, value))
    return "none" if value is None else str(value)
