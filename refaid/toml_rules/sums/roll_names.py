"""The names that a sum has only within a roll: its named values, its weapon, its card and its dice."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from refaid import limits
from refaid.refusal import Refusal
from refaid.toml_rules.profiles import is_a_sum
from refaid.toml_rules.sums.evaluating import Rung, is_dice
from refaid.toml_rules.sums.expressions import names_in
from refaid.toml_rules.sums.names import Names
from refaid.toml_rules.sums.scores import DECK, FACES, OPPOSING, count_showing

if TYPE_CHECKING:
    from refaid.toml_rules.rolls import DeclaredRoll

_LIKE_DICE = re.compile(r"([0-9]{0,4})(d[^+-]+?) ?(?:([+-]) ?([0-9]{1,4}))?", re.I)


def so_many(number: int, dice: str) -> str:
    """3 of d6+1 is 3d6+3."""
    limits.within(number, limits.DICE, "dice in one roll")
    if number == 1:
        return dice
    found = _LIKE_DICE.fullmatch(dice.strip())
    if found is None or (found[1] and re.search("[kd][hl]", found[2])):
        return "+".join([dice] * number)
    added = f"{found[3]}{number * int(found[4])}" if found[3] else ""
    return f"{number * int(found[1] or '1')}{found[2]}{added}"


class RollNames(Names):
    """Each `let` is worked out once, when it is first wanted."""

    lets: Mapping[str, str]
    let_values: dict[str, Any]

    def within(self, roll: DeclaredRoll, throw: Callable[[str], int]) -> RollNames:
        self.lets, self.let_values = roll.keys.let, {}
        self._roll, self._throw = roll, throw
        self._being_worked_out: set[str] = set()
        return self

    def look_up(self, name: str) -> Any:
        if name in self.lets and name not in self._being_worked_out:
            return self._let(name)
        for words in self.contents.choices_known_to(self._roll, name):
            if self.given.get(name) in words:
                return Rung.at(self.given[name], tuple(words))
        head, dot, word = name.partition(".")
        if dot and head == "weapon" and "weapon" in self.given:
            return self._of_weapon(word)
        if dot and head == "card" and self.given.get(DECK) in self.contents.decks:
            return self.contents.decks[self.given[DECK]].value_of(self.given["card"], word)
        return super().look_up(name)

    def _let(self, name: str) -> Any:
        self._work_out(name)
        value = self.let_values[name]
        if is_dice(value) and name not in self._roll.kind.names_of_dice():
            value = self.let_values[name] = self._throw(value)
        return value

    def _work_out(self, name: str) -> None:
        if name in self.let_values:
            return
        limits.within(len(self._being_worked_out), limits.NESTING, "named values that wait on each other")
        self._being_worked_out.add(name)
        try:
            self.let_values[name] = self.value(self.lets[name])
        finally:
            self._being_worked_out.discard(name)

    def work_out_lets(self) -> None:
        """Before any effect can change what they read. Dice are left until they are wanted, which may be never."""
        waiting: set[str] = set()
        for name, text in self.lets.items():
            names = names_in([text])
            if "throw" in names or any(map(is_dice, names)) or names & waiting:
                waiting.add(name)
            else:
                # One that cannot be worked out is refused only if it is wanted.
                with suppress(Refusal):
                    self._work_out(name)

    def _of_weapon(self, word: str) -> Any:
        weapon = self.contents.file.weapons.get(self.given["weapon"])
        value = weapon.others.get(word, 0) if weapon else 0
        if is_a_sum(value):
            return self.workings.worked_out(self.position, None, lambda: self.value(str(value)))
        return value

    def call(self, function: str, *arguments: Any) -> Any:
        if function == "throw":
            number, dice = (1, *arguments) if len(arguments) == 1 else arguments
            number = max(0, int(self.as_number(number)))
            if not is_dice(dice):
                return number * self.as_number(dice)
            return self._throw(so_many(number, dice)) if number else 0
        faces = self.given.get(OPPOSING + FACES if function.startswith(OPPOSING) else FACES, ())
        if function.endswith("faces"):
            return count_showing(faces, arguments)
        if function.endswith("between"):
            low, high = map(self.as_number, arguments)
            return sum(low <= face <= high for face in faces)
        if function.endswith("best"):
            return sum(sorted(faces, reverse=True)[: max(0, int(self.as_number(arguments[0])))])
        return super().call(function, *arguments)
