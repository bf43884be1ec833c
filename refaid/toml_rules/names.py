"""What the names in a sum stand for."""

from collections.abc import Mapping, Sequence
from typing import Any

from refaid.commands.tokens import key_word
from refaid.engine.facts import MARKERS, Fact
from refaid.engine.kinds import Choice
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import Group, Holder, Unit, scope_of
from refaid.refusal import Refusal
from refaid.toml_rules.expressions import read_sum
from refaid.toml_rules.schema import RulesetFile


def side_of(holder: Holder) -> str | None:
    return holder.side if isinstance(holder, Unit | Group) else holder


def names_of(scope: str, rules: Ruleset, file: RulesetFile) -> list[str]:
    """What can follow the dot. A side or group also has the total of each of its units' numbers."""

    def facts(of: str) -> list[str]:
        return [
            name for (each, name), fact in rules.declared.facts.items() if each == of and (fact.kind or fact.derive)
        ]

    unit = [*facts("unit"), *map(key_word, file.all_markers)]
    if scope == "game":
        return ["turn", "step", *facts(scope)]
    return ["type", *unit] if scope == "unit" else ["total", "lost", "left", *facts(scope), *unit]


class Rung(int):
    """A place on a track, which a sum may treat as its number or compare with a word."""

    track: Sequence[str]

    def _place(self, other: object) -> Any:
        return self.track.index(other) if isinstance(other, str) else other

    def __eq__(self, other: object) -> bool:
        return bool(int(self) == self._place(other))

    def __lt__(self, other: object) -> bool:
        return bool(int(self) < self._place(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __le__(self, other: object) -> bool:
        return self < other or self == other

    def __gt__(self, other: object) -> bool:
        return not self <= other

    def __ge__(self, other: object) -> bool:
        return not self < other

    __hash__ = int.__hash__


class Names:
    """`own` is whoever rolls and `target` whoever it is against."""

    def __init__(self, position: Position, own: Holder, target: Holder = None, **given: Any) -> None:
        self.position, self.own, self.target, self.given = position, own, target, given

    def value(self, text: str) -> Any:
        return read_sum(text).value(self._look_up)

    def number(self, text: str) -> int:
        return read_sum(text).number(self._look_up)

    def _holders(self) -> Mapping[str, Holder]:
        own, side = self.own, side_of(self.own)
        group = Group(own.side, own.group) if isinstance(own, Unit) and own.group else own
        enemy = side_of(self.target) or (side and self.position.enemy(side))
        sides = {key_word(each): each for each in self.position.sides}
        return {**sides, "unit": own, "group": group, "side": side, "target": self.target, "enemy": enemy}

    def _look_up(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        if name in ("turn", "step"):
            return getattr(self.position.clock, name)
        prefix, dot, word = name.rpartition(".")
        holder = self._holders().get(prefix)
        if dot and holder is None:
            raise Refusal(f"This roll has no {prefix}, so {name} means nothing. Mend the ruleset.")
        value = self._of(holder, word)
        if value is None:
            raise Refusal(f"{holder or 'The game'} has no {word}, which this roll needs. Give it one with set.")
        return value

    def _of(self, holder: Holder, word: str) -> Any:
        position = self.position
        fact: Fact[Any] | None = position.rulebook.facts.get((scope_of(holder), word))
        if fact and isinstance(fact.kind, Choice):
            rung = Rung(fact.kind.words.index(position.get(fact, holder)))
            rung.track = fact.kind.words
            return rung
        if fact:
            return position.get(fact, holder)
        if isinstance(holder, Unit):
            return holder.type if word == "type" else word in map(key_word, position.get(MARKERS, holder))
        units = list(filter(position.counts, position.units(holder, status=None)))
        statuses = {"total": None, "lost": "destroyed", "left": "active"}
        if word in statuses:
            return sum(statuses[word] in (None, unit.status) for unit in units)
        values = [self._of(unit, word) for unit in units if unit.status == "active"]
        return sum(value for value in values if isinstance(value, int | float))
