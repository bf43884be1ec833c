"""A roll of one party's dice, and a rule that has none."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from refaid.commands.tokens import key_word
from refaid.dice.symbols import BLANK, symbols_in_words, symbols_on
from refaid.engine.amounts import NAMED_BY_THE_RULE
from refaid.toml_rules.kinds.base import Charts, RollKind, Thrown, in_capitals
from refaid.toml_rules.kinds.hands import DICE_OR_CHART, Hand, Throwing
from refaid.toml_rules.kinds.throwing import throw_hand
from refaid.toml_rules.sums.expressions import names_in
from refaid.toml_rules.sums.scores import FACES, OPPOSING, is_about_faces
from refaid.words import fold

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion


@dataclass
class WithDice(RollKind):
    """They are added up, unless hits are counted or they have symbols."""

    KEY = "dice"

    dice: str | dict[str, str] = ""
    number: str = ""
    hits_on: list[str] = field(default_factory=list)
    hits_up_to: str = ""
    always_hits: int = 0
    always_misses: int = 0
    reroll: list[str] | dict[str, str] = field(default_factory=list)
    score: str = ""
    called: str = ""

    @cached_property
    def hand(self) -> Hand:
        return Hand(
            prefix="",
            dice=self.dice,
            number=self.number,
            hits_on=[each for each in self.hits_on if each],
            hits_up_to=self.hits_up_to,
            always_hits=self.always_hits,
            always_misses=self.always_misses,
            reroll=self.reroll,
            score=self.score,
        )

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return ["miss", "hit"] if self.counts_hits(contents) else []

    def counts_hits(self, contents: Contents) -> bool:
        return self.hand.counts_hits(contents)

    def has_a_score(self, contents: Contents) -> bool:
        return self.counts_hits(contents) or not self.hand.symbol_dice(contents)

    def scores(self, contents: Contents) -> list[str]:
        scores = self.hand.scores(contents)
        return [*scores, key_word(self.called)] if self.called else scores

    def gives(self, name: str, contents: Contents) -> bool:
        return super().gives(name, contents) or (is_about_faces(name) and not name.startswith(OPPOSING))

    def names_of_dice(self) -> Collection[str]:
        return names_in(self.hand.written_dice)

    def check(self, checker: Checker, after: Checker) -> None:
        if not self.dice:
            checker.fault(f"{DICE_OR_CHART} Something that needs neither is written under [rules].")
            return
        self.hand.check(checker, after, "dice", checker.results_of_the_roll())
        if self.called and not self.hand.counts_hits(checker.contents):
            checker.fault("called is the word for the dice that hit. Add hits_on, or remove it.")

    def throw(self, occasion: Occasion) -> Thrown:
        thrown = self.throw_own_hand(occasion, self._which_is_good(occasion))
        if self.counts_hits(occasion.contents):
            return thrown._replace(result="hit" if thrown.score else "miss")
        if thrown.score is None and not occasion.roll.judge.outcomes:
            for symbol, count in symbols_on(occasion.names.given[FACES]).items():
                occasion.reckon(NAMED_BY_THE_RULE, symbol, None, 0 if symbol == BLANK else count)
        return thrown

    def throw_own_hand(self, occasion: Occasion, good: Literal["high", "low"] | None) -> Thrown:
        how = Throwing(occasion.roll.name, occasion.modifiers(), occasion.side, good)
        thrown = throw_hand(self.hand, how, occasion, "needing" if self.called else "hitting on")
        if self.called:
            occasion.note_scores({key_word(self.called): thrown.score})
        if self.hand.counts_hits(occasion.contents):
            occasion.table.report(hits=thrown.score)
        elif thrown.score is not None:
            occasion.table.report(total=occasion.names.given["total"])
        return thrown

    def _which_is_good(self, occasion: Occasion) -> Literal["high", "low"] | None:
        if occasion.roll.judge.at_least:
            return "high"
        return "low" if occasion.roll.judge.at_most else None

    def is_thrown_again(self, result: str, occasion: Occasion) -> bool:
        """For reroll = "fail". A symbol of that name means the dice that show it."""
        if not self.reroll or fold(result) not in self.hand.thrown_again(occasion.names):
            return False
        return all(fold(result) not in die.symbols for die in self.hand.symbol_dice(occasion.contents))

    def verdict(self, result: str, occasion: Occasion) -> str:
        """The count, and the result too if that says more."""
        if not self.counts_hits(occasion.contents):
            faces = [face for face in occasion.names.given.get(FACES, ()) if isinstance(face, str)]
            return in_capitals(result, occasion) or symbols_in_words(faces).upper()
        hits, word = occasion.names.given["hits"], self.called or "hits"
        count = f"{hits} {word.removesuffix('s') if hits == 1 else word}".upper()
        if result.lower() == ("hit" if hits else "miss"):
            return count
        return f"{count}, {in_capitals(result, occasion)}"


@dataclass
class NoDice(RollKind):
    IS_LEFT_TO_CHANCE = False
    TAKES_MODIFIERS = False

    score: str = ""

    def has_a_score(self, contents: Contents) -> bool:
        return bool(self.score)

    def scores(self, contents: Contents) -> list[str]:
        return ["score"] if self.score else []

    def check(self, checker: Checker, after: Checker) -> None:
        checker.at("score").number(self.score)

    def throw(self, occasion: Occasion) -> Thrown:
        if not self.score:
            return Thrown("")
        score = occasion.names.number(self.score)
        occasion.note_scores({"score": score})
        return Thrown(f"score {score}", score)
