"""One party's dice: which they are, how many, and which of them are thrown again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from refaid.commands.tokens import key_word
from refaid.dice.notation import Dice, looks_like_dice, parse
from refaid.dice.symbols import SymbolDie, looks_like_symbol_dice, read_symbol_dice
from refaid.engine.roll import Adjustment
from refaid.refusal import Refusal, RuleFailure
from refaid.toml_rules.spelling import as_typed, in_words
from refaid.toml_rules.sums.scores import COUNTS_OF_FACES, OF_EVERY_FACE
from refaid.words import fold, remedy, shorten

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.sums.names import Names

DICE_OR_CHART = "Give it dice, or a chart (whose corner names the dice), but not both."
_DICE_ALONE = 'Give the dice alone, such as "2d6". modifiers, at_least, at_most and hits_on say the rest.'
Rerolls = list[str] | dict[str, str]  # what is thrown again; or that, with the condition on which it is


class Throwing(NamedTuple):
    """How a hand is thrown this time."""

    purpose: str
    modifiers: Sequence[Adjustment]
    side: str | None
    good: Literal["high", "low"] | None


class SomeDice(NamedTuple):
    number: int
    die: str | SymbolDie


@dataclass(frozen=True)
class Hand:
    """`prefix` goes before each of its keys and scores."""

    prefix: str
    dice: str | dict[str, str]
    number: str
    hits_on: Sequence[str]
    hits_up_to: str
    always_hits: int
    always_misses: int
    reroll: Rerolls
    score: str

    @property
    def written_dice(self) -> dict[str, str]:
        """Each die, with the sum for how many."""
        return self.dice if isinstance(self.dice, dict) else {self.dice: self.number or "1"}

    def symbol_dice(self, contents: Contents) -> list[SymbolDie]:
        """If a sum chooses the die, they are all that it might choose."""
        dice = []
        for text in self.written_dice:
            if die := _symbol_die(text, contents):
                dice.append(die)
            elif not _is_notation(text) and contents.may_name_a_symbol_die(text):
                dice += contents.dice.values()
        return dice

    def counts_hits(self, contents: Contents) -> bool:
        return bool(self.hits_on or self.hits_up_to or (self.score and self.symbol_dice(contents)))

    def scores(self, contents: Contents) -> list[str]:
        scores = ["score", "thrown"]
        if self.counts_hits(contents):
            scores += ["hits", "misses"]
        if symbol_dice := self.symbol_dice(contents):
            scores += [key_word(symbol) for die in symbol_dice for symbol in die.symbols]
        else:
            scores += ["natural", *COUNTS_OF_FACES, *OF_EVERY_FACE]
            scores += [] if self.counts_hits(contents) else ["total"]
        return [self.prefix + score for score in scores]

    def in_hand(self, names: Names) -> list[SomeDice]:
        return [SomeDice(max(0, names.number(number)), _die(text, names)) for text, number in self.written_dice.items()]

    def thrown_again(self, names: Names) -> list[str]:
        if isinstance(self.reroll, dict):
            return [fold(what) for what, condition in self.reroll.items() if names.holds(condition)]
        return [fold(what) for what in self.reroll]

    def check(self, checker: Checker, after: Checker, dice_key: str, results: Sequence[str]) -> None:
        symbols = [symbol for die in self.symbol_dice(checker.contents) for symbol in die.symbols]
        for text, number in self.written_dice.items():
            self._check_die(text, checker.at(dice_key), bool(symbols))
            checker.at(f"{self.prefix}number").number(number)
        if isinstance(self.dice, dict) and self.number:
            checker.fault(f"{dice_key} already says how many of each die. Remove {self.prefix}number.")
        self._check_hits(checker, symbols)
        after.at(f"{self.prefix}score").number(self.score)
        faces = symbols or list(COUNTS_OF_FACES)
        self._check_rerolls(checker.at(f"{self.prefix}reroll"), [*faces, *results])

    def _check_die(self, text: str, checker: Checker, has_symbols: bool) -> None:
        with checker.noting_refusals():
            if _symbol_die(text, checker.contents):
                return
            if not _is_notation(text) and not (looks_like_dice(text) and "." not in text and " if " not in text):
                checker.knowing(map(key_word, checker.contents.dice)).sum(text)
                return
            dice = parse(text)
            if has_symbols:
                checker.fault("It mixes dice with numbers and dice with symbols. Throw them in separate rolls.")
            elif dice.test or ((self.hits_on or self.hits_up_to) and not are_like_dice(dice)):
                checker.fault(_DICE_ALONE)
            elif self.reroll and dice.pools[0].explodes:
                checker.fault("Dice that explode cannot be thrown again as well. Keep one of the two.")

    def _check_hits(self, checker: Checker, symbols: Sequence[str]) -> None:
        here = checker.at(f"{self.prefix}hits_on")
        if symbols:
            for text in self.hits_on:
                if fold(text) not in symbols:
                    here.knowing(symbols).sum(text)
        elif len(self.hits_on) > 1:
            here.fault("Give one number, which hits along with all those above it.")
        for text in () if symbols else self.hits_on:
            here.number(text)
        checker.at(f"{self.prefix}hits_up_to").number(self.hits_up_to)
        if self.hits_up_to and symbols:
            checker.fault("hits_up_to is for dice with numbers. List the symbols that hit under hits_on.")
        elif self.hits_up_to and self.hits_on:
            checker.fault('It has hits_on and hits_up_to. Keep one, or count with score = "between(2, 5)".')
        if (self.always_hits or self.always_misses) and (symbols or not (self.hits_on or self.hits_up_to)):
            checker.fault("always_hits and always_misses are for numbered dice with hits_on or hits_up_to.")

    def _check_rerolls(self, checker: Checker, words: Sequence[str]) -> None:
        known = [fold(word) for word in words]
        if self.hits_on or self.hits_up_to:
            known = ["misses", "hits", *known]
        for what in self.reroll:
            if fold(what) not in known and not what.isdecimal():
                checker.fault(f"This roll has no '{shorten(what)}' to throw again. {remedy(what, known)}")
        for condition in self.reroll.values() if isinstance(self.reroll, dict) else ():
            checker.sum(condition)


def are_like_dice(dice: Dice) -> bool:
    """Such as d6, 4d10 or 3d6!, with nothing added or kept."""
    pool = dice.pools[0]
    return dice.text.removesuffix("!") in (pool.die.name, f"{pool.number}{pool.die.name}")


@lru_cache(maxsize=1_024)
def _is_notation(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True


def _symbol_die(text: str, contents: Contents) -> SymbolDie | None:
    if text[:2].lower() == "d{" and looks_like_symbol_dice(text):
        return read_symbol_dice(text)[0].die
    return contents.dice.get(as_typed(text))


def _die(text: str, names: Names) -> str | SymbolDie:
    if die := _symbol_die(text, names.contents):
        return die
    if _is_notation(text):
        return text
    word = in_words(names.value(text))
    if die := _symbol_die(word, names.contents):
        return die
    if not _is_notation(word):
        raise RuleFailure(f"'{shorten(text)}' gives {shorten(word)}, which is not a die such as d8.")
    return word
