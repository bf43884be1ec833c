"""Rolls in which more than one party throws."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from refaid.commands.tokens import key_word
from refaid.refusal import Refusal
from refaid.toml_rules.kinds.base import Charts, RollKind, Thrown
from refaid.toml_rules.kinds.dice import WithDice
from refaid.toml_rules.kinds.hands import Hand, Throwing
from refaid.toml_rules.kinds.throwing import throw_hand
from refaid.toml_rules.modifiers import Modifiers, Ticks, applying, capped, check_modifiers, described, ticks_among
from refaid.toml_rules.parties import Party, side_of, sides_in_play
from refaid.toml_rules.sums.expressions import names_in
from refaid.toml_rules.sums.scores import OPPOSING, is_about_faces

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion
    from refaid.toml_rules.rolls import DeclaredRoll

MOST_TIES = 100


@dataclass
class Opposed(WithDice):
    """Whoever rolls and the target each throw. The score is the margin between them."""

    KEY = "opposed_by"

    opposed_by: str | dict[str, str] = ""
    opposing_modifiers: Modifiers = field(default_factory=dict)
    opposing_number: str = ""
    opposing_hits_on: list[str] = field(default_factory=list)
    opposing_hits_up_to: str = ""
    opposing_reroll: list[str] | dict[str, str] = field(default_factory=list)
    opposing_score: str = ""

    @cached_property
    def their_hand(self) -> Hand:
        has_numbers_to_hit = bool(self.opposing_hits_on or self.opposing_hits_up_to)
        return Hand(
            prefix=OPPOSING,
            dice=self.opposed_by,
            number=self.opposing_number,
            hits_on=self.opposing_hits_on,
            hits_up_to=self.opposing_hits_up_to,
            always_hits=self.always_hits if has_numbers_to_hit else 0,
            always_misses=self.always_misses if has_numbers_to_hit else 0,
            reroll=self.opposing_reroll,
            score=self.opposing_score,
        )

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return ["lose", "tie", "win"]

    def counts_hits(self, contents: Contents) -> bool:
        return False

    def has_a_score(self, contents: Contents) -> bool:
        return True

    def scores(self, contents: Contents) -> list[str]:
        return [*super().scores(contents), *self.their_hand.scores(contents), "margin"]

    def gives(self, name: str, contents: Contents) -> bool:
        return name in self.scores(contents) or is_about_faces(name)

    def names_of_dice(self) -> Collection[str]:
        return names_in([*self.hand.written_dice, *self.their_hand.written_dice])

    def ticks(self, roll: DeclaredRoll, contents: Contents) -> Ticks:
        typed_as = self._typed_as(roll)
        return roll.own_ticks | {typed_as[name]: most for name, most in ticks_among(self.opposing_modifiers).items()}

    def modifiers_in_words(self, roll: DeclaredRoll) -> list[str]:
        theirs = described(self.opposing_modifiers, self._typed_as(roll))
        return [*super().modifiers_in_words(roll), *(f"{each} for the target" for each in theirs)]

    def _typed_as(self, roll: DeclaredRoll) -> dict[str, str]:
        """A tick that both parties have is their-NAME for the target."""
        own = set(map(key_word, roll.own_ticks))
        return {name: f"their-{name}" if key_word(name) in own else name for name in self.opposing_modifiers}

    def check(self, checker: Checker, after: Checker) -> None:
        super().check(checker, after)
        self.their_hand.check(checker, after, "opposed_by", [])
        check_modifiers(self.opposing_modifiers, checker)

    def throw(self, occasion: Occasion) -> Thrown:
        roll, names = occasion.roll, occasion.names
        ours = self.throw_own_hand(occasion, "high")
        our_scores = names.given
        # The target's dice may go by an earlier roll's hits, which ours have now hidden.
        names.given = {**our_scores, **occasion.attempt.carried}
        modifiers = capped(applying(self.opposing_modifiers, names, self._typed_as(roll)), roll.dice_keys.cap, names)
        how = Throwing(f"{roll.name} opposed", modifiers, side_of(occasion.target), "high")
        theirs = throw_hand(self.their_hand, how, occasion)
        names.given = {
            **our_scores,
            **{name: score for name, score in names.given.items() if name.startswith(OPPOSING)},
        }
        margin = (ours.score or 0) - (theirs.score or 0)
        occasion.note_scores({"margin": margin})
        occasion.table.report(margin=margin)
        working = f"{ours.working} against {theirs.working}"
        if margin == 0:
            return Thrown(f"{working}, level", margin, "tie")
        if margin > 0:
            return Thrown(f"{working}, up by {margin}", margin, "win")
        return Thrown(f"{working}, down by {-margin}", margin, "lose")


@dataclass
class Contest(RollKind):
    """Every side throws, and those that tie for best throw again. The result is the side that wins."""

    KEY = "contest"

    contest: Literal["highest", "lowest"] | None = None
    dice: str = ""

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return list(contents.sides)

    def scores(self, contents: Contents) -> list[str]:
        return ["total", "margin"]

    def ticks(self, roll: DeclaredRoll, contents: Contents) -> Ticks:
        """Each is typed with its side in front."""
        of_modifiers = ticks_among(roll.dice_keys.modifiers)
        by_side = {f"{side}-{name}": most for side in contents.sides for name, most in of_modifiers.items()}
        return dict.fromkeys(roll.keys.ticks, 0) | by_side

    def party_of_results(self, roll: DeclaredRoll, contents: Contents) -> Party:
        return "side"

    def check(self, checker: Checker, after: Checker) -> None:
        if checker.own != "side" or checker.against != "nobody":
            checker.fault("Every side throws in a contest. Remove for and against.")
        checker.at("dice").dice_for_a_total(self.dice)

    def throw(self, occasion: Occasion) -> Thrown:
        sides = sides_in_play(occasion.table) or occasion.table.sides
        best_of = min if self.contest == "lowest" else max
        rounds = []
        for _ in range(MOST_TIES):
            throws = {side: self._throw_for(side, occasion) for side in sides}
            totals = {side: total for side, (total, _) in throws.items()}
            rounds.append(" against ".join(working for _, working in throws.values()))
            best = best_of(totals.values())
            sides = [side for side in sides if totals[side] == best]
            if len(sides) == 1:
                second = best_of((total for total in totals.values() if total != best), default=best)
                occasion.note_scores({"total": best, "margin": abs(best - second)})
                occasion.names.own = sides[0]
                return Thrown("; a tie, thrown again: ".join(rounds), result=sides[0])
            occasion.course.pass_waypoint(*sides)
        raise Refusal(f"The sides have tied {MOST_TIES} times. Give the contest dice with more faces.")

    def _throw_for(self, side: str, occasion: Occasion) -> tuple[int, str]:
        keys, names = occasion.roll.dice_keys, occasion.names
        names.own, names.let_values = side, {}
        typed_as = {name: f"{side}-{name}" for name in keys.modifiers}
        modifiers = capped(applying(keys.modifiers, names, typed_as), keys.cap, names)
        good: Literal["high", "low"] = "low" if self.contest == "lowest" else "high"
        roll = occasion.table.roll(self.dice, f"{occasion.roll.name} {side}", *modifiers, side=side, good=good)
        names.let_values = {}
        return roll.total, f"{occasion.table.label(side)} {roll}"

    def settle(self, result: str, occasion: Occasion) -> None:
        if result in occasion.table.sides:
            occasion.names.own = result

    def verdict(self, result: str, occasion: Occasion) -> str:
        return (occasion.table.label(result) if result in occasion.table.sides else result).upper()
