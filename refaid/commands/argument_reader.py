"""Reads the words after a command's name into its declared arguments."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from refaid import limits
from refaid.commands.arguments import Amount, Phrase, Text, Units
from refaid.commands.tokens import Token, key_word, split
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.kinds import Choice, Kind, Number, is_required
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import plain_dashes, remedy, shorten


class SpareWords(Refusal):
    """The line has more words than its command can use."""


def usage(command: Command) -> str:
    words = [] if command.name == "dice" else [command.name]
    for name, kind in command.args.items():
        word = f"{name}={kind.usage(name)}" if kind.keyed else kind.usage(name)
        words.append(word if is_required(kind) else f"[{word}]")
    return " ".join(words).rstrip()


def missing(command: Command, name: str) -> Refusal:
    kind = command.args[name]
    if len(command.args) == 1:
        return Refusal(f"That line is not finished. Type {usage(command)}.")
    wanted = f"{name}=" if kind.keyed else kind.usage(name)
    return Refusal(f"That line is not finished: {wanted} is missing. Type {usage(command)}.")


def read_faces(text: str) -> tuple[Face, ...]:
    """Numbers, and words for cards and symbols. Only the rule knows which it wants."""
    # 5+3 is two dice, but sword+flag is one face.
    words = [word for word in re.split(r"[\s,]+|(?<![^\W\d])\+|\+(?![^\W\d])", plain_dashes(text)) if word]
    if not words:
        raise Refusal("No faces follow the =. After = type only the numbers thrown, as in = 5 3.")
    return tuple(int(word) if re.fullmatch(rf"-?[0-9]{{1,{limits.DIGITS}}}", word) else word for word in words)


def read_argument(name: str, kind: Kind, words: str, position: Position, args: Mapping[str, Any]) -> Any:
    """One argument from words that are all its own, as after key= or in a field of a form."""
    if isinstance(kind, Text):
        return words
    if isinstance(kind, Phrase):
        return _whole_phrase(name, kind, words, position, args)
    tokens = split(words)
    if kind.repeats:
        try:
            return [kind.read(word, position, name) for word in _listed(tokens)]
        except Refusal:
            # The commas may belong to the words themselves, as in the square 3,5.
            with suppress(Refusal):
                return [kind.read(token.text, position, name) for token in tokens]
            raise
    if len(tokens) == 1 and tokens[0].quoted and not tokens[0].key:
        return kind.read(tokens[0].text, position, name)
    return kind.read(words, position, name)


def _listed(tokens: Sequence[Token]) -> list[str]:
    words = []
    for token in tokens:
        words += [token.text] if token.quoted else token.text.split(",")
    return [word for word in words if word]


def _whole_phrase(name: str, kind: Phrase, words: str, position: Position, args: Mapping[str, Any]) -> Any:
    tokens = split(words)
    if not tokens and not kind.takes_nothing:
        raise Refusal(f"{name} is empty. Give it a word, or leave it out.")
    if len(tokens) > 1 and not kind.takes_pairs:
        # A name with spaces needs no quotes of its own here.
        with suppress(Refusal):
            return kind.take([Token(words, 0, quoted=True)], position, args)[0]
    value, taken = kind.take(tokens, position, args)
    if taken < len(tokens):
        raise Refusal(f"'{shorten(tokens[taken].text)}' is not understood as part of {name}. Leave it out.")
    return value


def read_arguments(command: Command, text: str, position: Position) -> tuple[dict[str, Any], tuple[Face, ...]]:
    """The arguments as a call keeps them, and any faces that follow."""
    reader = ArgumentReader(command, text, position)
    reader.read()
    return reader.args, reader.faces


class ArgumentReader:
    """No words are wanted for the arguments that are `given`. After a refusal, `args` has those read so far."""

    def __init__(self, command: Command, text: str, position: Position, given: Mapping[str, Any] | None = None) -> None:
        self.command, self.text, self.position, self.given = command, text, position, given or {}
        self.tokens: list[Token] = []  # those not yet used
        self.args: dict[str, Any] = {}
        self.expects_amount = any(isinstance(kind, Amount) for kind in command.args.values())
        self.minds_last_words = False
        self.faces: tuple[Face, ...] = ()
        self.in_order = [(name, kind) for name, kind in command.args.items() if not kind.keyed]
        self.keyed = {name: kind for name, kind in command.args.items() if kind.keyed}
        self.by_name = {key_word(name): name for name, kind in command.args.items() if can_be_named(kind)}
        # Free text may hold any = or quote, so neither means anything in a line that has some.
        self.has_free_text = any(isinstance(kind, Text) for _, kind in self.in_order)

    def read(self) -> None:
        if self._has_number_before_optional_words():
            # In `shoot bows 1 cover` the 1 is the range, and no part of the name Bows 1.
            self.minds_last_words = True
            with suppress(Refusal):
                self._read_all()
                return
            self.minds_last_words = False
        try:
            self._read_all()
        except Refusal as refusal:
            if not self.expects_amount:
                raise
            self._read_without_amount(refusal)

    def _has_number_before_optional_words(self) -> bool:
        kinds = [kind for _, kind in self.in_order]
        required = [kind for kind in kinds if is_required(kind)]
        if self.has_free_text or self.expects_amount or not required or required[-1] is kinds[-1]:
            return False
        return isinstance(required[-1], Number | Choice) and any(isinstance(kind, Units) for kind in required)

    def _read_without_amount(self, first_refusal: Refusal) -> None:
        """The last word may be the end of a name instead."""
        ends_in_number = bool(self.tokens) and Amount().fits(self.tokens[-1].text, self.position)
        self.expects_amount = False
        try:
            self._read_all()
        except Refusal:
            if ends_in_number:
                raise first_refusal from None
            raise

    def _needs_a_word(self, kind: Kind) -> bool:
        return is_required(kind) or (self.expects_amount and isinstance(kind, Amount))

    def _read_all(self) -> None:
        self.tokens, self.args = split(self.text), dict(self.given)
        if not self.has_free_text:
            self._take_faces()
            self._take_keyed()
        for place, (name, kind) in enumerate(self.in_order):
            self._take_keyed_before_text()
            later = [kind for other, kind in self.in_order[place + 1 :] if other not in self.args]
            if name not in self.args:
                self._take_in_order(name, kind, later)
        for name, kind in self.command.args.items():
            if is_required(kind) and name not in self.args:
                raise missing(self.command, name)
        if self.tokens and self.command.name == "roll" and not self.faces:
            self.faces = read_faces(self.text[self.tokens[0].start :])
        elif self.tokens:
            spare = shorten(self.tokens[0].text)
            raise SpareWords(f"'{spare}' is not understood here. Type {usage(self.command)}.")

    def _take_faces(self) -> None:
        for place, token in enumerate(self.tokens):
            if token.text.startswith("=") and not (token.quoted or token.key):
                self.faces = read_faces(self.text[token.start + 1 :])
                self.tokens = self.tokens[:place]
                return
            if token.unclosed:
                raise Refusal(f"The quote before {shorten(token.text[1:])} is never closed. Add the second one.")

    def _take_keyed(self) -> None:
        if any(_takes_pairs(kind) for _, kind in self.in_order):
            return
        for token in self.tokens:
            if token.key:
                self._read_pair(token.key, token.text)
        self.tokens = [token for token in self.tokens if not token.key]

    def _take_keyed_before_text(self) -> None:
        while self.has_free_text and self.tokens and self.tokens[0].key in self.by_name:
            token = self.tokens.pop(0)
            self._read_pair(token.key or "", token.text)

    def _read_pair(self, key: str, value: str) -> None:
        if key not in self.by_name:
            hint = remedy(key, self.keyed) if self.keyed else "For dice thrown at the table, put a space before the =."
            raise Refusal(f"{key}= is not part of the {self.command.name} line. {hint}")
        name = self.by_name[key]
        if name in self.args:
            raise Refusal(f"{key}= is given twice. Give it once.")
        self.args[name] = read_argument(name, self.command.args[name], value, self.position, self.args)

    def _offered_to(self, kind: Kind, later: Sequence[Kind]) -> list[Token]:
        # Words are held back for later arguments, so that `lose inf 2` is not the unit Inf 2.
        needy = [each for each in later if self._needs_a_word(each)]
        held_back = len(needy)
        if needy and self.minds_last_words and isinstance(kind, Units):
            held_back += self._words_after(needy[-1])
        offered = self.tokens[: max(0, len(self.tokens) - held_back)]
        if not offered and is_required(kind):
            offered = self.tokens[:1]
        if self.has_free_text or _takes_pairs(kind):
            return offered
        return list(takewhile(lambda token: not token.key, offered))

    def _words_after(self, kind: Kind) -> int:
        """How many words follow the last that could be of that kind. Ticks and modifiers come there."""
        for count, token in enumerate(reversed(self.tokens)):
            if kind.fits(token.text, self.position):
                return count
        return 0

    def _take_in_order(self, name: str, kind: Kind, later: Sequence[Kind]) -> None:
        offered = self._offered_to(kind, later)
        if offered and isinstance(kind, Text):
            self.args[name] = self.text[offered[0].start :]
            self.tokens = []
        elif offered and isinstance(kind, Choice) and not kind.repeats and not later:
            # A last choice may be several words: next defensive fire.
            self.args[name] = kind.read(" ".join(token.text for token in offered), self.position, name)
            self.tokens = []
        elif self._wants(kind, offered):
            self.args[name], taken = self._take(name, kind, offered)
            self.tokens = self.tokens[taken:]

    def _wants(self, kind: Kind, offered: Sequence[Token]) -> bool:
        if isinstance(kind, Phrase) and kind.takes_nothing:
            return True
        return bool(offered) and (self._needs_a_word(kind) or kind.fits(offered[0].text, self.position))

    def _take(self, name: str, kind: Kind, offered: Sequence[Token]) -> tuple[Any, int]:
        if isinstance(kind, Units) and kind.dice_each:
            return kind.take_for_dice(offered, self.position, self.args, len(self.faces))
        if isinstance(kind, Phrase):
            return kind.take(offered, self.position, self.args)
        if not kind.repeats:
            return kind.read(offered[0].text, self.position, name), 1
        more = takewhile(lambda token: kind.fits(token.text, self.position), offered[1:])
        values = [kind.read(token.text, self.position, name) for token in (offered[0], *more)]
        return values, len(values)


def can_be_named(kind: Kind) -> bool:
    """Whether it can be typed as name=value, which settles any doubt about which argument a word is for."""
    return kind.keyed or not (isinstance(kind, Text) or _takes_pairs(kind))


def _takes_pairs(kind: Kind) -> bool:
    return isinstance(kind, Phrase) and kind.takes_pairs
